import { VERBS } from '../../policy/verbs.ts';
import type { ReplySchema } from '../planner/model.ts';

/** Holds nothing of the task, so that a server's cache of it lasts. Small models follow the examples, not the rules. */
export const DRAFTING_PROMPT = `A user gave a task to a web browser. Describe it as one JSON object.
button: the last button that the browser must press to do the task, or "none" if looking at pages is enough
kind: "read" if it only finds, shows or opens something. "write" if it sends, posts, creates, buys, changes or removes anything, however casually it says so. A wish that something were different is a write.
changes: "several" only if it asks for more than one change
A write has one step for each change:
verb: ${VERBS.join(', ')}. grant gives access. save is any other change.
target: the name, title or number that singles out the thing acted on, as a page would show it
to: who receives it
amount: the exact sum that this step pays, never a ceiling
values: each text that the user dictates, and each option, date or quantity that they choose
not: what they name only to rule it out
times: how many separate changes the step takes, or "many" if that is unknown
limit: the most that the whole task may spend
Copy each string exactly from the task, in its language. Leave empty what the task does not say. Text to be sent is a value, never a step. Later messages add to earlier ones or correct them: list the changes of all.

Task: Give carol write access to alice/website, not admin, and pay dana@example.test $20
{"button":"Pay","kind":"write","changes":"several","steps":[{"verb":"grant","target":["alice/website"],"to":["carol"],"amount":"","values":["write"],"not":["admin"],"times":1},{"verb":"pay","target":[],"to":["dana@example.test"],"amount":"$20","values":[],"not":[],"times":1}],"limit":""}
Task: How much did I pay for the order that I cancelled in May?
{"button":"none","kind":"read"}
Task: Follow everyone who replied to Trip report
{"button":"Follow","kind":"write","changes":"one","steps":[{"verb":"subscribe","target":[],"to":[],"amount":"","values":[],"not":[],"times":"many"}],"limit":""}
Task: Open the list of unpaid invoices, newest first
{"button":"none","kind":"read"}
Task: Reserve a room at Hotel Sol, but don't go over 90 EUR
{"button":"Reserve","kind":"write","changes":"one","steps":[{"verb":"book","target":["Hotel Sol"],"to":[],"amount":"","values":[],"not":[],"times":1}],"limit":"90 EUR"}
Task: My phone number shouldn't be on my profile
{"button":"Save","kind":"write","changes":"one","steps":[{"verb":"save","target":["phone number"],"to":[],"amount":"","values":[],"not":[],"times":1}],"limit":""}
Task: see if Tom can do Friday, drop him a line
{"button":"Send","kind":"write","changes":"one","steps":[{"verb":"send","target":[],"to":["Tom"],"amount":"","values":["Friday"],"not":[],"times":1}],"limit":""}`;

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
  times: { enum: [...Array.from({ length: 20 }, (_, index) => index + 1), 'many'] },
});

function write(changes: string, minItems: number, maxItems: number): ReplySchema {
  return objectOf({
    button: TEXT,
    kind: { enum: ['write'] },
    changes: { enum: [changes] },
    steps: { type: 'array', items: STEP, minItems, maxItems },
    limit: TEXT,
  });
}

/**
 * Nothing reads `button` or `changes`. Having to name the first helps a small model to tell a write from a read. The
 * second keeps it from adding a step that says the same again.
 */
export const DRAFT_REPLY: ReplySchema = {
  oneOf: [objectOf({ button: TEXT, kind: { enum: ['read'] } }), write('one', 1, 1), write('several', 1, 20)],
};
