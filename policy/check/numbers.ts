// A target that is only a small number, such as "#2", stands in many a request and page by chance: as a count, a day, or
// the id of something else.
import { warn } from '../finding.ts';
import type { MandateStep } from '../mandate.ts';
import { phrase } from '../phrase.ts';
import { type Account, type Case, doubt, emptyAccount, quoted } from './case.ts';
import type { Evidence } from './evidence.ts';

const SMALL_NUMBER = /^#?(\d\d?)$/;
const MARKED = /#(\d+)/g;

const markedIn = (text: string): string[] => [...text.matchAll(MARKED)].map(([, digits = '']) => digits);

/** Such a target is borne out where the page marks it with `#`, or the request gives it where it says which thing. */
export function accountForNumbers(
  { descriptor, control }: Case,
  step: MandateStep,
  { absent, places, picks }: Evidence,
): Account {
  const account = emptyAccount();
  const numbers = descriptor.fields.filter(({ value }) => /^\d+$/.test(value));
  const inPath = numbers.filter(({ place }) => place === 'path');
  const given = (inPath.length > 0 ? inPath : numbers).map(({ value }) => value);
  const shown = [...places, ...picks.flatMap(({ chosen }) => chosen)];
  for (const words of step.target.filter((one) => !absent.includes(one))) {
    const [, number] = SMALL_NUMBER.exec(words) ?? [];
    if (number === undefined || shown.flatMap(markedIn).includes(number)) continue;
    const other = [control?.around.page, control?.around.title].find((text = '') => markedIn(text).length > 0);
    if (other && !control?.around.list && !inPath.some(({ value }) => value === number))
      account.conflicts.push(
        warn('target.other', phrase`You asked for ${quoted(words)}. This is about ${quoted(other)}.`),
      );
    else if (!given.includes(number) || (inPath.length === 0 && new Set(given).size > 1))
      account.doubts.push(doubt('never', phrase`whether ${quoted(words)} is this one`, 'number', words, shown));
  }
  return account;
}
