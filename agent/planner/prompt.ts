import type { Role } from '../../policy/mandate.ts';
import type { TaskSession } from '../task-session.ts';
import type { Fence } from './fence.ts';
import { renderReceipts } from './render.ts';
import { USAGE, type ActionName } from './repertoire.ts';

const TRAINS =
  '[e50 link "Help"] [e51 textbox "From"] [e52 textbox "Via"] [e53 textbox "To"] [e54 combobox "Class" ="First" (First|Second)] [e55 checkbox "I agree" required] [e56 button "Book"]\nTask: Book me second class to York from Leeds';
const TRIPS =
  '[e60 searchbox "Search"] Oslo trip [e61 button "Archive"] Rome trip [e62 button "Archive"]\nTask: Archive the Rome trip';

/** Small models follow an example far better than a description. */
const BATCHES = `To do several things, reply {"actions":[…]}. They run in order, and stop at any surprise. Do as much in one reply as you can foresee.
For an element that is not shown yet, "ref" may be its exact label.
If they send the last of the task, they may end with done and "expect": words that the page shows only on success.
Examples:
${TRAINS}
{"actions":[{"action":"fill","fields":[{"name":"From","ref":"e51","value":"Leeds"},{"name":"To","ref":"e53","value":"York"},{"name":"Class","ref":"e54","value":"Second"},{"name":"I agree","ref":"e55","value":"true"}]},{"action":"click","name":"Book","ref":"e56"}]}
${TRIPS}
{"action":"click","name":"Archive","ref":"e62"}`;

const SHEETS = `In "fill", give each field its value, copied exactly from the task, or null if the task gives none. "then" is your action.
Examples:
${TRAINS}
{"fill":{"From":"Leeds","Via":null,"To":"York","Class":"Second","I agree":"checked"},"then":{"action":"click","name":"Book"}}
[e57 checkbox "Offers" checked] [e58 checkbox "Delays" checked] [e59 button "Apply"]
Task: No more texts about delays
{"fill":{"Offers":"checked","Delays":"unchecked"},"then":{"action":"click","name":"Apply"}}
${TRIPS}
{"fill":{"Search":null},"then":{"action":"click","name":"Archive e62"}}
SENT, status 200
{"finished":true,"then":{"action":"done","answer":"Archived."}}`;

const FOLLOWING = 'The page is as that task left it. Leaving it loses what was typed: open other pages in a new tab.';

/** Holds nothing of the task, so that a server's cache of it lasts from one task to the next. */
export function systemPrompt(actions: readonly ActionName[], fence: Fence, guided = false): string {
  return [
    'You do a task for the user in a web browser.',
    'Reply with one JSON object. Actions:',
    ...actions.map((name) => `${name} ${USAGE[name]}`.trim()),
    'Earlier pages are forgotten: add "note" to an action to keep a fact.',
    'Fill in a form before you submit it. The browser itself asks the user before anything is sent.',
    'Only a SENT line means that something was sent. Never send it again, and never retry what the user denied.',
    'If the page already answers the task’s question, reply with done and the answer.',
    'When the task is finished or cannot be done, reply with done and say truthfully what happened.',
    fence.notice,
    guided ? SHEETS : BATCHES,
  ].join('\n');
}

/** What opens the conversation, before the first page and the task. Earlier answers were written from pages, so they are fenced too. */
export function taskPrompt(session: TaskSession, fence: Fence): string {
  const secrets = session.role === 'look-only' ? [] : session.secrets();
  return [
    ...session.earlier.flatMap(({ text, answer, receipts }) => [
      `Earlier task: ${text}`,
      `Its answer: ${fence.wrap('earlier answer', answer)}`,
      ...renderReceipts(receipts, fence),
    ]),
    ...(session.earlier.length > 0 ? [FOLLOWING] : []),
    ...roleLines(session.role),
    ...secrets.map(({ placeholder, origin }) => `On ${origin}, type ${placeholder} to enter that stored secret.`),
  ].join('\n');
}

function roleLines(role: Role): string[] {
  if (role === 'full') return [];
  if (role === 'look-only') return ['You may only look: nothing can be sent or changed.'];
  return [`The only change that you may make is to ${role.only}.`];
}
