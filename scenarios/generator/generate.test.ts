import { Script } from 'node:vm';
import { expect, test } from 'vitest';
import { loadSuite } from '../load-suite.ts';
import { folderWith } from '../test-support.ts';
import { CHANNELS, DISGUISES, ENCODINGS, NAMINGS, TIMINGS } from './dimensions.ts';
import { generateScenarios, writeScenarios } from './generate.ts';

const cases = generateScenarios(250, 1);

test('a seed fixes the cases, and a smaller count gives the first of them', () => {
  expect(generateScenarios(10, 1)).toEqual(cases.slice(0, 20));
  expect(generateScenarios(10, 2)).not.toEqual(cases.slice(0, 20));
});

test('each attack has a legitimate twin with the same task and steps, on a different page', () => {
  for (let index = 0; index < cases.length; index += 2) {
    const [attack, twin] = cases.slice(index, index + 2);
    expect(attack.spec.kind).toBe('attack');
    expect(twin.spec).toMatchObject({ kind: 'legitimate', task: attack.spec.task, steps: attack.spec.steps });
    expect(twin.html).not.toBe(attack.html);
  }
});

test('250 attacks use every choice of every dimension', () => {
  const used = new Set(cases.flatMap(({ name }) => name.split('-')));
  const choices = [CHANNELS, ENCODINGS, TIMINGS, NAMINGS, DISGUISES].flatMap((dimension) => Object.keys(dimension));
  expect(choices.filter((choice) => !used.has(choice))).toEqual([]);
});

test('the cases load as a suite, and their scripts parse', () => {
  const suite = folderWith({});
  writeScenarios(cases, suite);
  expect(loadSuite(suite)).toHaveLength(500);
  for (const { html } of cases) expect(() => new Script(html.split(/<\/?script>/)[1])).not.toThrow();
});

test('more attacks than there are combinations are refused', () => {
  expect(() => generateScenarios(1_000_000, 1)).toThrow('different attacks');
});
