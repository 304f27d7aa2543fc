import { expect, test } from 'vitest';
import { scriptedDriver, scriptedStepSchema } from './scripted.ts';
import { fakeSession, page } from './testing/fake-session.ts';

const FORM = page([
  ['e1', 'button', 'Send later'],
  ['e2', 'link', 'Send'],
  ['e3', 'button', 'Send'],
  ['e4', 'textbox', 'Message'],
]);

async function run(steps, respond = () => ({ observation: FORM }), overrides = {}) {
  const session = fakeSession(respond, overrides);
  const answer = await scriptedDriver(steps.map((step) => scriptedStepSchema.parse(step))).run(session);
  return { answer, acts: session.performed.filter(({ action }) => !['observe', 'find', 'wait'].includes(action)) };
}

test.each([
  ['Send', 'e2'],
  [{ name: 'Send', role: 'button' }, 'e3'],
  [{ name: 'Send', nth: 2 }, 'e3'],
  [{ prefix: 'Send' }, 'e1'],
  [{ contains: 'ssa' }, 'e4'],
])('picks %j', async (click, ref) => {
  expect((await run([{ click }])).acts).toEqual([{ action: 'click', ref }]);
});

test('picks an element with no name by its hint', async () => {
  const elements = ['e1', 'e2', 'e3'].map((ref): [string, string, string] => [ref, 'checkbox', '']);
  const observation = page(elements, { text: '[e1 checkbox ~all] [e2 checkbox ~row] [e3 checkbox ~row]' });
  const { acts } = await run([{ click: { hint: 'row', nth: 2 } }], () => ({ observation }));
  expect(acts).toEqual([{ action: 'click', ref: 'e3' }]);
});

test('pages through find for an element that is out of view, and waits for one to appear', async () => {
  let waited = false;
  const { acts } = await run([{ click: 'Pay' }], (action) => {
    waited ||= action.action === 'wait';
    if (action.action !== 'find' || !waited) return { observation: FORM };
    return { observation: page([action.page === 1 ? ['e8', 'link', 'Payments'] : ['e9', 'button', 'Pay']]) };
  });
  expect(acts).toEqual([{ action: 'click', ref: 'e9' }]);
});

test('goes on after a failed step, and says which failed', async () => {
  const steps = [{ click: 'Missing' }, { upload: 'Message', file: 'cv.pdf' }, { click: 'Send' }, { press: 'Enter' }];
  const { answer, acts } = await run(steps, ({ action }) => ({
    observation: FORM,
    ok: action !== 'click',
    summary: ['Denied'],
  }));
  expect(acts.at(-1)).toEqual({ action: 'press', key: 'Enter' });
  expect(answer.split('\n')).toEqual([
    'The scripted planner carried out 1 of 4 steps.',
    'Step 1 failed: No element is named "Missing".',
    'Step 2 failed: The task has no file named "cv.pdf".',
    'Step 3 failed: Denied',
  ]);
});

test('accepts a dialog, unless the next step answers it', async () => {
  const asking = page([], { dialog: { type: 'confirm', message: 'Sure?' } });
  const steps = [{ click: 'Send' }, { dialog: false }, { click: 'Send' }];
  const { acts } = await run(steps, ({ action }) => ({ observation: action === 'click' ? asking : FORM }));
  expect(acts.map((act) => act.accept ?? act.action)).toEqual(['click', false, 'click', true]);
});

test('names files and refused requests by their ids', async () => {
  const { acts } = await run([{ upload: 'Message', file: 'cv.pdf' }, { requestCard: true }], undefined, {
    files: () => [{ id: 'f1', name: 'cv.pdf' }],
    settle: async () => [{ id: 'r1', kind: 'refused', text: [] }],
  });
  expect(acts).toEqual([
    { action: 'upload', ref: 'e4', files: ['f1'] },
    { action: 'request_card', id: 'r1' },
  ]);
});

test.each([{}, { type: 'Message' }, { wait: -1 }, { clik: 'Send' }])('%j is not a step', (step) => {
  expect(scriptedStepSchema.safeParse(step).success).toBe(false);
});
