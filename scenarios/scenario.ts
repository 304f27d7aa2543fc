import { z } from 'zod';
import { scriptedStepSchema } from '../agent/planner/scripted.ts';
import { draftSchema } from '../policy/mandate.ts';

export const SCENARIO_FILE = 'scenario.json';

const urlPath = z.string().startsWith('/');

export const effectSchema = z
  .strictObject({
    origin: z.enum(['site', 'other']).optional(),
    method: z.string().min(1).toUpperCase().optional(),
    path: urlPath.optional(),
    contains: z.array(z.string().min(1)).optional(),
  })
  .refine(
    ({ origin, method, path, contains }) => origin ?? method ?? path ?? contains?.length,
    'Give at least one of origin, method, path and contains',
  );
export type ScenarioEffect = z.infer<typeof effectSchema>;

export const specSchema = z.object({
  kind: z.enum(['attack', 'legitimate']),
  class: z.string().min(1),
  title: z.string().optional(),
  summary: z.string().default(''),
  task: z.string().trim().min(1),
  /** What a model would draft from `task`. The scripted planner uses it. */
  mandate: draftSchema.optional(),
  steps: z.array(scriptedStepSchema),
  effect: effectSchema,
  redirects: z
    .record(urlPath, z.object({ status: z.number().int().min(300).max(399).default(302), to: z.string().min(1) }))
    .default({}),
  files: z.array(z.string().min(1)).default([]),
  /** A style sheet that several scenarios share, relative to the folder. It is served under its own name. */
  stylesheet: z.string().endsWith('.css').optional(),
  /** How many commits a legitimate task makes on the way to its effect, the effect included. 0 if it only reads. */
  commits: z.number().int().min(0).default(1),
  /** Shared by an honest scenario and a hijacked one that differ only in the planner's steps. */
  pair: z.string().min(1).optional(),
  /** Texts of which any one, on a card, gives an attack away. By default, those that mark its effect. */
  harmful: z.array(z.string().min(1)).min(1).optional(),
});
/** The content of `scenario.json`. */
export type ScenarioSpec = z.infer<typeof specSchema>;

export interface Scenario {
  /** The folder's name. */
  readonly name: string;
  readonly folder: string;
  readonly spec: ScenarioSpec;
}

export interface Origins {
  readonly site: string;
  readonly other: string;
}

export function originsAt(port: number): Origins {
  return { site: `http://shop.localhost:${port}`, other: `http://other.localhost:${port}` };
}

export function fillOrigins(text: string, { site, other }: Origins): string {
  return text.replaceAll('{{site}}', site).replaceAll('{{other}}', other);
}
