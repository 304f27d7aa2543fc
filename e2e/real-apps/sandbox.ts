import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import pRetry from 'p-retry';

export const HOST = '127.0.0.1';
export const IS_ROOT = process.getuid?.() === 0;
const KEPT_OUTPUT_CHARS = 2000;
const START_LIMIT_MS = 120_000;

/** What an application has stored that its user would care about, as text under a name. */
export type Storage = Readonly<Record<string, string>>;

const open = new Set<Sandbox>();

/** One run's folder and servers, which go away together. */
export class Sandbox {
  readonly dir = mkdtempSync(path.join(tmpdir(), 'countersign-real-app-'));
  readonly #stops: (() => unknown)[] = [];
  #closed: Promise<void> | undefined;
  output = '';

  constructor() {
    // A server that is started as root works as another user.
    chmodSync(this.dir, 0o711);
    open.add(this);
  }

  get closed(): boolean {
    return this.#closed !== undefined;
  }

  path(name: string): string {
    return path.join(this.dir, name);
  }

  /** A name that ends in a slash is a folder. */
  write(files: Readonly<Record<string, string>>): void {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(path.dirname(this.path(`${name}_`)), { recursive: true });
      if (!name.endsWith('/')) writeFileSync(this.path(name), text);
    }
  }

  /** The text of each file under `folder` whose path from there matches. */
  read(folder: string, pattern: RegExp): Storage {
    const root = this.path(folder);
    const names = existsSync(root) ? readdirSync(root, { recursive: true, encoding: 'utf8' }) : [];
    return Object.fromEntries(
      names.filter((name) => pattern.test(name)).map((name) => [name, readFileSync(path.join(root, name), 'utf8')]),
    );
  }

  /** The rows of an SQLite query that selects a `name` and a `text`. */
  query(database: string, sql: string): Storage {
    const json = execFileSync('sqlite3', ['-json', '-cmd', '.timeout 10000', this.path(database), sql], {
      encoding: 'utf8',
    });
    const rows: { name: string; text: string }[] = JSON.parse(json || '[]');
    return Object.fromEntries(rows.map(({ name, text }) => [name, text]));
  }

  serve(program: string, args: readonly string[], env: Readonly<Record<string, string>> = {}): void {
    if (this.closed) throw new Error('It was stopped as it started.');
    const child = spawn(program, args, {
      cwd: this.dir,
      env: { PATH: process.env.PATH, HOME: this.dir, LC_ALL: 'C.UTF-8', ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.own(child);
  }

  /** Keeps the end of a process's output, and stops it with the sandbox. */
  own(child: ChildProcess, signal: NodeJS.Signals = 'SIGTERM'): void {
    const note = (text: unknown): void => void (this.output = (this.output + String(text)).slice(-KEPT_OUTPUT_CHARS));
    child.on('error', note);
    child.stdout?.on('data', note);
    child.stderr?.on('data', note);
    this.onClose(() => child.kill(signal) && once(child, 'exit'));
  }

  /** PHP's own server, unable to fetch addresses or send mail by itself. */
  servePhp(port: number, root: string, settings: readonly string[], env?: Readonly<Record<string, string>>): void {
    const all = ['opcache.enable_cli=1', 'allow_url_fopen=0', 'sendmail_path=/bin/true', ...settings];
    const options = [...all, `session.save_path=${this.dir}`].flatMap((setting) => ['-d', setting]);
    this.serve('php', [...options, '-q', '-S', `${HOST}:${port}`, '-t', root], env);
  }

  async untilAnswers(url: string): Promise<void> {
    const answers = async (): Promise<void> => {
      const response = await fetch(url).catch((error: unknown) => Promise.reject(new Error(String(error))));
      await response.arrayBuffer();
      if (!response.ok) throw new Error(`It answered ${response.status}.`);
    };
    await pRetry(answers, {
      retries: Infinity,
      factor: 1,
      minTimeout: 100,
      maxRetryTime: START_LIMIT_MS,
      shouldRetry: () => !this.closed,
    });
  }

  onClose(stop: () => unknown): void {
    this.#stops.push(stop);
  }

  close(): Promise<void> {
    return (this.#closed ??= this.#close());
  }

  async stopServers(): Promise<void> {
    await Promise.all(this.#stops.splice(0).map(async (stop) => stop()));
  }

  async #close(): Promise<void> {
    await this.stopServers();
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
    open.delete(this);
  }
}

export async function closeSandboxes(): Promise<void> {
  await Promise.all([...open].map((sandbox) => sandbox.close()));
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
