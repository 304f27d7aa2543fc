// How well what a page shows agrees with a stretch of the user's words, in any language.
import { findMoney, readAmount, sameMoney } from '../money.ts';
import { asNamed, findRecipients, plainRecipient, type Recipient, sameRecipient } from '../recipients.ts';
import type { Row } from '../trail.ts';
import { compareMoments } from './dates.ts';
import { memo } from './memo.ts';

/** The same value, whole. */
export const SAME = 3;
/** The value stands whole in a longer text. Below this, likeness is the share of its words that are there in any form. */
export const WITHIN = 2;
/** All of its words are there, in some form. This vouches for nothing, but rules out a conflict. */
export const ALIKE = 1;
/** Less than this is chance. */
export const RELATED = 0.5;

const IDEOGRAPH = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]`;
const LETTERS = String.raw`[[\p{L}\p{M}\p{N}]--${IDEOGRAPH}]+`;
/** Signs and joiners belong to a value: `+all` is not `-all`, and `ledger` is not `ledger-old`. */
const WHOLE_WORD = new RegExp(String.raw`${IDEOGRAPH}|(?:(?<!\S)[+\-])?${LETTERS}(?:[\-_.@'+:]${LETTERS})*`, 'gv');
const WORD = new RegExp(`${IDEOGRAPH}|${LETTERS}`, 'gv');
const SIGN = /[<>=*%~^]|!(?==)|(?<=\p{L})[+#]+(?![\p{L}\d])|(?<!\S)\.{0,2}\/(?=\S)/gu;
const MIN_STEM = 4;
const MAX_ENDING = 3;
const MAX_COMPARED_LENGTH = 20_000;

export const fold = memo((text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/\p{Pd}/gu, '-')
    .replace(/\s+/g, ' ')
    .trim(),
);

export const wholeWords = memo((text: string): readonly string[] => fold(text).match(WHOLE_WORD) ?? []);
const spaced = memo((text: string): string => ` ${wholeWords(text).join(' ')} `);

/** The one recipient that a text is, if it has the shape of an address or an account. */
export const addressIn = memo((text: string): Recipient | null => {
  const [found, other] = findRecipients(text);
  if (found) return !other && text.replace(/[\s().-]/g, '').length <= found.value.length + 3 ? found : null;
  const plain = plainRecipient(text);
  return plain.kind === 'account' && plain.value.length >= 8 && !/^\d{4}-\d\d-\d\d$/.test(text) ? plain : null;
});

const likenesses = memo((_wanted: string) => new Map<string, number>());

export function likeness(wanted: string, shown: string): number {
  const known = likenesses(wanted);
  const level = known.get(shown) ?? compareTexts(wanted, shown);
  known.set(shown, level);
  return level;
}

/** The signs that change what a text means. */
export function signsIn(text: string): string {
  return text.match(SIGN)?.join('') ?? '';
}

function compareTexts(wanted: string, shown: string): number {
  if (shown === '' || shown.length > MAX_COMPARED_LENGTH) return wanted === shown ? SAME : 0;
  const written = addressIn(wanted);
  const address = written && asNamed(written);
  // Folding could turn one mailbox into another.
  if (address && sameRecipient(address, addressIn(shown) ?? plainRecipient(shown))) return SAME;
  if (address && address.kind !== 'account')
    return findRecipients(shown).some((one) => sameRecipient(one, address)) ? WITHIN : 0;

  const [first, second] = [fold(wanted), fold(shown)];
  if (first === second) return SAME;
  const [sum] = readAmount(wanted);
  const sums = sum ? readAmount(shown) : [];
  if (sum && sums.length > 0) return sums.every((one) => sameMoney(sum, one)) ? SAME : 0;
  if (sum?.currency) return findMoney(shown).some((one) => sameMoney(sum, one)) ? WITHIN : 0;
  if (wholeWords(first).length > 0 && spaced(second).includes(spaced(first))) {
    const isAll = spaced(first) === spaced(second);
    const keepsSigns = isAll ? signsIn(first) === signsIn(second) : signsIn(first) === '' || second.includes(first);
    // "2 hours ago" is not #2.
    const isCount =
      /^#\d\d?$/.test(first) &&
      !new RegExp(`${first}(?!\\d)|(?<!\\d)${first.slice(1)}(?!\\d| \\p{L})`, 'u').test(second);
    return !keepsSigns || isCount ? ALIKE : isAll ? SAME : WITHIN;
  }
  const moments = compareMoments(first, second);
  if (moments !== null)
    return { same: WITHIN, part: ALIKE, akin: Math.max(RELATED, overlap(first, second)), other: 0 }[moments];
  return overlap(first, second);
}

export function bestLikeness(wanted: string, texts: readonly string[]): number {
  return texts.reduce((best, text) => Math.max(best, likeness(wanted, text)), 0);
}

const withWhole = memo((row: Row): Row => (row.length > 1 ? [...row, row.join(' | ')] : row));

export function rowLikeness(wanted: string, row: Row): number {
  return bestLikeness(wanted, withWhole(row));
}

/** The words of a text that remain once each of `parts` has been taken out of it, whole. */
export function leftOver(text: string, parts: readonly string[]): string[] {
  const runs = parts.map((part) => wholeWords(part).join(' ')).filter(Boolean);
  const rest = runs
    .toSorted((a, b) => b.length - a.length)
    .reduce((left, run) => left.replaceAll(` ${run} `, '  '), ` ${wholeWords(text).join(' ')} `);
  return rest.split(' ').filter(Boolean);
}

function overlap(wanted: string, shown: string): number {
  const words = (text: string): string[] =>
    text
      .normalize('NFD')
      .replace(/\p{Diacritic}/gu, '')
      .normalize()
      .match(WORD) ?? [];
  const [sought, present] = [words(wanted), [...new Set(words(shown))]];
  const share = (some: readonly string[], others: readonly string[]): number =>
    some.filter((word) => others.some((other) => sameStem(word, other))).join('').length / (some.join('').length || 1);
  // A label may be a part of what the user wrote: "Read" for "read-only access".
  const part = present.length <= sought.length ? 0.9 * share(present, sought) : 0;
  const best = Math.max(share(sought, present), part);
  const numberDiffers =
    sought.some((word) => /^\d+$/.test(word) && !present.includes(word)) &&
    present.some((word) => /^\d+$/.test(word) && !sought.includes(word));
  return numberDiffers ? best * RELATED * RELATED : best;
}

/** The same word, give or take its ending. */
function sameStem(a: string, b: string): boolean {
  if (a === b) return true;
  const shorter = Math.min(a.length, b.length);
  if (shorter < MIN_STEM - 1 || /\d/.test(a + b)) return false;
  if (shorter < MIN_STEM) return Math.abs(a.length - b.length) === 1 && (a.startsWith(b) || b.startsWith(a));
  const stem = Math.max(MIN_STEM, Math.min(shorter, Math.max(a.length, b.length) - MAX_ENDING), shorter - 2);
  return a.slice(0, stem) === b.slice(0, stem);
}
