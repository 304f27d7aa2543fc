import type { Mandate, Role } from './mandate.ts';
import { VERB_PHRASES } from './verbs.ts';

/** Why the task needs more than its role allows, or null if it does not. */
export function roleProblem(mandate: Mandate, role: Role): string | null {
  if (role === 'full') return null;
  // In a partial mandate, `save` only holds what was found by shape.
  const verbs = new Set(mandate.steps.map(({ verb }) => verb).filter((verb) => !mandate.partial || verb !== 'save'));
  const beyond = [...verbs].filter((verb) => role === 'look-only' || verb !== role.only);
  if (beyond.length === 0) return null;
  const allowed = role === 'look-only' ? 'look' : VERB_PHRASES[role.only];
  const needed = new Intl.ListFormat('en-GB').format(beyond.map((verb) => VERB_PHRASES[verb]));
  return `This task asks to ${needed}, but it may only ${allowed}. Change the task, or allow it more.`;
}
