import { LimitError, MAX_FIELDS } from '../limits.ts';

/** A name and a value, as one format's reader finds them. */
export type Entry = readonly [name: string, value: string];

export function joinName(parent: string, child: string): string {
  return parent && child ? `${parent}.${child}` : parent || child;
}

export function under(parent: string, entries: readonly Entry[]): Entry[] {
  return entries.map(([name, value]) => [joinName(parent, name), value]);
}

/** Appends, and stops a reader as soon as it has found too much. */
export function append<Item>(items: Item[], item: Item): void {
  if (items.length >= MAX_FIELDS) throw new LimitError('fields');
  items.push(item);
}

/** Splits, without building more pieces than a request may have fields. */
export function pieces(text: string, separator: string | RegExp): string[] {
  const found = text.split(separator, MAX_FIELDS + 1);
  if (found.length > MAX_FIELDS) throw new LimitError('fields');
  return found;
}

/** Splits at the first separator. Without one, the whole text is the name. */
export function splitOnce(text: string, separator: string): Entry {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + separator.length)];
}
