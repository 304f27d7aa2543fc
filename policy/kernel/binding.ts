import { createHash } from 'node:crypto';
import type { Payload } from '../decode/payload.ts';
import { digestOf } from '../digest.ts';
import type { OutgoingRequest } from '../request.ts';

/**
 * What an approval is bound to: the method, the address, the media type, the page's own headers and the body's bytes.
 * Nothing is normalised, since a server may read `20.00` and `20,00` differently. A multipart body has a random
 * boundary, so it is bound by its parts, in order.
 */
export function bind(request: OutgoingRequest, { fields, files, unreadable }: Payload): string {
  const type = request.headers['content-type']?.split(';')[0]?.trim().toLowerCase() ?? '';
  const given = (place: string): unknown[] =>
    fields.filter((field) => field.place === place && !field.derived).map(({ name, value }) => [name, value]);
  const body = type === 'multipart/form-data' && !unreadable ? [given('body'), files] : digestOfBody(request);
  return digestOf(request.method, request.url.split('#')[0], type, given('header'), body);
}

function digestOfBody({ body }: OutgoingRequest): string {
  return createHash('sha256')
    .update(body ?? '')
    .digest('hex');
}

/** SHA-256 of the method, URL and body, byte for byte: what a receipt records. */
export function digestOfRequest({ method, url, body }: OutgoingRequest): string {
  return createHash('sha256')
    .update(`${method} ${url}\n`)
    .update(body ?? '')
    .digest('hex');
}
