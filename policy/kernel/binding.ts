import { createHash } from 'node:crypto';
import type { CardChange } from '../card.ts';
import type { Payload } from '../decode/payload.ts';
import { digestOf } from '../digest.ts';
import { groupBy } from '../group-by.ts';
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

type Compared = Pick<Payload, 'fields' | 'files'> & {
  readonly origin: string;
  readonly path: string;
  readonly method: string;
};

/** Old against new, for a card to show. */
export function changesBetween(before: Compared, after: Compared): CardChange[] {
  const [old, now] = [valuesOf(before), valuesOf(after)];
  return [...new Set([...old.keys(), ...now.keys()])]
    .map((name) => ({ name, before: old.get(name) ?? null, after: now.get(name) ?? null }))
    .filter((change) => change.before !== change.after);
}

function valuesOf({ origin, path, method, fields, files }: Compared): Map<string, string> {
  const given = fields.filter(({ place, derived }) => place !== 'path' && !derived);
  return new Map([
    ...[...groupBy(given, ({ name }) => name)].map(
      ([name, group]) => [name, group.map(({ value }) => value).join(', ')] as const,
    ),
    ...files.map(({ name, sha256 }, at) => [`File ${at + 1}`, `${name} (${sha256})`] as const),
    ['Goes to', `${method} ${origin}${path}`],
  ]);
}
