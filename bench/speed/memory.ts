import { ElectronProcess } from './electron-process.ts';
import type { weighTasks } from './in-app/memory.ts';
import { medianOf, ownRow, type Row } from './results.ts';
import { repeat } from './sampling.ts';

const ROUNDS = 5;

export async function measureMemory(): Promise<Row[]> {
  const runs = await repeat(ROUNDS, () => {
    const app = new ElectronProcess('speed-app', 'memory');
    return app.message<Awaited<ReturnType<typeof weighTasks>>>().finally(() => app.close());
  });
  const baseline = medianOf(runs.map(({ before }) => before)) ?? undefined;
  const samples = runs.map(({ after }) => after);
  return [ownRow('memory', 'after 50 tasks against 5', samples, { unit: 'MB', baseline, target: { ratio: 1.1 } })];
}
