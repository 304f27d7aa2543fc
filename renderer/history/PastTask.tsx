import { ArrowLeft, RotateCw } from 'lucide-react';
import type { ReactElement } from 'react';
import type { TaskRecord } from '../../agent/task-record.ts';
import { invoke } from '../bridge.ts';
import { PastCards } from '../card/PastCards.tsx';
import { formatDateTime } from '../format.ts';
import { useQuery, useWork } from '../hooks.ts';
import { Button } from '../parts/Button.tsx';
import { ConfirmButton } from '../parts/ConfirmButton.tsx';
import { Outcome } from '../parts/Outcome.tsx';
import { Section } from '../parts/Section.tsx';
import { Notices } from '../task/Notices.tsx';
import { runAgain } from '../task/run-again.ts';
import { isLive } from '../task/status.ts';
import { Steps } from '../task/Steps.tsx';
import { TaskFiles } from '../task/TaskFiles.tsx';
import { TaskResult } from '../task/TaskResult.tsx';
import { TaskSummary } from '../task/TaskSummary.tsx';

/** `progress` changes as the running task does, which may be this one. */
export function PastTask({ id, progress, onBack }: { id: string; progress: string; onBack: () => void }): ReactElement {
  const { value: task, error } = useQuery(() => invoke('history.get', { id }), `${id} ${progress}`);
  const work = useWork();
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
            <Button icon={RotateCw} primary disabled={work.busy} onClick={() => work.run(() => runAgain(id))}>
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
      <PastCards title="Cards" cards={task.cards} />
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
