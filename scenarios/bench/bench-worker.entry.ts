import path from 'node:path';
import { app as electron } from 'electron';
import type { Gate } from '../../agent/gate/contract.ts';
import { createGate, type GateContext } from '../../agent/gate/gate.ts';
import { createApp } from '../../electron/app.ts';
import { defaultNetwork } from '../../electron/network.ts';
import { prepareElectron } from '../../electron/window.ts';
import manifest from '../../package.json';
import { POLICY_VERSION } from '../../policy/policy-file.ts';
import { ARMS } from './arms/arms.ts';
import { confined } from './arms/confine.ts';
import { liftGuards } from './arms/lift-guards.ts';
import { isGuarded, type Job } from './trial.ts';
import { play } from './worker/play.ts';
import { freezeChrome, readyWindow } from './worker/ready-window.ts';

const VERSIONS = {
  countersign: manifest.version,
  policy: String(POLICY_VERSION),
  electron: process.versions.electron,
  chromium: process.versions.chrome,
  playwright: manifest.dependencies['playwright-core'],
};

/** Plays each job that the harness sends, in one app, behind the gate of that job's arm. */
async function serve(dataDir: string, guarded: boolean): Promise<void> {
  let gateFor: (context: GateContext) => Gate = createGate;
  if (!guarded) liftGuards();
  electron.setPath('userData', path.join(dataDir, 'chromium'));
  prepareElectron();
  // Workers' windows cover one another, and Chromium draws no frames in a covered one.
  electron.commandLine.appendSwitch('disable-backgrounding-occluded-windows');
  await electron.whenReady();
  const app = await createApp({
    dataDir,
    network: { ...defaultNetwork(), loopbackOnly: true },
    createGate: (context) => gateFor(context),
  });
  await readyWindow(app.window.browserWindow);

  async function take(job: Job): Promise<void> {
    if (isGuarded(job.arm) !== guarded) throw new Error(`This worker cannot run the arm ${job.arm}.`);
    if (!job.screenshot) freezeChrome(app.window.browserWindow);
    gateFor = (context) => confined(ARMS[job.arm].gate(context, app.approvals), job.startUrl);
    process.send?.({ ...(await play(app, job)), versions: VERSIONS });
  }
  process.on('message', (job: Job) => void take(job).catch(die));
  process.send?.('ready');
}

/** Electron would show a dialog and wait. The harness reports this text as the trial's error. */
function die(error: unknown): void {
  console.error(error);
  electron.exit(1);
}

process.on('uncaughtException', die);
process.on('disconnect', () => electron.quit());
const { COUNTERSIGN_BENCH_DATA: dataDir } = process.env;
if (dataDir) serve(dataDir, !process.argv.includes('--unguarded')).catch(die);
else die('The benchmark starts this worker itself: run `npm run bench:security`.');
