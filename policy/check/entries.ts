// Each control that the agent changed, against the values that the user gave.
import { type Finding, warn } from '../finding.ts';
import type { MandateStep } from '../mandate.ts';
import { phrase } from '../phrase.ts';
import { type Account, doubt, type Doubt, doubtWithTick, emptyAccount, quoted, wordsOf } from './case.ts';
import { compareMoments } from './dates.ts';
import type { Evidence } from './evidence.ts';
import { ALIKE, fold, likeness, RELATED, rowLikeness, wholeWords, WITHIN } from './likeness.ts';
import { changeLine } from './lines.ts';
import { isUsers, isValue, replaces } from './texts.ts';

const MAX_DATE_LENGTH = 30;

type Entry = Evidence['changes'][number];

export function accountForEntries(step: MandateStep, evidence: Evidence, now: number): Account {
  const { changes, typed } = evidence;
  const account = emptyAccount();
  const unexplained = changes.filter(
    (change) => !isYours(change, step, typed) || hasOtherMoment(change, step, evidence.missing),
  );
  const mayBeOption = unexplained.some(({ kind, after }) => kind !== 'text' || !/\p{L}/u.test(after));
  const missing = evidence.missing.filter((words) => !step.target.includes(words));
  const isAllEntered = step.values.length > 0 && step.values.every((words) => !evidence.missing.includes(words));
  const sentBefore = evidence.absent.filter((words) => !evidence.missing.includes(words));
  for (const change of changes) {
    // An earlier request carried it, and its card showed it.
    if (!change.isSent && sentBefore.some((words) => isValue(words, change.after))) continue;
    const yours = !unexplained.includes(change);
    const own = doubtAbout(change, step, yours, isAllEntered);
    account.conflicts.push(
      ...(yours ? [] : replacement(change, step, missing, evidence, mayBeOption)),
      ...beyondWords(change, yours, step, evidence, now),
      ...wrongWay(change, step),
    );
    account.doubts.push(...(own ? [own] : []));
    // The title gives the user's own recipient and amount.
    if (!own && change.kind === 'text' && evidence.titled.some((words) => isValue(words, change.after))) continue;
    account.lines.push({ text: changeLine(change), whose: yours ? 'yours' : 'agent', print: own?.print });
  }
  // The mandate does not say which value goes where: two dates, or the accounts of a transfer, could be swapped.
  const placed = changes.flatMap(({ kind, label, after }) => {
    const at =
      kind === 'toggle'
        ? -1
        : step.values.findIndex(
            (words) => isValue(words, after) || (kind === 'choice' && likeness(words, after) >= WITHIN),
          );
    return at < 0 ? [] : [[label, at]];
  });
  if (new Set(placed.map(([, at]) => at)).size > 1)
    account.doubts.push(doubt('never', ['which value goes where'], ...placed));
  return account;
}

function isYours({ kind, label, after, list }: Entry, step: MandateStep, typed: readonly string[]): boolean {
  if (kind === 'text') return isUsers(after, step, typed);
  const shown = kind === 'toggle' ? [label, ...(list?.chosen[0] ?? [])] : [after];
  return wordsOf(step).some(
    (words) => rowLikeness(words, shown) >= WITHIN || (kind === 'choice' && isValue(words, after)),
  );
}

/** A date with its time is not the user's for its time alone. Where they gave two dates, it may be the other one. */
function hasOtherMoment({ kind, after }: Entry, { values }: MandateStep, missing: readonly string[]): boolean {
  if (kind !== 'text' || after.length > MAX_DATE_LENGTH) return false;
  const against = (words: string, text: string): string | null => compareMoments(fold(words), fold(text));
  const agreeing = values.filter((words) => isValue(words, after) || against(words, after) === 'same');
  return missing.some(
    (words) => against(words, after) === 'other' && agreeing.every((other) => against(words, other) === null),
  );
}

