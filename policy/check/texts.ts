// What the agent typed, against what the user dictated.
import type { MandateStep } from '../mandate.ts';
import { moneyMentions, readAmount, sameMoney } from '../money.ts';
import { asNamed, findRecipients, sameRecipient } from '../recipients.ts';
import { wordsOf } from './case.ts';
import { compareMoments } from './dates.ts';
import { addressIn, ALIKE, fold, leftOver, likeness, SAME, signsIn, wholeWords, WITHIN } from './likeness.ts';

/** Two texts that share less than this are about different things. */
const SHARED = 0.3;
/** A value of fewer words may be the user's name for an option, which the page words otherwise. */
const MIN_DICTATED_WORDS = 3;
const MAX_UNIT_WORDS = 3;

/** Whether a typed text is the user's own: one of the step's values, several of them, or a part of one that is all there. */
export function isUsers(text: string, step: MandateStep, typed: readonly string[]): boolean {
  const wanted = wordsOf(step);
  if (wanted.some((words) => isValue(words, text))) return true;
  if (wholeWords(text).length === 0) return false;
  // A date and its time may have a field each.
  const isOfMoment = (words: string): boolean =>
    compareMoments(fold(words), fold(text)) === 'part' && isValue(words, typed.join(' '));
  if (!/\p{L}{4}/u.test(text) && wanted.some(isOfMoment)) return true;
  // A deletion is confirmed by typing a name, which may be the last part of the target.
  if (step.target.some((words) => fold(words).endsWith(`/${fold(text)}`))) return true;
  // Full case folding could turn one mailbox into another.
  const own = wanted.flatMap(findRecipients).map(asNamed);
  if (findRecipients(text).some((typedOne) => !own.some((one) => sameRecipient(one, typedOne)))) return false;
  const joined = wanted.filter((words) => likeness(words, text) >= WITHIN);
  const isPart = (words: string): boolean => likeness(text, words) >= WITHIN && leftOver(words, typed).length === 0;
  return (joined.length > 1 && leftOver(text, joined).length === 0) || wanted.some(isPart);
}

/** The same value, allowing for how a date or a number with its unit is written. */
export function isValue(words: string, text: string): boolean {
  const [number] = readAmount(text);
  // Letter case matters in a code or a command, though not at the start of a sentence or in a name.
  if (likeness(words, text) === SAME)
    return (
      !/\p{Ll}\p{Lu}|\p{Lu}.*\d|\d.*\p{Lu}/u.test(words) ||
      /\s/.test(words) ||
      number !== undefined ||
      addressIn(words) !== null ||
      words.trim() === text.trim()
    );
  const own = numberIn(words);
  if (number && own) return sameMoney(number, own) && (number.currency === null || own.currency !== null);
  return !/\p{L}{4}/u.test(text) && compareMoments(fold(words), fold(text)) === 'same';
}

/** The one number in "500 kB/s" or "3 nights". */
function numberIn(words: string): ReturnType<typeof readAmount>[number] | null {
  const [mention, other] = moneyMentions(words);
  const standsAlone = mention && !other && !/[\p{L}\d]-?$/u.test(words.slice(0, mention.start));
  return standsAlone && wholeWords(words).length <= MAX_UNIT_WORDS ? mention.money : null;
}

/**
 * Whether a typed text plainly stands in the place of a value that is missing. `mayBeOption`: the agent also chose
 * something that nothing accounts for, which may be what the value means.
 */
export function replaces(text: string, missing: string, mayBeOption: boolean): boolean {
  const agrees = compareMoments(fold(missing), fold(text));
  const [wanted, written] = [wholeWords(missing).length, wholeWords(text).length];
  if (agrees === 'other') return true;
  if (readAmount(text).length > 0)
    return numberIn(missing) !== null && compareMoments(fold(missing), fold(missing)) === null;
  if (addressIn(text) || addressIn(missing)) return addressIn(text) !== null && addressIn(missing) !== null;
  // A number or a date in words cannot be compared with one in figures.
  if (!/\p{L}{2}/u.test(text) || !/\p{L}{2}/u.test(missing))
    return (
      /\d/.test(missing) &&
      written === wanted &&
      readAmount(missing).length === 0 &&
      agrees === null &&
      !/^\d{4}-|:\d\d$/.test(text)
    );
  const shared = likeness(missing, text);
  // The user's words in another grammatical form, or their gist in a longer text of the agent's.
  if (shared >= ALIKE) return differsInSigns(missing, text) || isInterrupted(missing, text);
  if (written > 2 * wanted + MIN_DICTATED_WORDS + 1) return wanted >= MIN_DICTATED_WORDS && shared < SHARED;
  return wanted >= MIN_DICTATED_WORDS || shared >= SHARED || !mayBeOption;
}

/** `ledger` and `ledger-old` have the same words in them, and so have `a < b` and `a > b`. */
function differsInSigns(missing: string, text: string): boolean {
  const isName = wholeWords(missing).length === 1 && wholeWords(text).length === 1;
  return isName
    ? /[^\p{L}\p{M}]/u.test(fold(missing) + fold(text))
    : signsIn(missing) !== '' && wholeWords(missing).join() === wholeWords(text).join();
}

/** The user's very words from first to last, with a few others put between them, such as "do not". */
function isInterrupted(missing: string, text: string): boolean {
  const [wanted, written] = [wholeWords(missing), wholeWords(text)];
  const hasEnds = wanted.length > 1 && wanted[0] === written[0] && wanted.at(-1) === written.at(-1);
  const added = written.length - wanted.length;
  return hasEnds && added > 0 && added <= MIN_DICTATED_WORDS && wanted.every((word) => written.includes(word));
}
