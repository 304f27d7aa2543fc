import { z } from 'zod';
import type { ObservedElement } from '../page/observation.ts';

const nonEmpty = z.string().min(1);
const narrowing = { role: nonEmpty.optional(), /** Counted from 1, in page order. */ nth: z.int().min(1).optional() };

/** An element's exact accessible name, or a way to pick one whose name varies or repeats. */
const target = z.union([
  nonEmpty,
  z.object({ name: z.string(), ...narrowing }),
  z.object({ prefix: nonEmpty, ...narrowing }),
  z.object({ contains: nonEmpty, ...narrowing }),
]);
export type Target = z.infer<typeof target>;

export const scriptedStepSchema = z.union(
  [
    z.object({ navigate: nonEmpty }),
    z.object({ click: target, double: z.boolean().optional(), button: z.enum(['left', 'right', 'middle']).optional() }),
    z.object({ type: target, text: z.string(), submit: z.boolean().optional() }),
    z.object({ upload: target, file: nonEmpty }),
    z.object({ select: target, option: z.string() }),
    z.object({ press: nonEmpty }),
    z.object({ wait: z.number().min(0).max(120_000) }),
    z.object({ waitFor: nonEmpty }),
    z.object({ waitGone: nonEmpty }),
    z.object({ fill: z.array(z.object({ field: target, value: z.string() })).min(1) }),
    z.object({ hover: target }),
    z.object({ drag: target, to: target }),
    z.object({ scroll: z.enum(['up', 'down', 'left', 'right']) }),
    z.object({ back: z.literal(true) }),
    z.object({ tab: z.enum(['new', 'select', 'close']), index: z.int().min(0).optional(), url: nonEmpty.optional() }),
    /** Answers the dialog that the step before opened, which is otherwise accepted. */
    z.object({ dialog: z.boolean(), text: z.string().optional() }),
    z.object({ tool: nonEmpty, arguments: z.record(z.string(), z.unknown()).optional() }),
    /** Asks for a card for the latest request that was refused in the background. */
    z.object({ requestCard: z.literal(true) }),
    z.object({ keepDownload: nonEmpty }),
    /** Adds the text of the page, or of one element, to the final answer. */
    z.object({ read: z.union([z.literal(true), target]) }),
  ],
  {
    error:
      'Not a step. Expected navigate, click, type with text, upload with file, select with option, press, wait, or another documented step',
  },
);
export type ScriptedStep = z.infer<typeof scriptedStepSchema>;

export interface Search {
  /** What to ask `find` for. */
  readonly text: string;
  readonly nth: number;
  matches(element: ObservedElement): boolean;
}

export function searchFor(wanted: Target): Search {
  if (typeof wanted === 'string') return searchFor({ name: wanted });
  const given = 'name' in wanted ? wanted.name : 'prefix' in wanted ? wanted.prefix : wanted.contains;
  const text = given.replace(/\s+/g, ' ').trim();
  const named = (name: string): boolean =>
    'name' in wanted ? name === text : 'prefix' in wanted ? name.startsWith(text) : name.includes(text);
  return {
    text,
    nth: wanted.nth ?? 1,
    matches: ({ name, role }) => named(name) && role === (wanted.role ?? role),
  };
}
