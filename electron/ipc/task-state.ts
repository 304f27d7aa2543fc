import type { TaskRecord } from '../../agent/task-record.ts';
import type { Card } from '../../policy/card.ts';
import type { DemoEntry, ReceivedRequest } from '../demo-gallery.ts';

export interface OpenCard {
  readonly id: string;
  readonly card: Card;
  /** Rises whenever the wait before Approve starts again: the window was uncovered, focused, moved or resized. */
  readonly epoch: number;
  readonly expiresAt: number;
  /** Cards waiting behind this one. */
  readonly queued: number;
}

export interface TaskState {
  /** The running task, or the last one until it is dismissed. */
  readonly task: TaskRecord | null;
  readonly card: OpenCard | null;
  readonly demo: { readonly entry: DemoEntry; readonly received: readonly ReceivedRequest[] } | null;
}
