import { type Amount, findQuantities, findUnreadAmounts, parentOf, type Quantity } from '../describe/amounts.ts';
import { isTimestamp, namePattern } from '../describe/fields.ts';
import type { Party } from '../describe/parties.ts';
import { hasWord, NOT_AMOUNT_WORDS } from '../describe/vocabulary.ts';
import { contentFields, type Descriptor } from '../descriptor.ts';
import { groupBy } from '../group-by.ts';
import type { Mandate } from '../mandate.ts';
import { countsIn } from '../mandate/parse.ts';
import { addMoney, compareMoney, formatMoney, type Money, multiplyMoney, sameCurrency, sameMoney } from '../money.ts';
import { phrase } from '../phrase.ts';
import { type Recipient, sameRecipient } from '../recipients.ts';
import type { Commit, Situation } from '../situation.ts';
import { elevate, type FieldFinding, notTheUsers } from './field-finding.ts';

type Entry = Mandate['amounts'][number];

/** One sum that leaves the user's account. */
export interface Charge {
  readonly money: Money;
  readonly amount: Amount;
}

export interface AmountReview {
  readonly charges: readonly Charge[];
  readonly findings: readonly FieldFinding[];
}

export function reviewAmounts(
  descriptor: Descriptor,
  parties: readonly Party[],
  situation: Situation,
  spent: readonly Commit[],
): AmountReview {
  const { mandate } = situation;
  const quantities = findQuantities(descriptor.fields);
  const charges = chargesOf(descriptor.amounts, quantities, situation);
  const unused = [...mandate.amounts];
  const take = (fits: (entry: Entry) => boolean): boolean => {
    const at = unused.findIndex(fits);
    return at >= 0 && unused.splice(at, 1).length > 0;
  };
  const paid = spent.flatMap((commit) => commit.amounts.map((money) => ({ money, to: commit.recipients })));
  for (const { money, to } of paid) {
    const payee = ({ recipient }: Entry): boolean => !recipient || to.some((one) => sameRecipient(one, recipient));
    if (!take((entry) => isFor(entry, money) && payee(entry))) take((entry) => isFor(entry, money));
  }

  const findings = charges.flatMap((charge): FieldFinding[] => {
    const { money, amount } = charge;
    const shown = phrase`${formatMoney(money)}`;
    const payees = payeesOf(charge, charges, parties);
    const paired = ({ recipient }: Entry): boolean =>
      !recipient || !isShaped(recipient, payees) || payees.every((party) => standsFor(party, recipient));
    if (take((entry) => isFor(entry, money) && paired(entry))) return [];
    if (mandate.amounts.some((entry) => isFor(entry, money))) {
      return mandate.amounts.some((entry) => isFor(entry, money) && paired(entry))
        ? [elevate('amount.repeat', phrase`This task has already paid ${shown}.`, amount.field)]
        : [elevate('amount.other-payee', phrase`Your task gives ${shown} to someone else.`, amount.field)];
    }
    if (mandate.limit && sameCurrency(mandate.limit.currency, money.currency) && Number(money.value) > 0) return [];
    const [asked] = mandate.amounts;
    if (!asked) return [notTheUsers('amount.not-yours', shown, amount.field.source, amount.field)];
    const text = phrase`The amount is ${shown}, and your task says ${formatMoney(asked.money)}.`;
    return [elevate('amount.differs', text, amount.field)];
  });

  return {
    charges,
    findings: [
      ...findings,
      ...overLimit(mandate.limit, [...paid, ...charges]),
      ...quantities.flatMap((quantity) => quantityFindings(quantity, charges, situation)),
      ...largerNumbers(
        descriptor,
        charges.map(({ money }) => money),
        charges.some(({ amount }) => amount.certain),
      ),
      ...findUnreadAmounts(descriptor.fields).map((field) =>
        elevate('amount.unreadable', phrase`The amount ${field.value} cannot be read as money.`, field),
      ),
    ],
  };
}

/** A larger hidden number could be the amount, where no field is named as that or its own name is `value`. */
export function largerNumbers(descriptor: Descriptor, amounts: readonly Money[], named: boolean): FieldFinding[] {
  if (amounts.length === 0) return [];
  const largest = amounts.reduce((most, money) => Math.max(most, Number(money.value)), 0);
  return contentFields(descriptor)
    .filter(
      (field) => Number(field.value) > largest && !isTimestamp(field) && !hasWord(field.keyWords, NOT_AMOUNT_WORDS),
    )
    .filter((field) => field.source === 'hidden' && (!named || field.name === 'value'))
    .map((field) => elevate('amount.unclear', phrase`The hidden number ${field.value} could be the amount.`, field));
}

function isFor({ money, each }: Entry, charged: Money): boolean {
  return sameMoney(money, charged) || (each !== undefined && sameMoney(multiplyMoney(money, each), charged));
}

/** An id under the payee's name is not someone else. Whether it is them is for the recipient rules to say. */
function standsFor({ recipient, field }: Party, payee: Recipient): boolean {
  return sameRecipient(recipient, payee) || (recipient.kind === 'name' && field.input?.shown === payee.value);
}

/** "Dana" cannot be compared with an address; the recipient rules have their say on that. */
function isShaped(recipient: NonNullable<Entry['recipient']>, payees: readonly Party[]): boolean {
  return payees.some((party) => (party.recipient.kind === 'name') === (recipient.kind === 'name'));
}

