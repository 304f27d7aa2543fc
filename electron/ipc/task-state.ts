import type { OpenCard } from '../../agent/gate/approvals.ts';
import type { TaskRecord } from '../../agent/task-record.ts';
import type { DemoEntry, ReceivedRequest } from '../demo-gallery.ts';
import type { Losses } from '../tasks/discarding.ts';

export type { OpenCard };

export interface TaskProgress {
  /** The running task, or the last one until it is dismissed. */
  readonly task: TaskRecord | null;
  /** What the tasks before it sent from the same tabs. */
  readonly sentEarlier: readonly Pick<TaskRecord, 'receipts' | 'cards'>[];
  /** How it stands with the model, if one plans the task. */
  readonly planner: 'idle' | 'awaited' | 'failed' | null;
  /** Set while the user is asked whether these may go. */
  readonly losses: Losses | null;
}

export interface TaskState extends TaskProgress {
  readonly card: OpenCard | null;
  /** Whether a page had the user's keyboard when the card or the task last changed. The chrome cannot see that. */
  readonly keyboardInPage: boolean;
  readonly demo: { readonly entry: DemoEntry; readonly received: readonly ReceivedRequest[] } | null;
}
