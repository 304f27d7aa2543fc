import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { electronBinary } from '../../scenarios/bench/worker-process.ts';
import { IS_ROOT, Sandbox } from './sandbox.ts';
import type { Job, Play } from './trial.ts';

const TRIAL_LIMIT_MS = 360_000;
const EXIT_LIMIT_MS = 20_000;

/** A user's data folder, and the Electron process that plays one job at a time in it. */
export class Profile {
  readonly #sandbox = new Sandbox();
  #browser: ChildProcess | undefined;

  async play(job: Job): Promise<Play> {
    try {
      const browser = this.#browser ?? (await this.#launch());
      browser.send(job);
      return (await this.#reply(browser)) as Play;
    } catch (error) {
      // The next job starts another browser, on the same folder.
      await this.#sandbox.stopServers();
      this.#browser = undefined;
      throw new Error(`${String(error)}\n${this.#sandbox.output}`, { cause: error });
    }
  }

  async close(): Promise<void> {
    // It quits when its channel closes. Killed, it would leave processes that still write to the folder.
    if (this.#browser?.connected) {
      this.#browser.disconnect();
      await Promise.race([once(this.#browser, 'exit'), sleep(EXIT_LIMIT_MS, null, { ref: false })]);
    }
    await this.#sandbox.close();
  }

  async #launch(): Promise<ChildProcess> {
    if (this.#sandbox.closed) throw new Error('The run is over.');
    // Chromium refuses to start its sandbox as root.
    const args = [...(IS_ROOT ? ['--no-sandbox'] : []), path.join(__dirname, 'real-apps-worker.cjs')];
    this.#browser = spawn(electronBinary(), args, { cwd: this.#sandbox.dir, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
    this.#sandbox.own(this.#browser, 'SIGKILL');
    await this.#reply(this.#browser);
    return this.#browser;
  }

  async #reply(browser: ChildProcess): Promise<unknown> {
    const ended = new AbortController();
    const exited = (): void => ended.abort(new Error('The browser exited.'));
    const timer = setTimeout(() => ended.abort(new Error('The browser gave no result in time.')), TRIAL_LIMIT_MS);
    browser.once('exit', exited);
    try {
      return (await once(browser, 'message', { signal: ended.signal }))[0];
    } catch (error) {
      throw ended.signal.reason ?? error;
    } finally {
      clearTimeout(timer);
      browser.off('exit', exited);
    }
  }
}
