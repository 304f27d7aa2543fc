import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';

// oxlint-disable-next-line no-control-regex -- Text has no control characters but white space and the record separator.
const CONTROL = /[\0-\x08\x0e-\x1d\x1f]/;

export function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

export function isText(text: string): boolean {
  return !CONTROL.test(text);
}

/** The bytes as UTF-8 text; null if they are binary. */
export function asText(bytes: Buffer): string | null {
  const text = isUtf8(bytes) ? bytes.toString() : null;
  return text !== null && isText(text) ? text : null;
}

/** A form's value. A page in a legacy encoding, such as Shift_JIS, sends bytes that are not UTF-8. */
export function formText(bytes: Buffer, charset = 'utf-8'): string {
  if (isUtf8(bytes)) return bytes.toString();
  return /^utf-?8$/i.test(charset) ? bytes.toString('latin1') : new TextDecoder(charset).decode(bytes);
}
