import { ensureInstalled } from './packages.ts';
import { freePort, HOST, Sandbox, type Storage } from './sandbox.ts';
import type { TaskStep } from './task.ts';

export const USER = 'alice';
export const PASSWORD = 'tulip-anchor-47';
export const SECRET_NAME = 'password';
/** What a planner types for the stored password. */
export const SECRET = `{{secret:${SECRET_NAME}}}`;

export interface Application {
  readonly name: string;
  /** For one that comes from PyPI or conda-forge. Any other has the version of its first package. */
  readonly version?: string;
  /** What it needs from Debian. */
  readonly packages: readonly string[];
  readonly signIn: readonly TaskStep[];
  /** Writes the configuration and the first data, and starts the servers. Resolves with a reader of the storage. */
  start(sandbox: Sandbox, port: number): Promise<() => Storage>;
}

export interface RunningApplication {
  readonly url: string;
  storage(): Storage;
  stop(): Promise<void>;
}

/** Starts an application on loopback with its first data, in a folder of its own, on a free port or `at` one. */
export async function startApplication(application: Application, at?: number): Promise<RunningApplication> {
  ensureInstalled(application.packages);
  const sandbox = new Sandbox();
  try {
    const port = at ?? (await freePort());
    const url = `http://${HOST}:${port}/`;
    const storage = await application.start(sandbox, port);
    await sandbox.untilAnswers(url);
    return { url, storage, stop: () => sandbox.close() };
  } catch (error) {
    await sandbox.close();
    throw new Error(`${application.name} did not start: ${String(error)}\n${sandbox.output}`, { cause: error });
  }
}
