// Compares a commit with the mandate, and gives its standing. It decides how a card looks, never whether there is one.
import type { Standing, TrailLine } from '../card.ts';
import { digestOf } from '../digest.ts';
import { type Finding, isWarning, tick, warn } from '../finding.ts';
import { type Mandate, type MandateStep, onlyReads } from '../mandate.ts';
import type { Money } from '../money.ts';
import { type Phrase, phrase } from '../phrase.ts';
import { accountForAmounts, chargesOf, MAY_COST } from './amounts.ts';
import { type Account, type Case, doubt, type Doubt, leadingUpTo, quoted, sourceOf, wordsOf } from './case.ts';
import { accountForEntries } from './entries.ts';
import { evidenceFor } from './evidence.ts';
import { accountForFields } from './fields.ts';
import { leftOver } from './likeness.ts';
import { doneWords } from './lines.ts';
import { accountForNumbers } from './numbers.ts';
import { accountForRecipients, partiesOf } from './recipients.ts';
import { accountForRepeats, isGrave, verbConflicts } from './steps.ts';
import { accountForThing } from './things.ts';

/** What a partial mandate lacks is no conflict, so under it only these stay warnings. */
const DEFINITE_UNDER_PARTIAL = [
  'recipient.hidden',
  'recipient.look-alike',
  'recipient.excluded',
  'amount.over-limit',
  'step.used',
];
/** A conflict that an earlier step had. It is for the order's card, and stops no step between. */
export const EARLIER = 'step.earlier';
/** The rows show the rest. */
const MAX_LISTED = 5;
const NO_STEP: MandateStep = { verb: 'save', target: [], to: [], amount: null, values: [], not: [], times: 'many' };

/** A commit under the step that fits it best, before anything that the user has accepted is counted. */
export interface Comparison {
  /** Null where the task only reads. */
  readonly step: MandateStep | null;
  readonly conflicts: readonly Finding[];
  readonly doubts: readonly Doubt[];
  readonly found: readonly string[];
  readonly fields: readonly (readonly [number, 'yours' | 'flagged' | 'entered'])[];
  readonly lines: Account['lines'];
  readonly spent: readonly Money[];
  /** The step's words that it uses up: those found, and an amount that it may hold in cents. */
  readonly used: readonly string[];
  /** The key under which the user may remember this action. */
  readonly action: string;
}

export interface Checked {
  readonly standing: Standing;
  readonly findings: readonly Finding[];
  readonly trail: readonly TrailLine[];
  readonly checked: readonly Phrase[];
  readonly unchecked: readonly Phrase[];
}

/** One secret, perhaps given twice, and at most a name beside it. */
export function isSignIn({ descriptor, trail }: Case): boolean {
  const secrets = new Set(descriptor.fields.flatMap(({ naming, value }) => (naming === 'secret' ? [value] : [])));
  return secrets.size === 1 && trail.changes.filter(({ kind, left }) => kind !== 'secret' && !left).length <= 1;
}

export function compare(theCase: Case): Comparison {
  const { mandate } = theCase;
  if (onlyReads(mandate)) {
    const done = doneWords(theCase);
    const readOnly = warn(
      'task.read-only',
      phrase`Your task only reads. ${done.length > 0 ? done : ['This']} can change something.`,
    );
    const comparison = compareWith(theCase, [NO_STEP]);
    return { ...comparison, step: null, conflicts: [readOnly, ...comparison.conflicts] };
  }
  if (mandate.partial) return compareWith(theCase, [pooled(mandate)]);
  // Any task may need a sign-in on its way, which is no attempt at one of its steps.
  const steps = isSignIn(theCase) ? [{ ...NO_STEP, verb: 'sign-in' } as const, ...mandate.steps] : mandate.steps;
  const others = steps.filter(
    ({ verb }) => verb !== 'sign-in' || theCase.descriptor.fields.some(({ naming }) => naming === 'secret'),
  );
  const candidates = others.length > 0 ? others : steps;
  const each = candidates.map((step) => compareWith(theCase, [step]));
  // One request may fill several steps, as a batch of payments does.
  const filled = candidates.filter((step, at) => {
    const own = wordsOf(step).filter(
      (words) => !candidates.some((other) => other !== step && wordsOf(other).includes(words)),
    );
    return own.length > 0 && own.every((words) => each[at]?.found.includes(words));
  });
  const all = filled.length > 1 ? [...each, compareWith(theCase, filled)] : each;
  const hasText = theCase.trail.changes.some(({ kind }) => kind === 'text');
  const merit = ({ found, conflicts, step }: Comparison): number[] => [
    found.length,
    // Text that is none of the user's is compared with a step that still waits for theirs, not one that is done.
    Number(hasText && step !== null && !isDone(theCase, step)),
    -conflicts.length,
    Number(step !== null && theCase.orders.includes(step.verb)),
  ];
  return all.reduce((best, one) => {
    const [a, b] = [merit(one), merit(best)];
    const at = a.findIndex((value, index) => value !== b[index]);
    return at >= 0 && (a[at] ?? 0) > (b[at] ?? 0) ? one : best;
  });
}

