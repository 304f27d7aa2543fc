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
const HEX_RUN = /[\da-f]{12,65536}/gi;
const LEGIBLE = new RegExp(String.raw`[^\p{C}\ufffd]{${MIN_LEGIBLE},65536}`, 'gu');

/** Decodes every run from each offset at which its data could begin, and keeps the stretches that are legible. */
function decodeRuns(text: string, run: RegExp, encoding: 'base64' | 'hex', offsets: readonly number[]): string {
  const runs = text.match(run) ?? [];
  const size = offsets.length;
  return offsets
    .flatMap((offset) => {
      // Runs are padded to whole groups and decoded together, with a group of zeros between them.
      const zero = encoding === 'hex' ? '0' : 'A';
      const aligned = runs.map((found) =>
        found.slice(offset).padEnd((Math.ceil((found.length - offset) / size) + 1) * size, zero),
      );
      return Buffer.from(aligned.join(''), encoding).toString().match(LEGIBLE) ?? [];
    })
    .join('\n');
}

function unescapeCodes(text: string): string {
  return text.replace(/\\u([\da-f]{4})|\\x([\da-f]{2})/gi, (_, wide: string | undefined, narrow: string) =>
    String.fromCharCode(parseInt(wide ?? narrow, 16)),
  );
}

function rot13(text: string): string {
  const units = Buffer.from(text, 'utf16le');
  for (let at = 0; at < units.length; at += 2) {
    const unit = units.readUInt16LE(at);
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
  (text) => decodeRuns(text, BASE64_RUN, 'base64', [0, 1, 2, 3]),
  // A path or a host name splits what it carries with characters that base64 also uses.
  (text) => (text.includes('.') ? decodeRuns(text.replace(/[./\s]/g, ''), BASE64_RUN, 'base64', [0, 1, 2, 3]) : ''),
  (text) => decodeRuns(text.replace(/[\s:.-]/g, ''), HEX_RUN, 'hex', [0, 1]),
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
