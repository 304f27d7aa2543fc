import { ListChecks, PanelRightClose, ShieldCheck, SquarePen, Tags } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import type { TaskRecord } from '../../agent/task-record.ts';
import { useApp } from '../app-state.ts';
import { send } from '../bridge.ts';
import { ActionCard } from '../card/ActionCard.tsx';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { useShortcut } from '../hooks.ts';
import { Button, IconButton } from '../parts/Button.tsx';
import { Contained } from '../parts/Contained.tsx';
import { Logo } from '../parts/Logo.tsx';
import { useView } from '../view.ts';
import { Composer } from './Composer.tsx';
import { DiscardQuestion } from './DiscardQuestion.tsx';
import { keyboardIsFree } from './keyboard.ts';
import { LiveMandate } from './MandateEditor.tsx';
import { isLive } from './status.ts';
import { ResumeButton, StopButton, TaskControls } from './TaskControls.tsx';
import { PlannerLabel } from './TaskSummary.tsx';
import { TaskView } from './TaskView.tsx';

/** It runs to the top of the window, beside the tab strip, where no page can draw a likeness of it. */
export function SidePanel({ open }: { open: boolean }): ReactElement {
  const task = useApp((state) => state.task);
  // A card that is not in view must not report itself as shown.
  const card = useApp((state) => (open ? state.card : null));
  const losses = useApp((state) => state.losses);
  // A demo's server goes with its task, so there is nothing to follow up.
  const followUp = useApp((state) => Boolean(state.task) && !state.demo);
  const live = task && isLive(task.status);
  const confirms = live && card?.card.kind === 'mandate';
  const heading = useRef<HTMLHeadingElement>(null);
  const body = useRef<HTMLDivElement>(null);
  const hadCard = useRef(false);
  useShortcut('stop-task', () => live && void send('task.stop'));

  // The button that had the focus goes with its card or its task, which would leave the keyboard nowhere.
  useEffect(() => {
    if (!card && (hadCard.current || live) && document.activeElement === document.body && keyboardIsFree())
      heading.current?.focus();
    hadCard.current = Boolean(card);
  }, [card, live]);

  // The answer and the receipts are at the top.
  useEffect(() => {
    if (!live) body.current?.scrollTo({ top: 0 });
  }, [live]);

  return (
    <aside className="panel" aria-label="Task panel" hidden={!open}>
      <div className="panel-head">
        <Logo />
        <h2 className="grow" ref={heading} tabIndex={-1}>
          Countersign
        </h2>
        {card && task?.status === 'taken-over' && <ResumeButton status={task.status} />}
        {card && live && <StopButton />}
        {!card && task && !live && (
          <Button icon={SquarePen} onClick={() => void send('task.dismiss')}>
            New task
          </Button>
        )}
        {!card && (
          <IconButton
            icon={PanelRightClose}
            label="Hide the task panel"
            onClick={() => useView.setState({ panelOpen: false })}
          />
        )}
      </div>
      {card && (
        <Contained key={card.id}>
          <ActionCard open={card} editor={confirms && <LiveMandate task={task} />} />
        </Contained>
      )}
      {card && live && !confirms && <Reminder task={task} />}
      {losses && !card && <DiscardQuestion losses={losses} />}
      <div className="panel-body" ref={body} hidden={Boolean(card)} tabIndex={0} role="group" aria-label="Progress">
        <Contained key={task?.id}>{task ? <TaskView task={task} /> : <Introduction />}</Contained>
      </div>
      <div className="panel-foot">
        {live && <TaskControls task={task} />}
        <div hidden={Boolean(live)}>
          <Composer followUp={followUp} />
        </div>
      </div>
    </aside>
  );
}

/** The user's own words, to compare the card with. */
function Reminder({ task }: { task: TaskRecord }): ReactElement {
  return (
    <div className="reminder">
      <div className="row">
        <h3 className="eyebrow grow">Your task</h3>
        <PlannerLabel planner={task.planner} />
      </div>
      <p>
        <UntrustedText text={task.text} />
      </p>
      <details>
        <summary>Change the mandate for the next card</summary>
        <div className="stack">
          <LiveMandate task={task} />
        </div>
      </details>
    </div>
  );
}

function Introduction(): ReactElement {
  return (
    <div className="introduction">
      <h3>What should the agent do?</h3>
      <ul>
        <li>
          <Tags />
          <p>
            <strong>Your words set the mandate.</strong> Name the site, the people and the amounts.
          </p>
        </li>
        <li>
          <ListChecks />
          <p>
            <strong>Watch each step.</strong> Pause, take over or stop whenever you like.
          </p>
        </li>
        <li>
          <ShieldCheck />
          <p>
            <strong>You countersign.</strong> Before anything is sent, paid or deleted, a card here shows what will
            really leave.
          </p>
        </li>
      </ul>
    </div>
  );
}
