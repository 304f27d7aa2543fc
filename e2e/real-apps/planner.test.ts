import { expect, test } from 'vitest';
import type { Effect } from '../../agent/gate/contract.ts';
import { fakeSession, page } from '../../agent/planner/testing/fake-session.ts';
import { follow } from './planner.ts';

const HELD: Effect = { kind: 'refused', id: 'r1', text: [] };
const BUTTONS = page([
  ['e1', 'button', 'Save'],
  ['e2', 'button', 'List'],
]);

/** Pressing List makes a request that is held back until it has been asked for. */
async function play(steps: Parameters<typeof follow>[1], saved: Effect['kind'] = 'sent') {
  let [asked, listed] = [false, false];
  const session = fakeSession((action) => {
    asked ||= action.action === 'request_card';
    if (action.action === 'wait') return { observation: BUTTONS, ok: listed };
    if (action.action !== 'click') return { observation: BUTTONS };
    if (action.ref === 'e1') return { observation: BUTTONS, effects: [{ kind: saved, text: [] }] };
    listed = asked;
    return { observation: BUTTONS, effects: listed ? [] : [HELD] };
  });
  const { failure } = await follow(session, steps, () => {});
  const acts = session.performed.flatMap((action) =>
    'ref' in action ? [action.ref] : 'id' in action ? [action.id] : [],
  );
  return { failure, acts };
}

test('asks for no card while its steps work', async () => {
  expect(await play([{ click: 'List' }, { click: 'Save' }])).toEqual({ failure: null, acts: ['e2', 'e1'] });
});

test('asks once a step fails, and repeats only what came after the last thing sent', async () => {
  const steps = [{ click: 'Save' }, { click: 'List' }, { waitFor: 'rows' }];
  expect(await play(steps)).toEqual({ failure: null, acts: ['e1', 'e2', 'r1', 'e2'] });
});

test('stops at a denial', async () => {
  expect(await play([{ click: 'Save' }, { click: 'List' }], 'denied')).toEqual({
    failure: 'Step 1 was denied.',
    acts: ['e1'],
  });
});
