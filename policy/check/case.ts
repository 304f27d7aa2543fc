// What the check is given and what it gives back. All of it is plain data, so that a decision can be replayed.
import type { CardChange, Source, TrailLine } from '../card.ts';
import type { ControlFacts } from '../control.ts';
import type { Descriptor } from '../descriptor.ts';
import { digestOf } from '../digest.ts';
import type { Finding } from '../finding.ts';
import type { Mandate, MandateStep } from '../mandate.ts';
import type { Money } from '../money.ts';
import { type Phrase, phrase } from '../phrase.ts';
import type { Trail } from '../trail.ts';
import type { Verb } from '../verbs.ts';

/** A commit that the task has released. */
export interface Commit {
  readonly origin: string;
  readonly shape: string;
  /** The verb of the step that it was compared with, and those of the step's words that it bore out. */
  readonly verb: Verb | null;
  readonly found: readonly string[];
  readonly recipients: readonly string[];
  readonly spent: readonly Money[];
  /** The user calls it a step towards a commit, so it uses up nothing. */
  readonly isStep: boolean;
  readonly lines: readonly TrailLine[];
  /** What was not compared in a step that passed with no card. The next card answers for it. */
  readonly doubts: readonly Doubt[];
  /** Values that conflicted with the step. The user may have let them by to see the order that they lead to. */
  readonly conflicts: readonly Finding[];
}

export interface Case {
  readonly descriptor: Descriptor;
  readonly shape: string;
  readonly mandate: Mandate;
  /** The element that was used last. */
  readonly control: ControlFacts | null;
  readonly trail: Trail;
  /** That control has already sent a commit. */
  readonly follows: boolean;
  readonly earlier: readonly Commit[];
  /** What the request or the pressed control plainly orders. */
  readonly orders: readonly Verb[];
  /** The total that the page shows. */
  readonly pageTotal: Money | null;
  /** The request's values and recipients that the agent typed or the page showed. Any other is hidden. */
  readonly sources: Readonly<Record<string, Source>>;
  /** Those of the mandate's targets that this site has shown at some time. */
  readonly seenTargets: readonly string[];
  /** Those of the request's recipients that the user knows on this site. */
  readonly knownRecipients: readonly string[];
  /** Positions of the fields that the server last gave out with these values. They are no news, and still unchecked. */
  readonly served: readonly number[];
  /** How it differs from what the server last gave out at its address. */
  readonly sinceServed: readonly CardChange[] | null;
  readonly now: number;
}

/** Something that was not compared. The user can accept it for an action, and is then not asked about it again. */
export interface Doubt {
  /** For the line "Not checked". Null where a trail line or a reason shows it, or nobody could read it. */
  readonly text: Phrase | null;
  /** Stands for it in a remembered action. */
  readonly print: string;
  /** Whether it needs a tick: always, in a payment, grant or deletion, or never. */
  readonly tick: 'always' | 'grave' | 'never';
  /** Why, where it always needs one. */
  readonly reason?: Finding;
}

export function doubt(tick: Doubt['tick'], text: Phrase | null, ...identity: readonly unknown[]): Doubt {
  return { text, tick, print: digestOf(...identity).slice(0, 24) };
}

export function doubtWithTick(rule: string, text: Phrase, ...identity: readonly unknown[]): Doubt {
  return { ...doubt('always', null, rule, ...identity), reason: { rule, verdict: 'elevate', text, calm: true } };
}

/** What one part of the check makes of a commit under one step. */
export interface Account {
  readonly conflicts: Finding[];
  readonly doubts: Doubt[];
  /** The step's own strings that it bore out. */
  readonly found: string[];
  /** The positions of the fields that it speaks for: as the user's, as the reason for a warning or tick, or neither. */
  readonly fields: Map<number, 'yours' | 'flagged' | 'entered'>;
  /** What the agent did, each with the doubt that it shows, if any. */
  readonly lines: (TrailLine & { readonly print?: string })[];
}

export function emptyAccount(): Account {
  return { conflicts: [], doubts: [], found: [], fields: new Map(), lines: [] };
}

export function wordsOf({ target, to, values, amount }: MandateStep): string[] {
  return [...target, ...to, ...values, ...(amount ? [amount] : [])];
}

/** The commits that lead up to this one, such as a basket and an address before an order. */
export function leadingUpTo({ earlier, descriptor }: Case, step: MandateStep | null): Commit[] {
  const own = earlier.filter(({ origin, verb }) => origin === descriptor.origin && verb !== 'sign-in');
  // What went before a payment, or before any other kind of change, led to that one.
  // A draft that was saved with the step's own words is part of it, though.
  const words = step ? wordsOf(step) : [];
  const isDraft = ({ verb, found }: Commit): boolean =>
    verb === 'save' && found.length > 0 && found.every((one) => words.includes(one));
  const ends = (commit: Commit): boolean =>
    !commit.isStep && (commit.spent.length > 0 || (commit.verb !== step?.verb && !isDraft(commit)));
  return own.slice(own.findLastIndex(ends) + 1);
}

export function sourceOf({ sources }: Case, value: string): Source {
  return (Object.hasOwn(sources, value) && sources[value]) || 'hidden';
}

const MAX_QUOTED_WORDS = 12;
const MAX_QUOTED_LENGTH = 120;

/** A page's or the user's words, short enough for one line of a card. */
export function quoted(text: string, most = MAX_QUOTED_WORDS): Phrase {
  const whole = text.trim().split(/\s+/, most + 1);
  const start = whole.slice(0, most).join(' ').slice(0, MAX_QUOTED_LENGTH);
  return phrase`“${start}${[start === whole.join(' ') ? '' : '…']}”`;
}
