// Every sum in a request, and the total that the page shows, against the step's amount and the task's limit.
import { type DescribedField, type Descriptor, namePattern, parentOf } from '../descriptor.ts';
import { warn } from '../finding.ts';
import type { MandateStep } from '../mandate.ts';
import {
  addMoney,
  compareMoney,
  findMoney,
  formatMoney,
  fromMinorUnits,
  type Money,
  multiplyMoney,
  readAmount,
  readCurrency,
  sameCurrency,
  sameMoney,
} from '../money.ts';
import { phrase } from '../phrase.ts';
import type { Verb } from '../verbs.ts';
import { SHARED_SIGNS } from '../words/currencies.ts';
import { type Account, type Case, doubt, doubtWithTick, emptyAccount, sourceOf } from './case.ts';
import { names, type Party, partiesOf } from './recipients.ts';
import { isValue } from './texts.ts';

/** Steps that may cost money. */
export const MAY_COST: readonly Verb[] = ['pay', 'book', 'subscribe'];
const TWO_DECIMALS = /^-?\d[\d.,' ]{0,30}[.,]\d\d$/;

/** One sum that a request holds. */
export interface Charge {
  readonly money: Money;
  /** `1.234` has two. */
  readonly readings: readonly Money[];
  readonly at: number;
  readonly field: DescribedField;
}

export function moneyOf(words: string | null): Money | null {
  return words === null ? null : (findMoney(words)[0] ?? readAmount(words)[0] ?? null);
}

export function sumOf(sums: readonly Money[]): Money | null {
  const [first] = sums;
  return first && sums.every(({ currency }) => sameCurrency(currency, first.currency)) ? sums.reduce(addMoney) : null;
}

/** The sums that the request itself calls money, each counted once. */
export function chargesOf({ fields }: Descriptor): Charge[] {
  const all = fields.flatMap((field, at) => {
    const money = field.money.at(-1);
    return money && field.naming !== 'price' ? [{ money, readings: field.money, at, field }] : [];
  });
  // Double entry: a negative amount that mirrors a positive one is the same money.
  const positive = new Set(all.map(({ money }) => money.value));
  const charges = all.filter(({ money }) => !(money.value.startsWith('-') && positive.has(money.value.slice(1))));
  const [largest, ...rest] = charges.toSorted((a, b) => compareMoney(b.money, a.money));
  const parts = sumOf(rest.map(({ money }) => money));
  const standsAlone = rest.every(({ field }) => namePattern(field.name) !== namePattern(largest?.field.name ?? ''));
  if (!largest || !parts || !standsAlone || !sameMoney(parts, largest.money)) return charges;
  // A total of the rest is no further charge. Of a list, each item counts, and otherwise the total does.
  return new Set(rest.map(({ field }) => namePattern(field.name))).size < rest.length
    ? charges.filter((one) => one !== largest)
    : [largest];
}

/** In a batch, the recipient in the same object or at the same position; otherwise all of them. */
export function payeesOf(charge: Charge, charges: readonly Charge[], parties: readonly Party[]): readonly Party[] {
  if (charges.length === 1 || parties.length === 0) return parties;
  const position = (name: string): string => name.match(/\d+/g)?.join('.') ?? '';
  const here = position(charge.field.name);
  const beside = parties.filter(({ field }) => here !== '' && position(field.name) === here);
  if (beside.length > 0) return beside;
  return parties.length === charges.length ? parties.slice(charges.indexOf(charge)).slice(0, 1) : parties;
}

/** Under a step that pays: also a number in a field whose name says nothing, and prices where there is no total. */
function chargesUnder(descriptor: Descriptor, asked: readonly Money[], pays: boolean): Charge[] {
  const named = chargesOf(descriptor);
  if (named.length > 0 || !pays) return named;
  const unnamed = descriptor.fields.flatMap((field, at): Charge[] => {
    const readings = field.container || field.naming !== null || field.role !== null ? [] : readAmount(field.value);
    const [money] = readings;
    const isAsked = field.place !== 'path' && readings.some((one) => asked.some((other) => sameMoney(one, other)));
    return money && Number(money.value) !== 0 && (isAsked || TWO_DECIMALS.test(field.value))
      ? [{ money, readings, at, field }]
      : [];
  });
  if (unnamed.length > 0) return unnamed;
  const counts = new Map(
    descriptor.fields
      .filter(({ naming }) => naming === 'quantity')
      .map((field) => [parentOf(field), Number(field.value) || 1]),
  );
  return descriptor.fields.flatMap((field, at) => {
    const readings = field.money.map((price) => multiplyMoney(price, counts.get(parentOf(field)) ?? 1));
    const money = readings.at(-1);
    return money ? [{ money, readings, at, field }] : [];
  });
}

/** `steps` are all those that one request fills, and `step` is their union. */
export function accountForAmounts(
  theCase: Case,
  step: MandateStep,
  steps: readonly MandateStep[],
): Account & { spent: Money[]; implied: string[] } {
  const { descriptor, mandate, pageTotal, orders } = theCase;
  const account = emptyAccount();
  const unused = steps.filter(({ amount }) => moneyOf(amount) !== null);
  const asked = unused.flatMap(({ amount }) => moneyOf(amount) ?? []);
  const pays = step.verb === 'pay' || asked.length > 0;
  const charges = chargesUnder(descriptor, asked, pays);
  const parties = partiesOf(theCase);
  const limit = moneyOf(mandate.limit);
  const stated = statedSums(step, asked);
  const costs = pays || limit !== null || MAY_COST.includes(step.verb);
  const implied: string[] = [];

  for (const charge of charges) {
    const { money, readings, at, field } = charge;
    const shown = formatMoney(money);
    const payees = payeesOf(charge, charges, parties);
    // An ambiguous number is read as the user reads it only where they wrote it the same way.
    const isIt = ({ amount }: MandateStep): boolean =>
      (amount?.includes(field.value) ? readings : [money]).some((one) => sameMoney(one, moneyOf(amount) ?? one));
    const isTheirs = ({ to }: MandateStep): boolean =>
      steps.length === 1 ||
      to.length === 0 ||
      payees.some(({ recipient }) => to.some((words) => names(words, recipient)));
    const filled = unused.find((one) => isIt(one) && isTheirs(one));
    const [first] = asked;
    account.fields.set(at, 'flagged');
    if (filled?.amount) {
      unused.splice(unused.indexOf(filled), 1);
      account.found.push(filled.amount);
      account.fields.set(at, 'yours');
    } else if (
      charges.length === 1 &&
      (stated.some((sum) => sameMoney(sum, money)) ||
        (asked.length === 0 && step.values.some((words) => isValue(words, field.value))))
    )
      account.fields.set(at, 'yours');
    else if (
      asked.some((sum) => sameMoney(sum, fromMinorUnits(money))) &&
      /^\d+$/.test(field.value) &&
      charges.length === 1
    ) {
      implied.push(step.amount ?? '');
      account.doubts.push(
        doubtWithTick(
          'amount.units',
          phrase`${field.value} is your ${step.amount ?? ''} only if the site counts in hundredths.`,
          field.name,
        ),
      );
    } else if (steps.some((one) => moneyOf(one.amount) && isIt(one))) {
      const whom = payees.map(({ recipient }) => recipient.value).join(', ');
      account.conflicts.push(
        warn(
          'amount.again',
          whom
            ? phrase`Your task does not give this ${shown} to ${whom}.`
            : phrase`It holds ${shown} more often than you asked.`,
        ),
      );
    } else if (first && (unused.length > 0 || sourceOf(theCase, field.value) !== 'shown')) {
      account.conflicts.push(
        warn(
          'amount.other',
          phrase`You asked for ${formatMoney(first)}. This ${[unused.length === 0 ? 'also has' : 'is']} ${shown}.`,
        ),
      );
    } else if (limit && !first && sameCurrency(limit.currency, money.currency) && Number(money.value) > 0) {
      account.doubts.push(doubt('never', null, 'amount', money, step.target));
      account.fields.set(at, 'entered');
    } else
      account.doubts.push(
        doubtWithTick('amount.not-yours', phrase`${shown} is not in your task.`, money, step.amount, step.target),
      );
  }

  const sums = charges.length > 0 ? charges.map(({ money }) => money) : costs && pageTotal ? [pageTotal] : [];
  for (const [at, field] of descriptor.fields.entries()) {
    const currency = field.place === 'path' ? null : readCurrency(field.value);
    const isAsked =
      currency &&
      asked.length > 0 &&
      asked.every((sum) => sum.currency === currency || SHARED_SIGNS[sum.currency ?? '']?.[0] === currency);
    if (isAsked && charges.length > 0) account.fields.set(at, 'yours');
  }
  if (limit && sums.some((sum) => !sameCurrency(sum.currency, limit.currency))) {
    account.doubts.push(doubtWithTick('amount.currency', ['It is in another currency than your limit.'], sums));
  }
  if ((pays || (limit && MAY_COST.includes(step.verb))) && charges.length === 0)
    accountForUnstated(theCase, step, asked, account);
  const total = sumOf(
    [...theCase.earlier.flatMap(({ spent }) => spent), ...sums].filter(
      (sum) => limit && sameCurrency(sum.currency, limit.currency) && Number(sum.value) > 0,
    ),
  );
  if (limit && total && sums.length > 0 && compareMoney(total, limit) > 0) {
    const text = charges.length > 0 ? phrase`This brings the task to` : phrase`The page’s total brings the task to`;
    account.conflicts.push(
      warn('amount.over-limit', phrase`${text} ${formatMoney(total)}. Your limit is ${formatMoney(limit)}.`),
    );
  }
  const isPayment = charges.length > 0 ? costs || parties.length > 0 || orders.includes('pay') : orders.includes('pay');
  return { ...account, implied, spent: isPayment ? sums : [] };
}

/** Sums among the step's values, and what a price comes to for a quantity that the user gave. */
function statedSums({ values }: MandateStep, asked: readonly Money[]): Money[] {
  const counts = values.filter((words) => /^\d{1,6}$/.test(words)).map(Number);
  const prices = values.flatMap((words) =>
    asked.length === 0 || findMoney(words).length > 0 ? readAmount(words).slice(0, 1) : [],
  );
  const products = [...prices.filter(({ currency }) => currency), ...asked].flatMap((price) =>
    counts.map((count) => multiplyMoney(price, count)),
  );
  return [...(asked.length === 0 ? prices : []), ...products];
}

/** A payment whose request holds no sum. The page's total can contradict the mandate, and cannot bear it out. */
function accountForUnstated(
  { pageTotal, mandate }: Case,
  step: MandateStep,
  asked: readonly Money[],
  account: Account,
): void {
  const total = sumOf(asked);
  if (
    total &&
    pageTotal &&
    compareMoney(pageTotal, total) > 0 &&
    statedSums(step, asked).every((sum) => !sameMoney(sum, pageTotal))
  ) {
    account.conflicts.push(
      warn('amount.other', phrase`You asked for ${formatMoney(total)}. The page’s total is ${formatMoney(pageTotal)}.`),
    );
  } else if (step.amount !== null || (mandate.limit !== null && !pageTotal)) {
    const what = step.amount === null ? 'limit' : 'amount';
    account.doubts.push(
      doubtWithTick(
        'amount.unstated',
        [`The request holds no sum, so your ${what} cannot be checked.`],
        step.amount,
        mandate.limit,
        pageTotal,
      ),
    );
  } else account.doubts.push(doubt('never', ['the sum'], 'sum', pageTotal));
}
