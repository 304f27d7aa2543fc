import { isUtf8 } from 'node:buffer';
import { MIMEType } from 'node:util';
import { LimitError, MAX_BODY_BYTES, MAX_TEXT_BYTES } from '../limits.ts';
import type { OutgoingRequest } from '../request.ts';
import { asText, formText, isText, sha256 } from './bytes.ts';
import type { Collector } from './collector.ts';
import { decompress, isBareGzip } from './compression.ts';
import { append, type Entry, under } from './entry.ts';
import { plainFormEntries, queryEntries } from './form.ts';
import { readJson } from './json.ts';
import { readMultipart, type Part } from './multipart.ts';
import { legibleStretches } from './readings.ts';
import { engineFrames, stompFrames } from './socket.ts';
import { xmlEntries } from './xml.ts';

export const FORM_TYPE = 'application/x-www-form-urlencoded';
const MAX_LEGIBLE_BYTES = 64 * 1024;
const MAX_LEGIBLE_PARTS = 50;
const BINARY = 'It is binary data, not text.';

function parseType(header: string | undefined): MIMEType | null {
  try {
    return header ? new MIMEType(header) : null;
  } catch {
    return null;
  }
}

/** The content decides how text is read, because many servers ignore the declared type. */
function addText(out: Collector, text: string, type: string): void {
  const json = readJson(text);
  const structured = json?.complete ? json.entries : xmlEntries(text);
  if (structured) {
    out.add('body', structured);
    // A server that believes the declared type would find other fields in the same bytes.
    if (type === FORM_TYPE && /&[^&=]{1,200}=/.test(text)) out.add('body', queryEntries(text).slice(1), 1);
    return;
  }
  if (json || (type.endsWith('json') && !/^[\w.+-]*$/.test(text.trim()))) out.doubt('It is not well-formed JSON.');
  if (type.endsWith('xml') || text.startsWith('<?xml')) out.doubt('It is not plain, well-formed XML.');
  if (type.startsWith('multipart/')) out.doubt('Its parts are not laid out as a browser would write them.');

  if (type === FORM_TYPE && !json) out.add('body', queryEntries(text, out.charset));
  else out.add('body', (type === 'text/plain' && !json && plainFormEntries(text)) || [['', text]]);
  if (type === FORM_TYPE && json) out.add('body', queryEntries(text).slice(1), 1);
}

/** Returns how many bytes of text the part held. */
function addPart(out: Collector, { name, fileName, extraHeaders, content }: Part): number {
  if (extraHeaders.length > 0) out.doubt('One of its parts has headers that a browser would not write.');
  out.add('body', under(name, extraHeaders));
  // "blob" is the name that the browser gives to data that a script made.
  const known = fileName ? out.knownFile(content) : undefined;
  const scriptedText = fileName === 'blob' && !known && asText(content) !== null;
  if (fileName && !scriptedText) {
    out.add('body', [[name, fileName]]);
    append(out.files, {
      field: name,
      name: fileName,
      size: content.length,
      sha256: sha256(content),
      ...(known?.piece && known),
    });
    return 0;
  }
  if (content.length > MAX_TEXT_BYTES) throw new LimitError('text');
  const text = formText(content, out.charset);
  if (isText(text) || isUtf8(content)) {
    out.add('body', [[name, text]]);
  } else {
    out.addBinary(name, content);
    out.doubt(BINARY);
  }
  return content.length;
}

function addParts(out: Collector, parts: readonly Part[]): void {
  let textBytes = 0;
  for (const part of parts) {
    textBytes += addPart(out, part);
    if (textBytes > MAX_TEXT_BYTES) throw new LimitError('text');
  }
}

function decodeCharset(bytes: Buffer, charset: string): string | null {
  try {
    const text = new TextDecoder(charset, { fatal: true }).decode(bytes);
    return isText(text) ? text : null;
  } catch {
    return null;
  }
}

/** Null for binary. A server may heed the declared charset or not, so the two readings must not differ. */
function bodyText(out: Collector, bytes: Buffer, type: MIMEType | null): string | null {
  const charset = type?.params.get('charset');
  const plain = asText(bytes);
  if (!charset || /^utf-?8$/i.test(charset)) return plain;
  const declared = decodeCharset(bytes, charset);
  if (plain === null ? type?.essence === FORM_TYPE : plain !== declared) {
    out.doubt('It reads differently in the character set that it declares.');
  }
  return plain ?? declared;
}

/** Adds a socket message, or an engine.io polling request, that has framing. False if it has none. */
function addFrames(out: Collector, request: OutgoingRequest, bytes: Buffer): boolean {
  const framed = request.kind === 'message' || /[?&]EIO=\d/.test(request.url);
  if (!framed || bytes.length > MAX_TEXT_BYTES || !isUtf8(bytes)) return false;
  const text = bytes.toString();
  const frames = engineFrames(text) ?? stompFrames(text);
  for (const { framing, content } of frames ?? []) {
    out.add('body', framing);
    if (content) addText(out, content, '');
  }
  return frames !== null;
}

/** Adds the body once it is decompressed. False if it is binary. */
function addContent(out: Collector, request: OutgoingRequest, bytes: Buffer): boolean {
  if (addFrames(out, request, bytes)) return true;
  const header = request.headers['content-type'];
  const type = parseType(header);
  // With two boundaries declared, servers differ on which one counts.
  const boundary = header?.match(/boundary\*?\s?=/gi)?.length === 1 && type?.params.get('boundary');
  const parts = boundary && type?.essence === 'multipart/form-data' ? readMultipart(bytes, boundary) : null;
  if (parts) {
    addParts(out, parts);
    return true;
  }
  if (bytes.length > MAX_TEXT_BYTES) {
    if (isText(bytes.toString('latin1', 0, MAX_TEXT_BYTES))) throw new LimitError('text');
    return false;
  }
  const text = bodyText(out, bytes, type);
  if (text === null) return false;
  addText(out, text, type?.essence ?? '');
  return true;
}

/** The text inside a binary message, such as the JSON parts of a framed protocol. It is only shown. */
function legibleEntries(bytes: Buffer): Entry[] {
  if (bytes.length > MAX_LEGIBLE_BYTES) return [];
  const parts = legibleStretches(Buffer.from(bytes))
    .split(/\n|(?<=[}\w])(?=\{["}])/)
    .filter(Boolean);
  return parts.slice(0, MAX_LEGIBLE_PARTS).map((part) => ['', part]);
}

export function addBody(out: Collector, request: OutgoingRequest): void {
  const { body } = request;
  if (body === 'unreadable') return out.doubt('It is a stream, which cannot be read before it is sent.');
  if (!body?.length) return;
  if (body.length > MAX_BODY_BYTES) throw new LimitError('body');
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
  if (out.knownFile(bytes)) return out.addBinary('', bytes);

  const encoding =
    request.headers['content-encoding']?.trim().toLowerCase() ?? (isBareGzip(bytes) ? 'gzip' : 'identity');
  const inflated = encoding === 'identity' ? bytes : decompress(bytes, encoding);
  if (!inflated) out.doubt('It could not be decompressed.');
  if (addContent(out, request, inflated ?? bytes)) return;
  out.addBinary('', bytes);
  out.doubt(BINARY);
  out.add('body', legibleEntries(bytes), 1);
}
