import { ElectronProcess } from './electron-process.ts';
import { medianOf, ownRow, type Row } from './results.ts';
import { inTurn } from './sampling.ts';

const ROUNDS = 11;

export async function measureLaunch(): Promise<Row[]> {
  const samples = { shipped: [] as number[], empty: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const kind of inTurn(['shipped', 'empty'] as const, round)) {
      const start = performance.now();
      const app = new ElectronProcess('speed-launch', kind);
      await app
        .message()
        .then(() => samples[kind].push(performance.now() - start))
        .finally(() => app.close());
    }
  }
  const baseline = medianOf(samples.empty) ?? undefined;
  return [ownRow('launch', 'against an empty window', samples.shipped, { baseline, target: { ratio: 1.5 } })];
}
