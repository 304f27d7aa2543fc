import type { TaskDriver } from '../../agent/task-session.ts';
import type { Role } from '../../policy/mandate.ts';
import type { MandateSources } from './draft.ts';

export interface TaskPlan {
  readonly text: string;
  readonly sources: MandateSources;
  readonly role: Role;
  readonly startUrl: string | null;
  /** Paths. */
  readonly files: readonly string[];
  readonly driver: TaskDriver;
  /**
   * A program gave the task, so the user confirms it: always, or where it would borrow a sign-in that the policy does
   * not lend unasked.
   */
  readonly confirm: boolean | 'sign-in';
}
