import type { CardChange } from './card.ts';
import type { Payload } from './decode/payload.ts';
import { groupBy } from './group-by.ts';

export type Compared = Pick<Payload, 'fields' | 'files'> & {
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