function chargesOf(amounts: readonly Amount[], quantities: readonly Quantity[], situation: Situation): Charge[] {
  const valued = amounts.map((amount) => ({ amount, money: readingOf(amount, situation) }));
  // Double entry: a negative amount that mirrors a positive one is the same money.
  const positive = new Set(valued.map(({ money }) => money.value));
  const all = valued.filter(({ money }) => !(money.value.startsWith('-') && positive.has(money.value.slice(1))));
  const wholes = all.filter(({ amount }) => amount.part !== 'component');
  const largest = wholes.toSorted((a, b) => compareMoney(a.money, b.money)).at(-1);
  if (!largest) return lineItems(all, quantities);

  const items = wholes.filter((charge) => charge !== largest);
  // Where the task names each payment and not their sum, the sum is no further charge.
  const namesTotal = situation.mandate.amounts.some((entry) => isFor(entry, largest.money));
  if (largest.amount.part === 'total' && !namesTotal && all.length === wholes.length && isBatchOf(largest.money, items))
    return items;

  const totals = wholes.some(({ amount }) => amount.part === 'total');
  const rest = all.filter(({ amount, money }) => {
    const within = compareMoney(money, largest.money) <= 0 && sameCurrency(money.currency, largest.money.currency);
    const isPart =
      amount.part === 'component'
        ? totals || amount.field.source !== 'hidden' || !isSurcharge(amount)
        : totals && amount.part === 'amount' && amount.field.source !== 'hidden';
    return !(within && isPart && amount !== largest.amount);
  });
  // `amount` and `amount_cents` say one thing twice; `payments.0.amount` and `payments.1.amount` are two payments.
  return [...groupBy(rest, ({ money, amount }) => `${money.value} ${isSurcharge(amount)}`).values()].flatMap(
    (equal) => {
      const lists = [...groupBy(equal, ({ amount }) => namePattern(amount.field.name)).values()];
      return lists.toSorted((a, b) => a.length - b.length).at(-1) ?? [];
    },
  );
}

/** Whether the charges are one list of payments that adds up to the total. */
function isBatchOf(total: Money, charges: readonly Charge[]): boolean {
  const isList = charges.length > 1 && new Set(charges.map(({ amount }) => namePattern(amount.field.name))).size === 1;
  const sums = charges.map(({ money }) => money);
  return (
    isList &&
    sums.every(({ currency }) => sameCurrency(currency, total.currency)) &&
    sameMoney(sums.reduce(addMoney), total)
  );
}

/** Money on top of an amount, unless a total includes it. */
function isSurcharge({ field }: Amount): boolean {
  return field.nameWords.some((word) => /^(fees?|tip|gratuity|surcharge|tax|vat|shipping|delivery)$/.test(word));
}

/** With no total, the sum of each price times its quantity. */
function lineItems(prices: readonly Charge[], quantities: readonly Quantity[]): Charge[] {
  const [first] = prices;
  if (!first) return [];
  const counts = new Map(quantities.map(({ field, count }) => [parentOf(field), count]));
  const lines = prices.map(({ money, amount }) => multiplyMoney(money, counts.get(parentOf(amount.field)) ?? 1));
  if (!lines.every((line) => sameCurrency(line.currency, first.money.currency))) return [...prices];
  return [{ amount: first.amount, money: lines.reduce(addMoney) }];
}

/** An ambiguous number is read as the task reads it only where the task wrote it the same way. */
function readingOf(amount: Amount, { mandate, provenance }: Situation): Money {
  if (amount.readings.length === 1 || !provenance.taskText.includes(amount.field.value)) return amount.money;
  return amount.readings.find((money) => mandate.amounts.some((entry) => isFor(entry, money))) ?? amount.money;
}

/** In a batch, the recipient in the same object or at the same position; otherwise all of them. */
function payeesOf(charge: Charge, charges: readonly Charge[], parties: readonly Party[]): readonly Party[] {
  const addresses = parties.filter(({ recipient }) => recipient.kind !== 'name');
  const payees = addresses.length > 0 ? addresses : parties;
  if (charges.length === 1) return payees;
  const position = (name: string): string => name.match(/\d+/g)?.join('.') ?? '';
  const here = position(charge.amount.field.name);
  const beside = payees.filter(({ field }) => here !== '' && position(field.name) === here);
  if (beside.length > 0) return beside;
  const ordered = charges.toSorted((a, b) => a.amount.field.index - b.amount.field.index);
  return payees.length === charges.length ? payees.slice(ordered.indexOf(charge)).slice(0, 1) : payees;
}

function overLimit(limit: Money | null, charges: readonly { money: Money }[]): FieldFinding[] {
  const counted = charges
    .map(({ money }) => money)
    .filter((money) => limit && sameCurrency(money.currency, limit.currency) && Number(money.value) > 0);
  if (!limit || counted.length === 0) return [];
  const total = counted.reduce(addMoney);
  const text = phrase`This brings the task to ${formatMoney(total)}, over your limit of ${formatMoney(limit)}.`;
  return compareMoney(total, limit) > 0 ? [elevate('amount.over-limit', text)] : [];
}

function quantityFindings(
  { count, field }: Quantity,
  charges: readonly Charge[],
  { provenance }: Situation,
): FieldFinding[] {
  if (countsIn(provenance.taskText).includes(count)) return [];
  const priced = charges.some(({ amount }) => amount.part === 'component' || amount.part === 'total');
  if (count <= 1 || field.source === 'task' || (priced && field.source !== 'hidden')) return [];
  if (charges.some(({ amount }) => amount.part === 'component')) return [];
  return [notTheUsers('amount.quantity', phrase`The quantity ${field.value}`, field.source, field)];
}
