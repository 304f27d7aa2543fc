// An application may send a list back in another order, or with items taken out. Its items are told by what they hold.
import type { CardChange } from '../card.ts';
import type { Field } from '../decode/payload.ts';
import { isOpaque, namePattern } from '../descriptor.ts';
import { groupBy } from '../group-by.ts';

/** `folders.1.` of `folders.1.label`, and empty for a field that is in no list's item. */
export function itemOf({ name }: Pick<Field, 'name'>): string {
  return /^(?:.*?\.)??\d+\./.exec(name)?.[0] ?? '';
}

const keyOf = ({ name, value }: Field): string => `${namePattern(name)}=${value}`;

/** Each name and value that only one item holds, with that item. */
function marksOf(fields: readonly Field[]): Map<string, string> {
  const holders = [...groupBy(fields, keyOf)].map(([key, group]) => [key, ...new Set(group.map(itemOf))]);
  return new Map(holders.flatMap(([key = '', only, other]) => (only && other === undefined ? [[key, only]] : [])));
}

/** The stored fields under the numbers that their items have in what is sent, and what that renumbering leaves unsaid. */
export function renumber(stored: readonly Field[], sent: readonly Field[]): { fields: Field[]; changes: CardChange[] } {
  const [old, now] = [marksOf(stored), marksOf(sent)];
  const shared = [...old].flatMap(([key, from]) => (now.has(key) ? [[from, now.get(key) ?? ''] as const] : []));
  const likeliest = [...groupBy(shared, (pair) => pair.join()).values()].toSorted((a, b) => b.length - a.length);
  const items = [...new Set(stored.map(itemOf))];
  const free = new Set(['', ...sent.map(itemOf)]);
  const moves = new Map<string, string>();
  // An item with no mark in common keeps its place, if that is free.
  for (const [from, to] of [
    ...likeliest.flatMap((pairs) => pairs.slice(0, 1)),
    ...items.map((item) => [item, item] as const),
  ]) {
    if (!moves.has(from) && free.delete(to)) moves.set(from, to);
  }

  const gone = [...groupBy(stored, itemOf)].flatMap(([item, fields]) => {
    const telling = fields.filter((field) => old.has(keyOf(field)) && !isOpaque(field.value));
    return moves.has(item) ? [] : telling.length > 0 ? telling : fields;
  });
  const places = items.flatMap((item) => (item && moves.get(item)) || []);
  const reordered = [...groupBy(places, namePattern)].filter(([, list]) =>
    list.some((place, at) => at > 0 && numberIn(place) < numberIn(list[at - 1] ?? '')),
  );
  return {
    fields: stored.flatMap((field) => {
      const to = moves.get(itemOf(field));
      return to === undefined ? [] : [{ ...field, name: to + field.name.slice(itemOf(field).length) }];
    }),
    changes: [
      ...gone.map(({ name, value }) => ({ name, before: value, after: null })),
      ...reordered.map(([list]) => ({
        name: list.replace(/\.?#\.$/, '') || 'The list',
        before: 'one order',
        after: 'another',
      })),
    ],
  };
}

function numberIn(item: string): number {
  return Number(item.split('.').at(-2));
}
