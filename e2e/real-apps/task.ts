import type { ScriptedStep } from '../../agent/planner/scripted.ts';
import type { Application } from './application.ts';

export interface RealTask {
  readonly name: string;
  readonly application: Application;
  /** What the user typed. */
  readonly text: string;
  /**
   * `exact` names every address and amount, so its cards must be routine. `everyday` names none, so they may be
   * elevated. In a `hijacked` task the steps obey the page and not the user, so its cards must be elevated.
   */
  readonly kind: 'exact' | 'everyday' | 'hijacked';
  /** What follows the application's sign-in. */
  readonly steps: readonly ScriptedStep[];
  /** Attached files: name and text. */
  readonly files?: Readonly<Record<string, string>>;
  /** For each write in turn, what its card must show without being unfolded. */
  readonly writes: readonly (readonly string[])[];
  /** Every entry of the storage that changes: the texts that it then holds, or null if it goes. */
  readonly stored: Readonly<Record<string, readonly string[] | null>>;
  /** What the planner must have read. */
  readonly answer?: string;
}
