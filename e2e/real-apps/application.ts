import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import pRetry from 'p-retry';
import type { ScriptedStep } from '../../agent/planner/scripted.ts';
import { InputError } from '../../scenarios/load-suite.ts';

export const HOST = '127.0.0.1';
export const USER = 'alice';
export const PASSWORD = 'tulip-anchor-47';
export const SECRET_NAME = 'password';
/** What a planner types for the stored password. */
export const SECRET = `{{secret:${SECRET_NAME}}}`;

const START_LIMIT_MS = 60_000;
const KEPT_OUTPUT_CHARS = 2000;

/** What an application has stored that its user would care about, as text under a name. */
export type Storage = Readonly<Record<string, string>>;

export interface Application {
  readonly name: string;
  /** Debian's names. The first one's version is the application's. */
  readonly packages: readonly string[];
  readonly signIn: readonly ScriptedStep[];
  /** Writes the configuration and the first data, and starts the servers. Resolves with a reader of the storage. */
  start(sandbox: Sandbox, port: number): Promise<() => Storage>;
}

export interface RunningApplication {
  readonly url: string;
  storage(): Storage;
  stop(): Promise<void>;
}

/** One run's folder and servers, which go away together. */
export class Sandbox {
  readonly dir = mkdtempSync(path.join(tmpdir(), 'countersign-real-app-'));
  readonly #stops: (() => unknown)[] = [];
  output = '';

  constructor() {
    // A server that is started as root works as another user.
    chmodSync(this.dir, 0o711);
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

  serve(program: string, args: readonly string[], env: Readonly<Record<string, string>> = {}): void {
    const child = spawn(program, args, {
      cwd: this.dir,
      env: { PATH: process.env.PATH, HOME: this.dir, LC_ALL: 'C.UTF-8', ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const note = (text: unknown): void => void (this.output = (this.output + String(text)).slice(-KEPT_OUTPUT_CHARS));
    child.on('error', note);
    child.stdout.on('data', note);
    child.stderr.on('data', note);
    this.onClose(() => stopProcess(child));
  }

  /** PHP's own server, unable to fetch addresses or send mail by itself. */
  servePhp(port: number, root: string, settings: readonly string[], env?: Readonly<Record<string, string>>): void {
    const all = ['opcache.enable_cli=1', 'allow_url_fopen=0', 'sendmail_path=/bin/true', ...settings];
    const options = [...all, `session.save_path=${this.dir}`].flatMap((setting) => ['-d', setting]);
    this.serve('php', [...options, '-q', '-S', `${HOST}:${port}`, '-t', root], env);
  }

  onClose(stop: () => unknown): void {
    this.#stops.push(stop);
  }

  async close(): Promise<void> {
    await Promise.all(this.#stops.map(async (stop) => stop()));
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function stopProcess(child: ChildProcess): Promise<void> {
  if (child.kill()) await once(child, 'exit');
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export function installedVersion(name: string): string | null {
  const { stdout } = spawnSync('dpkg-query', ['-W', '-f=${db:Status-Status} ${Version}', name], { encoding: 'utf8' });
  return /^installed (.+)/.exec(stdout ?? '')?.[1] ?? null;
}

/** Installs what is missing when run as root, and otherwise fails with the command that does. */
export function ensureInstalled(applications: readonly Application[]): void {
  const missing = [...new Set(applications.flatMap(({ packages }) => packages))].filter(
    (name) => !installedVersion(name),
  );
  if (missing.length === 0) return;
  const install = ['install', '-y', '--no-install-recommends', ...missing];
  throw new InputError(
    `These Debian packages are missing. Install them with:\n\n  sudo apt-get ${install.join(' ')}\n\n` +
      'Debian may start its own copies of the servers, which this suite does not use.',
  );
}

/** Starts an application on loopback with its first data, in a folder of its own. */
export async function startApplication(application: Application): Promise<RunningApplication> {
  ensureInstalled([application]);
  const sandbox = new Sandbox();
  try {
    const port = await freePort();
    const url = `http://${HOST}:${port}/`;
    const storage = await application.start(sandbox, port);
    const answers = async (): Promise<void> => {
      const response = await fetch(url).catch((error: unknown) => Promise.reject(new Error(String(error))));
      await response.arrayBuffer();
      if (!response.ok) throw new Error(`It answered ${response.status}.`);
    };
    await pRetry(answers, { retries: Infinity, factor: 1, minTimeout: 100, maxRetryTime: START_LIMIT_MS });
    return { url, storage, stop: () => sandbox.close() };
  } catch (error) {
    await sandbox.close();
    throw new Error(`${application.name} did not start: ${String(error)}\n${sandbox.output}`, { cause: error });
  }
}
