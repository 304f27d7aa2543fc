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

/** A form's value. Pages in a legacy encoding send bytes that are not UTF-8, and each must stay distinct in a binding. */
export function formText(bytes: Buffer): string {
  return bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');
}
