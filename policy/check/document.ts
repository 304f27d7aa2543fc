// Some applications read a whole document, change a little, and send all of it back. Such a commit is about what differs.
import type { CardChange } from '../card.ts';
import { changesBetween, type Compared } from '../changes.ts';
import { namePattern } from '../descriptor.ts';
import { type Finding, warn } from '../finding.ts';
import type { MandateStep } from '../mandate.ts';
import { phrase } from '../phrase.ts';
import { type Case, doubt, type Doubt, quoted } from './case.ts';
import { itemOf, renumber } from './items.ts';
import { likeness, SAME } from './likeness.ts';

const EMPTY = /^(|null|\{\}|\[\])$/;
/** A smaller POST is a form, whose defaults the server may well have given out. */
const MIN_POSTED_FIELDS = 20;

type Difference = Pick<Case, 'served' | 'sinceServed'>;

export const NO_DOCUMENT: Difference = { served: [], sinceServed: null };

/** `stored` is what the server last gave out at the request's address. */
export function againstStored(stored: Compared, sent: Compared): Difference {
  if (sent.method !== 'PUT' && (sent.method !== 'POST' || sent.fields.length <= MIN_POSTED_FIELDS)) return NO_DOCUMENT;
  const { fields, changes } = renumber(stored.fields, sent.fields);
  const held = new Set(fields.map(({ name, value }) => JSON.stringify([name, value])));
  const served = sent.fields.flatMap(({ name, value, place }, at) =>
    place === 'body' && held.has(JSON.stringify([name, value])) ? [at] : [],
  );
  const told = [...changesBetween({ ...stored, fields }, sent), ...changes]
    .filter(({ before, after }) => !EMPTY.test(before ?? '') || !EMPTY.test(after ?? ''))
    .toSorted((a, b) => Number(a.before === null || a.after === null) - Number(b.before === null || b.after === null));
  // What a framework adds to a document is among the rows, and would bury what was replaced.
  const replaced = told.filter(({ before }) => before !== null);
  return served.length > told.length - changes.length
    ? { served, sinceServed: replaced.length > 0 ? replaced : told }
    : NO_DOCUMENT;
}

/** What is taken out of a document is in no field of the request, so it is accounted for here. */
export function removals({ sinceServed }: Case, { target }: MandateStep): Doubt[] {
  const removed = (sinceServed ?? []).filter(({ after }) => after === null);
  const isTarget = ({ before }: CardChange): boolean => target.some((words) => likeness(words, before ?? '') === SAME);
  const named = new Set(removed.filter(isTarget).map(itemOf));
  return removed
    .filter((change) => (itemOf(change) === '' ? !isTarget(change) : !named.has(itemOf(change))))
    .map(({ name, before }) => doubt('grave', null, 'removed', namePattern(name), before));
}

/** The target stands untouched in the document, and another item of its list is changed or taken out. */
export function otherItem({ descriptor, served, sinceServed }: Case, { target }: MandateStep): Finding[] {
  const changes = sinceServed ?? [];
  const isChanged = (words: string): boolean =>
    changes.some(({ before, after }) => [before, after].some((text) => likeness(words, text ?? '') === SAME));
  const kept = served.flatMap((at) => descriptor.fields[at] ?? []);
  const named = target.flatMap((words) =>
    kept.flatMap(({ name, value }) =>
      itemOf({ name }) !== '' && likeness(words, value) === SAME ? [{ words, name }] : [],
    ),
  );
  const [first] = named;
  const items = new Set(named.map(itemOf));
  const isOwn = (change: CardChange): boolean => items.has(itemOf(change)) && change.after !== null;
  if (!first || target.some(isChanged) || changes.some(isOwn)) return [];
  const other = changes.find(({ name, before }) => before !== null && namePattern(name) === namePattern(first.name));
  return other?.before
    ? [warn('target.other', phrase`You asked for ${quoted(first.words)}. This is about ${quoted(other.before)}.`)]
    : [];
}
