import { formText } from './bytes.ts';
import { append, pieces, splitOnce, type Entry } from './entry.ts';
import { customHeaders } from './headers.ts';

export interface Part {
  readonly name: string;
  readonly fileName: string | null;
  /** Headers beyond those that a browser writes. */
  readonly extraHeaders: readonly Entry[];
  readonly content: Buffer;
}

const MAX_HEADER_BYTES = 8192;
/** Servers disagree on what a backslash before the closing quote means. */
const DISPOSITION = /^content-disposition: ?form-data; ?name="([^"]*)(?<!\\)"(?:; ?filename="([^"]*)(?<!\\)")?$/i;

function readPart(bytes: Buffer): Part | null {
  const gap = bytes.subarray(0, MAX_HEADER_BYTES).indexOf('\r\n\r\n');
  if (gap < 0) return null;
  const lines = pieces(formText(bytes.subarray(0, gap)), '\r\n');
  const [, name, fileName = null] = DISPOSITION.exec(lines[0] ?? '') ?? [];
  if (name === undefined || lines.some((line) => /[\r\n]/.test(line))) return null;
  const headers = lines.slice(1).map((line): Entry => {
    const [header, value] = splitOnce(line, ':');
    return [header.toLowerCase(), value.trim()];
  });
  const isPlainType = (header: Entry): boolean =>
    header[0] === 'content-type' &&
    customHeaders([header]).length === 0 &&
    !/charset=(?!"?utf-8)|^multipart/i.test(header[1]);
  return {
    name,
    fileName,
    extraHeaders: headers.filter((header) => !isPlainType(header)),
    content: bytes.subarray(gap + 4),
  };
}

/**
 * The parts of a body that is laid out exactly as a browser writes it; otherwise null. General parsers skip preambles,
 * epilogues and odd headers, and differ on where a part ends, so what they drop could still reach a server.
 */
export function readMultipart(body: Buffer, boundary: string): Part[] | null {
  const delimiter = Buffer.from(`--${boundary}`);
  const textAt = (start: number, length: number): string => body.toString('latin1', start, start + length);
  if (!body.subarray(0, delimiter.length).equals(delimiter)) return null;
  const parts: Part[] = [];
  let at = delimiter.length;
  while (textAt(at, 2) === '\r\n') {
    const next = body.indexOf(delimiter, at + 2);
    const part = next >= 0 && textAt(next - 2, 2) === '\r\n' ? readPart(body.subarray(at + 2, next - 2)) : null;
    if (!part) return null;
    append(parts, part);
    at = next + delimiter.length;
  }
  return ['--', '--\r\n'].includes(textAt(at, 5)) ? parts : null;
}
