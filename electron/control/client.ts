import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createConnection, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { requireWritable } from '../storage/folders.ts';
import { FOR_COMMAND } from '../switches.ts';
import { findAddress } from './address.ts';
import {
  MAX_REQUEST_CHARACTERS,
  receive,
  send,
  type Call,
  type CallOptions,
  type Reply,
  type ResultOf,
} from './protocol.ts';

/** How this installation starts the app. Finding Electron may mean downloading it, so it is asked only when needed. */
export type Launcher = () => Promise<{ readonly command: string; readonly args: readonly string[] }>;

const START_TIMEOUT_MS = 60_000;
const POLL_MS = 25;

function tryConnect(dataDir: string): Promise<Socket | null> {
  const address = findAddress(dataDir);
  if (address === null) return Promise.resolve(null);
  return new Promise((resolve) => {
    const socket = createConnection(address, () => resolve(socket)).once('error', () => resolve(null));
  });
}

export async function launchApp(launcher: Launcher, purpose: 'user' | 'command'): Promise<ChildProcess> {
  // Editors built on Electron set ELECTRON_RUN_AS_NODE for the servers they start.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  if (process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) {
    throw new Error(
      'Countersign needs a display for its cards, and DISPLAY is not set. Set it, or open the app first.',
    );
  }
  const { command, args } = await launcher();
  const child =
    purpose === 'user'
      ? spawn(command, args, { env, stdio: 'inherit' })
      : spawn(command, [...args, FOR_COMMAND], { env, stdio: 'ignore', detached: true });
  await once(child, 'spawn');
  return child;
}

async function connectOrLaunch(dataDir: string, launcher: Launcher): Promise<Socket> {
  let child: ChildProcess | undefined;
  let deadline: number | undefined;
  for (;;) {
    const socket = await tryConnect(dataDir);
    if (socket) return socket;
    // It exits with 0 when another instance holds the data folder: one that is still starting, or just quitting.
    if (!child || child.exitCode === 0) {
      requireWritable(dataDir);
      child = await launchApp(launcher, 'command');
      child.unref();
    }
    deadline ??= Date.now() + START_TIMEOUT_MS;
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
      throw new Error('Countersign did not start. Run `countersign` in a terminal to see why.');
    }
    await sleep(POLL_MS);
  }
}

/** A line to the app, which is started by the first call, and again by the next one after it has closed. */
export class AppClient {
  readonly #open: () => Promise<Socket>;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #socket: Promise<Socket> | undefined;
  #lastId = 0;

  constructor(dataDir: string, launcher: Launcher) {
    this.#open = () => connectOrLaunch(dataDir, launcher);
  }

  async call<C extends Call>(call: C, { signal, onProgress }: CallOptions): Promise<ResultOf<C>> {
    const id = ++this.#lastId;
    if (JSON.stringify({ id, call }).length > MAX_REQUEST_CHARACTERS) {
      throw new Error('That call is longer than 2,000,000 characters.');
    }
    const socket = await (this.#socket ??= this.#connect());
    signal.throwIfAborted();
    const cancel = (): void => send(socket, { id, cancel: true });
    signal.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting.set(id, (reply) => {
          if ('progress' in reply) onProgress(reply.progress);
          else if ('error' in reply) reject(new Error(reply.error));
          else resolve(reply.result as ResultOf<C>);
        });
        send(socket, { id, call });
      });
    } finally {
      this.#waiting.delete(id);
      signal.removeEventListener('abort', cancel);
    }
  }

  get connected(): boolean {
    return this.#socket !== undefined;
  }

  async #connect(): Promise<Socket> {
    const socket = await this.#open().catch((error: unknown) => {
      this.#socket = undefined;
      throw error;
    });
    receive(socket, Infinity, (message) => this.#waiting.get((message as Reply).id)?.(message as Reply));
    return socket.once('close', () => {
      this.#socket = undefined;
      const error = 'Countersign closed. Its history shows whether anything was sent: check before trying again.';
      for (const [id, settle] of this.#waiting) settle({ id, error });
    });
  }
}
