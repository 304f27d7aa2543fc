import { useEffect, useRef, type ReactElement } from 'react';
import type { TaskRecord } from '../../agent/task-record.ts';
import { useApp } from '../app-state.ts';
import { send } from '../bridge.ts';
import { PastCards } from '../card/PastCards.tsx';
import { counted } from '../format.ts';
import { DemoIntro, DemoReport } from '../start/DemoReport.tsx';
import { Notices } from './Notices.tsx';
import { EarlierReceipts } from './Receipts.tsx';
import { isLive } from './status.ts';
import { Steps } from './Steps.tsx';
import { TaskFiles } from './TaskFiles.tsx';
import { TaskResult } from './TaskResult.tsx';
import { TaskSummary } from './TaskSummary.tsx';

export function TaskView({ task }: { task: TaskRecord }): ReactElement {
  const live = isLive(task.status);
  const sentEarlier = useApp((state) => state.sentEarlier);
  const modelFailed = useApp((state) => state.planner === 'failed');
  const steps = useRef<HTMLDetailsElement>(null);
  const pointedAt = useRef(false);

  // Follows the newest step, unless the user is reading or editing the mandate.
  useEffect(() => {
    const editing = steps.current?.parentElement?.querySelector('.chips:focus-within, form:focus-within');
    if (live && !pointedAt.current && !editing) steps.current?.scrollIntoView({ block: 'end' });
  }, [live, task.steps.length]);

  return (
    <div
      className="stack loose"
      onPointerEnter={() => (pointedAt.current = true)}
      onPointerLeave={() => (pointedAt.current = false)}
    >
      <DemoIntro />
      <TaskSummary task={task} editable={live} />
      <DemoReport live={live} />
      <TaskResult task={task} modelFailed={modelFailed} />
      <EarlierReceipts tasks={sentEarlier ?? []} />
      <PastCards title="Not approved" cards={task.cards.filter(({ outcome }) => outcome !== 'approved')} />
      <Notices notices={task.notices} live={live} />
      <TaskFiles files={task.files} onKeep={(id) => void send('task.keepDownload', { id })} />
      <details ref={steps} open>
        <summary>{counted(task.steps.length, 'step')}</summary>
        <Steps steps={task.steps} />
      </details>
    </div>
  );
}
