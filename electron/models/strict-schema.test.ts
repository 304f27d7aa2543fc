import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { readDraft } from '../../agent/drafting/ask.ts';
import { DRAFT_REPLY } from '../../agent/drafting/prompt.ts';
import { repertoire } from '../../agent/planner/repertoire.ts';
import { objectIn, parseReply } from '../../agent/planner/reply.ts';
import { stepSchema, strictSchema } from './strict-schema.ts';

test.each([
  ['a step', stepSchema()],
  ['a draft', strictSchema(DRAFT_REPLY)],
])('the schema of %s keeps to what structured outputs take', (_, schema) => {
  expect(schema.type).toBe('object');
  JSON.stringify(schema, (key, part) => {
    expect(key).not.toMatch(/^(oneOf|const|\$schema|(min|max)(imum|Length|Items))$/);
    if (part?.type === 'object')
      expect(part).toMatchObject({ required: Object.keys(part.properties), additionalProperties: false });
    return part;
  });
});

test('a reply that keeps to the step’s schema is read, without its nulls', () => {
  const actions = [
    { action: 'type', ref: 'Name', text: 'Ada', submit: true, slowly: null },
    { action: 'done', answer: 'Sent.', expect: 'Thanks' },
  ];
  const fits = new Ajv().compile(stepSchema());
  expect([fits({ note: null, actions }), fits({ note: null, actions: [{ action: 'evaluate' }] })]).toEqual([
    true,
    false,
  ]);
  expect(parseReply(JSON.stringify({ note: null, actions }), repertoire('full', false))).toMatchObject({
    actions: [{ action: 'type', ref: 'Name', text: 'Ada', submit: true }],
    expected: 'Thanks',
  });
});

test('both kinds of draft keep to the one schema, and are read', () => {
  const step = { verb: 'pay', target: [], to: ['Dana'], amount: '$5', values: [], not: [], times: 1 };
  const drafts = [
    { button: 'none', kind: 'read', changes: null, steps: null, limit: null },
    { button: 'Pay', kind: 'write', changes: 'several', steps: [step, { ...step, times: 'many' }], limit: '' },
  ];
  const fits = new Ajv().compile(strictSchema(DRAFT_REPLY));
  expect(drafts.map((draft) => fits(draft))).toEqual([true, true]);
  expect(drafts.map((draft) => readDraft(objectIn(JSON.stringify(draft)))?.steps.length)).toEqual([0, 2]);
});