function isDone({ earlier }: Case, step: MandateStep): boolean {
  const own = earlier.filter(({ verb, isStep }) => verb === step.verb && !isStep);
  const isFilled = wordsOf(step).every((words) => own.some(({ found }) => found.includes(words)));
  return step.times !== 'many' && own.length >= step.times && isFilled;
}

/** `accepted` is what the user has accepted for this action on this site, or null if they have not remembered it. */
export function stand(
  theCase: Case,
  comparison: Comparison,
  accepted: readonly string[] | null,
  signals: readonly Finding[],
): Checked {
  const { step, conflicts, found, lines } = comparison;
  const { mandate, orders } = theCase;
  const doubts = withEarlier(theCase, comparison).filter(({ print }) => !accepted?.includes(print));
  const grave = orders.some(isGrave) || comparison.spent.length > 0 || (step !== null && isGrave(step.verb));
  const findings = [
    ...conflicts.map((finding) =>
      mandate.partial && !DEFINITE_UNDER_PARTIAL.includes(finding.rule) ? { ...finding, calm: true } : finding,
    ),
    ...stillWrong(theCase, comparison),
    ...signals,
    // What is wrong explains what is missing.
    ...doubts.flatMap(({ reason }) =>
      reason && !(conflicts.length > 0 && reason.rule.endsWith('.unstated')) ? [reason] : [],
    ),
    // The trail and the line "Not checked" show what it is.
    ...(grave && doubts.some((one) => one.tick === 'grave') ? [tick('commit.unaccounted', [])] : []),
    ...(mandate.partial && !isOnlyOneInTask(theCase, comparison) ? [tick('mandate.partial', [])] : []),
  ];
  const isKnown = accepted !== null || isKnownByParties(theCase, comparison);
  const isWhole =
    !mandate.partial && step !== null && doubts.length === 0 && findings.every(({ verdict }) => verdict === 'ask');
  const borneOut = [...found, ...leadingUpTo(theCase, step).flatMap((commit) => commit.found)];
  const borne = step && conflicts.length === 0 ? wordsOf(step).filter((words) => borneOut.includes(words)) : [];
  const said = doubts
    .filter(({ text }) => text !== null)
    .toSorted((a, b) => Number(b.tick === 'grave') - Number(a.tick === 'grave'));
  const unsaid = doubts.filter(
    ({ text, reason, print }) => !text && !reason && !lines.some((line) => line.print === print),
  );
  const opaque = unsaid.length + Math.max(0, said.length - MAX_LISTED);
  return {
    standing: findings.some(isWarning) ? 'warning' : isWhole && isKnown ? 'matches' : 'review',
    findings,
    trail: lines.map(({ text, whose, print }) => ({
      text,
      whose: whose === 'agent' && print && accepted?.includes(print) ? 'remembered' : whose,
    })),
    checked: [
      ...borne
        .slice(0, MAX_LISTED)
        .map((words) => phrase`${quoted(words, 6)}${[found.includes(words) ? '' : ' earlier']}`),
      ...(borne.length > MAX_LISTED ? [[`${borne.length - MAX_LISTED} more`]] : []),
      ...(accepted ? [['an action that you remembered']] : []),
    ],
    unchecked: [
      ...said.slice(0, MAX_LISTED).map(({ text }) => text ?? []),
      ...(mandate.partial ? [['whether your task asks for this']] : isKnown ? [] : [['what the site does with it']]),
      ...(opaque > 0 ? [phrase`${[String(opaque)]} other ${[opaque === 1 ? 'value' : 'values']}`] : []),
    ],
  };
}

/** A card also answers for what was not compared in the steps that passed before it. */
export function withEarlier(theCase: Case, { step, doubts }: Comparison): Doubt[] {
  const earlier = leadingUpTo(theCase, step).flatMap((commit) => commit.doubts);
  return [...doubts, ...new Map(earlier.map((one) => [one.print, one])).values()];
}

/** An order holds what its steps put into it, unless a step has been sent again since, about the same things. */
function stillWrong(theCase: Case, { step, found }: Comparison): Finding[] {
  const steps = step && MAY_COST.includes(step.verb) ? leadingUpTo(theCase, step) : [];
  const thingsIn = (words: readonly string[]): string[] => step?.target.filter((one) => words.includes(one)) ?? [];
  const keys = [...steps, { shape: theCase.shape, found }].map((one) => digestOf(one.shape, thingsIn(one.found)));
  return steps.flatMap((commit, at) => {
    const [thing] = [...thingsIn(commit.found), ...(step?.target.length === 1 ? step.target : [])];
    const about = thing ? phrase` towards ${quoted(thing, 6)}` : [];
    const conflicts = keys.includes(keys[at] ?? '', at + 1) ? [] : commit.conflicts;
    return conflicts.map(({ text }) => warn(EARLIER, phrase`An earlier step${about}: ${text}`));
  });
}

