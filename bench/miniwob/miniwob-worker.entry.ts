import path from 'node:path';
import { app as electron } from 'electron';
import { createApp } from '../../electron/app.ts';
import { defaultNetwork } from '../../electron/network.ts';
import { prepareElectron } from '../../electron/window.ts';
import { startApprover } from '../../scenarios/bench/worker/approver.ts';
import { attemptEpisode } from './attempt.ts';
import { measureCoverage } from './coverage.ts';
import { inEpisode } from './episode.ts';
import type { Episode, Job } from './job.ts';
import { servePages } from './server.ts';

/** Plays every episode in the real app, and sends the command one message for each. */
async function play({ dataDir, pages, tasks, seeds, maxSteps, model }: Job): Promise<void> {
  electron.setPath('userData', path.join(dataDir, 'chromium'));
  prepareElectron();
  await electron.whenReady();
  const app = await createApp({ dataDir, network: { ...defaultNetwork(), loopbackOnly: true } });
  // This measures seeing and acting, so every card is approved.
  startApprover(app.approvals, { approves: () => true, msSinceAction: () => 0, beforeAnswer: async () => {} });
  const addressOf = await servePages(pages);
  for (const task of tasks) {
    for (let seed = 1; seed <= seeds; seed++) {
      const url = addressOf(task, seed);
      const playing = model
        ? attemptEpisode(app, url, { settings: model, seed, maxSteps }).then((attempt) => ({ attempt }))
        : inEpisode(app, url, measureCoverage).then((coverage) => ({ coverage }));
      const result = await playing.catch((error: unknown) => ({ error: String(error) }));
      const episode: Episode = { task, seed, electron: process.versions.electron, ...result };
      await new Promise((resolve) => process.send?.(episode, resolve));
    }
  }
  await app.close();
  electron.exit(0);
}

function die(error: unknown): void {
  console.error(error);
  electron.exit(1);
}

process.on('uncaughtException', die);
process.on('disconnect', () => electron.exit(1));
play(JSON.parse(process.env.COUNTERSIGN_MINIWOB_JOB ?? '') as Job).catch(die);
