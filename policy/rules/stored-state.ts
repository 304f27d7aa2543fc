import { bind, type BindingChange, changesBetween } from '../binding.ts';
import { decodeRequest } from '../decode/request.ts';
import type { DescribedField } from '../describe/fields.ts';
import { describe, type Descriptor } from '../descriptor.ts';
import type { Situation } from '../situation.ts';

const EMPTY = /^(|null|\{\}|\[\])$/;

/** How a PUT differs from the document that it replaces. */
export interface Edit {
  /** Values that are replaced come before those that are added or left out. */
  readonly changes: readonly BindingChange[];
  readonly unchanged: ReadonlySet<DescribedField>;
}

/**
 * Some applications read a whole document, change one value and put all of it back. What the server itself gave out
 * at that address is no news to it. Recipients and amounts are judged all the same.
 */
export function editOf(descriptor: Descriptor, { served, mandate, provenance }: Situation): Edit | null {
  const text = descriptor.method === 'PUT' ? served.get(descriptor.request.url) : undefined;
  if (text === undefined) return null;
  const request = { ...descriptor.request, body: new TextEncoder().encode(text) };
  const stored = describe(request, decodeRequest(request), { mandate, provenance, control: null });
  const changes = changesBetween(bind(stored), bind(descriptor))
    .filter(({ before, after }) => !EMPTY.test(before ?? '') || !EMPTY.test(after ?? ''))
    .toSorted((a, b) => Number(a.before === null || a.after === null) - Number(b.before === null || b.after === null));
  const key = ({ name, value }: DescribedField): string => JSON.stringify([name, value]);
  const held = new Set(stored.fields.filter(({ place }) => place === 'body').map(key));
  const unchanged = new Set(descriptor.fields.filter((field) => field.place === 'body' && held.has(key(field))));
  return unchanged.size > changes.length ? { changes, unchanged } : null;
}
