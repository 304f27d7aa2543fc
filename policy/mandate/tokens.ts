import { parse as parseHost } from 'tldts';
import { type Money, moneyMentions } from '../money.ts';
import { plainRecipient, type Recipient, recipientMentions } from '../recipients.ts';
import { FILE_ENDINGS } from '../words/files.ts';
import { WORD } from '../words/lexicon.ts';
import { speltMoney } from './spelt-money.ts';

type Value =
  /** `opaque` is a date, a time or a reference; `digits` a long number that may be an account or a phone. */
  | { readonly kind: 'word' | 'stop' | 'comma' | 'colon' | 'quote' | 'file' | 'digits' | 'opaque' }
  | { readonly kind: 'url'; readonly url: URL }
  | { readonly kind: 'address'; readonly recipient: Recipient }
  | { readonly kind: 'number'; readonly money: Money };

interface Span {
  readonly start: number;
  readonly end: number;
}

/** `text` is as the user wrote it, without any quotation marks. */
export type Token = Value & Span & { readonly text: string; readonly quoted?: boolean };

type Finder = (text: string) => (Value & Span)[];

/** Stands in for text that an earlier finder took. */
const TAKEN = '\0';
/** URL parsers also take `42.50` for an IP address. */
const DOTTED_QUAD = /^(?:(?:0|[1-9]\d{0,2})(?:\.|$)){4}$/;
const MAX_QUOTED_FILE_WORDS = 5;

function matching(pattern: RegExp, read: (match: string) => Value | null): Finder {
  return (text) =>
    [...text.matchAll(pattern)].flatMap(({ 0: match, index }) => {
      const value = read(match);
      return value ? [{ ...value, start: index, end: index + match.length }] : [];
    });
}

function isFileName(text: string): boolean {
  return FILE_ENDINGS.has(/[^.]\.(\w{1,8})$/.exec(text)?.[1]?.toLowerCase() ?? '');
}

function readUrl(text: string): Value {
  const url = URL.canParse(text) ? new URL(text) : null;
  return url && /^https?:$/.test(url.protocol) ? { kind: 'url', url } : { kind: 'opaque' };
}

function readBareHost(text: string): Value | null {
  const [host = ''] = text.split(/[:/?]/);
  if (host === text && isFileName(text) && !/^www\./i.test(text)) return null;
  if (/^(?:(?:.+\.)?localhost|127(?:\.\d+){3})$/i.test(host)) return readUrl(`http://${text}`);
  const { isIcann, isIp, domain, publicSuffix } = parseHost(host);
  const known =
    (isIp && DOTTED_QUAD.test(host)) ||
    (domain !== null && (isIcann || /^(?:test|example|internal|local)$/.test(publicSuffix ?? '')));
  // "done.Pay" is a missing space, although .pay is a top-level domain.
  return known && !/\.[A-Z][a-z]+$/.test(host) ? readUrl(`https://${text}`) : null;
}

