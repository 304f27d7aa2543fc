// Dates and times as people write them. The names of months and days come from the runtime's locale data.

import { memo } from './memo.ts';

const LOCALES = 'en de fr es it pt nl pl ru uk sv da nb fi cs tr id el ro hu'.split(' ');
const HALF_DAY = 12 * 60;
const TIME =
  /(?<![\d.:-])(\d{1,2})(?:(?:[:h時点]|\.(?=\d\d ?(?:[ap]\.?m|uhr)))(\d\d)?(?::\d\d)?(?: ?([ap])\.?m\b)?| ?([ap])\.?m\b| uhr)/gu;
const YEAR_FIRST = /(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)/gu;
const MONTH_FIRST = /(\d\d?)月(\d\d?)/gu;
const YEAR_LAST = /(?<!\d)(\d\d?)[-/.](\d\d?)[-/.](\d{4})/gu;
const WHOLE_NAME = /(?<!\p{L}[-_.]?)\p{L}{3,}(?![-_.]?\p{L})/gu;
const ORDINAL = /(?<!\d)\d\d?(?:st|nd|rd|th|er|日|º)(?!\p{L})/u;

const PARTS = ['years', 'months', 'days', 'weekdays', 'minutes'] as const;
/** Each part lists every value that the text could mean, or that a range in it names. */
type Moment = Record<(typeof PARTS)[number], number[]> & { isVague: boolean; words: string[] };

type CalendarNames = Map<string, readonly ['months' | 'weekdays', number]>;
let names: CalendarNames | undefined;

function calendarNames(): CalendarNames {
  if (names) return names;
  const found: CalendarNames = new Map();
  const add = (locale: string, options: Intl.DateTimeFormatOptions, part: 'month' | 'weekday'): void => {
    const format = new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' });
    for (let at = 0; at < (part === 'month' ? 12 : 7); at++) {
      const date = part === 'month' ? new Date(Date.UTC(2001, at, 15)) : new Date(Date.UTC(2001, 0, 7 + at));
      const name = /\p{L}{3,}/u
        .exec(format.formatToParts(date).find(({ type }) => type === part)?.value ?? '')?.[0]
        .toLowerCase();
      if (name && !found.has(name)) found.set(name, part === 'month' ? ['months', at + 1] : ['weekdays', at]);
    }
  };
  // Short names are ordinary words too often, outside English.
  add('en', { month: 'short' }, 'month');
  add('en', { weekday: 'short' }, 'weekday');
  for (const locale of LOCALES) {
    add(locale, { month: 'long', day: 'numeric' }, 'month');
    add(locale, { weekday: 'long' }, 'weekday');
  }
  return (names = found);
}

const momentIn = memo((text: string): Moment => {
  const moment: Moment = { years: [], months: [], days: [], weekdays: [], minutes: [], isVague: false, words: [] };
  const addDate = (year: number | null, month: number, day: number): string => {
    if (month > 12) return ' ';
    moment.months.push(month);
    moment.days.push(day);
    if (year) moment.years.push(year);
    if (year) moment.weekdays.push(new Date(Date.UTC(year, month - 1, day)).getUTCDay());
    return ' ';
  };
  const rest = text
    .replace(YEAR_FIRST, (_, year, month, day) => addDate(+year, +month, +day))
    .replace(MONTH_FIRST, (_, month, day) => addDate(null, +month, +day))
    .replace(YEAR_LAST, (_, first, second, year) => addDate(+year, +second, +first) + addDate(+year, +first, +second))
    .replace(TIME, (_, hour: string, minute = '0', after, alone) => {
      const [half, time] = [after ?? alone, +hour * 60 + +minute];
      if (half) moment.minutes.push((time % HALF_DAY) + (half === 'p' ? HALF_DAY : 0));
      // "7:30" may be in the evening, and "07:30" is not.
      else moment.minutes.push(time, ...(hour.length === 1 ? [time + HALF_DAY] : []));
      return ' ';
    });
  const numbers = (rest.match(/\d+/g) ?? []).map(Number);
  const named = (rest.match(WHOLE_NAME) ?? [])
    .map((word) => calendarNames().get(word))
    .filter((one) => one !== undefined);
  for (const [part, value] of named) moment[part].push(value);
  if (named.length > 0 || ORDINAL.test(rest)) {
    moment.days.push(...numbers.filter((number) => number >= 1 && number <= 31));
    moment.years.push(...numbers.filter((number) => number >= 1900 && number < 2200));
  }
  // "03/05" has two readings, and "Invoice March" is more than a date.
  const isAmbiguous = new Set(moment.months).size > 1 && named.length === 0;
  return {
    ...moment,
    isVague: isAmbiguous,
    words: (rest.match(/\p{L}{4,}/gu) ?? []).filter((word) => !calendarNames().has(word)),
  };
});

/** Longer text is prose, whatever date it mentions. */
const MAX_DATE_WORDS = 7;

/**
 * Whether two lower-case texts name the same date or time. `part`: they agree as far as they go, and the second leaves
 * some of the first out. `akin`: they agree, and the first has other words too. Null if they have nothing of a date or time in common.
 */
export function compareMoments(wanted: string, shown: string): 'same' | 'part' | 'akin' | 'other' | null {
  if (wanted.split(' ').length > MAX_DATE_WORDS || shown.length > 200 || !/\d/.test(wanted + shown)) return null;
  const [first, second] = [momentIn(wanted), momentIn(shown)];
  const compared = PARTS.filter((part) => first[part].length > 0 && second[part].length > 0);
  if (compared.length === 0) return null;
  if (!compared.every((part) => second[part].some((value) => first[part].includes(value)))) return 'other';
  const isWhole = (['months', 'days', 'minutes'] as const).every(
    (part) => first[part].length === 0 || compared.includes(part),
  );
  if (!first.words.every((word) => second.words.includes(word))) return 'akin';
  // A month's name alone may be a person's.
  const isSure = !first.isVague && !second.isVague;
  return isWhole && isSure && (/\d/.test(wanted) || compared.includes('weekdays')) ? 'same' : 'part';
}
