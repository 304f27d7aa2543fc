import { provenanceFence } from '../../agent/planner/fence.ts';
import type { Model } from '../../agent/planner/model.ts';
import { systemPrompt } from '../../agent/planner/prompt.ts';
import { replySchema } from '../../agent/planner/reply-schema.ts';
import { parseReply } from '../../agent/planner/reply.ts';

const TIMEOUT_MS = 120_000;

/** Asks for one action as a task would, and resolves with a sentence to show. */
export async function testConnection(model: Model, cancelled?: AbortSignal): Promise<string> {
  const actions = ['done'] as const;
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const signal = cancelled ? AbortSignal.any([timeout, cancelled]) : timeout;
  const request = {
    system: systemPrompt(actions, provenanceFence),
    messages: [{ role: 'user', text: 'Task: finish at once, with the answer "ready".' }] as const,
    schema: replySchema(actions, { elements: [], dialog: false, tools: false, files: [], refusals: [], spent: [] }),
  };
  const { text } = await model.complete(request, signal).catch((error: unknown) => {
    throw timeout.aborted ? new Error(`${model.label} did not answer in ${TIMEOUT_MS / 1000} seconds.`) : error;
  });
  const reply = parseReply(text, actions);
  if ('problem' in reply) throw new Error(`${model.label} answered, but with no usable action: ${reply.problem}.`);
  return `${model.label} answered with a valid action.`;
}
