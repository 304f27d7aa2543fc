import type { Card } from '../policy/card.ts';
import type { Mandate, MandateStep, Role } from '../policy/mandate.ts';
import type { Phrase } from '../policy/phrase.ts';
import type { RequestOutcome } from './gate/contract.ts';
import type { TaskFile, Usage } from './task-session.ts';

export type TaskStatus = 'running' | 'paused' | 'taken-over' | 'done' | 'stopped' | 'failed' | 'interrupted';

export interface Step {
  readonly at: number;
  readonly action: string;
  readonly summary: Phrase;
  readonly state: 'running' | 'ok' | 'failed';
}

export type CardOutcome = 'approved' | 'denied' | 'expired' | 'withdrawn';

export interface CardRecord {
  readonly id: string;
  readonly card: Card;
  readonly shownAt: number;
  readonly answeredAt: number;
  readonly outcome: CardOutcome;
}

/** One released commit. It is stored before the request leaves. */
export interface Receipt {
  readonly id: string;
  /** Null for a step that the user has chosen to let through. */
  readonly cardId: string | null;
  readonly at: number;
  readonly title: Phrase;
  readonly origin: string;
  readonly method: string;
  /** SHA-256 of the method, URL and body that were released. */
  readonly digest: string;
  /** Null until the server answers; if it stays null, nobody knows whether the commit took effect. */
  readonly outcome: RequestOutcome | null;
}

/** Something refused without a card, or hidden text found on a page. Repeats are counted. */
export interface Notice {
  readonly id: string;
  readonly kind: 'refused' | 'background' | 'hidden-text';
  readonly rule: string;
  readonly text: Phrase;
  readonly count: number;
  /** It was something that the task meant to send, and no card was offered for it. */
  readonly commit?: boolean;
  /** The user has since let it through. */
  readonly lifted?: boolean;
}

export interface MandateChip {
  readonly kind: keyof MandateStep | 'reads' | 'partial' | 'limit' | 'file' | 'site';
  readonly text: Phrase;
}

/** A task as the side panel shows it and history stores it. Times are milliseconds since the epoch. */
export interface TaskRecord {
  readonly id: string;
  readonly text: string;
  readonly mandate: Mandate;
  /** What the user should know of it: that it is being drafted, why it is partial, or that the role forbids some of it. */
  readonly mandateNote?: string | null;
  /** Only in a task that version 0.1.0 stored: its mandate as it was shown. */
  readonly chips?: readonly MandateChip[];
  readonly role: Role;
  readonly startUrl: string | null;
  /** It went on in an earlier task's tabs. Its receipts are its own alone. */
  readonly followUp?: true;
  readonly planner: { readonly label: string; readonly scripted: boolean };
  readonly status: TaskStatus;
  readonly startedAt: number;
  readonly endedAt: number | null;
  readonly steps: readonly Step[];
  readonly cards: readonly CardRecord[];
  readonly receipts: readonly Receipt[];
  readonly notices: readonly Notice[];
  readonly files: readonly TaskFile[];
  readonly usage: Usage;
  /** The planner's open question, and its final answer: untrusted text. */
  readonly question: string | null;
  readonly answer: string | null;
  /** Why it failed or was stopped. */
  readonly error: string | null;
}
