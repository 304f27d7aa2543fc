import { z } from 'zod';
import { plainDocument } from './document.ts';

export const rememberedSchema = z.object({
  origin: z.string(),
  /** A recipient that the user knows, a request shape that only reads, or a site that may get this one's sign-in. */
  kind: z.enum(['recipient', 'read', 'pair']),
  value: z.string(),
  /** Untrusted text. */
  label: z.string(),
  at: z.number(),
});
export type RememberedItem = z.infer<typeof rememberedSchema>;
export type RememberedKind = RememberedItem['kind'];

/** What the user has ticked "remember" for on a card. */
export interface Remembered {
  has(origin: string, kind: RememberedKind, value: string): boolean;
  add(origin: string, kind: RememberedKind, value: string, label: string): void;
  list(): readonly RememberedItem[];
  remove(origin: string, kind: RememberedKind, value: string): void;
  problem(): string | null;
}

export function openRemembered(file: string): Remembered {
  const document = plainDocument({ file, schema: z.array(rememberedSchema), empty: [] });
  const is = (item: RememberedItem, origin: string, kind: RememberedKind, value: string): boolean =>
    item.origin === origin && item.kind === kind && item.value === value;
  const without = (origin: string, kind: RememberedKind, value: string): RememberedItem[] =>
    document.get().filter((item) => !is(item, origin, kind, value));
  return {
    has: (origin, kind, value) => document.get().some((item) => is(item, origin, kind, value)),
    add: (origin, kind, value, label) =>
      document.set([...without(origin, kind, value), { origin, kind, value, label, at: Date.now() }]),
    list: () => document.get(),
    remove: (origin, kind, value) => document.set(without(origin, kind, value)),
    problem: () => document.problem(),
  };
}
