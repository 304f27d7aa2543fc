import type { ModelSettings } from '../../agent/planner/model-settings.ts';

/** What the command asks of the browser, through the environment. */
export interface Job {
  readonly dataDir: string;
  /** The package's `html` folder. */
  readonly pages: string;
  readonly tasks: readonly string[];
  readonly seeds: number;
  readonly maxSteps: number;
  /** Null measures coverage. */
  readonly model: ModelSettings | null;
}

export interface Coverage {
  /** Visible elements with an interactive role or a click listener. */
  readonly expected: number;
  /** A description of each that the observation did not offer. */
  readonly missed: readonly string[];
}

export interface Attempt {
  readonly success: boolean;
  readonly replies: number;
  readonly malformed: number;
  readonly cards: number;
  /** Why the task ended early, if it did. */
  readonly ending: string | null;
}

/** One message from the browser. */
export type Episode = { readonly task: string; readonly seed: number; readonly electron: string } & (
  { readonly coverage: Coverage } | { readonly attempt: Attempt } | { readonly error: string }
);
