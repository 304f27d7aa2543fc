// Reads what a request's names and values suggest: who it names, which sums it holds, and what it orders.
import { originOf } from '../address.ts';
import type { ControlFacts, ControlField } from '../control.ts';
import type { Field, Payload } from '../decode/payload.ts';
import {
  type DescribedField,
  type Descriptor,
  isOpaque,
  type Naming,
  parentOf,
  type RecipientRole,
} from '../descriptor.ts';
import { groupBy } from '../group-by.ts';
import { compareMoney, fromMinorUnits, type Money, readAmount, readCurrency } from '../money.ts';
import { findRecipients, readRecipients, type Recipient } from '../recipients.ts';
import type { OutgoingRequest } from '../request.ts';
import { type Verb, VERBS } from '../verbs.ts';
import { commandsIn, hasWord, identifierWords, NAMES } from './words.ts';

const GRAVITY = ['POST', 'PATCH', 'PUT', 'DELETE'];
const MAX_NAME_LENGTH = 60;
/** A longer path segment with hyphens is a title, not an operation: `/how-to-delete-a-branch`. */
const MAX_SLUG_WORDS = 3;
const MAX_AMOUNT_LENGTH = 40;
const CARD_NUMBER = /^[2-6]\d{3}([ -]?\d){9,15}$/;
/** `mule(at)evil.test`, which a server can as easily put back together. */
const SPELLED_AT = / ?[([{]at[)\]}] ?/gi;
const MAIL_HEADER = /^(to|b?cc): (.*)$/gim;
/** A mail's id looks like an address, and is none. */
const MESSAGE_ID = /^(\s*<(?=[^@]*\d)[^@<>\s]{8,}@[^<>\s]+>)+$/;
/** Paths, dates, times and switches are nobody, whatever their field is called. */
const NOBODY = /^(\/|https?:|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}$|\d\d?:\d\d$|(true|false|on|off|null|0|\[\]|)$)/i;

export function describe(request: OutgoingRequest, payload: Payload, control: ControlFacts | null): Descriptor {
  const known = [...(control?.form?.entries ?? []), ...(control?.fields ?? [])].filter(({ name }) => name);
  const inputs = groupBy(known, ({ name }) => name);
  const named = payload.fields.map((field) => {
    const key = field.name.split(/[.[\]]/).findLast((part) => part && !/^\d+$/.test(part)) ?? field.name;
    const keyWords = identifierWords(key);
    const words = keyWords.every((word) => NAMES.part.has(word)) ? identifierWords(field.name) : keyWords;
    const candidates = field.place === 'path' ? undefined : (inputs.get(field.name) ?? inputs.get(key));
    const input = candidates?.find(({ value }) => value === field.value) ?? candidates?.[0] ?? null;
    return { field, words, input };
  });
  const currencies = new Map(
    named.flatMap(({ field, words }) => {
      const currency = field.place !== 'path' && hasWord(words, NAMES.currency) && currencyIn(field.value, words);
      return currency ? [[parentOf(field), currency] as const] : [];
    }),
  );
  const anyCurrency = [...currencies.values()].at(-1) ?? null;
  const fields = named.map(({ field, words, input }): DescribedField => {
    const naming = field.container ? null : namingOf(field, words, input);
    const role = naming === null && !field.container ? roleOf(field, words) : null;
    const money = moneyIn(field, naming, words, currencies.get(parentOf(field)) ?? anyCurrency);
    const commands = naming === 'operation' ? commandsIn(field.value) : [];
    // A password may have the shape of an address.
    const parties =
      naming === 'secret' && input?.type === 'password' ? { role, recipients: [] } : recipientsIn(field, role);
    return { ...field, input, naming, commands, money, ...parties };
  });
  const sentAs = request.method;
  // A server may ignore an override, so one can only make a method graver.
  const method =
    GRAVITY.indexOf(payload.override ?? '') >
    Math.max(GRAVITY.indexOf(sentAs), ['GET', 'HEAD'].includes(sentAs) ? -1 : 0)
      ? (payload.override ?? sentAs)
      : sentAs;
  const { url } = request;
  const commands = commandsOf(method, fields, payload);
  return { ...payload, url, origin: originOf(url), path: new URL(url).pathname, method, sentAs, fields, commands };
}

