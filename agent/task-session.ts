import type { Role } from '../policy/mandate.ts';
import type { Phrase } from '../policy/phrase.ts';
import type { BrowserAction } from './actions.ts';
import type { Drafter } from './drafting/drafter.ts';
import type { Effect } from './gate/contract.ts';
import type { Observation } from './page/observation.ts';
import type { Receipt } from './task-record.ts';

/** What the executor reports of one action. */
export interface ActionResult {
  readonly ok: boolean;
  /** What was done, or why not: "Clicked Send", "That element is no longer on the page". */
  readonly summary: Phrase;
  /** Null when the page cannot be read. */
  readonly observation: Observation | null;
  /** The screen between scrolling to an element and clicking it, against which the click's own result stands out. */
  readonly scrolledTo?: Observation;
  /** A JPEG in base64, with secrets masked. */
  readonly screenshot?: string;
}

export interface StepResult extends ActionResult {
  readonly effects: readonly Effect[];
}

export interface TaskFile {
  readonly id: string;
  readonly name: string;
  readonly size: number;
  readonly sha256: string;
  /** Only attached and promoted files can be uploaded. */
  readonly state: 'attached' | 'quarantined' | 'promoted';
}

export interface Usage {
  readonly inputTokens: number;
  readonly outputTokens: number;
}

export interface EarlierTask {
  readonly text: string;
  readonly answer: string;
  readonly receipts: readonly Receipt[];
}

/** A running task, as its driver (the built-in loop or an MCP client) sees it. Nothing here approves anything. */
export interface TaskSession {
  readonly text: string;
  readonly role: Role;
  /** Where the task begins; null for an empty tab. */
  readonly startUrl: string | null;
  /** The tasks before this one in the same tabs, when it is a follow-up. */
  readonly earlier: readonly EarlierTask[];
  /** Aborted by Stop. */
  readonly signal: AbortSignal;
  files(): readonly TaskFile[];
  secrets(): readonly { readonly placeholder: string; readonly origin: string }[];
  /**
   * Waits while the task is paused or a card is open, acts, and lists the step. Rejects only once the task is stopped.
   * `abandoned` says that the driver has given the action up: it is not begun, and its page does not count as seen.
   */
  perform(action: BrowserAction, abandoned?: AbortSignal): Promise<StepResult>;
  /** Whether the user has had the page since the driver last saw it. The next action is then dropped for a look. */
  outdated(): boolean;
  /** Waits for whatever the last action may still send, and returns effects not yet reported. */
  settle(): Promise<readonly Effect[]>;
  /** The answer never widens this task's mandate. A follow-up's is drafted from it too. */
  ask(question: string): Promise<string>;
  /** Lets the user see that the task waits for its model, and that a failure is the model's. */
  awaitModel<Reply>(reply: Promise<Reply>): Promise<Reply>;
  addUsage(usage: Usage): void;
}

export interface TaskDriver {
  /** Shown with the task: a model's name, an MCP client's, or "Scripted planner". */
  readonly label: string;
  readonly scripted: boolean;
  /** Only a model has one. */
  readonly draft?: Drafter;
  /** Resolves with the final answer. Rejects with an error whose message is fit to show. */
  run(session: TaskSession): Promise<string>;
}
