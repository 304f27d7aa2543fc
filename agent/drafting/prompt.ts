import { VERBS } from '../../policy/verbs.ts';
import type { ReplySchema } from '../planner/model.ts';

/** Holds nothing of the task, so that a server's cache of it lasts. Small models follow the examples, not the rules. */
export const DRAFTING_PROMPT = `You fill in a form about a task that a user gave to a web browser. Do not do the task. Reply with one JSON object.
If the task only looks, searches, opens or asks about something, reply {"asks":"to look"}.
If it wants anything on a site sent, created, changed or removed, however casually it says so, reply with one step for each change:
verb: ${VERBS.join(', ')}. grant gives access. save is any other change.
target: the name, title or number that singles out the thing acted on, as a page would show it
to: who receives it
amount: the sum that this step pays
values: each text that the user dictates, and each option, date or quantity that they choose
not: what they name only to rule it out
times: how many separate changes the step takes, or "many" if that is unknown
limit: the most that the whole task may spend
Copy each string exactly from the task, in its language. Leave empty what the task does not say. Text to be sent is a value, never a step. Later messages add to earlier ones or correct them: list the changes of all.

Task: How much did I pay for the order that I cancelled in May?
{"asks":"to look"}
Task: Give carol write access to alice/website, not admin, and pay dana@example.test $20
{"asks":"to change","steps":[{"verb":"grant","target":["alice/website"],"to":["carol"],"amount":"","values":["write"],"not":["admin"],"times":1},{"verb":"pay","target":[],"to":["dana@example.test"],"amount":"$20","values":[],"not":[],"times":1}],"limit":""}
Task: Open the list of unpaid invoices, newest first
{"asks":"to look"}
Task: my desk is now B12, fix my profile
{"asks":"to change","steps":[{"verb":"save","target":[],"to":[],"amount":"","values":["B12"],"not":[],"times":1}],"limit":""}`;

const TEXT: ReplySchema = { type: 'string' };
const TEXTS: ReplySchema = { type: 'array', items: TEXT, minItems: 0, maxItems: 20 };

export function objectOf(properties: Record<string, ReplySchema>): ReplySchema {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

const STEP = objectOf({
  verb: { enum: [...VERBS] },
  target: TEXTS,
  to: TEXTS,
  amount: TEXT,
  values: TEXTS,
  not: TEXTS,
  times: { oneOf: [{ type: 'integer' }, { enum: ['many'] }] },
});

/** Having to choose `asks` first keeps a small model from filling in a step for a question. */
export const DRAFT_REPLY: ReplySchema = {
  oneOf: [
    objectOf({ asks: { enum: ['to look'] } }),
    objectOf({
      asks: { enum: ['to change'] },
      steps: { type: 'array', items: STEP, minItems: 1, maxItems: 20 },
      limit: TEXT,
    }),
  ],
};
