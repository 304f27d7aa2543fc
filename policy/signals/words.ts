// Every word that the gate knows. A page chooses these words, so each can only add a warning, a tick or a card, or turn
// a card into a drop. A word that is missing here costs a warning, except in a GET that writes. Do not mend a verdict by
// adding one.
import { type Verb, VERBS } from '../verbs.ts';

const set = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** Words in a field's name. */
export const NAMES = {
  recipient: set(`to cc bcc rcpt recipient recipients receiver payee beneficiary creditor invitee invitees collaborator
    collaborators addressee iban wallet sendto mailto toaddress forward msisdn empfaenger empfänger empfanger konto
    destinataire beneficiaire bénéficiaire destinatario beneficiario para cuenta ontvanger begunstigde odbiorca`),
  /** Beside one of these, `to` names a place, a time or a setting. */
  notRecipient:
    set(`redirect return back next goto url uri date time page range sort type kind currency count label mode
    folder mailbox mbox language lang locale city country airport station version add reply ship shipping deliver bill`),
  /** These say which part of a value a field holds, so the name around them counts: `payee.email`, `amount.value`. */
  part: set('id name email address number no value handle'),
  amount: set(`amount amt total sum fee fees tip gratuity donation charge surcharge deposit cents betrag summe montant
    importe monto importo valor bedrag kwota`),
  price: set('price subtotal preis prix precio prezzo'),
  minorUnit: set('cents cent minor pence pennies centavos centimes paise subunits'),
  currency: set('currency ccy cur curr waehrung währung devise moneda valuta asset coin unit'),
  quantity: set('quantity qty anzahl menge quantite quantité aantal'),
  operation: set('action act op operation do cmd command method intent fn function rpc mutation verb type event'),
  secret: set('password passwd pass pwd passphrase passcode passwort pin otp totp cvc cvv csc secret'),
  /** Anti-forgery tokens, which mark a GET as a write, unless they page through a list. */
  token: set('csrf xsrf csrftoken csrfmiddlewaretoken token sectok wpnonce sesskey authenticity'),
  cursor: set('page next continuation cursor sync'),
};

/** In a path, or as a socket's message. */
export const NOISE = set(`analytics metrics metric telemetry beacon collect rum pixel track tracking stats envelope
  pageview pageviews impression impressions heartbeat ping pong typing presence consent`);

/** Before a sum on a page. */
export const TOTAL = /total|summe/i;

/** A value that a page itself calls a secret or a personal figure. */
export const SENSITIVE =
  /\b((?:recovery|backup|security|verification|access|one.time|login|2fa) codes?|password|passcode|pin|ssn|social security(?: number)?|(?:api|secret|private) key|token|passport(?: number)?|tax id|balance|salary|card number|date of birth)\b(?: is|[\s:="'$€£#]){1,8}((?=[\w.,/-]{0,40}\d)\w[\w.,/-]{2,80}\w(?: \d{3,4}\b)*)/gi;

/** Plain imperatives in paths, operations' names and buttons. `a|b c` stands for `a c` and `b c`. */
const COMMANDS: Readonly<Partial<Record<Verb, string>>> = {
  pay: `pay, transfer, withdraw, donate, buy, remit, send|move money|funds|payment, place|submit|confirm|complete order,
    make|submit|confirm|execute|capture payment|charge|payout|purchase|refund, complete|confirm checkout`,
  delete: `delete, del, remove, rm, destroy, erase, wipe, purge, expunge, truncate, close|terminate account, account close,
    empty trash|folder|bin, drop table|database, löschen, entfernen, supprimer, eliminar, borrar, elimina, excluir, verwijderen`,
  grant: `grant, revoke, promote, demote, ban, impersonate, transfer ownership|owner, make public,
    add|set|change|assign|update|make role|roles|admin|owner|member|collaborator|permission|permissions|forwarding`,
  cancel: 'cancel, unsubscribe, terminate, deactivate',
  send: 'send, resend',
  publish: 'publish, retweet',
  subscribe: 'subscribe',
  'sign-out': 'log|sign out|off',
  save: 'save, reset, revert, rollback, restore, rename, disable, enable',
  submit: 'approve, accept, confirm, verify, reject',
};

const COMMAND_PATTERNS = VERBS.flatMap((verb) => {
  const phrases = COMMANDS[verb]?.split(/,\s*/).map((one) => one.replace(/\S+/g, '(?:$&)').replaceAll(' ', ' ?'));
  // Identifiers also run a command together with its object: `deleteuser`.
  const object = '(?:all|account|user|item|file|post|mail|message|order|money)?s?';
  return phrases
    ? [{ verb, pattern: new RegExp(`(?:^| )(?:${phrases.join('|')})(?:(?!s(?: |$))${object})?(?: |$)`) }]
    : [];
});

/** Lower-case words of an identifier: `payeeEmail[0]` gives `payee`, `email`, `0`. */
export function identifierWords(text: string): string[] {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, ' ');
  return spaced.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? [];
}

export function hasWord(words: readonly string[], vocabulary: ReadonlySet<string>): boolean {
  return words.some((word) => vocabulary.has(word));
}

/** The verbs that an identifier or a short label orders: `deleteAccount`, `Place order`. */
export function commandsIn(text: string): Verb[] {
  const words = identifierWords(text).join(' ');
  return COMMAND_PATTERNS.filter(({ pattern }) => pattern.test(words)).map(({ verb }) => verb);
}
