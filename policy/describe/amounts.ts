import { compareMoney, fromMinorUnits, type Money, readAmount, readCurrency } from '../money.ts';
import { words } from '../text-index.ts';
import { type DescribedField, isSecret, isTimestamp } from './fields.ts';
import {
  AMOUNT_WORDS,
  COMPONENT_WORDS,
  CURRENCY_WORDS,
  hasWord,
  MINOR_UNIT_WORDS,
  NOT_AMOUNT_WORDS,
  QUANTITY_WORDS,
  TOTAL_WORDS,
} from './vocabulary.ts';

export interface Amount {
  /** The largest reading, which is the one to fear. */
  readonly money: Money;
  /** `1.234` has two. */
  readonly readings: readonly Money[];
  readonly field: DescribedField;
  readonly part: 'total' | 'component' | 'amount';
  /** Known by its field's name or its currency, not by its decimals alone. */
  readonly certain: boolean;
}

export interface Quantity {
  readonly count: number;
  readonly field: DescribedField;
}

const MAX_AMOUNT_LENGTH = 40;
const TWO_DECIMALS = /^-?\d[\d.,' ]*[.,]\d\d$/;

/** `isTasks` recognises the task's own amount, in a field whose name says nothing. */
export function findAmounts(fields: readonly DescribedField[], isTasks: (money: Money) => boolean): Amount[] {
  const currencies = fields.filter(namesCurrency);
  const byParent = new Map(currencies.map((field) => [parentOf(field), currencyIn(field)]));
  const fallback = currencies.map(currencyIn).findLast(Boolean) ?? null;

  return fields.flatMap((field): Amount[] => {
    const { value } = field;
    if (value.length > MAX_AMOUNT_LENGTH || !/\d/.test(value) || field.container || isSecret(field)) return [];
    const named = namesAmount(field);
    if (!named && (isTimestamp(field) || hasWord(field.keyWords, QUANTITY_WORDS))) return [];
    const read = readAmount(value);
    const certain = named || read.some((money) => money.currency !== null);
    const possible = !hasWord(field.keyWords, NOT_AMOUNT_WORDS);
    if (!certain && !(possible && (TWO_DECIMALS.test(value) || (field.place !== 'path' && read.some(isTasks)))))
      return [];

    const currency = byParent.get(parentOf(field)) ?? fallback ?? currencyInName(field);
    const minor = hasWord(field.nameWords, MINOR_UNIT_WORDS) && /^-?\d+$/.test(value);
    const readings = read
      .map((money) => ({ value: money.value, currency: money.currency ?? currency }))
      .map((money) => (minor ? fromMinorUnits(money) : money))
      .toSorted(compareMoney);
    const money = readings.at(-1);
    if (!money || Number(money.value) === 0) return [];
    return [{ money, readings, field, part: partOf(field), certain }];
  });
}

/** Fields that are named as amounts but hold something else, such as `all` or `5e3`. */
export function findUnreadAmounts(fields: readonly DescribedField[]): DescribedField[] {
  return fields.filter(
    (field) =>
      /^(amount|total|betrag|montant|importe)$/.test(field.keyWords.join('')) &&
      field.place !== 'path' &&
      !field.container &&
      !/^(|null)$/.test(field.value.trim()) &&
      readAmount(field.value.slice(0, MAX_AMOUNT_LENGTH + 1)).length === 0,
  );
}

export function findQuantities(fields: readonly DescribedField[]): Quantity[] {
  return fields
    .filter((field) => field.place !== 'path' || !field.keyWords.includes('tickets'))
    .filter((field) => hasWord(field.keyWords, QUANTITY_WORDS) && /^\d{1,9}$/.test(field.value))
    .map((field) => ({ count: Number(field.value), field }));
}

/** The object that holds a field: `items.0` for `items.0.price`. */
export function parentOf({ name }: DescribedField): string {
  return name.slice(0, Math.max(0, name.lastIndexOf('.'), name.lastIndexOf('[')));
}

function namesAmount({ nameWords, keyWords, input, place }: DescribedField): boolean {
  if (hasWord(keyWords, NOT_AMOUNT_WORDS)) return false;
  if (hasWord(keyWords, AMOUNT_WORDS)) return true;
  if (place !== 'path' && keyWords.join('') === 'value' && hasWord(nameWords, AMOUNT_WORDS)) return true;
  return input?.visible === true && hasWord(words(input.label).slice(0, 2), AMOUNT_WORDS);
}

function namesCurrency({ keyWords, value, container }: DescribedField): boolean {
  const isUnit = /^(unit|token|denomination)$/.test(keyWords.at(-1) ?? '') && readCurrency(value) !== null;
  return !container && (isUnit || hasWord(keyWords, CURRENCY_WORDS));
}

function partOf({ nameWords }: DescribedField): Amount['part'] {
  if (hasWord(nameWords, COMPONENT_WORDS) && !nameWords.includes('total')) return 'component';
  return hasWord(nameWords, TOTAL_WORDS) ? 'total' : 'amount';
}

/** A currency that we do not know still differs from the task's. */
function currencyIn({ value }: DescribedField): string | null {
  return readCurrency(value) ?? (/^[a-z]{3,5}$/i.test(value) ? value.toUpperCase() : null);
}

function currencyInName({ keyWords }: DescribedField): string | null {
  const last = keyWords.length > 1 ? keyWords.at(-1) : undefined;
  return last && !AMOUNT_WORDS.has(last) ? readCurrency(last) : null;
}
