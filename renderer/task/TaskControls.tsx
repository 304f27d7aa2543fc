import { Hand, Pause, Play, Square } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { TaskRecord } from '../../agent/task-record.ts';
import { useApp } from '../app-state.ts';
import { send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { useShortcut } from '../hooks.ts';
import { Button } from '../parts/Button.tsx';
import { showScreen, useView } from '../view.ts';
import { endTyping, keyboardIsFree } from './keyboard.ts';
import { WaitingForModel } from './ModelStatus.tsx';

/** Settings, or the panel of a narrow window, may be covering the page. */
function takeOver(): void {
  showScreen('page');
  void send('task.takeOver');
}

export function TaskControls({ task }: { task: TaskRecord }): ReactElement {
  const { status, question } = task;
  const waiting = useApp((state) => state.planner === 'awaited') && status === 'running';
  return (
    <div className="stack">
      {waiting && <WaitingForModel key={task.steps.length} label={task.planner.label} />}
      {question !== null && <Question key={question} question={question} />}
      {status === 'taken-over' && (
        <p className="muted">The page is yours. Sign in or do what is needed, then hand it back.</p>
      )}
      <div className="row wrap task-controls">
        {status === 'running' ? (
          <Button icon={Pause} onClick={() => void send('task.pause')}>
            Pause
          </Button>
        ) : (
          <ResumeButton status={status} />
        )}
        {status !== 'taken-over' && (
          <Button icon={Hand} onClick={takeOver}>
            Take over
          </Button>
        )}
        <StopButton />
      </div>
    </div>
  );
}

export function ResumeButton({ status }: Pick<TaskRecord, 'status'>): ReactElement {
  return (
    <Button icon={Play} primary onClick={() => void send('task.resume')}>
      {status === 'paused' ? 'Resume' : 'Hand back'}
    </Button>
  );
}

export function StopButton(): ReactElement {
  return (
    <Button icon={Square} onClick={() => void send('task.stop')}>
      Stop
    </Button>
  );
}

function Question({ question }: { question: string }): ReactElement {
  const [text, setText] = useState('');
  const answer = useRef<HTMLInputElement>(null);
  const shown = useView((view) => view.panelOpen);
  useEffect(() => {
    if (shown && keyboardIsFree()) answer.current?.focus();
  }, [shown]);
  useShortcut('focus-task', () => answer.current?.focus());
  return (
    <form
      className="box stack"
      onSubmit={(event) => {
        event.preventDefault();
        endTyping();
        answer.current?.blur();
        void send('task.answer', { text });
      }}
    >
      <h3 className="eyebrow">The agent asks</h3>
      <blockquote className="quote" role="alert">
        <UntrustedText text={question} />
      </blockquote>
      <div className="row">
        <input
          ref={answer}
          className="grow"
          aria-label="Your answer"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <Button type="submit" primary disabled={!text.trim()}>
          Reply
        </Button>
      </div>
      <p className="muted small">
        A page may have prompted this question. Your answer approves nothing. Never type a password here.
      </p>
    </form>
  );
}