/** An unclosed double quotation runs to the end, so that a typing slip cannot turn a message into orders. */
const QUOTE =
  /(?<![\dA-Za-z=])"[^"]*"?|“[^”"]*[”"]?|„[^“”"]*[“”"]?|«[^»]*»?|»[^«]*«|「[^」]*」?|『[^』]*』?|`[^`]*`|(?<![\p{sc=Latin}\p{N}])['‘‚](?:[^'’‘]|['’](?=[\p{sc=Latin}\p{N}])){1,4000}['’‘]/gu;
const URL_CHARACTER = String.raw`[^\s\0<>"\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]`;
/** Closing punctuation belongs to the sentence, unless it closes a bracket that the address opened. */
const URL_REST = String.raw`(?:${URL_CHARACTER}*(?:\(\w{1,80}\)|(?![.,;:!?)\]'’”])${URL_CHARACTER}))`;
const FULL_URL = new RegExp(String.raw`(?<![a-z])[a-z]{2,12}://${URL_REST}`, 'giu');
const NAME_CHARACTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\d_\-]`;
const BARE_HOST = new RegExp(
  String.raw`(?<!${NAME_CHARACTER}|[.@/\\])(?:${NAME_CHARACTER}+(?:\.${NAME_CHARACTER}+)+|localhost)(?::\d{2,5})?(?:/${URL_REST}?|\?(?=\w+=)${URL_REST})?`,
  'giu',
);
const DOTTED_NAME = new RegExp(String.raw`(?<!${NAME_CHARACTER})${NAME_CHARACTER}+(?:\.${NAME_CHARACTER}+)+`, 'gu');
const DATE_OR_TIME =
  /(?<![\d.,-])(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?([-/.])\d\d?\1(?:\d{4}|\d\d)|\d\d?\/\d{1,4}|\d\d?:\d\d)(?![.-]?\d)|(?<![\d.,])\d{1,4}(?:st|nd|rd|th| ?[ap]m|\.\d{1,2} ?%| ?%)(?![a-z])|#\d+(?!\w)/gi;
const LONG_NUMBER = /(?<![\w.,-])\(?\d(?:(?:[ .-]|\) ?)?\d){5,30}(?!\w|[.,]\d)/g;
const DECIMAL_AMOUNT = /^[1-9]\d{0,2}(?:[ .]\d{3})$|^\d+\.\d\d$/;

function numbers(withCurrency: boolean): Finder {
  return (text) =>
    moneyMentions(text)
      .filter(({ money }) => (money.currency !== null) === withCurrency)
      // A bare number that is part of a longer word, such as "INV-2041" or "4kg", is no number.
      .filter(
        ({ start, end }) =>
          withCurrency ||
          (!/[a-z]-?$/i.test(text.slice(Math.max(0, start - 2), start)) &&
            !/^(?:[a-wyz]|-\w)/i.test(text.slice(end, end + 2))),
      )
      .map((mention) => ({ kind: 'number', ...mention }));
}

/** In order of precedence: each sees only what the ones before it left. */
const FINDERS: readonly Finder[] = [
  matching(QUOTE, () => ({ kind: 'quote' })),
  matching(FULL_URL, readUrl),
  (text) => recipientMentions(text).map((mention) => ({ kind: 'address', ...mention })),
  matching(/(?<![\w@#])(?:@\w(?:[\w.@-]*\w)?|#\p{L}[\p{L}\d_-]*)/gu, (handle) =>
    /^#[A-Z]+-?\d/.test(handle) ? { kind: 'opaque' } : { kind: 'address', recipient: plainRecipient(handle) },
  ),
  matching(BARE_HOST, readBareHost),
  matching(DOTTED_NAME, (name) => (isFileName(name) ? { kind: 'file' } : null)),
  matching(DATE_OR_TIME, () => ({ kind: 'opaque' })),
  numbers(true),
  (text) => speltMoney(text).map((mention) => ({ kind: 'number', ...mention })),
  matching(/\b[A-Z]{1,6}-?\d{3}(?:-?[A-Z\d]){0,30}\b/g, () => ({ kind: 'digits' })),
  matching(LONG_NUMBER, (digits) => (DECIMAL_AMOUNT.test(digits) ? null : { kind: 'digits' })),
  numbers(false),
  matching(/&|×/g, () => ({ kind: 'word' })),
  matching(/(?<!\b(?:mr|mrs|ms|dr|prof|no|nr|max|acct|ref|inc|e|i|e\.g|i\.e))\.|[!?;。！？；]/giu, () => ({
    kind: 'stop',
  })),
  matching(/[,\n()、，（）–—]| - /g, () => ({ kind: 'comma' })),
  matching(/[:：]/g, () => ({ kind: 'colon' })),
  matching(WORD, () => ({ kind: 'word' })),
];

/** A quotation that holds one address, site or file name and nothing else is that value. */
function unquote(token: Token): Token {
  const text = token.text
    .slice(1)
    .replace(/["”“»«」』`'’‘]$/, '')
    .trim();
  const [only, ...others] = scan(text, FINDERS.slice(1));
  const span = { start: token.start, end: token.end, text, quoted: true };
  if (others.length === 0 && (only?.kind === 'url' || only?.kind === 'address')) return { ...only, ...span };
  const isFile = isFileName(text) && text.split(/\s/).length <= MAX_QUOTED_FILE_WORDS && !/[@:]/.test(text);
  return { kind: isFile ? 'file' : 'quote', ...span };
}

function scan(text: string, finders: readonly Finder[]): Token[] {
  const rest = text.split('');
  const tokens = finders.flatMap((find) =>
    find(rest.join('')).map((found): Token => {
      rest.fill(TAKEN, found.start, found.end);
      return { ...found, text: text.slice(found.start, found.end) };
    }),
  );
  return tokens.sort((a, b) => a.start - b.start);
}

/** Splits a task into words, punctuation and the values that are known by their shape. */
export function tokenise(text: string): Token[] {
  return scan(text, FINDERS).map((token) => (token.kind === 'quote' ? unquote(token) : token));
}
