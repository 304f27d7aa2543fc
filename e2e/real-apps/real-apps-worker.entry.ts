// Plays job.json of the working folder in the real app, and writes play.json beside it.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { app as electron } from 'electron';
import type { Gate } from '../../agent/gate/contract.ts';
import { createGate } from '../../agent/gate/gate.ts';
import { scriptedDriver } from '../../agent/planner/scripted.ts';
import type { TaskDriver, TaskSession } from '../../agent/task-session.ts';
import { createApp } from '../../electron/app.ts';
import { defaultNetwork } from '../../electron/network.ts';
import { prepareElectron } from '../../electron/window.ts';
import { plainText } from '../../policy/phrase.ts';
import { overriding } from '../../scenarios/bench/overriding.ts';
import { startApprover } from '../../scenarios/bench/worker/approver.ts';
import { PASSWORD, SECRET_NAME } from './application.ts';
import type { Job, Play } from './trial.ts';

const trace: object[] = [];
const note = (event: object): void => void trace.push({ ms: Math.round(performance.now()), ...event });

function tracedGate(gate: Gate): Gate {
  return overriding(gate, {
    admit(intent, reread) {
      note({ intent });
      return gate.admit(intent, reread);
    },
    request(id, request) {
      const body = request.body instanceof Uint8Array ? Buffer.from(request.body).toString() : request.body;
      const event = { ms: Math.round(performance.now()), request: { ...request, body } };
      trace.push(event);
      const ruling = gate.request(id, request);
      void Promise.resolve(ruling).then((given) => Object.assign(event, given));
      return ruling;
    },
  });
}

function tracedSession(session: TaskSession): TaskSession {
  return overriding(session, {
    async perform(action) {
      const result = await session.perform(action);
      note({ action, summary: plainText(result.summary), observation: result.observation?.text });
      return result;
    },
  });
}

async function play({ text, startUrl, signIn, steps, files, answer }: Job): Promise<Play> {
  const app = await createApp({
    dataDir: path.resolve('data'),
    network: { ...defaultNetwork(), loopbackOnly: true },
    // The profile holds only a made-up password, and a test machine may have no keyring.
    keychain: { encrypt: async (plain) => Buffer.from(plain), decrypt: async (sealed) => String(sealed) },
    createGate: (context) => tracedGate(createGate(context)),
  });
  app.stores.secrets.add({ name: SECRET_NAME, origin: startUrl, kind: 'password', value: PASSWORD });

  let signInCards: number | undefined;
  const approver = startApprover(app.approvals, {
    approves: () => signInCards === undefined || answer === 'approve',
    msSinceAction: () => 0,
    beforeAnswer: async () => {},
  });
  const planner = scriptedDriver(steps);
  const driver: TaskDriver = {
    ...planner,
    async run(session) {
      if (signIn.length > 0) await scriptedDriver(signIn).run(tracedSession(session));
      signInCards = approver.prompts.length;
      return planner.run(tracedSession(session));
    },
  };
  const record = await (await app.tasks.start({ text, startUrl, files: [...files], driver })).finished;
  await app.tasks.dismiss();
  return { record, signInCards: signInCards ?? record.cards.length, trace, electron: process.versions.electron };
}

/** Electron would show a dialog and wait. */
function die(error: unknown): void {
  console.error(error);
  electron.exit(1);
}

process.on('uncaughtException', die);
electron.setPath('userData', path.resolve('chromium'));
prepareElectron();
electron
  .whenReady()
  .then(() => play(JSON.parse(readFileSync('job.json', 'utf8'))))
  .then((result) => {
    writeFileSync('play.json', JSON.stringify(result));
    electron.quit();
  })
  .catch(die);
