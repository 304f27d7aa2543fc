import { formText } from './bytes.ts';
import { pieces, splitOnce, type Entry } from './entry.ts';

const [PERCENT, PLUS, SPACE] = Buffer.from('%+ ');
const HEX_VALUES = Array.from({ length: 256 }, (_, byte) => parseInt(String.fromCharCode(byte), 16));

/** Decodes byte by byte: `decodeURIComponent` throws on a stray percent sign, and `URLSearchParams` loses legacy bytes. */
export function percentDecode(text: string, plus: 'space' | 'plus' = 'plus', charset?: string): string {
  if (!text.includes('%') && (plus === 'plus' || !text.includes('+'))) return text;
  const bytes = Buffer.from(text);
  const digit = (at: number): number => HEX_VALUES[bytes[at] ?? 0] ?? NaN;
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] === PLUS && plus === 'space' ? SPACE : bytes[at];
    const escaped = byte === PERCENT ? digit(at + 1) * 16 + digit(at + 2) : NaN;
    bytes[length++] = Number.isNaN(escaped) ? (byte ?? 0) : escaped;
    if (!Number.isNaN(escaped)) at += 2;
  }
  return formText(bytes.subarray(0, length), charset);
}

/** A query string or a URL-encoded form. */
export function queryEntries(query: string, charset?: string): Entry[] {
  return pieces(query, '&')
    .filter(Boolean)
    .map((pair) => {
      const [name, value] = splitOnce(pair, '=');
      return [percentDecode(name, 'space', charset), percentDecode(value, 'space', charset)];
    });
}

/** Each segment under the name of the one before it. */
export function pathEntries(pathname: string): Entry[] {
  const segments = pieces(pathname, '/')
    .filter(Boolean)
    .map((segment) => percentDecode(segment));
  return segments.map((segment, index) => [segments[index - 1] ?? '', segment]);
}

/** A form sent as text/plain: a `name=value` line for each entry, and a line with no name continues the last value. */
export function plainFormEntries(text: string): Entry[] | null {
  if (!text.endsWith('\r\n') || !/^[^=\r\n]{1,200}=/.test(text)) return null;
  return pieces(text.slice(0, -2), /\r\n(?=[^=\r\n]{1,200}=)/).map((line) => splitOnce(line, '='));
}
