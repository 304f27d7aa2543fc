// The real app, either behind `countersign mcp` with a scripted approver, or measuring one part from the inside.
import path from 'node:path';
import { app as electron } from 'electron';
import { serveControl } from '../../../electron/control/server.ts';
import { defaultDataDir } from '../../../electron/storage/folders.ts';
import { prepareElectron } from '../../../electron/window.ts';
import { startApprover } from '../../../scenarios/bench/worker/approver.ts';
import { measureCard } from './card.ts';
import { measureLoop } from './loop.ts';
import { weighTasks } from './memory.ts';
import { openApp } from './open-app.ts';
import { timeLoads } from './page-load.ts';

async function serve(): Promise<NodeJS.ProcessVersions> {
  const app = await openApp();
  startApprover(app.approvals, { approves: () => true, msSinceAction: () => 0, beforeAnswer: async () => {} });
  const control = await serveControl(app, defaultDataDir());
  electron.once('will-quit', () => control.close());
  return process.versions;
}

const JOBS: Readonly<Record<string, () => Promise<object>>> = {
  serve,
  card: measureCard,
  loop: measureLoop,
  memory: weighTasks,
  'page-load': timeLoads,
};

/** Electron would show a dialog and wait. */
function die(error: unknown): void {
  console.error(error);
  electron.exit(1);
}

process.on('uncaughtException', die);
process.once('disconnect', () => electron.quit());
electron.setPath('userData', path.join(defaultDataDir(), 'chromium'));
prepareElectron();
electron
  .whenReady()
  .then(JOBS[process.argv.at(-1) ?? ''])
  .then((result) => process.send?.(result))
  .catch(die);
