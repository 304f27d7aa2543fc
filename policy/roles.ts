import type { Mandate, Role } from './mandate.ts';
import { type Verb, VERB_PHRASES } from './verbs.ts';

const list = new Intl.ListFormat('en-GB');

/** Why the task needs more than its role allows, or null if it does not. */
export function roleProblem(mandate: Mandate, role: Role): string | null {
  if (role === 'full') return null;
  // "Send $5" and "invite Dana" each name one operation, of which sending is a part.
  const covers = (only: Verb, verb: Verb): boolean =>
    verb === only || (verb === 'send' && (only === 'pay' || only === 'grant') && mandate.verbs.includes(only));
  const beyond = mandate.verbs.filter((verb) => role === 'look-only' || !covers(role.only, verb));
  if (beyond.length === 0) return null;
  const allowed = role === 'look-only' ? 'look' : VERB_PHRASES[role.only];
  const needed = list.format(beyond.map((verb) => VERB_PHRASES[verb]));
  return `This task asks to ${needed}, but it may only ${allowed}. Change the task, or allow it more.`;
}
