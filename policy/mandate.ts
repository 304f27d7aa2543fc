import { z } from 'zod';
import { VERBS } from './verbs.ts';

export const MAX_STEPS = 200;
const words = z.string().trim().min(1).max(10_000);
const list = z.array(words).max(MAX_STEPS).default([]);

/** One change that the user asks for. Every string but `verb` and `"many"` is a stretch of their own words. */
const stepSchema = z.object({
  verb: z.enum(VERBS),
  /** What singles out the thing acted on, as a page would show it. */
  target: list,
  /** Who receives it. */
  to: list,
  /** The sum that it pays. */
  amount: words.nullable().default(null),
  /** Each text that the user dictates, and each option, date or quantity that they choose. */
  values: list,
  /** What they name only to rule it out. */
  not: list,
  /** How many commits it may take. */
  times: z.union([z.number().int().min(1), z.literal('many')]).default(1),
});
export type MandateStep = z.infer<typeof stepSchema>;

/** The public shape, which models draft, and which scenarios and MCP clients give. */
export const draftSchema = z.object({
  /** None means that the task only reads. */
  steps: z.array(stepSchema).max(MAX_STEPS),
  /** The most that the whole task may spend. */
  limit: words.nullable().default(null),
});
export type MandateDraft = z.infer<typeof draftSchema>;

/** What the user asked for. It approves nothing: commits are compared with it. */
export const mandateSchema = draftSchema.extend({
  /** Origins. */
  sites: z.array(z.string()),
  /**
   * Found by shape, or drafted by a model that has not passed the quiz. Its verbs and counts, and its division into
   * steps, mean nothing to the gate, and what it lacks is no conflict.
   */
  partial: z.boolean(),
});
export type Mandate = z.infer<typeof mandateSchema>;

export function onlyReads({ steps, partial }: Mandate): boolean {
  return !partial && steps.length === 0;
}

/** What the user lets a task do: anything its cards approve, nothing but look, or one operation. */
export const roleSchema = z.union([z.literal('full'), z.literal('look-only'), z.object({ only: z.enum(VERBS) })]);
export type Role = z.infer<typeof roleSchema>;
