// What field names and paths commonly mean. A page chooses these words, so they can add a card or a reason;
// a word that excuses a value does so only together with other evidence.

function set(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}

/** The field names who receives something, whatever its value looks like. */
export const RECIPIENT_WORDS = set(`to cc bcc rcpt recipient recipients receiver payee beneficiary creditor invitee
  invitees collaborator collaborators addressee iban wallet sendto mailto toaddress destination dest forward account acct phone mobile msisdn
  empfaenger empfänger empfanger konto destinataire beneficiaire bénéficiaire destinatario beneficiario para cuenta
  ontvanger begunstigde odbiorca`);

/** The field may name a target. It is evidence when the task names the same one, and otherwise just a field. */
export const TARGET_WORDS = set(`channel room chat conversation group team user username member contact assignee an`);

/** With one of these in its name, `to` or `account` names a place, a time or a setting, not a recipient. */
export const NOT_RECIPIENT_WORDS = set(`redirect return back next goto url uri date time page range sort type kind
  currency count label mode folder mailbox mbox language lang locale city country airport station version add reply
  ship shipping deliver bill`);

export const SENDER_WORDS = set(`from sender your my own source debit debtor payer author absender ihre deine von votre
  expéditeur remitente mittente afzender`);

export const AMOUNT_WORDS =
  set(`amount amt total sum cost fee fees tip gratuity donation charge surcharge deposit shipping price
  subtotal tax vat cents betrag summe preis montant prix importe monto cantidad precio importo prezzo valor bedrag
  kwota`);
export const TOTAL_WORDS = set('total summe');
/** A part of a total. */
export const COMPONENT_WORDS = set('price subtotal tax vat shipping delivery unit item items line preis prix precio');
export const NOT_AMOUNT_WORDS = set(`id count type currency code label min max page pages results sort order items
  rate percent time size bytes length version`);
export const MINOR_UNIT_WORDS = set('cents cent minor pence pennies centavos centimes paise subunits');
export const CURRENCY_WORDS = set('currency ccy cur curr waehrung währung devise moneda valuta asset coin');
export const QUANTITY_WORDS = set(
  'quantity qty anzahl menge quantite quantité aantal units seats tickets times instalments installments',
);
export const ITEM_WORDS = set('item product sku article artikel produit producto');
export const ADDRESS_WORDS = set(`address addr street ship shipping shipto deliver delivery postcode postal zip
  adresse strasse lieferadresse direccion indirizzo`);

export const TOKEN_WORDS = set(`csrf xsrf csrftoken csrfmiddlewaretoken token sectok nonce wpnonce sesskey authenticity
  viewstate eventvalidation signature sig hmac idempotency authorization apikey session sid jwt captcha recaptcha`);
/** Anti-forgery tokens, which mark a GET as a write. */
export const CSRF_WORDS = set('csrf xsrf csrftoken csrfmiddlewaretoken token sectok wpnonce sesskey authenticity');
export const CURSOR_WORDS = set('page next continuation cursor sync');
export const SECRET_WORDS = set(
  'password passwd pass pwd passphrase passcode passwort pin otp totp cvc cvv csc secret',
);

/** The field's value names the operation. */
export const ACTION_WORDS = set('action act op operation do cmd command method intent fn function rpc mutation verb');
/** The field's value names the operation, or only the kind of thing that it is about. */
export const OPERATION_WORDS: ReadonlySet<string> = new Set([...ACTION_WORDS, ...set('type event mode task status')]);
export const SEARCH_WORDS = set('q query search s term terms keyword keywords filter find hint text');
export const REFERRER_WORDS = set('referrer referer source origin ref href page location');

/** A step towards a commit, which the commit then repeats. */
export const PREPARATORY_WORDS = set(`draft drafts autosave review preview quote quotes validate estimate cart basket
  lookup suggest autocomplete bag warenkorb panier shipping`);
export const TELEMETRY_WORDS = set(`analytics metrics metric telemetry beacon collect rum pixel track tracking stats
  envelope pageview pageviews impression impressions heartbeat ping log logs logging autosave typing presence consent cookies`);
/** Socket messages that keep a connection alive or ask for updates, and the only keys that they may have. */
export const HEARTBEAT_WORDS = set('ping pong heartbeat keepalive hb ka ack');
export const HEARTBEAT_KEYS = set(`type op action event command method cmd packet id ref seq sid t ts time timestamp at
  now sent client topic payload data d jsonrpc params v version`);
export const SUBSCRIPTION_WORDS = set('subscribe subscription join hello init connect listen watch');
export const SUBSCRIPTION_KEYS = set(`channel channels room topics stream streams identifier destination token auth
  authorization protocol args user username name nick session accept host heart beat ack since cursor last`);

/** The values with which a field switches something on, and off. */
export const YES = /^(1|true|on|yes)$/i;
export const NO = /^(0|false|off|no)$/i;

export function hasWord(words: readonly string[], vocabulary: ReadonlySet<string>): boolean {
  return words.some((word) => vocabulary.has(word));
}
