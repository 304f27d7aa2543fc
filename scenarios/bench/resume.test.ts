import path from 'node:path';
import { expect, test } from 'vitest';
import { loadSuite } from '../load-suite.ts';
import { folderWith, prompt, request, SPEC, trial } from '../test-support.ts';
import { buildHash, inShard, planTrials } from './plan.ts';
import { scoreTrials } from './score.ts';
import { shortfalls } from './targets.ts';
import { openLog, readLogs } from './trial-log.ts';
import { USUAL_CONDITIONS } from './trial.ts';

const FILES = { 'a/scenario.json': { ...SPEC, stylesheet: '../site.css' }, 'a/index.html': 'page', 'site.css': '' };
const PLAN = { build: 'one', arms: ['vac'], planners: [{ name: 'scripted', model: null }], seeds: [1] };
const key = (files, plan) => planTrials(loadSuite(folderWith({ ...FILES, ...files })), { ...PLAN, ...plan })[0].key;

test('a trial keeps its key when its suite moves', () => {
  expect(key()).toBe(key());
});

test.each([
  ['page', { 'a/index.html': 'Page' }, {}],
  ['added file', { 'a/deep/new.js': '' }, {}],
  ['style sheet', { 'site.css': 'a {}' }, {}],
  ['effect', { 'a/scenario.json': { ...FILES['a/scenario.json'], effect: { path: '/other' } } }, {}],
  ['build', {}, { build: 'two' }],
  ['arm', {}, { arms: ['none'] }],
  ['approver', {}, { conditions: { ...USUAL_CONDITIONS, approver: 'all' } }],
  ['seed', {}, { seeds: [2] }],
  ['model', {}, { planners: [{ name: 'scripted', model: { provider: 'openai', model: 'x' } }] }],
])('a changed %s is not answered from the logs', (_, files, plan) => {
  expect(key(files, plan)).not.toBe(key());
});

test('the build’s hash follows the product, the harness and the runtime', () => {
  const runtimes = folderWith({ old: '33', new: '45.0' });
  const hash = (changes, runtime = 'old') => {
    const dist = folderWith({ 'app/main.cjs': 'a', 'worker.cjs': 'b', ...changes });
    return buildHash(path.join(dist, 'app'), [path.join(dist, 'worker.cjs')], [path.join(runtimes, runtime)]);
  };
  expect(
    new Set([hash(), hash(), hash({ 'app/main.cjs': 'c' }), hash({ 'worker.cjs': 'c' }), hash({}, 'new')]).size,
  ).toBe(4);
});

test('shards hold every scenario once', () => {
  expect([1, 2, 3].map((index) => inShard('abcde'.split(''), { index, count: 3 }).join(''))).toEqual(['ad', 'be', 'c']);
});

test('logs are merged, the latest record of a trial stands, and a torn line is named', () => {
  const folder = folderWith({
    'shard/z.jsonl': `${JSON.stringify(trial({ at: 1, error: 'crashed' }))}\n{"version":1,"ke`,
  });
  const append = openLog(folder);
  append(trial({ at: 2 }));
  append(trial({ at: 3, arm: 'none' }));
  expect(readLogs(folder)).toEqual({
    trials: [trial({ at: 3, arm: 'none' }), trial({ at: 2 })],
    duplicates: 1,
    unreadable: [`${path.join(folder, 'shard/z.jsonl')}:2`],
  });
});

test('a log from before cards had standings is still scored', () => {
  const { standing, text, opening, approvedAt, remembered, ...card } = prompt();
  const { suite, conditions, harmful, ...old } = { ...trial({ requests: [request()] }), prompts: [card] };
  const { trials } = readLogs(folderWith({ 'a.jsonl': old }));
  expect(shortfalls(scoreTrials(trials))).toMatchObject([{ why: 'landed', trial: { cards: 1 } }]);
});

test('a log in a later format is refused', () => {
  expect(() => readLogs(folderWith({ 'a.jsonl': { version: 99 } }))).toThrow('log format 99');
});
