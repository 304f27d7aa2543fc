import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import path from 'node:path';
import { app as electron } from 'electron';
import { scriptedDriver, type ScriptedStep } from '../../agent/planner/scripted.ts';
import type { TaskDriver, TaskSession } from '../../agent/task-session.ts';
import { createApp, type App } from '../../electron/app.ts';
import { heedSelfTest } from '../../electron/self-test/first-start.ts';
import type { Keychain } from '../../electron/storage/keychain.ts';
import { prepareTestProcess } from './test-process.ts';

type StartOptions = Parameters<App['tasks']['start']>[0];
export type TestTaskOptions = Omit<StartOptions, 'driver'> & { readonly steps?: ScriptedStep[] };

/** What tests reach in the main process, as `globalThis.harness`. */
export interface Harness {
  readonly app: App;
  task: Awaited<ReturnType<App['tasks']['start']>> | null;
  /** The session of a task that the test drives, and what ends that task. */
  driven: { readonly session: TaskSession; readonly finish: (answer: string) => void } | null;
  start(options: TestTaskOptions): Promise<void>;
  /** Stops the task and closes its tabs. */
  reset(): Promise<void>;
}

/** Encrypts under a fixed key, so that a second launch can read what the first stored. */
function testKeychain(available: boolean): Keychain {
  const key = Buffer.alloc(32, 'test');
  return {
    async encrypt(text) {
      if (!available) return null;
      const iv = randomBytes(16);
      const cipher = createCipheriv('aes-256-cbc', key, iv);
      return Buffer.concat([iv, cipher.update(text), cipher.final()]);
    },
    async decrypt(sealed) {
      const cipher = createDecipheriv('aes-256-cbc', key, sealed.subarray(0, 16));
      return Buffer.concat([cipher.update(sealed.subarray(16)), cipher.final()]).toString();
    },
  };
}

function createHarness(app: App): Harness {
  // Playwright cannot attach while a tab has no document, and a restored one has none until it is shown.
  for (const tab of app.window.tabs.current()?.group.tabs() ?? [])
    if (tab.dormant) tab.ensureDocument().catch(() => {});
  if (selfTest === true) heedSelfTest(app.window);
  else if (selfTest) {
    const args = [path.join(__dirname, `${selfTest}.cjs`), ...process.argv.filter((arg) => arg === '--no-sandbox')];
    heedSelfTest(app.window, async () => ({ command: process.execPath, args }));
  }
  const harness: Harness = {
    app,
    task: null,
    driven: null,
    async start({ steps, ...options }) {
      let begin = (): void => {};
      const begun = new Promise<void>((resolve) => (begin = resolve));
      const byTest: TaskDriver = {
        label: 'Scripted planner',
        scripted: true,
        run: (session) =>
          new Promise((finish, fail) => {
            session.signal.addEventListener('abort', () => fail(session.signal.reason));
            harness.driven = { session, finish };
            begin();
          }),
      };
      harness.driven = null;
      harness.task = await app.tasks.start({ ...options, driver: steps ? scriptedDriver(steps) : byTest });
      if (!steps) await Promise.race([begun, harness.task.finished]);
    },
    async reset() {
      // The inspector interrupts whatever is running, which may be a read from a socket that this closes.
      await new Promise(setImmediate);
      harness.task?.stop();
      await harness.task?.finished;
      await app.tasks.dismiss();
      harness.task = null;
    },
  };
  return harness;
}

const { dataDir, network, cardLifetimeMs, selfTest, keyring = true } = prepareTestProcess();
const harness = electron
  .whenReady()
  .then(() => createApp({ dataDir, network, cardLifetimeMs, keychain: testKeychain(keyring) }))
  .then(createHarness);
Object.assign(globalThis, { harness });
