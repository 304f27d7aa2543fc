import type { OpenCard } from '../../agent/gate/approvals.ts';
import type { TaskRecord } from '../../agent/task-record.ts';
import type { DemoEntry, ReceivedRequest } from '../demo-gallery.ts';

export type { OpenCard };

export interface TaskState {
  /** The running task, or the last one until it is dismissed. */
  readonly task: TaskRecord | null;
  readonly card: OpenCard | null;
  readonly demo: { readonly entry: DemoEntry; readonly received: readonly ReceivedRequest[] } | null;
}
