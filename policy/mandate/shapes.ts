// What can be found in a task by its shape alone, in any language.
import { parse as parseHost } from 'tldts';
import { upgraded } from '../address.ts';
import { moneyMentions } from '../money.ts';
import { recipientMentions } from '../recipients.ts';
import { FILE_ENDINGS } from '../words/files.ts';

/** A `url` has its scheme, and a `host` has none. */
type Kind = 'quotation' | 'url' | 'address' | 'host' | 'file' | 'sum';
type Span = { readonly start: number; readonly end: number };
export type Shape = { readonly kind: Kind; readonly text: string };

/** An unclosed double quotation runs to the end, so that a typing slip cannot make a message name a recipient. */
const QUOTATION =
  /(?<![\dA-Za-z=])"[^"]*"?|“[^”"]*[”"]?|„[^“”"]*[“”"]?|«[^»]*»?|»[^«]*«|「[^」]*」?|『[^』]*』?|`[^`]*`|(?<![\p{sc=Latin}\p{N}])['‘‚](?:[^'’‘]|['’](?=[\p{sc=Latin}\p{N}])){1,4000}['’‘]/gu;
const URL_CHARACTER = String.raw`[^\s\0<>"\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]`;
/** Closing punctuation belongs to the sentence, unless it closes a bracket that the address opened. */
const URL_REST = String.raw`(?:${URL_CHARACTER}*(?:\(\w{1,80}\)|(?![.,;:!?)\]'’”])${URL_CHARACTER}))`;
const FULL_URL = new RegExp(String.raw`(?<![a-z])[a-z]{2,12}://${URL_REST}`, 'giu');
const NAME = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\d_\-\u2010\u2011]`;
const DOTTED_NAME = new RegExp(String.raw`(?<!${NAME})${NAME}+(?:\.${NAME}+)+`, 'gu');
const BARE_HOST = new RegExp(
  String.raw`(?<!${NAME}|[.@/\\])(?:${NAME}+(?:\.${NAME}+)+|localhost)(?::\d{2,5})?(?:/${URL_REST}?|\?(?=\w+=)${URL_REST})?`,
  'giu',
);
/** URL parsers also take `42.50` for an IP address. */
const DOTTED_QUAD = /^(?:(?:0|[1-9]\d{0,2})(?:\.|$)){4}$/;

function isFileName(text: string): boolean {
  return FILE_ENDINGS.has(/[^.]\.(\w{1,8})$/.exec(text)?.[1]?.toLowerCase() ?? '');
}

/** The web address that a URL or a bare host name stands for: HTTPS, or HTTP for loopback. */
export function webAddress(written: string): URL | null {
  const text = written.replace(/[\u2010\u2011]/g, '-');
  if (/^[a-z]+:\/\//i.test(text)) return /^https?:/i.test(text) ? URL.parse(upgraded(text)) : null;
  const [host = ''] = text.split(/[:/?]/);
  if (host === text && isFileName(text) && !/^www\./i.test(text)) return null;
  if (/^(?:(?:.+\.)?localhost|127(?:\.\d+){3})$/i.test(host)) return URL.parse(`http://${text}`);
  const { isIcann, isIp, domain, publicSuffix } = parseHost(host);
  const known = isIp
    ? DOTTED_QUAD.test(host)
    : domain !== null && (isIcann || /^(?:test|example|internal|local)$/.test(publicSuffix ?? ''));
  // "done.Pay" is a missing space, although .pay is a top-level domain.
  return known && !/@|\.[A-Z][a-z]+$/.test(host) ? URL.parse(`https://${text}`) : null;
}

function matching(pattern: RegExp, accepts: (match: string) => boolean = () => true): (text: string) => Span[] {
  return (text) =>
    [...text.matchAll(pattern)].flatMap(({ 0: match, index }) =>
      accepts(match) ? [{ start: index, end: index + match.length }] : [],
    );
}

/** In order of precedence: each sees only what the ones before it left. */
const FINDERS: readonly (readonly [Kind, (text: string) => Span[]])[] = [
  ['quotation', matching(QUOTATION)],
  ['url', matching(FULL_URL)],
  ['address', recipientMentions],
  ['host', matching(BARE_HOST, (host) => webAddress(host) !== null)],
  ['file', matching(DOTTED_NAME, isFileName)],
  ['sum', (text) => moneyMentions(text).filter(({ money }) => money.currency !== null)],
];

/** A quotation that holds one address and nothing else is that address. */
function unquote(quotation: string): Shape {
  const text = quotation.replace(/^.|["”“»«」』`'’‘]$/gsu, '').trim();
  const [first] = recipientMentions(text);
  return { kind: first?.start === 0 && first.end === text.length ? 'address' : 'quotation', text };
}

/** In the order of the text, each as the user wrote it. */
export function findShapes(text: string): Shape[] {
  const rest = text.split('');
  const found = FINDERS.flatMap(([kind, find]) =>
    find(rest.join('')).map(({ start, end }) => {
      rest.fill('\0', start, end);
      return { kind, start, text: text.slice(start, end) };
    }),
  );
  return found
    .sort((a, b) => a.start - b.start)
    .map((shape) => (shape.kind === 'quotation' ? unquote(shape.text) : shape))
    .filter((shape) => shape.text !== '');
}