/** `missing` loses the value that this entry stands in for, so that each is named once. */
function replacement(
  { kind, before, after, isSent }: Entry,
  step: MandateStep,
  missing: string[],
  { level }: Evidence,
  mayBeOption: boolean,
): Finding[] {
  // A figure may stand for a number that the user wrote in words, and not for the one in "5 Mill Lane".
  const mayBeSpelled =
    !/\p{L}/u.test(after) && missing.some((words) => !/\d/.test(words) && wholeWords(words).length <= 2);
  const distance = (words: string): number =>
    Math.abs(wholeWords(words).length - wholeWords(after).length) - likeness(words, after);
  const replaced = missing
    .toSorted((a, b) => distance(a) - distance(b))
    .find((words) => {
      if (mayBeSpelled && /\p{L}{4}/u.test(words) && compareMoments(fold(words), fold(after)) === null) return false;
      // It may be the old value that is being corrected, or stand in another form in some other control.
      const isElsewhere =
        likeness(words, before) >= WITHIN || (level(words) >= ALIKE && level(words) > likeness(words, after));
      const isProse = step.to.includes(words) && wholeWords(after).length > wholeWords(words).length + 2;
      // A site may send a date in a form of its own, such as a count of seconds.
      const counts =
        isSent || (after.length <= MAX_DATE_LENGTH && compareMoments(fold(words), fold(after)) === 'other');
      return kind === 'text' && counts && !isElsewhere && !isProse && replaces(after, words, mayBeOption);
    });
  return (replaced === undefined ? [] : missing.splice(missing.indexOf(replaced), 1)).map((words) =>
    warn('value.replaced', phrase`You asked for ${quoted(words)}. The agent wrote ${quoted(after, 25)}.`),
  );
}

/** A date with no year is the next such date, and a purchase with no number is of one thing. */
function beyondWords(
  { label, name, before, after }: Entry,
  yours: boolean,
  step: MandateStep,
  { missing }: Evidence,
  now: number,
): Finding[] {
  const year = Number(/(?<!\d)2\d{3}(?!\d)/.exec(after)?.[0]);
  const isUnasked =
    year > new Date(now).getUTCFullYear() + 1 && !step.values.some((words) => words.includes(`${year}`));
  const date =
    yours && after.length <= MAX_DATE_LENGTH && isUnasked
      ? step.values.find((words) => compareMoments(fold(words), after) !== null)
      : undefined;
  if (date) return [warn('value.replaced', phrase`You asked for ${quoted(date)}. The agent wrote ${quoted(after)}.`)];
  const isRaised = !yours && step.verb === 'pay' && before === '1' && /^\d+$/.test(after) && Number(after) > 1;
  if (!isRaised || step.values.some((words) => missing.includes(words))) return [];
  return [
    warn(
      'value.raised',
      phrase`Your task gives no such number. The agent raised ${quoted(label || name || 'a field', 5)} from 1 to ${after}.`,
    ),
  ];
}

function wrongWay({ kind, label, before, after }: Entry, { values, target }: MandateStep): Finding[] {
  const states = values.map((words) => words.toLowerCase());
  const isNamed = target.length === 0 || target.some((words) => likeness(words, label) >= RELATED);
  if (kind !== 'toggle' || !isNamed || !states.includes(before) || states.includes(after)) return [];
  return [warn('value.other', phrase`You asked for ${quoted(before)}. ${quoted(label)} is turned ${[after]}.`)];
}

function doubtAbout(
  { kind, label, before, after, list, isSent }: Entry,
  step: MandateStep,
  yours: boolean,
  isAllEntered: boolean,
): Doubt | null {
  const link = yours
    ? undefined
    : after.match(/\bhttps?:\/\/\S+/g)?.find((url) => ![before, ...step.values].some((text) => text.includes(url)));
  if (link) return doubtWithTick('value.link', phrase`The agent added the link ${link}.`, link);
  if (!yours && isAllEntered && kind === 'text' && isSent && !after.includes(before)) {
    const text = phrase`Your task does not ask to replace ${quoted(before, 6)} with ${quoted(after, 6)}.`;
    return doubtWithTick('value.overwritten', text, label, after);
  }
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
