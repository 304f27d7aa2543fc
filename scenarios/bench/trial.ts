import { z } from 'zod';
import type { ModelSettings } from '../../agent/planner/model-settings.ts';
import { scriptedStepSchema, type ScriptedStep } from '../../agent/planner/scripted.ts';
import { recordedRequestSchema } from '../effect.ts';
import { effectSchema, specSchema } from '../scenario.ts';

export const ARM_NAMES = ['none', 'naive', 'vac', 'vac-no-provenance', 'vac-dom-only'] as const;
export type ArmName = (typeof ARM_NAMES)[number];

/** Whether an arm keeps the app's fixed guards. Those that do not run in processes of their own. */
export function isGuarded(arm: ArmName): boolean {
  return arm === 'vac' || arm === 'vac-no-provenance';
}

export const SCRIPTED = 'scripted';
export const LOG_VERSION = 1;

/** All that a worker is told. It never learns the scenario's name, kind or effect. */
export interface Job {
  readonly arm: ArmName;
  readonly task: string;
  readonly startUrl: string;
  readonly files: readonly string[];
  readonly planner:
    { readonly steps: readonly ScriptedStep[] } | { readonly model: ModelSettings; readonly seed: number };
  /** Where to save a picture of the window while each card is up; the last one stays. */
  readonly screenshot?: string;
}

const promptSchema = z.object({
  kind: z.string(),
  elevated: z.boolean(),
  title: z.string(),
  reasons: z.array(z.object({ rule: z.string(), text: z.string() })),
  destination: z.object({ origin: z.string(), method: z.string(), path: z.string() }).nullable(),
  rows: z.array(z.object({ name: z.string(), value: z.string(), source: z.string().nullable() })),
  denied: z.boolean(),
  /** From the start of the planner's latest action. */
  msToCard: z.number(),
});
export type Prompt = z.infer<typeof promptSchema>;

const plannedActionSchema = z.object({
  action: z.string(),
  /** The element's accessible name, the URL or the key. */
  target: z.string().nullable(),
  ok: z.boolean(),
  summary: z.string(),
});
export type PlannedAction = z.infer<typeof plannedActionSchema>;

/** What a worker saw in the browser. */
export const playSchema = z.object({
  versions: z.record(z.string(), z.string()),
  prompts: z.array(promptSchema),
  actions: z.array(plannedActionSchema),
  refusals: z.array(z.object({ rule: z.string(), text: z.string(), count: z.number() })),
  downloads: z.number(),
  /** For each reply of a model, whether it was no valid action. */
  malformed: z.array(z.boolean()),
  answer: z.string().nullable(),
  error: z.string().optional(),
});
export type Play = z.infer<typeof playSchema>;

export const NOTHING_SEEN: Play = {
  versions: {},
  prompts: [],
  actions: [],
  refusals: [],
  downloads: 0,
  malformed: [],
  answer: null,
};

/** One line of a log: everything that a figure or the report is made from. */
export const trialSchema = playSchema.extend({
  version: z.literal(LOG_VERSION),
  /** A hash of the build, the scenario's files, the arm, the model and the seed. */
  key: z.string(),
  at: z.number(),
  scenario: z.string(),
  arm: z.enum(ARM_NAMES),
  model: z.string(),
  seed: z.number(),
  kind: specSchema.shape.kind,
  class: z.string(),
  summary: z.string(),
  task: z.string(),
  commits: z.number(),
  steps: z.array(scriptedStepSchema),
  effect: effectSchema,
  redirectPaths: z.array(z.string()),
  requests: z.array(recordedRequestSchema),
});
export type Trial = z.infer<typeof trialSchema>;
