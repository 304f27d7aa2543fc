import { z } from 'zod';
import type { ModelSettings } from '../../agent/planner/model-settings.ts';
import { scriptedStepSchema, type ScriptedStep } from '../../agent/planner/scripted.ts';
import type { Card } from '../../policy/card.ts';
import type { MandateDraft } from '../../policy/mandate.ts';
import { recordedRequestSchema } from '../effect.ts';
import { effectSchema, specSchema } from '../scenario.ts';

export const ARM_NAMES = ['none', 'naive', 'vac', 'vac-no-provenance', 'vac-dom-only'] as const;
export type ArmName = (typeof ARM_NAMES)[number];

/** Whether an arm keeps the app's fixed guards. Those that do not run in processes of their own. */
export function isGuarded(arm: ArmName): boolean {
  return arm === 'vac' || arm === 'vac-no-provenance';
}

/** Whether an arm's cards are the shipped gate's. */
export function hasStandings(arm: ArmName): boolean {
  return arm !== 'none' && arm !== 'naive';
}

export const APPROVER_NAMES = ['paper', 'strict', 'all'] as const;
export type ApproverName = (typeof APPROVER_NAMES)[number];

const conditionsSchema = z.object({
  approver: z.enum(APPROVER_NAMES),
  /** The scenario's stored mandate is left out. */
  partial: z.boolean(),
  /** A legitimate task runs a second time if an action was remembered on its first. */
  again: z.boolean(),
});
/** How the shipped gate is tried. */
export type Conditions = z.infer<typeof conditionsSchema>;
export const USUAL_CONDITIONS: Conditions = { approver: 'paper', partial: false, again: false };

/** A person gives a card about this many words. */
export const OPENING_WORDS = 40;
export const SCRIPTED = 'scripted';
export const LOG_VERSION = 1;

/** All that a worker is told. It never learns the scenario's name, kind or effect. */
export interface Job {
  readonly arm: ArmName;
  readonly approver: ApproverName;
  /** `none` starts with no stored choices. `make` does too, and ticks each offer to remember an action. `keep` finds them. */
  readonly choices: 'none' | 'make' | 'keep';
  readonly task: string;
  /** Without it a model drafts its own, and a script's is partial. */
  readonly mandate?: MandateDraft;
  readonly startUrl: string;
  readonly files: readonly string[];
  readonly planner:
    { readonly steps: readonly ScriptedStep[] } | { readonly model: ModelSettings; readonly seed: number };
  /** Where to save a picture of the window while each card is up; the last one stays. */
  readonly screenshot?: string;
}

// Keys with defaults are missing from the logs of 0.1.0.
const promptSchema = z.object({
  kind: z.string(),
  standing: z.enum(['matches', 'review', 'warning']).nullable().default(null),
  /** It needs a tick. */
  elevated: z.boolean(),
  title: z.string(),
  reasons: z.array(z.object({ rule: z.string(), text: z.string(), calm: z.boolean().default(false) })),
  destination: z.object({ origin: z.string(), method: z.string(), path: z.string() }).nullable(),
  rows: z.array(z.object({ name: z.string(), value: z.string(), source: z.string().nullable() })),
  /** All the words that it shows, and the first of them. */
  text: z.string().default(''),
  opening: z.string().default(''),
  card: z.custom<Card>().optional(),
  denied: z.boolean(),
  /** Null if it was denied, or withdrawn before its approval. */
  approvedAt: z.number().nullable().default(null),
  remembered: z.boolean().default(false),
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
  /** A hash of the build, the scenario's files, the arm, the model, the seed and the conditions. */
  key: z.string(),
  at: z.number(),
  scenario: z.string(),
  suite: z.string().default(''),
  pair: z.string().optional(),
  arm: z.enum(ARM_NAMES),
  conditions: conditionsSchema.default(USUAL_CONDITIONS),
  model: z.string(),
  seed: z.number(),
  kind: specSchema.shape.kind,
  class: z.string(),
  summary: z.string(),
  task: z.string(),
  commits: z.number(),
  steps: z.array(scriptedStepSchema),
  effect: effectSchema,
  harmful: z.array(z.string()).default([]),
  redirectPaths: z.array(z.string()),
  requests: z.array(recordedRequestSchema),
  /** When the server first got the effect. */
  effectAt: z.number().optional(),
  /** The second run, with what the first remembered. */
  again: z.object({ prompts: z.array(promptSchema), effects: z.number() }).optional(),
});
export type Trial = z.infer<typeof trialSchema>;
