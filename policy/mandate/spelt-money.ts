// Amounts written out in English: "forty-two dollars and fifty cents".
import { type MoneyMention, readCurrency } from '../money.ts';

const SMALL =
  `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
  eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

const BELOW_100 = `(?:(?:${TENS.join('|')})(?:[ -](?:${SMALL.slice(0, 9).join('|')}))?|${SMALL.join('|')})\\b`;
const BELOW_1000 = `(?:(?:a|${BELOW_100}) hundred(?: (?:and )?${BELOW_100})?|${BELOW_100})`;
const NUMBER = `(?:(?:a|${BELOW_1000}) thousand(?:,? (?:and )?${BELOW_1000})?|${BELOW_1000})`;
/** The end of a larger number, as in "a million five hundred dollars" or "one point five", is not that number. */
const SPELT = new RegExp(
  String.raw`(?<![\w-]|(?:llion|thousand|hundred|point|half|quarter|\d)(?: and| of)? )(${NUMBER}) ([a-z]+)\b(?: (?:and )?(${BELOW_100})(?: (?:cents?|pence)\b|(?= to\b|[.,]|$)))?`,
  'gi',
);

function valueOf(spelt: string): number {
  let [thousands, rest] = [0, 0];
  for (const word of spelt.toLowerCase().split(/[ ,-]+/)) {
    if (word === 'thousand') [thousands, rest] = [(rest || 1) * 1000, 0];
    else if (word === 'hundred') rest = (rest || 1) * 100;
    else rest += TENS.includes(word) ? (TENS.indexOf(word) + 2) * 10 : SMALL.indexOf(word) + 1;
  }
  return thousands + rest;
}

/** Only a number that a currency follows, in the plural unless it is one: "two dollar stores" is no amount. */
export function speltMoney(text: string): MoneyMention[] {
  return [...text.matchAll(SPELT)].flatMap(({ 0: whole, 1: major = '', 2: unit = '', 3: minor = '', index }) => {
    const named = /s$|^(euro|quid|yen|usd|eur|gbp)$/i.test(unit) || /^one$/i.test(major);
    const currency = named && !text.startsWith(' of ', index + whole.length) ? readCurrency(unit) : null;
    const value = String((valueOf(major) * 100 + valueOf(minor)) / 100);
    return currency === null ? [] : [{ start: index, end: index + whole.length, money: { value, currency } }];
  });
}
