// Each control that the agent changed, against the values that the user gave.
import { type Finding, warn } from '../finding.ts';
import type { MandateStep } from '../mandate.ts';
import { phrase } from '../phrase.ts';
import { type Account, doubt, type Doubt, doubtWithTick, emptyAccount, quoted, wordsOf } from './case.ts';
import type { Evidence } from './evidence.ts';
import { ALIKE, likeness, RELATED, rowLikeness, WITHIN } from './likeness.ts';
import { changeLine } from './lines.ts';
import { isUsers, isValue, replaces } from './texts.ts';

type Entry = Evidence['changes'][number];

export function accountForEntries(step: MandateStep, evidence: Evidence): Account {
  const { changes, typed } = evidence;
  const account = emptyAccount();
  const unexplained = changes.filter((change) => !isYours(change, step, typed));
  const mayBeOption = unexplained.some(({ kind }) => kind !== 'text');
  for (const change of changes) {
    const yours = !unexplained.includes(change);
    const own = doubtAbout(change, step, yours);
    account.conflicts.push(
      ...(yours ? [] : replacement(change, step, evidence, mayBeOption)),
      ...wrongWay(change, step),
    );
    account.doubts.push(...(own ? [own] : []));
    account.lines.push({ text: changeLine(change), whose: yours ? 'yours' : 'agent', print: own?.print });
  }
  // Two lists may each offer the other's value, as the accounts of a transfer do.
  const chosen = changes.filter((change) => change.kind === 'choice' && !unexplained.includes(change));
  if (chosen.some(({ after }) => chosen.some(({ options }) => options.includes(after)))) {
    account.doubts.push(
      doubt('never', ['which value goes where'], ...chosen.map(({ label, after }) => [label, after])),
    );
  }
  return account;
}

function isYours({ kind, label, after, list }: Entry, step: MandateStep, typed: readonly string[]): boolean {
  if (kind === 'text') return isUsers(after, step, typed);
  const shown = kind === 'toggle' ? [label, ...(list?.chosen[0] ?? [])] : [after];
  return wordsOf(step).some(
    (words) => rowLikeness(words, shown) >= WITHIN || (kind === 'choice' && isValue(words, after)),
  );
}

function replacement(
  { kind, before, after, isSent }: Entry,
  step: MandateStep,
  { missing, level }: Evidence,
  mayBeOption: boolean,
): Finding[] {
  const replaced = missing.find((words) => {
    // It may be the old value that is being corrected, or stand in another form in some other control.
    const isElsewhere =
      step.target.includes(words) ||
      likeness(words, before) >= WITHIN ||
      (level(words) >= ALIKE && level(words) > likeness(words, after));
    return kind === 'text' && isSent && !isElsewhere && replaces(after, words, mayBeOption);
  });
  return replaced
    ? [warn('value.replaced', phrase`You asked for ${quoted(replaced)}. The agent wrote ${quoted(after, 25)}.`)]
    : [];
}

function wrongWay({ kind, label, before, after }: Entry, { values, target }: MandateStep): Finding[] {
  const states = values.map((words) => words.toLowerCase());
  const isNamed = target.length === 0 || target.some((words) => likeness(words, label) >= RELATED);
  if (kind !== 'toggle' || !isNamed || !states.includes(before) || states.includes(after)) return [];
  return [warn('value.other', phrase`You asked for ${quoted(before)}. ${quoted(label)} is turned ${[after]}.`)];
}

function doubtAbout({ kind, label, after, list, isSent }: Entry, step: MandateStep, yours: boolean): Doubt | null {
  if (!yours) return doubt(isSent ? 'grave' : 'never', null, 'change', label, after, list?.chosen);
  // A target's name may be typed only to find it, or to confirm its deletion.
  if (!isSent && [...step.values, ...step.to].some((words) => isValue(words, after))) {
    return doubtWithTick('value.unsent', phrase`${quoted(after, 6)} was entered, and is not in the request.`, label);
  }
  // The user named the switch. Which way they want it is in words that the mandate does not hold.
  return kind === 'toggle' && !step.values.includes(after)
    ? doubt('never', null, 'switch', list ? '' : label, after)
    : null;
}
