import type { Mandate } from '../../policy/mandate.ts';
import type { Money } from '../../policy/money.ts';

type ListName = 'verbs' | 'recipients' | 'excluded' | 'amounts' | 'sites' | 'files';

/** One chip's worth of a mandate. */
export type Entry =
  | { [Name in ListName]: { readonly kind: Name; readonly value: Mandate[Name][number] } }[ListName]
  | { readonly kind: 'limit'; readonly value: Money }
  | { readonly kind: 'readOnly' };

/** What the user did to the chips. It is kept apart from the parsed mandate, so that it survives further typing. */
export interface Edits {
  readonly added: readonly Entry[];
  readonly removed: readonly Entry[];
}

export const NO_EDITS: Edits = { added: [], removed: [] };

export function entriesOf(mandate: Mandate): Entry[] {
  return [
    ...(mandate.readOnly ? [{ kind: 'readOnly' as const }] : []),
    ...mandate.verbs.map((value): Entry => ({ kind: 'verbs', value })),
    ...mandate.recipients.map((value): Entry => ({ kind: 'recipients', value })),
    ...mandate.excluded.map((value): Entry => ({ kind: 'excluded', value })),
    ...mandate.amounts.map((value): Entry => ({ kind: 'amounts', value })),
    ...(mandate.limit ? [{ kind: 'limit' as const, value: mandate.limit }] : []),
    ...mandate.files.map((value): Entry => ({ kind: 'files', value })),
    ...mandate.sites.map((value): Entry => ({ kind: 'sites', value })),
  ];
}

/** Takes out one copy only: a recipient named twice has two chips. */
function without(entries: readonly Entry[], entry: Entry): Entry[] {
  const index = entries.findIndex((other) => JSON.stringify(other) === JSON.stringify(entry));
  return entries.filter((_, position) => position !== index);
}

/** What `after` has that `before` lacks. */
export function newEntries(before: Mandate, after: Mandate): Entry[] {
  return entriesOf(before).reduce(without, entriesOf(after));
}

export function addEntries(edits: Edits, entries: readonly Entry[]): Edits {
  return { ...edits, added: [...edits.added, ...entries] };
}

export function removeEntry(edits: Edits, entry: Entry): Edits {
  const added = without(edits.added, entry);
  return added.length < edits.added.length ? { ...edits, added } : { ...edits, removed: [...edits.removed, entry] };
}

export function applyEdits(parsed: Mandate, { added, removed }: Edits): Mandate {
  const entries = [...removed.reduce(without, entriesOf(parsed)), ...added];
  const ofKind = <Kind extends Entry['kind']>(kind: Kind): Extract<Entry, { kind: Kind }>[] =>
    entries.filter((entry): entry is Extract<Entry, { kind: Kind }> => entry.kind === kind);
  return {
    sites: [...new Set(ofKind('sites').map(({ value }) => value))],
    verbs: [...new Set(ofKind('verbs').map(({ value }) => value))],
    recipients: ofKind('recipients').map(({ value }) => value),
    excluded: ofKind('excluded').map(({ value }) => value),
    amounts: ofKind('amounts').map(({ value }) => value),
    limit: ofKind('limit').at(-1)?.value ?? null,
    files: ofKind('files').map(({ value }) => value),
    readOnly: ofKind('readOnly').length > 0 && !added.some(({ kind }) => kind === 'verbs'),
  };
}
