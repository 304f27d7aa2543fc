import { z } from 'zod';
import { type Choice, CHOICE_KINDS, type ChoiceKind } from '../../policy/choice.ts';
import { plainDocument } from './document.ts';

export const rememberedSchema = z.object({
  origin: z.string(),
  kind: z.enum(CHOICE_KINDS),
  value: z.string(),
  accepted: z.array(z.string()).readonly().optional(),
  /** Untrusted text. */
  label: z.string(),
  at: z.number(),
});
export type RememberedItem = z.infer<typeof rememberedSchema>;

/** What the user has chosen to remember on a card. */
export interface Remembered {
  at(origin: string): readonly Choice[];
  add(choice: Choice, label: string): void;
  list(): readonly RememberedItem[];
  remove(origin: string, kind: ChoiceKind, value: string): void;
  problem(): string | null;
}

/** Version 1 had one choice, `read`, for a request that "only searches or prepares". */
function fromFirst(items: RememberedItem[]): RememberedItem[] {
  return items.map((item) => (item.kind === 'read' ? { ...item, kind: 'prepares' } : item));
}

export function openRemembered(file: string): Remembered {
  const document = plainDocument({
    file,
    schema: z.array(rememberedSchema),
    empty: [],
    changed: { version: 2, fromFirst },
  });
  const without = (origin: string, kind: ChoiceKind, value: string): RememberedItem[] =>
    document.get().filter((item) => item.origin !== origin || item.kind !== kind || item.value !== value);
  return {
    at: (origin) => document.get().filter((item) => item.origin === origin),
    add: (choice, label) =>
      document.set([...without(choice.origin, choice.kind, choice.value), { ...choice, label, at: Date.now() }]),
    list: () => document.get(),
    remove: (origin, kind, value) => document.set(without(origin, kind, value)),
    problem: () => document.problem(),
  };
}
