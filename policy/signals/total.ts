// The total that a page shows. It is the page's claim, so it can only contradict the mandate.
import type { ControlFacts } from '../control.ts';
import { type Money, moneyMentions } from '../money.ts';
import { identifierWords, TOTAL } from './words.ts';

/** A total's label stands no further before its sum than this, and is no sentence. */
const MAX_LABEL_LENGTH = 40;
const MAX_WORDS_BEFORE = 4;
/** How many sums before a smaller total are tried as the discounts and charges that lead to it. */
const MAX_ADJUSTMENTS = 6;

const priced = (text: string): ReturnType<typeof moneyMentions> =>
  moneyMentions(text).filter(({ money }) => money.currency !== null);
const hundredths = ({ value }: Money): number => Math.abs(Math.round(Number(value) * 100));

/**
 * The largest sum that is called a total, since "total savings" is none. A smaller one takes its place where it follows
 * a subtotal, or the sums between the two make up the difference. Failing any, the sum on the pressed button.
 */
export function totalShown(control: ControlFacts | null): Money | null {
  const text = control?.nearbyText ?? '';
  const sums = TOTAL.test(text) ? priced(text) : [];
  let total: { money: Money; at: number; isPart: boolean } | null = null;
  for (const [at, { start, money }] of sums.entries()) {
    const before = text.slice(Math.max(sums[at - 1]?.end ?? 0, start - MAX_LABEL_LENGTH), start);
    const words = identifierWords(before.split('\n').findLast((line) => TOTAL.test(line)) ?? '');
    const named = words.findLastIndex((word) => TOTAL.test(word));
    if (named < 0 || named >= MAX_WORDS_BEFORE || Number(money.value) <= 0) continue;
    // "Subtotal" holds the word, and "Total" is it.
    const isPart = words[named]?.replace(TOTAL, '') !== '';
    const between = sums.slice((total?.at ?? 0) + 1, at).map((sum) => hundredths(sum.money));
    const fall = total ? hundredths(total.money) - hundredths(money) : 0;
    const followsPart = total?.isPart === true && !isPart && named === words.length - 1;
    if (fall <= 0 || followsPart || addsUpTo(between.slice(-MAX_ADJUSTMENTS), fall)) total = { money, at, isPart };
  }
  const isPriced = control?.role === 'button' && !control.around.list;
  return total?.money ?? (isPriced ? priced(control.name).at(-1)?.money : null) ?? null;
}

/** With each added or taken off. */
function addsUpTo([first, ...rest]: readonly number[], sum: number): boolean {
  return first === undefined ? sum === 0 : addsUpTo(rest, sum - first) || addsUpTo(rest, sum + first);
}
