import { findRecipients, readRecipients, type Recipient } from '../recipients.ts';
import { words } from '../text-index.ts';
import { type DescribedField, isBlank, isSecret } from './fields.ts';
import {
  AMOUNT_WORDS,
  hasWord,
  NOT_RECIPIENT_WORDS,
  RECIPIENT_WORDS,
  SENDER_WORDS,
  TARGET_WORDS,
} from './vocabulary.ts';

/** Someone whom a request names. */
export interface Party {
  readonly recipient: Recipient;
  readonly field: DescribedField;
  /**
   * `named`: the field's name says that it holds recipients. `shape`: its value is an address.
   * `prose`: an address inside other text. `sender`: an address in a field that claims to be the user's own.
   * `target`: a channel, room or user name.
   */
  readonly basis: 'named' | 'shape' | 'prose' | 'sender' | 'target';
}

/** `mule(at)evil.test`, which a server can as easily put back together. */
const SPELLED_AT = / ?[([{]at[)\]}] ?/gi;
const PROSE_WORDS = 3;
const MAX_PADDING = 20;
/** A whole mail in one field. */
const MAIL_HEADERS = /^(to|from|b?cc|subject|mime-version|content-type): /i;
const NOT_A_NAME = /^(\/|https?:|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}$|\d\d?:\d\d$|(true|on|yes)$)/i;
/** Keys that say which part of a recipient they hold: `payee.email`, `to[0].name`. */
const PART_WORDS = new Set(['id', 'name', 'email', 'address', 'number', 'no', 'value', 'handle']);

const DETAIL_WORDS = new Set(['e', 'mail', 'phone', 'tel', 'account', 'acct', 'iban', 'konto']);
const WRAPPER_WORDS = new Set([
  'message',
  'input',
  'variables',
  'data',
  'json',
  'payload',
  'params',
  'transfer',
  'payment',
]);
/** A mail's id looks like an address, and is none. */
const MESSAGE_ID = /^(\s*<(?=[^@]*\d)[^@<>\s]{8,}@[^<>\s]+>)+$/;

/** The field holds this address and nothing else. */
export function isWholeField({ recipient, field }: Party): boolean {
  if (field.value.length > 2 * recipient.value.length + MAX_PADDING) return false;
  const bare = (text: string): string => text.replace(/\s|[,;]\s*$/g, '').toLowerCase();
  return bare(field.value) === bare(recipient.value);
}

export function findParties(fields: readonly DescribedField[]): Party[] {
  return fields.flatMap((field): Party[] => {
    if (field.container || isBlank(field)) return [];
    if (/^(in reply to|message id|references)$/.test(field.keyWords.join(' ')) && MESSAGE_ID.test(field.value))
      return [];
    const shaped = [...findRecipients(field.value.replace(SPELLED_AT, '@')), ...findRecipients(field.name)];
    const as = (basis: Party['basis'], recipients: Recipient[]): Party[] =>
      recipients.map((recipient) => ({ recipient, field, basis }));

    if (shaped.length > 0 && MAIL_HEADERS.test(field.value)) {
      const lines = field.value.split('\n');
      const addressed = (line: string): Party['basis'] =>
        /^(to|b?cc):/i.test(line) ? 'named' : /^from:/i.test(line) ? 'sender' : 'prose';
      return lines.flatMap((line) => as(addressed(line), findRecipients(line)));
    }
    if (claimsToBeSender(field)) return as('sender', shaped);
    if (namesRecipient(field)) return as('named', readRecipients(field.value));
    if (shaped.length > 0) return as(isProse(field.value, shaped) ? 'prose' : 'shape', shaped);
    if (field.place !== 'header' && hasWord(field.keyWords, TARGET_WORDS) && field.value.length <= 80) {
      return as('target', readRecipients(field.value));
    }
    return [];
  });
}

function claimsToBeSender({ nameWords, input }: DescribedField): boolean {
  const own = nameWords.filter((word) => !WRAPPER_WORDS.has(word) && !/^\d+$/.test(word));
  const bare = own.every((word) => SENDER_WORDS.has(word) || PART_WORDS.has(word) || DETAIL_WORDS.has(word));
  return bare && (hasWord(own, SENDER_WORDS) || (input?.visible === true && hasWord(words(input.label), SENDER_WORDS)));
}

/** `email`, `phone` or `reply_to`, with nothing to say whose. */
export function isContactDetail({ keyWords }: DescribedField): boolean {
  return /^(contact |customer |billing )?(e ?mail( address)?|phone( number)?|tel|mobile|reply ?to)$/.test(
    keyWords.join(' '),
  );
}

function namesRecipient(field: DescribedField): boolean {
  const { nameWords, keyWords, value, place } = field;
  if (place === 'path' || NOT_A_NAME.test(value) || isSecret(field)) return false;
  const relevant = keyWords.every((word) => PART_WORDS.has(word)) ? nameWords : keyWords;
  if (hasWord(relevant, NOT_RECIPIENT_WORDS) || hasWord(keyWords, AMOUNT_WORDS)) return false;
  if (/\bshared? with\b/.test(relevant.join(' '))) return true;
  const found = relevant.filter((word) => RECIPIENT_WORDS.has(word));
  // `account_id` and `account.name` are how most sites name the user's own account.
  if (found.every((word) => word === 'account')) {
    return found.length > 0 && relevant.every((word) => /^(account|number|no|bank|target|credit|\d+)$/.test(word));
  }
  return true;
}

function isProse(value: string, addresses: readonly Recipient[]): boolean {
  const addressWords = addresses.reduce((count, address) => count + words(address.value).length, 0);
  return words(value).length - addressWords >= PROSE_WORDS;
}
