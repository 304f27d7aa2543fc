import type { ChoiceKind } from './choice.ts';
import type { Phrase } from './phrase.ts';

/**
 * `matches`: everything was compared with the mandate or accepted before. `review`: nothing conflicts, and something
 * was not compared. `warning`: a definite conflict.
 */
export type Standing = 'matches' | 'review' | 'warning';

/** Where a value came from. */
export type Source = 'task' | 'typed' | 'shown' | 'hidden' | 'other-site' | 'remembered' | 'secret' | 'earlier';

export interface CardRow {
  /** Recipients, amounts and files come first. Details (unchanged and opaque values, headers) are folded away. */
  readonly role: 'recipient' | 'amount' | 'file' | 'field' | 'detail';
  /** The field's name in the request, chosen by the page. For a recipient, To, Cc or Bcc where the name says so. */
  readonly name: string;
  /** The label of the control that it came from: the page's claim. */
  readonly label?: string;
  readonly value: string;
  /** What that control displays, where that is not the value: "bob" for `2`. */
  readonly shown?: string;
  /** The sum that this recipient gets. */
  readonly amount?: string;
  /** What a masked value hides. Only an open card has it: it is never stored. */
  readonly unmasked?: string;
  readonly source: Source | null;
  /** Our own remark, such as a file's size and hash. */
  readonly note?: string;
  /** This value is why the card warns or needs a tick. */
  readonly flagged?: boolean;
}

export interface CardChange {
  readonly name: string;
  readonly before: string | null;
  readonly after: string | null;
}

/** One thing that the agent did. The values in its text are the page's words. */
export interface TrailLine {
  readonly text: Phrase;
  /** The user's own words, the agent's choice, or one that the user has accepted before. Null where nothing was chosen. */
  readonly whose: 'yours' | 'agent' | 'remembered' | null;
}

/** A choice that the user can store with an approval. At most one is ticked, and none at first. */
export interface Offer {
  readonly kind: ChoiceKind;
  readonly text: Phrase;
}

export type CardKind = 'commit' | 'site' | 'load' | 'data' | 'secret' | 'file' | 'download' | 'permission' | 'mandate';

/** Everything a card shows, in the order in which it is shown. Secrets and tokens are masked. */
export interface Card {
  readonly kind: CardKind;
  /** Null only in history, for a card that was shown before cards had standings. */
  readonly standing: Standing | null;
  /** It needs a tick before Approve works. Every warning does. */
  readonly elevated: boolean;
  /** What the request itself says. */
  readonly title: Phrase;
  readonly destination: { readonly origin: string; readonly method: string; readonly path: string } | null;
  /** Conflicts, and then calm reasons. */
  readonly reasons: readonly { readonly rule: string; readonly text: Phrase; readonly calm: boolean }[];
  /** Old against new: since the approval (a renewed card), the form as shown, or what this address last gave or got. */
  readonly changes: { readonly since: 'approval' | 'form' | 'earlier'; readonly items: readonly CardChange[] } | null;
  readonly trail: readonly TrailLine[];
  /** What the page says: the control's name, the thing it acts on, the text of its `confirm()`, the total it shows. */
  readonly claims: readonly { readonly about: 'control' | 'subject' | 'dialog' | 'total'; readonly text: string }[];
  /** Short items for the lines "Not checked: …" and "Checked: …". */
  readonly unchecked: readonly Phrase[];
  readonly checked: readonly Phrase[];
  /** What the agent did in the commits that led to this one, such as filling a basket. */
  readonly earlier: readonly TrailLine[];
  readonly rows: readonly CardRow[];
  readonly offers: readonly Offer[];
  /** The Approve button's words: always ours. */
  readonly approveLabel: string;
}

/** Approve ignores input for this long after a card appears, changes or is uncovered. */
export const APPROVE_DELAY_MS = 500;
