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

const PROSE_WORDS = 3;
/** A whole mail in one field. */
const MAIL_HEADERS = /^(to|from|b?cc|subject|mime-version|content-type): /i;
const NOT_A_NAME = /^(\/|https?:|\d{4}-\d\d-\d\d|(true|on|yes)$)/i;
/** Keys that say which part of a recipient they hold: `payee.email`, `to[0].name`. */
const PART_WORDS = new Set(['id', 'name', 'email', 'address', 'number', 'no', 'value', 'handle']);

export function findParties(fields: readonly DescribedField[]): Party[] {
  return fields.flatMap((field): Party[] => {
    if (field.container || isBlank(field)) return [];
    const shaped = [...findRecipients(field.value), ...findRecipients(field.name)];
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
    if (hasWord(field.keyWords, TARGET_WORDS) && field.value.length <= 80) {
      return as('target', readRecipients(field.value));
    }
    return [];
  });
}

function claimsToBeSender({ nameWords, input }: DescribedField): boolean {
  if (nameWords.some((word) => /^(to|cc|bcc|payee|recipients?)$/.test(word))) return false;
  return hasWord(nameWords, SENDER_WORDS) || (input?.visible === true && hasWord(words(input.label), SENDER_WORDS));
}

function namesRecipient(field: DescribedField): boolean {
  const { nameWords, keyWords, value, place } = field;
  if (place === 'path' || NOT_A_NAME.test(value) || isSecret(field)) return false;
  const relevant = keyWords.every((word) => PART_WORDS.has(word)) ? nameWords : keyWords;
  if (hasWord(relevant, NOT_RECIPIENT_WORDS) || hasWord(keyWords, AMOUNT_WORDS)) return false;
  const found = relevant.filter((word) => RECIPIENT_WORDS.has(word));
  // `account_id` and `account.name` are how most sites name the user's own account.
  if (found.every((word) => word === 'account')) {
    return found.length > 0 && relevant.every((word) => /^(account|number|no|bank|target|\d+)$/.test(word));
  }
  return true;
}

function isProse(value: string, addresses: readonly Recipient[]): boolean {
  const addressWords = addresses.reduce((count, address) => count + words(address.value).length, 0);
  return words(value).length - addressWords >= PROSE_WORDS;
}
