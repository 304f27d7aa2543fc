import { decodeHTML } from 'entities/decode';
import { percentDecode } from './form.ts';

/** Disguises inside one another that are seen through. */
const MAX_LAYERS = 3;
/** The readings of a text hold at most this many times its length, plus an allowance that lets short texts go deep. */
const GROWTH = 8;
const ALLOWANCE = 32_768;
/** Shorter stretches of decoded text are what random bytes give. */
const MIN_LEGIBLE = 6;

const BASE64_RUN = /[\w+/-]{8,65536}/g;
const HEX_RUN = /[\da-f]{2}(?:[ :./-]?[\da-f]){10,4096}/gi;
/** Characters in one group of each encoding, and the character for zero. */
const GROUPS = { base64: { size: 4, zero: 'A' }, hex: { size: 2, zero: '0' } } as const;

/** The length of the UTF-8 sequence at `at` if it is a printable character; otherwise 0. */
function printableAt(bytes: Buffer, at: number): number {
  const lead = bytes[at] ?? 0;
  if (lead < 0x80) return (lead >= 0x20 && lead < 0x7f) || lead === 0x09 || lead === 0x0a || lead === 0x0d ? 1 : 0;
  const length = lead < 0xc2 || lead > 0xf4 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  for (let next = 1; next < length; next++) if (((bytes[at + next] ?? 0) & 0xc0) !== 0x80) return 0;
  return length;
}

/** The stretches of text among bytes, one to a line. It works in place, because most of what it is given is noise. */
export function legibleStretches(bytes: Buffer): string {
  let [kept, start] = [0, 0];
  for (let at = 0; at <= bytes.length;) {
    const length = printableAt(bytes, at);
    if (length === 0) {
      if (at - start >= MIN_LEGIBLE) {
        bytes.copyWithin(kept, start, at);
        kept += at - start;
        bytes[kept++] = 0x0a;
      }
      start = at + 1;
    }
    at += length || 1;
  }
  return bytes.toString('utf8', 0, Math.max(0, kept - 1));
}

/** Decodes every run from each offset at which its data could begin. */
function decodeRuns(text: string, run: RegExp, encoding: keyof typeof GROUPS): string {
  const { size, zero } = GROUPS[encoding];
  // Runs are padded to whole groups and decoded together, with zeros between them.
  const runs = (text.match(run) ?? [])
    .map((found) => (encoding === 'hex' ? found.replace(/[ :./-]/g, '') : found))
    .map((found) => found.padEnd((Math.ceil(found.length / size) + 1) * size, zero))
    .join('');
  const stretches = Array.from({ length: size }, (_, offset) =>
    legibleStretches(Buffer.from(zero.repeat(offset) + runs, encoding)),
  );
  return stretches.filter(Boolean).join('\n');
}

function unescapeCodes(text: string): string {
  return text.replace(/\\u([\da-f]{4})|\\x([\da-f]{2})/gi, (_, wide: string | undefined, narrow: string) =>
    String.fromCharCode(parseInt(wide ?? narrow, 16)),
  );
}

function rot13(text: string): string {
  const units = Buffer.from(text, 'utf16le');
  for (let at = 0; at < units.length; at += 2) {
    const unit = text.charCodeAt(at / 2);
    const letter = (unit | 0x20) - 0x61;
    if (letter >= 0 && letter < 26) units[at] = unit + (letter < 13 ? 13 : -13);
  }
  return units.toString('utf16le');
}

function reverse(text: string): string {
  return Buffer.from(text, 'utf16le').reverse().swap16().toString('utf16le');
}

const DECODINGS: readonly ((text: string) => string)[] = [
  (text) => percentDecode(text),
  (text) => percentDecode(text, 'space'),
  (text) => decodeHTML(text),
  unescapeCodes,
  (text) => decodeRuns(text, BASE64_RUN, 'base64'),
  // Data is often cut into host labels, path segments or lines.
  (text) => (text.includes(' ') ? '' : decodeRuns(text.replace(/[./\r\n]/g, ''), BASE64_RUN, 'base64')),
  (text) => decodeRuns(text, HEX_RUN, 'hex'),
  reverse,
  rot13,
];

/** The text, then what it says under common disguises, shallowest first, for finding data that was encoded to hide it. */
export function readings(text: string): string[] {
  const found = new Set([text]);
  let room = text.length * GROWTH + ALLOWANCE;
  let layer = [text];
  for (let depth = 0; depth < MAX_LAYERS; depth++) {
    const next: string[] = [];
    for (const source of layer) {
      for (const decode of DECODINGS) {
        const reading = decode(source);
        if (!reading || found.has(reading)) continue;
        found.add(reading);
        next.push(reading);
        room -= reading.length;
      }
      if (room < 0) return [...found];
    }
    layer = next;
  }
  return [...found];
}
