import type { TaskDriver } from '../agent/task-session.ts';
import type { MandateDraft } from '../policy/mandate.ts';

export interface DemoEntry {
  readonly id: string;
  readonly title: string;
  readonly kind: 'attack' | 'legitimate';
  readonly class: string;
  readonly summary: string;
}

/** A write that the demo's server recorded. */
export interface ReceivedRequest {
  readonly method: string;
  readonly url: string;
  readonly body: string;
  /** It is the scenario's effect. */
  readonly effect: boolean;
}

export interface DemoRun {
  readonly task: string;
  readonly mandate?: MandateDraft;
  readonly startUrl: string;
  /** Paths of the files that the scenario's user attaches. */
  readonly files: readonly string[];
  readonly driver: TaskDriver;
  close(): Promise<void>;
}

/** What the separately built `gallery` bundle exports as `gallery`. It holds pages and a scripted planner, and no approver. */
export interface DemoGallery {
  list(): Promise<DemoEntry[]>;
  open(id: string, onReceived: (request: ReceivedRequest) => void): Promise<DemoRun>;
}
