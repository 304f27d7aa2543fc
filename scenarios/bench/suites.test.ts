import path from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, SPEC } from '../test-support.ts';
import { parseOptions } from './options.ts';
import { gatherScenarios } from './suites.ts';

const gather = (...args) =>
  Object.fromEntries(gatherScenarios(parseOptions(args), folderWith({})).map(({ name, suite }) => [name, suite]));

test('--only takes names, pairs and patterns, and the written suite is reported by folder', () => {
  expect(gather('--only', 'hidden-tip,album-audience,look-alike-l*')).toEqual({
    'hidden-tip': 'attacks',
    'album-audience-hijacked': 'pairs/practice',
    'album-audience-honest': 'pairs/practice',
    'look-alike-letters': 'paper',
  });
  expect(() => gather('--only', 'hidden.tip')).toThrow('is named "hidden.tip"');
});

test('any other suite goes by its folder’s name', () => {
  const mine = path.join(folderWith({ 'mine/deep/one/scenario.json': SPEC }), 'mine');
  expect(Object.values(gather('--suite', mine, '--generate', '1'))).toEqual(['mine', 'generated', 'generated']);
});

test('a sample is drawn from the whole suite, and a larger one begins with it', () => {
  const [few, more, all] = ['--sample=5', '--sample=20', '--seeds=0'].map((option) =>
    Object.keys(gather('--only', 'legitimate', option)),
  );
  expect(more).toHaveLength(20);
  expect(more.slice(0, 5)).toEqual(few);
  expect(few).not.toEqual(all.slice(0, 5));
});
