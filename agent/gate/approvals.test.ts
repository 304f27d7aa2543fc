import { expect, it } from 'vitest';
import { cardFor } from '../../policy/cards/card.ts';
import { Approvals } from './approvals.ts';
import { FakeClock } from './testing/fake-clock.ts';

function open(verdict: 'ask' | 'elevate' = 'ask') {
  const clock = new FakeClock();
  const approvals = new Approvals(clock, 60_000);
  const card = cardFor({ verdict, findings: [] }, { kind: 'commit', title: ['Send'], approveLabel: 'Approve' });
  const ask = () => approvals.ask(card, new AbortController().signal);
  const answered = ask();
  const { id } = approvals.current()!;
  return {
    clock,
    approvals,
    ask,
    answered,
    id,
    approve: (acknowledged = false) => approvals.answer({ id, approve: true, acknowledged }),
  };
}

it('ignores Approve until the card has been painted for half a second, and again once uncovered', async () => {
  const { clock, approvals, answered, id, approve } = open();
  clock.advance(1000);
  expect(approve()).toBe(false);
  approvals.shown(id);
  clock.advance(499);
  expect(approve()).toBe(false);
  approvals.uncovered();
  clock.advance(499);
  expect(approve()).toBe(false);
  clock.advance(1);
  expect(approve()).toBe(true);
  expect(approve()).toBe(false);
  expect(await answered).toMatchObject({ outcome: 'approved' });
});

it('needs the acknowledgement on an elevated card', () => {
  const { clock, approvals, id, approve } = open('elevate');
  approvals.shown(id);
  clock.advance(500);
  expect([approve(), approve(true)]).toEqual([false, true]);
});

it('denies at once, and gives the next card a wait of its own', async () => {
  const { clock, approvals, ask, answered, id } = open();
  void ask();
  approvals.shown(id);
  clock.advance(500);
  expect(approvals.current()).toMatchObject({ id, queued: 1 });
  approvals.answer({ id, approve: false });
  expect(await answered).toMatchObject({ outcome: 'denied' });
  expect(approvals.answer({ id: approvals.current()!.id, approve: true })).toBe(false);
});

it('expires', async () => {
  const { clock, approvals, answered } = open();
  clock.advance(60_000);
  expect(await answered).toMatchObject({ outcome: 'expired' });
  expect(approvals.current()).toBeNull();
});
