import { expect, it } from 'vitest';
import { exitCodeOf } from './exit-codes.ts';

it.each([
  ['done', ['approved'], [{ status: 302 }], 0],
  ['failed', [], [], 1],
  ['done', ['denied'], [], 3],
  ['stopped', ['expired'], [], 3],
  ['done', ['approved'], [{ status: 500 }], 4],
  ['done', ['approved'], [{ error: 'Connection reset' }], 4],
  ['stopped', ['approved', 'denied'], [null], 4],
  ['stopped', ['withdrawn'], [], 130],
])('a task that is %s, with cards %j and outcomes %j, exits with %i', (status, cards, receipts, code) => {
  const outcomes = (list) => list.map((outcome) => ({ outcome }));
  expect(exitCodeOf({ status, cards: outcomes(cards), receipts: outcomes(receipts), notices: [] })).toBe(code);
});
