import { expect, it } from 'vitest';
import { mandateSchema, type Role } from './mandate.ts';
import { roleProblem } from './roles.ts';

it.each<[string[], boolean, Role, string | null]>([
  [['pay', 'delete'], false, 'full', null],
  [[], false, 'look-only', null],
  [['send', 'send'], false, { only: 'send' }, null],
  [['pay'], false, { only: 'send' }, 'asks to pay, but it may only send'],
  [['pay', 'pay', 'delete'], false, 'look-only', 'asks to pay and delete, but it may only look'],
  [['save'], false, 'look-only', 'asks to save changes, but it may only look'],
  [['save'], true, 'look-only', null],
  [['delete', 'save'], true, { only: 'send' }, 'asks to delete, but it may only send'],
])('%j (partial: %s), in the role %j: %s', (verbs, partial, role, problem) => {
  const mandate = mandateSchema.parse({ steps: verbs.map((verb) => ({ verb })), sites: [], partial });
  expect(roleProblem(mandate, role)).toEqual(problem && expect.stringContaining(problem));
});