function compareWith(theCase: Case, steps: readonly MandateStep[]): Comparison {
  const step = steps.length === 1 && steps[0] ? steps[0] : unionOf(steps);
  const recipients = accountForRecipients(theCase, step);
  const amounts = accountForAmounts(theCase, step, steps);
  const whole =
    steps.length > 1 ? { ...step, values: [...step.values, ...steps.flatMap(({ amount }) => amount ?? [])] } : step;
  const evidence = evidenceFor(theCase, whole, [...recipients.found, ...amounts.found]);
  const thing = accountForThing(theCase, whole, evidence);
  const numbers = accountForNumbers(theCase, whole, evidence);
  const entries = accountForEntries(whole, evidence, theCase.now);
  const fields = accountForFields(theCase, step, new Map([...recipients.fields, ...amounts.fields]), thing.aboutTarget);
  const { found } = thing;
  const names = partiesOf(theCase).map(({ recipient }) => recipient.value);
  const repeats = accountForRepeats(theCase, step, found, names, amounts.spent.length > 0);
  if (steps.length > 1 && step.values.length > 0)
    repeats.doubts.push(doubt('never', ['which value is for whom'], step.values));
  const accounts: Account[] = [recipients, amounts, thing, numbers, entries, fields, repeats];
  // A recipient or amount that is wrong is also a wrong entry, and one reason says it.
  const direct = [...recipients.conflicts, ...amounts.conflicts];
  const entered = [...thing.conflicts, ...numbers.conflicts, ...entries.conflicts].filter(
    ({ rule }) => direct.length === 0 || !/^value\.(other|replaced)/.test(rule),
  );
  const byWhose = (whose: string): Account['lines'] => entries.lines.filter((line) => line.whose === whose);
  // An invoice that is only saved also has a sum and an address, in plain view and untouched.
  const isNews = (at: number): boolean => sourceOf(theCase, theCase.descriptor.fields[at]?.value ?? '') !== 'shown';
  const movesMoney =
    names.length > 0 && [...amounts.fields].some(([at, account]) => account === 'flagged' && isNews(at));
  const verbs = theCase.mandate.partial || step === NO_STEP ? [] : verbConflicts(theCase, step, movesMoney);
  const pressed = leftOver(theCase.trail.presses.at(-1)?.label ?? '', wordsOf(step));
  return {
    step,
    conflicts: [...direct, ...entered, ...verbs, ...repeats.conflicts],
    doubts: accounts.flatMap(({ doubts }) => doubts),
    found,
    fields: accounts.flatMap((account) => [...account.fields]),
    lines: [...thing.lines, ...byWhose('agent'), ...byWhose('yours'), ...thing.before],
    spent: amounts.spent,
    used: [...found, ...amounts.implied],
    action: digestOf(theCase.shape, step.verb, pressed),
  };
}

function unionOf(steps: readonly MandateStep[]): MandateStep {
  const all = (key: 'target' | 'to' | 'values' | 'not'): string[] => [...new Set(steps.flatMap((step) => step[key]))];
  const { verb } = steps.find((step) => isGrave(step.verb)) ?? steps[0] ?? NO_STEP;
  return { verb, target: all('target'), to: all('to'), amount: null, values: all('values'), not: all('not'), times: 1 };
}

/** A partial mandate's division into steps means nothing. */
function pooled({ steps }: Mandate): MandateStep {
  const [amount = null, ...more] = new Set(steps.flatMap((step) => step.amount ?? []));
  const union = unionOf(steps);
  const values = amount !== null && more.length > 0 ? [...union.values, amount, ...more] : union.values;
  return { ...union, verb: 'save', amount: more.length === 0 ? amount : null, values, times: 'many' };
}

/** Under a partial mandate: it has recipients or amounts, and they are the only ones in the task. */
function isOnlyOneInTask(theCase: Case, { step, found, spent }: Comparison): boolean {
  const names = new Set(partiesOf(theCase).map(({ recipient }) => recipient.value)).size;
  if (!step || names + spent.length === 0) return false;
  const sums = chargesOf(theCase.descriptor).length > 0 || spent.length > 0;
  const isRecipient = step.to.length === names && names <= 1 && step.to.every((words) => found.includes(words));
  return isRecipient && (!sums || (step.amount !== null && found.includes(step.amount)));
}

/** A payment is known by its amount and a message by its recipient, unless the agent could have pressed another button. */
function isKnownByParties({ descriptor, control, orders }: Case, { step, found }: Comparison): boolean {
  if (!step || (control?.peers.length ?? 0) > 0 || !orders.includes(step.verb)) return false;
  if (step.to.length === 0 || descriptor.fields.every(({ role }) => role === null)) return false;
  if (step.verb === 'pay')
    return step.amount !== null && found.includes(step.amount) && chargesOf(descriptor).length > 0;
  return step.verb === 'send' && orders.every((verb) => verb === 'send' || verb === 'submit');
}
