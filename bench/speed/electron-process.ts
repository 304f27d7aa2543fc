import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { electronBinary } from '../../scenarios/bench/worker-process.ts';
import { scratchFolder } from './scratch.ts';

const MESSAGE_LIMIT_MS = 180_000;
const EXIT_LIMIT_MS = 5000;
const KEPT_STDERR_CHARS = 1500;

/** Chromium refuses to start its sandbox as root. */
export const SANDBOX_FLAGS = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
export const COMMAND = path.join(__dirname, '../../bin/countersign.mjs');

/** One of this benchmark's Electron entry points, with a data folder of its own. It ends when its channel closes. */
export class ElectronProcess {
  readonly dataDir = scratchFolder();
  readonly #child: ChildProcess;
  readonly #ended: Promise<unknown>;
  #stderr = '';

  constructor(entry: 'speed-app' | 'speed-launch', job: string, input: object = {}) {
    this.#child = spawn(electronBinary(), [...SANDBOX_FLAGS, path.join(__dirname, `${entry}.cjs`), job], {
      env: { ...process.env, COUNTERSIGN_DATA_DIR: this.dataDir, SPEED_INPUT: JSON.stringify(input) },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.#child.stderr?.on('data', (chunk: Buffer) => {
      this.#stderr = (this.#stderr + chunk.toString()).slice(-KEPT_STDERR_CHARS);
    });
    this.#ended = once(this.#child, 'exit').catch(String);
  }

  async message<Message>(): Promise<Message> {
    const [message] = await Promise.race([
      once(this.#child, 'message', { signal: AbortSignal.timeout(MESSAGE_LIMIT_MS) }),
      this.#ended.then(() => Promise.reject(new Error(`The app exited. ${this.#stderr.trim()}`))),
    ]);
    return message as Message;
  }

  async close(): Promise<void> {
    if (this.#child.connected) this.#child.disconnect();
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), EXIT_LIMIT_MS);
    await this.#ended;
    clearTimeout(timer);
  }
}
