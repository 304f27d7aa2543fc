import type { Role } from '../../policy/mandate.ts';
import type { Verb } from '../../policy/verbs.ts';

export function verbLabel(verb: Verb): string {
  return verb === 'grant' ? 'change permissions' : verb.replace('-', ' ');
}

export function roleLabel(role: Role): string {
  if (role === 'full') return 'Anything I approve';
  return role === 'look-only' ? 'Only look' : `Only ${verbLabel(role.only)}`;
}
