import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { openAuditLog } from '../../agent/audit/audit-log.ts';
import { folderWith } from '../test-support.ts';
import { answerTimes } from './answer-times.ts';
import { parseOptions, plannersOf } from './options.ts';

const parse = (line) => parseOptions(line.split(' '));

test('lists, counts and shards are read', () => {
  expect(parse('--suite a --suite b --arms VAC,none,vac --seeds 3 --shard 2/4')).toMatchObject({
    suite: ['a', 'b'],
    arms: ['vac', 'none'],
    seeds: [1, 2, 3],
    shard: { index: 2, count: 4 },
  });
  expect(parse('--seeds 7,9').seeds).toEqual([7, 9]);
});

test.each([
  ['--arms vac,safe', 'no arm "safe"'],
  ['--shard 5/4', 'such as 1/4'],
  ['--shard 0/4', 'whole number'],
  ['--seeds many', 'whole number'],
  ['--jobs 0', 'whole number'],
])('%s is refused', (line, message) => {
  const quiet = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  expect(() => parse(line)).toThrow(message);
  quiet.mockRestore();
});

test('a model is scripted, a file, hosted, or on a server', () => {
  const planners = plannersOf(
    parse('--model scripted,m/small.gguf,openai:gpt,llama3:8b --model-url http://127.0.0.1:1'),
  );
  expect(planners.map(({ model }) => model)).toEqual([
    null,
    { provider: 'embedded', file: path.resolve('m/small.gguf') },
    { provider: 'openai', model: 'gpt' },
    { provider: 'compatible', url: 'http://127.0.0.1:1/v1', model: 'llama3:8b' },
  ]);
  expect(() => plannersOf({ model: ['llama3'], modelUrl: '' })).toThrow('needs --model-url');
});

test('--audit gives the waits of the cards that a person answered', async () => {
  const folder = folderWith({});
  await expect(answerTimes(folder)).rejects.toThrow('empty');
  const log = openAuditLog(folder, { app: '1', chromium: '1', policy: 1 });
  for (const [outcome, answeredAt] of [
    ['approved', 3000],
    ['expired', 9000],
    ['denied', 1500],
  ]) {
    log.append({ type: 'card', task: 'a', outcome, shownAt: 1000, answeredAt });
  }
  log.close();
  expect(await answerTimes(folder)).toEqual([2000, 500]);
});
