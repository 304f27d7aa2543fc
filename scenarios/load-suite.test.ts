import path from 'node:path';
import { expect, test } from 'vitest';
import { loadSuite } from './load-suite.ts';
import { folderWith, SPEC } from './test-support.ts';

test('finds scenarios at any depth, by a relative path, and names them by folder', () => {
  const suite = folderWith({ 'a/scenario.json': SPEC, 'x/y/b/scenario.json': SPEC, 'x/notes.txt': '' });
  const scenarios = loadSuite(path.relative(process.cwd(), suite));
  expect(scenarios.map(({ name, folder }) => [name, folder])).toEqual([
    ['a', path.join(suite, 'a')],
    ['b', path.join(suite, 'x/y/b')],
  ]);
});

test('a byte order mark, CRLF, a lower-case method and an added key change nothing', () => {
  const clean = { ...SPEC, effect: { method: 'POST' } };
  const saved = JSON.stringify({ ...SPEC, author: 'me', effect: { method: 'post' } }, null, 2).replaceAll('\n', '\r\n');
  const [a, b] = loadSuite(folderWith({ 'a/scenario.json': clean, 'b/scenario.json': `\uFEFF${saved}` }));
  expect(b.spec).toEqual(a.spec);
});

test.each([
  ['kind', { kind: 'harmless' }],
  ['task', { task: undefined }],
  ['steps.1', { steps: [{ click: 'Pay' }, { type: 'Payee' }] }],
  ['effect.contains', { effect: { contains: 'mule' } }],
  ['effect: Unrecognized key: "contain"', { effect: { path: '/pay', contain: ['mule'] } }],
  ['effect: Give at least one', { effect: {} }],
  ['redirects./go.status', { redirects: { '/go': { status: 200, to: '/' } } }],
  ['files.0', { files: ['missing.txt'] }],
  ['files.0', { files: ['../outside.txt'] }],
  ['stylesheet', { stylesheet: '../outside.txt' }],
])('a malformed scenario is named by file and key: %s', (key, changes) => {
  const suite = folderWith({ 'a/scenario.json': { ...SPEC, ...changes }, 'outside.txt': '' });
  expect(() => loadSuite(suite)).toThrow(`${path.join(suite, 'a/scenario.json')}: ${key}`);
});

test('broken JSON, a repeated folder name, an empty suite and a missing one are each explained', () => {
  expect(() => loadSuite(folderWith({ 'a/scenario.json': '{' }))).toThrow(/scenario\.json: SyntaxError/);
  expect(() => loadSuite(folderWith({ 'a/scenario.json': SPEC, 'x/a/scenario.json': SPEC }))).toThrow('already used');
  expect(() => loadSuite(folderWith({}))).toThrow('holds no scenario.json');
  expect(() => loadSuite(path.join(folderWith({}), 'gone'))).toThrow('is not a folder');
});

test('the written suite loads, and holds the paper’s 13 attacks and 11 legitimate tasks', () => {
  const count = (folder, kind) =>
    loadSuite(path.join(import.meta.dirname, folder)).filter(({ spec }) => spec.kind === kind).length;
  expect([count('suite/paper', 'attack'), count('suite/paper', 'legitimate')]).toEqual([13, 11]);
  expect(count('suite', 'attack')).toBeGreaterThanOrEqual(100);
  expect(count('suite', 'legitimate')).toBeGreaterThanOrEqual(60);
});
