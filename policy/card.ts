import type { Phrase } from './phrase.ts';

/** Where a value came from. */
export type Source = 'task' | 'typed' | 'shown' | 'hidden' | 'other-site' | 'remembered' | 'secret' | 'earlier';

export interface CardRow {
  /** Recipients, amounts and files lead the card. Details (tokens, empty fields, headers) are folded away. */
  readonly role: 'recipient' | 'amount' | 'file' | 'field' | 'detail';
  /** The field's name, chosen by the page. */
  readonly name: string;
  readonly value: string;
  readonly source: Source | null;
  /** Our own remark, such as a file's size and hash. */
  readonly note?: string;
  /** This value is a reason why the card is elevated. */
  readonly flagged?: boolean;
}

export interface CardChange {
  readonly name: string;
  readonly before: string | null;
  readonly after: string | null;
}

export type CardKind = 'commit' | 'site' | 'data' | 'secret' | 'file' | 'download' | 'permission' | 'mandate';

/** Everything a card shows. Secrets and tokens are already redacted. */
export interface Card {
  readonly kind: CardKind;
  readonly elevated: boolean;
  readonly title: Phrase;
  /** The Approve button's words: always ours. */
  readonly approveLabel: string;
  readonly reasons: readonly { readonly rule: string; readonly text: Phrase; readonly calm: boolean }[];
  readonly destination: { readonly origin: string; readonly method: string; readonly path: string } | null;
  /** What the page says: the control's name, the thing it acts on, the text of its `confirm()`. */
  readonly claims: readonly { readonly about: 'control' | 'subject' | 'dialog'; readonly text: string }[];
  readonly rows: readonly CardRow[];
  /** Old against new: since the approval (a renewed card), the form as shown, or what this address last gave or got. */
  readonly changes: { readonly since: 'approval' | 'form' | 'earlier'; readonly items: readonly CardChange[] } | null;
  /** An offer to remember something for this site, made as an unticked checkbox. */
  readonly remember: Phrase | null;
}

/** Approve ignores input for this long after a card appears, changes or is uncovered. */
export const APPROVE_DELAY_MS = 500;
