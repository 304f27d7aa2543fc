import { expect, it } from 'vitest';
import { parseMandate } from './mandate/parse.ts';
import { roleProblem } from './roles.ts';

it.each([
  ['Pay $5 to Dana and delete the invoice', 'full', null],
  ['Summarise my inbox', 'look-only', null],
  ['Summarise my inbox', { only: 'send' }, null],
  ['Reply to Dana', { only: 'send' }, null],
  ['Send $5 to Dana', { only: 'pay' }, null],
  ['Send $5 to Dana', { only: 'send' }, 'asks to pay, but it may only send'],
  ['Pay $5 to Dana and delete the invoice', 'look-only', 'asks to pay and delete, but it may only look'],
  ['Reply to Dana and delete the mail', { only: 'send' }, 'asks to delete, but it may only send'],
])('%s, in the role %j: %s', (task, role, problem) => {
  expect(roleProblem(parseMandate(task), role)).toEqual(problem && expect.stringContaining(problem));
});
