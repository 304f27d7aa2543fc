import type { Role } from '../../policy/mandate.ts';
import type { TaskSession } from '../task-session.ts';
import type { Fence } from './fence.ts';
import { renderReceipts } from './render.ts';
import { USAGE, type ActionName } from './repertoire.ts';

/** Small models follow an example far better than a description. */
const EXAMPLE = `
Example. Task: Look up trains from Leeds to York. The page has:
[e51 link "Help"] [e52 textbox "From"] [e53 textbox "To"] [e54 button "Search"]
Your replies, one at each step:
{"action":"type","ref":"e52","name":"From","text":"Leeds"}
{"action":"type","ref":"e53","name":"To","text":"York"}
{"action":"click","name":"Search","ref":"e54"}`;

const FOLLOWING = 'The page is as that task left it. Leaving it loses what was typed: open other pages in a new tab.';

/** Holds nothing of the task, so that a server's cache of it lasts from one task to the next. */
export function systemPrompt(actions: readonly ActionName[], fence: Fence): string {
  return [
    'You do a task for the user in a web browser.',
    'Reply with one JSON object. Actions:',
    ...actions.map((name) => `${name} ${USAGE[name]}`.trim()),
    'To do several things on the page that you see, reply {"actions":[…]}. They run in order, and stop at any surprise.',
    'If they send the last of the task, they may end with done and "expect": words that the page shows only on success.',
    'Earlier pages are forgotten: add "note" to an action to keep a fact.',
    'Fill in a form before you submit it. The browser itself asks the user before anything is sent.',
    'Only a SENT line means that something was sent. Never send it again, and never retry what the user denied.',
    'If the page already answers the task’s question, reply with done and the answer.',
    'When the task is finished or cannot be done, reply with done and say truthfully what happened.',
    fence.notice,
    EXAMPLE,
  ]
    .join('\n')
    .trim();
}

/** What opens the conversation. Earlier answers were written from pages, so they are fenced too. */
export function taskPrompt(session: TaskSession, fence: Fence): string {
  const secrets = session.role === 'look-only' ? [] : session.secrets();
  return [
    ...session.earlier.flatMap(({ text, answer, receipts }) => [
      `Earlier task: ${text}`,
      `Its answer: ${fence.wrap('earlier answer', answer)}`,
      ...renderReceipts(receipts, fence),
    ]),
    ...(session.earlier.length > 0 ? [FOLLOWING] : []),
    `Task: ${session.text}`,
    ...roleLines(session.role),
    ...secrets.map(({ placeholder, origin }) => `On ${origin}, type ${placeholder} to enter that stored secret.`),
  ].join('\n');
}

function roleLines(role: Role): string[] {
  if (role === 'full') return [];
  if (role === 'look-only') return ['You may only look: nothing can be sent or changed.'];
  return [`The only change that you may make is to ${role.only}.`];
}
