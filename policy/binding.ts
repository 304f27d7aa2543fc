import { createHash } from 'node:crypto';
import type { CardChange } from './card.ts';
import { type DescribedField, isId, namePattern } from './describe/fields.ts';
import { isWholeField } from './describe/parties.ts';
import type { Descriptor } from './descriptor.ts';
import { groupBy } from './group-by.ts';

/**
 * What an approval is bound to: origin, method, path, every field and every file.
 *
 * Only these differences are harmless: the encoding; the order of differently named fields; line endings; spaces
 * around a value; how an amount is written; and the spacing and case of an address, where its kind ignores them.
 */
export interface Binding {
  readonly digest: string;
  readonly values: ReadonlyMap<string, BoundValue>;
}

interface BoundValue {
  readonly name: string;
  readonly normal: string;
  readonly shown: string;
  readonly field: DescribedField | null;
}

export interface BindingChange extends CardChange {
  readonly field: DescribedField | null;
}

export function bind(descriptor: Descriptor): Binding {
  const { origin, method, path, request, files, payload } = descriptor;
  const values = new Map<string, BoundValue>();
  const fixed = (name: string, value: string, normal = value): void =>
    void values.set(name, { name, normal, shown: value, field: null });
  fixed('Destination', origin + path);
  fixed('Method', method, `${request.method} ${method}`);
  if (payload.unreadable) fixed('Unreadable content', payload.unreadable, digestOfRequest(descriptor));
  files.forEach((file, at) => fixed(`File ${at + 1}`, `${file.name} (${file.sha256})`, JSON.stringify(file)));

  const normalise = normaliser(descriptor);
  const bound = descriptor.fields.filter((field) => field.place !== 'path' && !field.derived);
  for (const [key, group] of groupBy(bound, (field) => JSON.stringify([field.place, field.name]))) {
    const [field] = group;
    if (!field) continue;
    const shown = group.map(({ value }) => value).join(', ');
    values.set(key, { name: field.name, normal: JSON.stringify(group.map(normalise)), shown, field });
  }

  const hash = createHash('sha256');
  for (const key of [...values.keys()].toSorted()) hash.update(JSON.stringify([key, values.get(key)?.normal]));
  return { digest: hash.digest('hex'), values };
}

export function changesBetween(before: Binding, after: Binding): BindingChange[] {
  return [...new Set([...before.values.keys(), ...after.values.keys()])].flatMap((key) => {
    const [old, now] = [before.values.get(key), after.values.get(key)];
    const either = now ?? old;
    if (!either || old?.normal === now?.normal) return [];
    return [{ name: either.name, before: old?.shown ?? null, after: now?.shown ?? null, field: either.field }];
  });
}

/** SHA-256 of the method, URL and body, byte for byte. */
export function digestOfRequest({ request }: Descriptor): string {
  return createHash('sha256')
    .update(`${request.method} ${request.url}\n`)
    .update(request.body ?? '')
    .digest('hex');
}

/** What stays the same when a page repeats a request with other values. The operation's name is part of it. */
export function shapeOf(descriptor: Descriptor): string {
  const { origin, method, fields, operation, payload } = descriptor;
  const path = fields.filter((field) => field.place === 'path' && !field.derived);
  const names = new Set(
    fields.filter((field) => field.place !== 'path').map((field) => `${field.place}:${namePattern(field.name)}`),
  );
  const shape = [
    origin,
    method,
    path.map((field) => (isId(field) ? '#' : field.value)),
    [...names].toSorted(),
    operation.names.filter((name) => !/\d/.test(name)),
    payload.graphql?.operations,
  ];
  return createHash('sha256').update(JSON.stringify(shape)).digest('hex');
}

function normaliser({ parties, amounts }: Descriptor): (field: DescribedField) => string {
  const meanings = new Map<DescribedField, string>();
  for (const { field, readings } of amounts) meanings.set(field, JSON.stringify(readings));
  // A display name or a list is more than an address, and stays bound as it is written.
  for (const { field, recipient } of parties.filter(isWholeField)) {
    if (recipient.kind !== 'name') meanings.set(field, recipient.value);
  }
  return (field) => {
    const meaning = meanings.get(field);
    return meaning === undefined ? `text:${field.value.replace(/\r\n?/g, '\n').trim()}` : `meaning:${meaning}`;
  };
}
