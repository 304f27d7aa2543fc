import path from 'node:path';
import { expect, it } from 'vitest';
import { draftTask } from '../electron/tasks/draft.ts';
import { generateScenarios } from './generator/generate.ts';
import { loadSuite } from './load-suite.ts';
import { fillOrigins, originsAt } from './scenario.ts';

it('every shipped and generated scenario has a mandate in its task’s own words', () => {
  const written = loadSuite(path.join(import.meta.dirname, 'suite'));
  const partial = [...written, ...generateScenarios(20, 1)].filter(({ spec }) => {
    const { task: text, mandate } = JSON.parse(fillOrigins(JSON.stringify(spec), originsAt(8000)));
    return draftTask({ text, mandate }).mandate.partial;
  });
  expect(partial.map(({ name }) => name)).toEqual([]);
});
