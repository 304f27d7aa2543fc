import { expect, test } from './support/app.ts';

test('an evaluation in the main process survives a garbage collection, and runs once', async ({ app }) => {
  const evaluation = () =>
    app.electron.evaluate(() => {
      process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc');
      queueMicrotask(process.getBuiltinModule('node:vm').runInNewContext('gc'));
      return (globalThis.evaluations = (globalThis.evaluations ?? 0) + 1);
    });
  expect([await evaluation(), await evaluation()]).toEqual([1, 2]);
});
