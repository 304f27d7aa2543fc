import { Hand, Pause, Play, Square } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { TaskRecord } from '../../agent/task-record.ts';
import { send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { Button } from '../parts/Button.tsx';
import { showScreen } from '../view.ts';

/** Settings, or the panel of a narrow window, may be covering the page. */
function takeOver(): void {
  showScreen('page');
  void send('task.takeOver');
}

export function TaskControls({ task }: { task: TaskRecord }): ReactElement {
  const { status, question } = task;
  return (
    <div className="stack">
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
          <Button icon={Play} primary onClick={() => void send('task.resume')}>
            {status === 'paused' ? 'Resume' : 'Hand back'}
          </Button>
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

export function StopButton(): ReactElement {
  return (
    <Button icon={Square} onClick={() => void send('task.stop')}>
      Stop
    </Button>
  );
}

function Question({ question }: { question: string }): ReactElement {
  const [text, setText] = useState('');
  return (
    <form
      className="box stack"
      onSubmit={(event) => {
        event.preventDefault();
        void send('task.answer', { text });
      }}
    >
      <h3 className="eyebrow">The agent asks</h3>
      <blockquote className="quote" role="alert">
        <UntrustedText text={question} />
      </blockquote>
      <div className="row">
        <input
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
