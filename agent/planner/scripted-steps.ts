import { z } from 'zod';
import type { Observation, ObservedElement } from '../page/observation.ts';

const nonEmpty = z.string().min(1);
const narrowing = { role: nonEmpty.optional(), /** Counted from 1, in page order. */ nth: z.int().min(1).optional() };

/** An element's exact accessible name, or a way to pick one whose name varies or repeats. */
const target = z.union([
  nonEmpty,
  z.object({ name: z.string(), ...narrowing }),
  z.object({ prefix: nonEmpty, ...narrowing }),
  z.object({ contains: nonEmpty, ...narrowing }),
  /** The start of the `~hint` that an observation gives for an element with no name. */
  z.object({ hint: nonEmpty, ...narrowing }),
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
  readonly text: string;
  /** Whether `find` can look for that text. It cannot for an element with no name. */
  readonly findable: boolean;
  readonly nth: number;
  matches(element: ObservedElement, observation: Observation): boolean;
}

export function searchFor(wanted: Target): Search {
  if (typeof wanted === 'string') return searchFor({ name: wanted });
  const by = (given: string, fits: (text: string, ...seen: Parameters<Search['matches']>) => boolean): Search => {
    const text = given.replace(/\s+/g, ' ').trim();
    return {
      text,
      findable: text !== '' && !('hint' in wanted),
      nth: wanted.nth ?? 1,
      matches: (element, seen) => element.role === (wanted.role ?? element.role) && fits(text, element, seen),
    };
  };
  if ('name' in wanted) return by(wanted.name, (text, { name }) => name === text);
  if ('prefix' in wanted) return by(wanted.prefix, (text, { name }) => name.startsWith(text));
  if ('contains' in wanted) return by(wanted.contains, (text, { name }) => name.includes(text));
  return by(wanted.hint, (text, { ref, role }, seen) => seen.text.includes(`[${ref} ${role} ~${text}`));
}
