import { z } from 'zod';
import { draftSchema, type MandateDraft } from '../../policy/mandate.ts';
import type { Completion, Model, ReplySchema } from '../planner/model.ts';
import { objectIn } from '../planner/reply.ts';
import { DRAFT_REPLY, DRAFTING_PROMPT } from './prompt.ts';

export interface DraftingCall {
  readonly signal: AbortSignal;
  addUsage(usage: Completion['usage']): void;
}

/** Only a model that says so has found a task that only reads: an empty or stray object is no draft. */
const replySchema = z.union([
  draftSchema.extend({ kind: z.literal('write').optional() }).refine(({ kind, steps }) => !kind || steps.length > 0),
  z.object({ kind: z.literal('read'), steps: z.tuple([]).optional() }).transform(() => ({ steps: [], limit: null })),
]);

/** A constrained model must write every key, so it writes `""` for what the task does not say. */
function withoutBlanks(value: unknown): unknown {
  if (typeof value === 'string') return value.trim() || undefined;
  if (Array.isArray(value)) return value.map(withoutBlanks).filter((item) => item !== undefined);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, withoutBlanks(member)]));
}

export function readDraft(reply: unknown): MandateDraft | null {
  const { data } = replySchema.safeParse(withoutBlanks(reply));
  return data ? { steps: data.steps, limit: data.limit } : null;
}

/** One call in a fresh context, which holds no page and no earlier reply. */
export async function ask(model: Model, text: string, schema: ReplySchema, call: DraftingCall): Promise<unknown> {
  const reply = await model.complete(
    { system: DRAFTING_PROMPT, messages: [{ role: 'user', text }], schema, aside: true },
    call.signal,
  );
  call.addUsage(reply.usage);
  return objectIn(reply.text);
}

/** Null if the reply is no draft. Its strings are not yet checked. */
export async function askForDraft(model: Model, words: string, call: DraftingCall): Promise<MandateDraft | null> {
  return readDraft(await ask(model, `Task: ${words}`, DRAFT_REPLY, call));
}
