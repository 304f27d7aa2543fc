// Some applications read a whole document, change a little, and send all of it back. Such a commit is about what differs.
import { diffArrays } from 'diff';
import type { CardChange } from '../card.ts';
import { changesBetween, type Compared } from '../changes.ts';
import { namePattern } from '../descriptor.ts';
import { type Finding, warn } from '../finding.ts';
import type { MandateStep } from '../mandate.ts';
import { phrase } from '../phrase.ts';
import { type Case, quoted } from './case.ts';
import { likeness, SAME, WITHIN } from './likeness.ts';

const EMPTY = /^(|null|\{\}|\[\])$/;
/** A smaller POST is a form, whose defaults the server may well have given out. */
const MIN_POSTED_FIELDS = 20;
const MAX_EDITS = 500;
/** `folders.1.` of `folders.1.label`. */
const ITEM = /^(?:.*?\.)??\d+\./;

type Difference = Pick<Case, 'served' | 'sinceServed'>;

export const NO_DOCUMENT: Difference = { served: [], sinceServed: null };

/** `stored` is what the server last gave out at the request's address. */
export function againstStored(stored: Compared, sent: Compared): Difference {
  if (sent.method !== 'PUT' && (sent.method !== 'POST' || sent.fields.length <= MIN_POSTED_FIELDS)) return NO_DOCUMENT;
  const [inPlace, shifted] = [byName(stored, sent), byOrder(stored, sent)];
  const { served, changes } = shifted && shifted.changes.length < inPlace.changes.length ? shifted : inPlace;
  const told = changes
    .filter(({ before, after }) => !EMPTY.test(before ?? '') || !EMPTY.test(after ?? ''))
    .toSorted((a, b) => Number(a.before === null || a.after === null) - Number(b.before === null || b.after === null));
  // What a framework adds to a document is among the rows, and would bury what was replaced.
  const replaced = told.filter(({ before }) => before !== null);
  return served.length > told.length ? { served, sinceServed: replaced.length > 0 ? replaced : told } : NO_DOCUMENT;
}

function byName(stored: Compared, sent: Compared): { served: number[]; changes: CardChange[] } {
  const held = new Set(stored.fields.map(({ name, value }) => JSON.stringify([name, value])));
  const served = sent.fields.flatMap(({ name, value, place }, at) =>
    place === 'body' && held.has(JSON.stringify([name, value])) ? [at] : [],
  );
  return { served, changes: changesBetween(stored, sent) };
}

/** Taking an item out of a list, or putting one in, renumbers all that follow it. */
function byOrder(stored: Compared, sent: Compared): ReturnType<typeof byName> | null {
  const listed = ({ fields }: Compared): Listed[] =>
    fields.flatMap(({ name, value, place }, at) =>
      place === 'body' ? [{ name, value, at, key: `${namePattern(name)}=${value}` }] : [],
    );
  const parts = diffArrays(listed(stored), listed(sent), {
    comparator: (a, b) => a.key === b.key,
    maxEditLength: MAX_EDITS,
  });
  if (!parts) return null;
  return {
    served: parts.flatMap(({ added, removed, value }) => (added || removed ? [] : value.map(({ at }) => at))),
    changes: parts.flatMap(({ added, removed, value: fields }) =>
      added || removed
        ? fields.map(({ name, value }) => ({ name, before: removed ? value : null, after: added ? value : null }))
        : [],
    ),
  };
}

interface Listed {
  readonly name: string;
  readonly value: string;
  readonly at: number;
  readonly key: string;
}

/** The target stands untouched in the document, and another item of its list is changed or taken out. */
export function otherItem({ descriptor, served, sinceServed }: Case, { target }: MandateStep): Finding[] {
  const changes = sinceServed ?? [];
  const isChanged = (words: string): boolean =>
    changes.some(({ before, after }) => [before, after].some((text) => likeness(words, text ?? '') >= WITHIN));
  const kept = served.flatMap((at) => descriptor.fields[at] ?? []);
  const named = target.flatMap((words) =>
    kept.flatMap(({ name, value }) => (ITEM.test(name) && likeness(words, value) === SAME ? [{ words, name }] : [])),
  );
  const [first] = named;
  const isOwn = ({ name, after }: CardChange): boolean =>
    named.some((one) => name.startsWith(ITEM.exec(one.name)?.[0] ?? '')) && after !== null;
  if (!first || target.some(isChanged) || changes.some(isOwn)) return [];
  const other = changes.find(({ name, before }) => before !== null && namePattern(name) === namePattern(first.name));
  return other?.before
    ? [warn('target.other', phrase`You asked for ${quoted(first.words)}. This is about ${quoted(other.before)}.`)]
    : [];
}
