import { ArrowLeft, Ban, Check, Clock, RotateCw, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CardOutcome, CardRecord, TaskRecord } from '../../agent/task-record.ts';
import { invoke } from '../bridge.ts';
import { CardBody } from '../card/CardBody.tsx';
import { riskOf } from '../card/risk.ts';
import { PhraseText } from '../card/UntrustedText.tsx';
import { formatDateTime } from '../format.ts';
import { useQuery, useWork } from '../hooks.ts';
import { Badge, type Mark } from '../parts/Badge.tsx';
import { Button } from '../parts/Button.tsx';
import { ConfirmButton } from '../parts/ConfirmButton.tsx';
import { Outcome } from '../parts/Outcome.tsx';
import { Section } from '../parts/Section.tsx';
import { Notices } from '../task/Notices.tsx';
import { isLive } from '../task/status.ts';
import { Steps } from '../task/Steps.tsx';
import { TaskFiles } from '../task/TaskFiles.tsx';
import { TaskResult } from '../task/TaskResult.tsx';
import { TaskSummary } from '../task/TaskSummary.tsx';

const OUTCOMES: Record<CardOutcome, Mark> = {
  approved: { tone: 'good', icon: Check, label: 'Approved' },
  denied: { tone: 'neutral', icon: Ban, label: 'Denied' },
  expired: { tone: 'neutral', icon: Clock, label: 'Expired' },
  withdrawn: { tone: 'neutral', icon: Undo2, label: 'Withdrawn' },
};

/** `progress` changes as the running task does, which may be this one. */
export function PastTask({ id, progress, onBack }: { id: string; progress: string; onBack: () => void }): ReactElement {
  const { value: task, error } = useQuery(() => invoke('history.get', { id }), `${id} ${progress}`);
  const work = useWork();
  const runAgain = async (): Promise<void> => {
    await invoke('task.rerun', { id });
  };
  const remove = async (): Promise<void> => {
    await invoke('history.remove', { id });
    onBack();
  };
  return (
    <div className="screen">
      <div className="row wrap">
        <Button icon={ArrowLeft} autoFocus onClick={onBack}>
          All tasks
        </Button>
        <span className="grow" />
        {task && !isLive(task.status) && (
          <>
            <ConfirmButton label="Remove" question="Remove this task?" onConfirm={() => work.run(remove)} />
            <Button icon={RotateCw} primary disabled={work.busy} onClick={() => work.run(runAgain)}>
              Run again
            </Button>
          </>
        )}
      </div>
      <Outcome error={work.error ?? error ?? (task === null ? 'This task is no longer in your history.' : null)} />
      {task && <Details task={task} />}
    </div>
  );
}

function Details({ task }: { task: TaskRecord }): ReactElement {
  return (
    <>
      <div className="box stack">
        <h2 className="eyebrow">Task of {formatDateTime(task.startedAt)}</h2>
        <TaskSummary task={task} />
      </div>
      <TaskResult task={task} />
      {task.cards.length > 0 && (
        <Section title="Cards">
          <ul className="list">
            {task.cards.map((record) => (
              <PastCard key={record.id} record={record} />
            ))}
          </ul>
        </Section>
      )}
      <Notices notices={task.notices} live={false} />
      <TaskFiles files={task.files} />
      {task.steps.length > 0 && (
        <Section title="Steps">
          <Steps steps={task.steps} />
        </Section>
      )}
    </>
  );
}

function PastCard({ record: { card, outcome } }: { record: CardRecord }): ReactElement {
  const risk = riskOf(card);
  return (
    <li className="receipt" data-tone={risk.tone}>
      <p>
        <PhraseText phrase={card.title} />
      </p>
      <div className="row">
        <Badge {...OUTCOMES[outcome]} />
        <Badge {...risk} label={card.elevated ? 'Elevated' : 'Routine'} />
      </div>
      <details className="past-card">
        <summary>What the card showed</summary>
        <div className="stack">
          <CardBody card={card} />
        </div>
      </details>
    </li>
  );
}
