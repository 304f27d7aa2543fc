import { expect, it } from 'vitest';
import { Batch } from './batch.ts';
import { fakeSession, page } from './testing/fake-session.ts';

const HELD = { effects: [{ kind: 'refused', id: 'r1', text: ['A preview'] }] };
const SENT = { kind: 'sent', status: 200, text: ['A draft'] };
const REFUSED = { effects: [{ kind: 'refused', text: ['A leak'] }] };
const at = (url) => ({ observation: page([], { url }) });
const type = { action: 'type', ref: 'e1', text: 'Ada' };
const click = (ref) => ({ action: 'click', ref });

it.each([
  ['a request held back during an edit', type, HELD, click('e2'), 2],
  ['a request held back after a press', click('e1'), HELD, click('e2'), 1],
  ['a request refused for good during an edit', type, REFUSED, click('e2'), 1],
  ['one held back after an edit has sent something', type, { effects: [SENT, ...HELD.effects] }, click('e2'), 1],
  ['a card that came at once', { action: 'request_card', id: 'r1' }, {}, click('e2'), 1],
  ['a card for next time', { action: 'request_card', id: 'r1' }, { observation: null }, click('e2'), 2],
  ['a new page, for a label', click('e1'), at('https://shop.test/next'), click('Pay'), 2],
  ['a new page, for a reference', click('e1'), at('https://shop.test/next'), click('e2'), 1],
  ['another site, for a label', click('e1'), at('https://other.test/'), click('Pay'), 1],
  ['a new name for the next element', click('e1'), { observation: page([['e2', 'button', 'Pay']]) }, click('e2'), 1],
])('a batch that meets %s', async (_, first, result, second, tried) => {
  const session = fakeSession(() => result);
  await new Batch([first, second], page([['e2', 'button', 'Next']])).run(session);
  expect(session.performed).toHaveLength(tried);
});
