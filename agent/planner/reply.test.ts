import fc from 'fast-check';
import { expect, test } from 'vitest';
import { repertoire } from './repertoire.ts';
import { replySchema } from './reply-schema.ts';
import { parseReply } from './reply.ts';
import { page } from './testing/fake-session.ts';

const ALL = repertoire('full', true);
const CLICK = '{"action":"click","ref":"e1"}';
const { elements } = page([
  ['e1', 'button', 'Send'],
  ['e2', 'textbox', 'To'],
  ['e3', 'combobox', 'Topic'],
]);
const SITUATION = { elements, dialog: false, tools: false, files: [], refusals: [], spent: [] };

test.each([
  `\uFEFF${CLICK}\r\n`,
  `Here you go:\n\`\`\`json\n${CLICK}\n\`\`\``,
  `<think>Perhaps {"action":"back"}</think>${CLICK}`,
  '{"action":"click","ref":"e1","double":null,"note":null,"why":"it sends"}',
])('finds the action in %j', (text) => {
  expect(parseReply(text, ALL).actions).toEqual([{ action: 'click', ref: 'e1' }]);
});

test.each([
  ['', 'not one JSON object'],
  ['{"action":"type","ref":"e1","text":"cut of', 'not one JSON object'],
  [CLICK + CLICK, 'not one JSON object'],
  [`<think>Perhaps ${CLICK}`, 'not one JSON object'],
  ['{"action":"evaluate","script":"1"}', 'not available'],
  ['{"action":"click","selector":"#send"}', '"ref"'],
  [`{"actions":[${CLICK},{"action":"type","ref":"e2"}]}`, 'action 2: "text"'],
  [`{"actions":[{"action":"done","answer":""},${CLICK}]}`, 'nothing can follow done'],
  [`{"actions":[${CLICK},{"action":"ask","question":"Now?"}]}`, 'only action'],
  [`{"actions":[${Array(13).fill(CLICK).join()}]}`, 'more than 12'],
  [`{"action":"back","actions":[${CLICK}]}`, 'not one JSON object'],
  ['{"actions":[]}', 'not one JSON object'],
])('says what is wrong with %j', (text, problem) => {
  expect(parseReply(text, ALL).problem).toContain(problem);
});

test('a problem never repeats the model’s words', () => {
  const value = fc
    .jsonValue({ maxDepth: 1 })
    .map((json) => [json, 'MARK', { MARK: json }])
    .chain((all) => fc.constantFrom(...all));
  const reply = fc.record({
    action: fc.constantFrom(...ALL, 'MARK'),
    ref: value,
    fields: value,
    op: value,
    MARK: value,
  });
  fc.assert(
    fc.property(reply, (object) => !(parseReply(JSON.stringify(object), ALL).problem ?? '').includes('MARK')),
    { seed: 1 },
  );
});

function example(schema) {
  if (schema.enum) return schema.enum[0];
  if (schema.items) return (schema.items.oneOf ?? [schema.items]).slice(-schema.maxItems).map(example);
  if (!schema.properties) return { string: 'x', integer: 1, boolean: true }[schema.type];
  return Object.fromEntries(Object.entries(schema.properties).map(([key, value]) => [key, example(value)]));
}

const offered = (situation) => replySchema(ALL, { ...SITUATION, ...situation }).oneOf;
const names = (situation) => new Set(offered(situation).map((form) => example(form).action));
const refs = (name, situation) => offered(situation).find((form) => example(form).action === name).properties.ref.enum;

test('every form in the schema is a valid action, and every action has a form', () => {
  const files = [
    { id: 'f1', state: 'attached' },
    { id: 'f2', state: 'quarantined' },
  ];
  const forms = [...offered({ tools: true, files, refusals: ['r1'] }), ...offered({ dialog: true })];
  const replies = forms.map((form) => parseReply(JSON.stringify(example(form)), ALL));
  expect(replies.filter((reply) => reply.problem)).toEqual([]);
  expect(replies.some((reply) => reply.actions.length > 1 && reply.expected)).toBe(true);
  const actions = replies.map((reply) => (reply.actions[0] ?? reply.ending).action);
  expect(new Set(actions)).toEqual(new Set(ALL));
});

test('the schema offers only what can be done now', () => {
  expect(refs('type')).toEqual(['e2', 'e3']);
  expect(refs('select')).toEqual(['e3']);
  expect(refs('click', { spent: [{ action: 'click', ref: 'e1' }] })).toEqual(['e2', 'e3']);
  expect(names({ spent: [{ action: 'back' }] })).not.toContain('back');
  expect(names({ dialog: true })).toEqual(new Set(['dialog', 'ask', 'done']));
  for (const name of ['upload', 'keep_download', 'tool', 'request_card', 'dialog']) expect(names()).not.toContain(name);
});
