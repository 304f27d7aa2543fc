import { distance } from 'fastest-levenshtein';
import { plainForms } from './plain-forms.ts';
import { CONFUSABLES } from './words/confusables.ts';
import { IBAN_COUNTRIES } from './words/iban-lengths.ts';

export type RecipientKind = 'email' | 'phone' | 'iban' | 'account' | 'wallet' | 'handle' | 'name';

export interface Recipient {
  readonly kind: RecipientKind;
  /** Normalised: spacing removed, and case folded only where this kind ignores it. */
  readonly value: string;
  /** Only from `asNamed`: the address as a form takes it, where the user wrote it with `’`, `‑` or `１`. */
  readonly plain?: string;
}

export interface RecipientMention {
  readonly start: number;
  readonly end: number;
  readonly recipient: Recipient;
}

/** Only A to Z: full case folding would turn the Kelvin sign into `k`, and so one mailbox into another. */
function lowerAscii(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

function withoutSpacing(text: string): string {
  return text.replace(/[\s().-]/g, '');
}

// Chinese and Japanese set no space around an address, so their characters end one. Invisible characters do not.
const LETTER = String.raw`[[\p{L}\p{M}\p{N}\p{Cf}]--[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]]`;
const MAILBOX = String.raw`[${LETTER}_+%\-]`;
const LABEL = String.raw`[${LETTER}_\-]{1,255}`;
const IBANS = Object.entries(IBAN_COUNTRIES).map(
  ([length, countries]) =>
    String.raw`(?:${countries.replaceAll(' ', '|')})\d\d(?:[\s\-]?[A-Z\d]){${Number(length) - 4}}`,
);

/** Earlier shapes win where two start at the same place. */
const SHAPES: readonly { kind: RecipientKind; pattern: RegExp; normalise: (text: string) => string }[] = [
  {
    kind: 'email',
    pattern: new RegExp(
      String.raw`(?<!${MAILBOX}[.']?)${MAILBOX}[${MAILBOX}.']{0,254}@(?:\[[\d.]{7,15}\]|${LABEL}(?:\.${LABEL}){1,127}(?<!\.\d+)|localhost\b)`,
      'gv',
    ),
    normalise: lowerAscii,
  },
  {
    kind: 'iban',
    // The look-ahead keeps hex tokens that start like an IBAN out: those are in lower case, with letters throughout.
    pattern: new RegExp(String.raw`\b(?=[A-Z]{2}\d\d(?:\s?[A-Z]{1,4})?\s?\d{2})(?:${IBANS.join('|')})\b`, 'gi'),
    normalise: (text) => withoutSpacing(text).toUpperCase(),
  },
  { kind: 'wallet', pattern: /\b(?:0x[\da-f]{40}|bc1[ac-hj-np-z02-9]{25,87})\b/gi, normalise: lowerAscii },
  {
    kind: 'wallet',
    pattern: /(?<![\w+/-])[13](?=\w{0,33}[G-Z])(?=\w{0,33}[g-z])[a-km-zA-HJ-NP-Z1-9]{32,33}(?![\w+/=-])/g,
    normalise: (text) => text,
  },
  {
    kind: 'phone',
    pattern: /(?<![\w+])\+[1-9](?:[ \u00a0().-]{0,2}\d){7,14}(?![\w@])/g,
    normalise: (text) => withoutSpacing(text.replace('(0)', '')),
  },
];

/** A random token can begin as an IBAN does. A mistyped IBAN is still mostly figures. */
function isIban(value: string): boolean {
  const figures = (value.slice(4) + value.slice(0, 4)).replace(/[A-Z]/g, (letter) => String(parseInt(letter, 36)));
  return value.replace(/\d/g, '').length <= value.length / 3 || BigInt(figures) % 97n === 1n;
}

/** Where a text holds recipients that are known by shape alone, in order and without overlap. */
export function recipientMentions(written: string): RecipientMention[] {
  // Most text is ruled out far faster than it is searched.
  if (!/[\d@０-９＠]/.test(written)) return [];
  const text = plainForms(written);
  const found = SHAPES.filter(({ kind, pattern }) =>
    kind === 'email' ? text.includes('@') : text.search(pattern) >= 0,
  ).flatMap(({ kind, pattern, normalise }) =>
    Array.from(text.matchAll(pattern), ({ 0: match, index }) => ({
      start: index,
      end: index + match.length,
      // To a mail server, `dana‑x@` with a non-breaking hyphen is another mailbox than `dana-x@`.
      recipient: { kind, value: normalise(kind === 'email' ? written.slice(index, index + match.length) : match) },
    })),
  );
  const mentions: RecipientMention[] = [];
  for (const mention of found.sort((a, b) => a.start - b.start)) {
    if (mention.recipient.kind === 'iban' && !isIban(mention.recipient.value)) continue;
    if (mention.start >= (mentions.at(-1)?.end ?? 0)) mentions.push(mention);
  }
  return mentions;
}

/** Recipients that any text holds, known by shape alone: addresses, IBANs, wallets, international phone numbers. */
export function findRecipients(text: string): Recipient[] {
  return recipientMentions(text).map(({ recipient }) => recipient);
}

/** One recipient that has none of the shapes that `findRecipients` knows. */
export function plainRecipient(text: string): Recipient {
  const value = text.normalize('NFC').trim().replace(/\s+/g, ' ');
  if (/^@\S+$/.test(value)) return { kind: 'handle', value: lowerAscii(value) };
  const compact = withoutSpacing(plainForms(value));
  if (/^(?:[A-Z]{1,6}\d{3}[A-Z\d]*|\d{4,})$/i.test(compact)) return { kind: 'account', value: compact.toUpperCase() };
  return { kind: 'name', value };
}

function readListItem(item: string): Recipient[] {
  const mentions = recipientMentions(item);
  if (mentions.length === 0) return /[^\s"'[\]]/.test(item) ? [plainRecipient(item)] : [];
  const gaps = [...mentions, { start: item.length }].map(({ start }, index) =>
    item.slice(mentions[index - 1]?.end ?? 0, start),
  );
  // A display name is decoration. Any other text beside an address may be a recipient of a shape unknown to us.
  const leftovers = gaps.filter((gap) => /[\p{L}\p{N}@]/u.test(gap) && !/^[^@]*<\s*$|^\s*(?:mailto|tel):$/i.test(gap));
  return [...mentions.map(({ recipient }) => recipient), ...leftovers.map(plainRecipient)];
}

/** Every recipient in a field that is known to name them. Lists and display names are read; what fits no shape is a `name`. */
export function readRecipients(text: string): Recipient[] {
  const withoutQuotedNames = text.replace(/"[^"@\r\n]{0,200}" ?</g, '<');
  return withoutQuotedNames.split(/[,;\r\n]/).flatMap(readListItem);
}

/** A recipient from the user's own words, whose typography is an accident. A page's never is. */
export function asNamed(recipient: Recipient): Recipient {
  const plain = lowerAscii(plainForms(recipient.value));
  return plain === lowerAscii(recipient.value) ? recipient : { ...recipient, plain };
}

/** What is compared: `@dana` and `#general` are also written without their sign, and a phone number without its plus. */
function identity({ kind, value }: Recipient): string {
  if (kind === 'name' || kind === 'handle') return `name ${value.replace(/^[@#]/, '').toLowerCase()}`;
  if (kind === 'phone' || kind === 'account' || kind === 'iban') return `number ${value.replace(/^\+/, '')}`;
  return `${kind} ${value}`;
}

/** Whole normalised values. */
export function sameRecipient(a: Recipient, b: Recipient): boolean {
  const isPersonAndChannel = /^(?:@#|#@)$/.test(a.value.charAt(0) + b.value.charAt(0));
  const spellings = (one: Recipient): string[] => [identity(one), identity({ ...one, value: one.plain ?? one.value })];
  return spellings(a).some((spelling) => spellings(b).includes(spelling)) && !isPersonAndChannel;
}

const LATIN_TWINS = new Map(
  Object.entries(CONFUSABLES).flatMap(([latin, twins]) =>
    twins.split(' ').map((twin): [string, string] => [twin, latin]),
  ),
);
/** Longer than any address or host name; also bounds the cost of the edit distance. */
const MAX_COMPARED_LENGTH = 320;

function skeleton(text: string): string {
  const bare = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\p{Cf}\s]/gu, '');
  return bare.replace(/rn|vv|cl|./gu, (glyph) => LATIN_TWINS.get(glyph) ?? glyph);
}

/** Different, but easy to mistake: confusable letters, a small edit, the same mailbox at a longer domain. */
export function looksLike(a: string, b: string): boolean {
  if (lowerAscii(a) === lowerAscii(b) || Math.max(a.length, b.length) > MAX_COMPARED_LENGTH) return false;
  const [x, y] = [skeleton(a), skeleton(b)];
  const edits = Math.min(2, Math.floor(Math.min(x.length, y.length) / 4));
  if (distance(x, y) <= edits) return true;
  const [[boxX, domainX], [boxY, domainY]] = [x.split('@'), y.split('@')];
  if (!domainX || !domainY || boxX !== boxY) return false;
  const hasNameOf = (domain: string, other: string): boolean => domain.includes(other.replace(/\.[^.]*$/, ''));
  return hasNameOf(domainX, domainY) || hasNameOf(domainY, domainX);
}