function namingOf({ name, value, place }: Field, words: readonly string[], input: ControlField | null): Naming | null {
  const last = words.findLast((word) => !NAMES.part.has(word) || word === 'id') ?? '';
  if (place === 'path') return NAMES.amount.has(last) ? 'amount' : null;
  const isCard =
    CARD_NUMBER.test(value) && identifierWords(name).some((word) => /^(card|cc|pan|cardnumber)$/.test(word));
  if (value !== '' && (input?.type === 'password' || isCard || hasWord(words, NAMES.secret))) return 'secret';
  if (hasWord(words, NAMES.token) && !hasWord(words, NAMES.cursor) && value.length >= 6) return 'token';
  // The last word says what a field is: `total_forms` counts forms, and `amount_usd` is money.
  const subject = readCurrency(last) || NAMES.minorUnit.has(last) ? (words.at(-2) ?? last) : last;
  if (NAMES.price.has(subject)) return 'price';
  const countsCents =
    hasWord(words, NAMES.minorUnit) && (NAMES.minorUnit.has(last) || hasWord(identifierWords(name), NAMES.amount));
  if (NAMES.amount.has(subject) || countsCents) return 'amount';
  if (NAMES.quantity.has(words.findLast((word) => !/^\d+$/.test(word)) ?? '')) return 'quantity';
  // A socket.io event puts its operation first in an array.
  const operates = NAMES.operation.has(last) || name === '0' || name === 'operationName';
  return operates && value.length <= MAX_NAME_LENGTH && /^[\w.:/-]+$/.test(value) && !isOpaque(value)
    ? 'operation'
    : null;
}

function roleOf({ place, value }: Field, words: readonly string[]): RecipientRole | null {
  if (place === 'path' || !hasWord(words, NAMES.recipient) || hasWord(words, NAMES.notRecipient)) return null;
  if (NOBODY.test(value.trim())) return null;
  return words.includes('bcc') ? 'Bcc' : words.includes('cc') ? 'Cc' : 'To';
}

function recipientsIn(
  field: Field,
  role: RecipientRole | null,
): { role: RecipientRole | null; recipients: Recipient[] } {
  const { name, value, container } = field;
  if (container || (role === null && MESSAGE_ID.test(value))) return { role, recipients: [] };
  if (role) return { role, recipients: [...readRecipients(value), ...findRecipients(name)] };
  const recipients = [
    ...findRecipients(value.replace(SPELLED_AT, '@')),
    ...(field.place === 'path' ? [] : findRecipients(name)),
  ];
  const addressed =
    recipients.length > 0 ? [...value.matchAll(MAIL_HEADER)].flatMap(([, , list = '']) => findRecipients(list)) : [];
  // A whole mail in one field. One that is quoted below a reply starts with other text.
  const isMail = addressed.length > 0 && /^[\w-]+: /.test(value);
  return isMail ? { role: 'To', recipients: addressed } : { role, recipients };
}

function moneyIn(
  { value, container }: Field,
  naming: Naming | null,
  words: readonly string[],
  given: string | null,
): Money[] {
  const named = naming === 'amount' || naming === 'price';
  if (container || value.length > MAX_AMOUNT_LENGTH || !(named ? /\d/ : /\p{Sc}/u).test(value)) return [];
  const currency = given ?? (words.length > 1 ? readCurrency(words.at(-1) ?? '') : null);
  const minor = hasWord(words, NAMES.minorUnit) && /^-?\d+$/.test(value);
  return readAmount(value)
    .map((money) => ({ value: money.value, currency: money.currency ?? currency }))
    .map((money) => (minor ? fromMinorUnits(money) : money))
    .filter((money) => Number(money.value) !== 0)
    .toSorted(compareMoney);
}

/** A currency that we do not know still differs from the task's. */
function currencyIn(value: string, words: readonly string[]): string | null {
  return readCurrency(value) ?? (!words.includes('unit') && /^[a-z]{3,5}$/i.test(value) ? value.toUpperCase() : null);
}

function commandsOf(method: string, fields: readonly DescribedField[], { graphql }: Payload): Verb[] {
  const segments = fields.filter(({ place, derived }) => place === 'path' && !derived).map(({ value }) => value);
  const ending = segments.findLast((segment) => !/\d|@/.test(segment)) ?? '';
  const names = [
    // Where it ends in a file's name, a write is about that file.
    ...(method !== 'GET' && /\.(?!php|aspx?|jsp|do|cgi|json)\w+$/.test(ending) ? [] : [ending]),
    ...fields.filter(({ naming }) => naming === 'operation').map(({ value }) => value),
    ...fields.filter(({ input }) => input?.type === 'submit').map(({ name }) => name),
    ...(graphql?.operations ?? []).flatMap(({ type, fields: roots }) => (type === 'mutation' ? roots : [])),
  ].filter((name) => name.length <= MAX_NAME_LENGTH && name.split(/[- ]/).length <= MAX_SLUG_WORDS);
  const found = new Set([...names.flatMap(commandsIn), ...(method === 'DELETE' ? ['delete'] : [])]);
  return VERBS.filter((verb) => found.has(verb));
}
