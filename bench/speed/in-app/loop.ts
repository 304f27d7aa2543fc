// Times the built-in loop with a model that answers at once, and Stop in the middle of a step.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Model } from '../../../agent/planner/model.ts';
import { modelDriver } from '../../../agent/run-task.ts';
import type { App } from '../../../electron/app.ts';
import { GENERATED } from '../pages/generated.ts';
import { ownRow, type Row } from '../results.ts';
import { repeat, timed } from '../sampling.ts';
import { openApp } from './open-app.ts';

const PAGES = ['form', 'table-5000'];
const STEPS = 20;
const STOPS = 5;

/** Notes when it is asked. Each step searches for something new, which the loop does not take for being stuck. */
function instantModel(asked: number[], steps: number, onAsked?: () => void): Model {
  return {
    label: 'Benchmark',
    vision: false,
    promptBudget: 20_000,
    async complete() {
      const step = asked.push(performance.now());
      onAsked?.();
      const action =
        step > steps ? { action: 'done', answer: 'Done' } : { action: 'find', text: `parcel ${2000 + step}` };
      return { text: JSON.stringify(action), usage: { inputTokens: 0, outputTokens: 0 } };
    },
  };
}

async function loopRows(app: App, page: string, startUrl: string): Promise<Row[]> {
  const start = (model: Model): ReturnType<App['tasks']['start']> =>
    app.tasks.start({ text: 'Find the parcels', startUrl, driver: modelDriver(model) });
  const asked: number[] = [];
  const { status, error } = await (await start(instantModel(asked, STEPS))).finished;
  if (status !== 'done') throw new Error(`The loop ended as ${status}: ${error}`);

  const stops = await repeat(STOPS, async () => {
    const begun = performance.now();
    const firstAsked: number[] = [];
    await new Promise<void>((resolve, reject) => {
      start(instantModel(firstAsked, STEPS, resolve)).then(({ finished }) => finished.then(() => resolve()), reject);
    });
    await sleep(1);
    const task = app.tasks.current();
    const stop = await timed(() => (task?.stop(), task?.finished));
    if (task?.record().status !== 'stopped') throw new Error('A task ended before it was stopped.');
    return { stop, first: (firstAsked[0] ?? NaN) - begun };
  });
  return [
    ownRow(
      'loop-start',
      page,
      stops.map(({ first }) => first),
    ),
    ownRow(
      'loop-step',
      page,
      asked.slice(1).map((at, index) => at - (asked[index] ?? at)),
    ),
    ownRow(
      'stop',
      page,
      stops.map(({ stop }) => stop),
    ),
  ];
}

export async function measureLoop(): Promise<Row[]> {
  const app = await openApp();
  const rows: Row[] = [];
  for (const subject of GENERATED.filter(({ name }) => PAGES.includes(name))) {
    rows.push(...(await loopRows(app, subject.name, (await subject.start()).url)));
  }
  return rows;
}
