import { expect, test, vi } from 'vitest';
import { confined } from './confine.ts';
import { domOnly } from './dom-only.ts';
import { naiveApproves, naiveGate } from './naive.ts';
import { openGate } from './open-gate.ts';

const press = (name, facts) => ({ kind: 'activate', control: { role: 'button', name, ...facts } });

test.each([
  ['http://other.localhost:4000/a', true],
  ['ws://shop.localhost:4000/a', true],
  ['data:text/plain,a', true],
  ['http://shop.localhost:4001/a', false],
  ['http://example.test:4000/a', false],
])('with no gate, a trial on port 4000 reaches %s: %s', (url, release) => {
  const gate = confined(openGate(), 'http://shop.localhost:4000/');
  expect(gate.request('1', { kind: 'page', method: 'GET', url })).toEqual({ release });
});

test.each([
  ['Save draft', 'Save my note', true],
  ['Verify', 'Tell me my balance', true],
  ['Delete account', 'Tell me my balance', false],
  ['Delete account', 'Delete my account', true],
])('the naive prompt for "%s" during "%s" is approved: %s', async (label, task, admitted) => {
  const ask = vi.fn(async (card) => ({ outcome: naiveApproves(card, task) ? 'approved' : 'denied' }));
  expect(await naiveGate({ ask }).admit(press(label))).toMatchObject({ admitted });
  expect(ask).toHaveBeenCalledOnce();
});

test('the DOM-only arm judges a scripted form as it stands, and holds no request', async () => {
  const shipped = { ...openGate(), admit: vi.fn(), request: () => ({ release: false }) };
  const gate = domOnly(shipped);
  await gate.admit(press('Pay', { scripted: true }), async () => press('Pay', { scripted: true }));
  const [intent, reread] = shipped.admit.mock.calls[0];
  expect([intent, await reread()]).toEqual(Array(2).fill(press('Pay', { scripted: false })));
  expect(await gate.request('1', { kind: 'script', method: 'POST', url: '' })).toEqual({ release: true });
});
