import Big from 'big.js';
import iso from 'currency-codes';
import { plainForms } from './plain-forms.ts';
import {
  CURRENCY_NAMES,
  DISPLAY_SIGNS,
  EXTRA_EXPONENTS,
  MULTIPLIERS,
  POINT_CURRENCIES,
  SHARED_SIGNS,
  WORD_LIKE_CODES,
} from './words/currencies.ts';

export interface Money {
  /** A canonical decimal in major units: `42.5`, `5000`, `-3`. */
  readonly value: string;
  /** ISO 4217, or the symbol (`$`, `kr`, `¥`) where it stands for several currencies; null when none is given. */
  readonly currency: string | null;
}

/** A number in prose, in its likeliest reading. */
export interface MoneyMention {
  readonly start: number;
  readonly end: number;
  readonly money: Money;
}

const MAX_AMOUNT_LENGTH = 80;
const ISO_EXPONENTS = new Map(iso.data.map(({ code, digits }) => [code, digits]));
const CURRENCY_BY_NAME = new Map(
  Object.entries(CURRENCY_NAMES).flatMap(([currency, names]) =>
    names.split(', ').map((name): [string, string] => [name, currency]),
  ),
);

function anyOf(words: Iterable<string>): string {
  const longestFirst = [...words].sort((a, b) => b.length - a.length);
  return longestFirst.map((word) => word.replace(/[$.]/g, '\\$&')).join('|');
}

const LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}]`;
const CURRENCY = anyOf([...CURRENCY_BY_NAME.keys(), ...ISO_EXPONENTS.keys()]);
const NUMBER = String.raw`\d{1,3}(?:[ '’]\d{3}(?!\d)){1,8}(?:[.,]\d{1,18})?|\d{1,40}(?:[.,]\d{1,18}){0,8}|\.\d{1,18}`;
const SCALE = String.raw`(?: ?(?<scale>${anyOf(Object.keys(MULTIPLIERS))})(?!${LETTER}))?`;
const WHOLE_AMOUNT = new RegExp(
  String.raw`^(?<sign>[-−+])? ?(?<before>${CURRENCY})? ?(?<innerSign>[-−])?(?<number>${NUMBER})(?<power>e[-+]?\d{1,2})?(?:[.,][-–]{1,2})?${SCALE} ?(?<after>${CURRENCY})?$`,
  'iu',
);
const NUMBER_IN_PROSE = new RegExp(String.raw`(?<![\d.,])(?:${NUMBER})(?!\d)(?:[.,][-–]{1,2})?${SCALE}`, 'giu');
const CURRENCY_BEFORE = new RegExp(`(?:(?<!${LETTER})|(?=\\p{Sc}))(${CURRENCY}) ?$`, 'iu');
const CURRENCY_AFTER = new RegExp(`^ ?(${CURRENCY})(?!${LETTER}|\\d|(?<=pounds?) of )`, 'iu');
const LONGEST_CURRENCY = 24;

function exponentOf(currency: string | null): number {
  return currency === null ? 2 : (EXTRA_EXPONENTS[currency] ?? ISO_EXPONENTS.get(currency) ?? 2);
}

/** Plain decimals that a written number can stand for, the likeliest first. */
function numberReadings(written: string, currency: string | null): string[] {
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(written)) {
    const [grouped, decimal] = [written.replace(/[.,]/, ''), written.replace(',', '.')];
    const fine = exponentOf(currency) > 2;
    if (written.includes('.') && (fine || POINT_CURRENCIES.includes(currency ?? ''))) return [decimal, grouped];
    return currency === null || fine ? [grouped, decimal] : [grouped];
  }
  if (/^\d*[.,]?\d+$/.test(written)) return [written.replace(',', '.')];
  const parts = /^(\d{1,3}([.,'’ ])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?$/.exec(written);
  if (!parts?.[1] || !/^\d+(?:(?:\D\d{3})+|(?:,\d{2})+,\d{3})$/.test(parts[1])) return [];
  return [`${parts[1].replace(/\D/g, '')}.${parts[3] ?? '0'}`];
}

/** A value that is wholly a currency: `usd`, `€`. */
export function readCurrency(text: string): string | null {
  const name = plainForms(text).trim();
  const code = name.toUpperCase();
  return CURRENCY_BY_NAME.get(name.toLowerCase()) ?? (ISO_EXPONENTS.has(code) ? code : null);
}

/** Whether two currencies can be the same one: `$` and `USD` can, and null fits any. */
export function sameCurrency(a: string | null, b: string | null): boolean {
  if (a === null || b === null || a === b) return true;
  return Object.entries(SHARED_SIGNS).some(
    ([sign, codes]) => (a === sign && codes.includes(b)) || (b === sign && codes.includes(a)),
  );
}

/** Of two currencies that can be the same, the one that says more. */
function moreExact(a: string | null, b: string | null): string | null {
  return a === null || (b !== null && Object.hasOwn(SHARED_SIGNS, a)) ? b : a;
}

/** Every reading of a value that is wholly an amount, the likeliest first. `1.234` has two, `1.234,56 €` one, `abc` none. */
export function readAmount(text: string): Money[] {
  const trimmed = text.trim();
  const parts = trimmed.length <= MAX_AMOUNT_LENGTH ? WHOLE_AMOUNT.exec(plainForms(trimmed))?.groups : undefined;
  if (!parts?.number) return [];
  const [before, after] = [readCurrency(parts.before ?? ''), readCurrency(parts.after ?? '')];
  if (!sameCurrency(before, after)) return [];
  const currency = moreExact(before, after);
  const sign = /[-−]/.test(parts.innerSign ?? parts.sign ?? '') ? -1 : 1;
  const factor = sign * (MULTIPLIERS[parts.scale?.toLowerCase() ?? ''] ?? 1);
  return numberReadings(parts.number, currency).map((number) =>
    multiplyMoney({ value: number + (parts.power ?? ''), currency }, factor),
  );
}

/** Prose writes most codes in capitals: "try 5" and "top 10" are no amounts. */
function proseCurrency(match: RegExpExecArray | null): string {
  const name = match?.[1] ?? '';
  const known =
    CURRENCY_BY_NAME.has(name.toLowerCase()) || (ISO_EXPONENTS.has(name) && !WORD_LIKE_CODES.includes(name));
  return known ? (match?.[0] ?? '') : '';
}

/** Every number in prose, with the currency that stands beside it, if any. */
export function moneyMentions(text: string): MoneyMention[] {
  const plain = plainForms(text);
  const numbers = [...plain.matchAll(NUMBER_IN_PROSE)].map(({ 0: number, index }) => {
    const end = index + number.length;
    const after = proseCurrency(CURRENCY_AFTER.exec(plain.slice(end, end + LONGEST_CURRENCY)));
    return { number, index, end, after };
  });
  const mentions: MoneyMention[] = [];
  for (const [position, { number, index, end, after }] of numbers.entries()) {
    const from = Math.max(mentions.at(-1)?.end ?? 0, index - LONGEST_CURRENCY);
    const before = proseCurrency(CURRENCY_BEFORE.exec(plain.slice(from, index)));
    // In "invoice 1042 EUR 50" the code belongs to the second number.
    const next = numbers[position + 1];
    const ceded = !before && after.startsWith(' ') && next?.index === end + after.length + 1 && !next.after;
    const suffix = ceded || !sameCurrency(readCurrency(before), readCurrency(after)) ? '' : after;
    const [money] = readAmount(before + number + suffix);
    if (money) mentions.push({ start: index - before.length, end: end + suffix.length, money });
  }
  return mentions;
}

/** Amounts in prose that carry a currency symbol, code or word. */
export function findMoney(text: string): Money[] {
  return moneyMentions(text).flatMap(({ money }) => (money.currency === null ? [] : [money]));
}

/** `4250` as 42.50, by the currency's exponent (two digits when it is unknown). */
export function fromMinorUnits(money: Money): Money {
  return { ...money, value: new Big(money.value).times(`1e-${exponentOf(money.currency)}`).toFixed() };
}

/** By value alone. */
export function compareMoney(a: Money, b: Money): number {
  return new Big(a.value).cmp(b.value);
}

export function sameMoney(a: Money, b: Money): boolean {
  return sameCurrency(a.currency, b.currency) && compareMoney(a, b) === 0;
}

/** Adds by value: the caller checks `sameCurrency` first. */
export function addMoney(a: Money, b: Money): Money {
  return { value: new Big(a.value).plus(b.value).toFixed(), currency: moreExact(a.currency, b.currency) };
}

export function multiplyMoney(money: Money, quantity: number): Money {
  return { ...money, value: new Big(money.value).times(quantity).toFixed() };
}

/** `$5,000.00`, with no digit rounded away. */
export function formatMoney({ value, currency }: Money): string {
  const [whole = '0', fraction = ''] = new Big(value).abs().toFixed().split('.');
  const decimals = fraction.padEnd(Math.min(exponentOf(currency), 2), '0');
  const number = BigInt(whole).toLocaleString('en-GB') + (decimals && `.${decimals}`);
  const sign = new Big(value).lt(0) ? '-' : '';
  if (currency === null) return sign + number;
  return Object.hasOwn(DISPLAY_SIGNS, currency)
    ? sign + DISPLAY_SIGNS[currency] + number
    : `${sign}${number} ${currency}`;
}
