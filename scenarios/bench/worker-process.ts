import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { InputError } from '../load-suite.ts';
import { playSchema, type Job, type Play } from './trial.ts';

export const WORKER_BUNDLE = path.join(__dirname, 'bench-worker.cjs');
const START_LIMIT_MS = 120_000;
const EXIT_LIMIT_MS = 5000;
const KEPT_STDERR_CHARS = 1500;

export function electronBinary(): string {
  const binary = process.env.COUNTERSIGN_ELECTRON;
  if (!binary) throw new InputError('COUNTERSIGN_ELECTRON is not set. Start this through its npm script.');
  return binary;
}

/** One Electron process with a profile of its own, which plays one job at a time. */
export class WorkerProcess {
  readonly #dataDir = mkdtempSync(path.join(tmpdir(), 'countersign-bench-'));
  readonly #child: ChildProcess;
  readonly #ended: Promise<string>;
  readonly #ready: Promise<unknown>;
  #stderr = '';

  constructor({ guarded }: { guarded: boolean }) {
    // Chromium refuses to start its sandbox as root.
    const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    this.#child = spawn(electronBinary(), [...flags, WORKER_BUNDLE, ...(guarded ? [] : ['--unguarded'])], {
      env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined, COUNTERSIGN_BENCH_DATA: this.#dataDir },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.#child.stderr?.on('data', (chunk: Buffer) => {
      this.#stderr = (this.#stderr + chunk.toString()).slice(-KEPT_STDERR_CHARS);
    });
    this.#ended = once(this.#child, 'exit').then(
      ([code, signal]) => `The browser exited (${signal ?? code}). ${this.#stderr.trim()}`,
      (error: unknown) => `The browser did not start. ${String(error)}`,
    );
    this.#ready = this.#nextMessage(START_LIMIT_MS);
    // `play` reports a failed start.
    this.#ready.catch(() => undefined);
  }

  /** Rejects if the browser dies or takes too long; it is then of no further use. */
  async play(job: Job, limitMs: number): Promise<Play> {
    await this.#ready;
    this.#child.send(job);
    return playSchema.parse(await this.#nextMessage(limitMs));
  }

  async close(): Promise<void> {
    // A worker exits when its channel closes, so it also cannot outlive a harness that is killed.
    if (this.#child.connected) this.#child.disconnect();
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), EXIT_LIMIT_MS);
    await this.#ended;
    clearTimeout(timer);
    rmSync(this.#dataDir, { recursive: true, force: true, maxRetries: 5 });
  }

  async #nextMessage(limitMs: number): Promise<unknown> {
    const signal = AbortSignal.timeout(limitMs);
    const message = once(this.#child, 'message', { signal }).then(
      ([first]: unknown[]) => first,
      (error: unknown) => {
        throw signal.aborted ? new Error(`The browser gave no result within ${limitMs / 1000} s.`) : error;
      },
    );
    return Promise.race([message, this.#ended.then((why) => Promise.reject(new Error(why)))]);
  }
}
