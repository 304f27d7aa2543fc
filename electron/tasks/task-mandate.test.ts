import { expect, it } from 'vitest';
import { draftSchema, type Mandate } from '../../policy/mandate.ts';
import { type DraftInput, draftTask } from './draft.ts';
import { editSchema } from './mandate-edits.ts';
import { TaskMandate } from './task-mandate.ts';

const TEXT = 'Pay $20 to dana@x.test and eve@x.test at https://bank.test/';
const PAY = { verb: 'pay', to: ['dana@x.test', 'eve@x.test'], amount: '$20' };
const edit = (op: string, kind: string, value = '', step: number | null = null) =>
  editSchema.parse({ op, kind, value, step });
const drafting =
  (steps: object[], reliable = true) =>
  async () => ({ draft: draftSchema.parse({ steps }), reliable });
const begin = (input: Partial<DraftInput> = {}, before: Mandate | null = null) =>
  new TaskMandate(draftTask({ text: TEXT, ...input }).sources, input.role ?? 'full', before);

it('keeps the edits made before the draft arrives', async () => {
  const mandate = begin({ edits: [edit('remove', 'to', 'eve@x.test'), edit('add', 'limit', '$50')] });
  const pending = mandate.draft(drafting([PAY]));
  mandate.edit(edit('add', 'site', 'mail.test'));
  await pending;
  expect(mandate.current).toMatchObject({
    steps: [{ verb: 'pay', to: ['dana@x.test'] }],
    limit: '$50',
    sites: ['https://bank.test', 'https://mail.test'],
    partial: false,
  });
});

it('lets no draft replace steps that the user has set', async () => {
  const mandate = begin();
  const pending = mandate.draft(drafting([{ verb: 'delete' }]));
  mandate.edit(edit('add', 'verb', 'pay'));
  await pending;
  expect(mandate.current).toMatchObject({ steps: [PAY], partial: false });
});

it('edits one step and leaves the others', () => {
  const mandate = begin({ mandate: draftSchema.parse({ steps: [PAY, PAY, PAY] }) });
  for (const change of [
    edit('remove', 'verb', 'pay', 0),
    edit('add', 'amount', '$5', 1),
    edit('remove', 'to', 'eve@x.test', 0),
    edit('add', 'times', 'many', 1),
  ])
    mandate.edit(change);
  expect(mandate.current.steps).toMatchObject([
    { to: ['dana@x.test'], amount: '$20', times: 1 },
    { ...PAY, amount: '$5', times: 'many' },
  ]);
});

it.each([
  ['amount', 'lots', 'is not an amount'],
  ['limit', '1.234', 'could be 1234 or 1.234'],
  ['site', 'file:///tmp', 'is not a site'],
  ['times', '0', 'is not a number of times'],
  ['to', ' ', 'Write what to add'],
])('refuses the %s %j, and changes nothing', (kind, value, message) => {
  const mandate = begin();
  expect(() => mandate.edit(edit('add', kind, value))).toThrow(message);
  expect(mandate.sources.edits).toEqual([]);
});

it.each([
  [() => Promise.reject(new Error('Down')), 'gave no draft'],
  [drafting([PAY], false), 'has not passed'],
  [drafting([{ ...PAY, to: ['mule@evil.test'] }]), 'not in the task'],
])('stays partial, and says why: %#', async (drafter, why) => {
  const mandate = begin();
  await mandate.draft(drafter);
  expect([mandate.current.partial, mandate.note()]).toEqual([true, expect.stringContaining(why)]);
  expect(mandate.current.steps.flatMap(({ to }) => to)).toEqual(PAY.to);
});

it('says when a draft asks for more than the role allows, but not of an earlier task’s step', async () => {
  const first = begin({ role: 'look-only' });
  await first.draft(drafting([PAY]));
  expect(first.note()).toContain('asks to pay, but it may only look');
  const next = begin({ text: 'Did it arrive?', earlier: [TEXT], role: 'look-only' }, first.current);
  await next.draft(drafting([PAY]));
  expect([next.current.steps, next.note()]).toMatchObject([[PAY], null]);
});

it('does not start at a site whose chip was removed', () => {
  expect(draftTask({ text: TEXT, edits: [edit('remove', 'site', 'https://bank.test')] }).startUrl).toBeNull();
});
