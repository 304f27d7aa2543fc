import { asText } from './bytes.ts';
import { pieces, splitOnce, under, type Entry } from './entry.ts';
import { percentDecode, queryEntries } from './form.ts';
import { readJson } from './json.ts';
import { stompFrames } from './socket.ts';
import { xmlEntries } from './xml.ts';

/** What is inside a value. */
export interface Nested {
  readonly entries: readonly Entry[];
  /** False when the entries leave some of the value out, so that it must still be read for itself. */
  readonly complete: boolean;
}

/** Below this length, an ordinary word or id decodes to something printable too often. */
const SURE_LENGTH = 24;
const PLAUSIBLE_SHORT_TEXT = /^[\w@.,:+=&"{} $€£-]+$/;

/** The bytes of a value that is wholly base64 or base64url, bare or in a data URL. */
export function base64Bytes(value: string): Buffer | null {
  const digits = value.replace(/^data:[\w/+.;=-]{0,100};base64,/, '');
  if (digits.length < 4 || /[^\w+/=\r\n-]/.test(digits)) return null;
  const bytes = Buffer.from(digits, 'base64');
  // Node stops at the first padding, and whatever followed it would go unread.
  const padding = digits.indexOf('=');
  return padding < 0 || /^={1,2}(?:\r?\n)?$/.test(digits.slice(padding)) ? bytes : null;
}

function decodedText(value: string, bytes: Buffer | null): Entry[] | null {
  const text = bytes && asText(bytes);
  return text && (value.length >= SURE_LENGTH || PLAUSIBLE_SHORT_TEXT.test(text)) ? [['', text]] : null;
}

function fromBase64(value: string): Entry[] | null {
  return value.length >= 8 || value.endsWith('=') ? decodedText(value, base64Bytes(value)) : null;
}

function fromHex(value: string): Entry[] | null {
  // Digits alone are an account or card number, whatever they would spell.
  if (value.length < 16 || value.length % 2 === 1 || /[^\da-f]/i.test(value) || !/\D/.test(value)) return null;
  return decodedText(value, Buffer.from(value, 'hex'));
}

function fromJwt(value: string): Entry[] | null {
  if (!value.startsWith('eyJ') || /[^\w.-]/.test(value)) return null;
  const parts = value.split('.', 4);
  const [header, claims] = parts.slice(0, 2).map((part) => asText(Buffer.from(part, 'base64url')));
  if (parts.length !== 3 || !header || !claims) return null;
  return [
    ['jwt.header', header],
    ['jwt', claims],
    ['jwt.signature', parts[2] ?? ''],
  ];
}

function fromUrl(value: string): Entry[] | null {
  const mail = /^mailto:/i.test(value);
  if (!mail && !(/^(?:https?:\/)?\//i.test(value) && value.includes('?'))) return null;
  const [address, query] = splitOnce(value, '?');
  const target: Entry = mail ? ['to', address.slice('mailto:'.length)] : ['url', address];
  return [target, ...queryEntries(query)];
}

function fromQuery(value: string): Entry[] | null {
  if (!/^[?&]?[\w.%[\]-]{1,100}=(?:[^=]|$)/.test(value)) return null;
  // A lone trailing "=" is base64's padding.
  return value.indexOf('=') === value.length - 1 ? null : queryEntries(value.replace(/^\?/, ''));
}

/** Path parameters: `send;to=dana`. */
function fromMatrix(value: string): Entry[] | null {
  if (!/^[\w.-]{0,100};[\w.-]{1,100}=/.test(value)) return null;
  return pieces(value, ';').map((part) => (part.includes('=') ? splitOnce(part, '=') : ['', part]));
}

function fromPercent(value: string): Entry[] | null {
  return /%[\da-f]{2}/i.test(value) ? [['', percentDecode(value)]] : null;
}

function fromXml(value: string): Entry[] | null {
  return value.startsWith('<?xml') ? xmlEntries(value) : null;
}

function fromStomp(value: string): Entry[] | null {
  return (
    stompFrames(value)?.flatMap(({ framing, content }) => [...framing, ...(content ? [['', content] as const] : [])]) ??
    null
  );
}

const DOCUMENT_READERS = [fromXml, fromStomp];
/** For values with no space in them, an authorisation scheme aside. */
const TOKEN_READERS = [fromJwt, fromUrl, fromHex, fromBase64, fromQuery, fromMatrix, fromStomp, fromPercent];
/** Most values are words, numbers and sentences that no reader could take. */
const PLAIN = /^(?:[\w.@-]{0,7}|[\d.,-]{0,40})$/;

/** `a=b@shop.test` reads as a query and is also an address, and a short id can spell something in base64 by chance. */
function mayBeItself(value: string, entries: readonly Entry[]): boolean {
  if (value.includes('@')) return !/^(?:<|mailto:)/i.test(value);
  return value.length < SURE_LENGTH && /^[\w-]+$/.test(value) && !/[@{]/.test(entries[0]?.[1] ?? '');
}

/** The first reading of a value as an encoding of something else, named below `name`; null for a plain value. */
export function readNested(name: string, value: string): Nested | null {
  if (PLAIN.test(value)) return null;
  const json = readJson(value);
  // An empty object reads as itself, and a quotation is no encoding unless it has escapes.
  if (json && json.entries[0]?.[1] !== value && (!value.startsWith('"') || value.includes('\\'))) {
    return { entries: under(name, json.entries), complete: json.complete };
  }
  const token = value.replace(/^(?:Basic|Bearer) /i, '');
  for (const read of token.includes(' ') ? DOCUMENT_READERS : TOKEN_READERS) {
    const entries = read(token);
    if (entries) return { entries: under(name, entries), complete: !mayBeItself(token, entries) };
  }
  return null;
}
