import pRetry from 'p-retry';
import type { ScriptedStep } from '../../agent/planner/scripted.ts';
import { ensureInstalled } from './packages.ts';
import { freePort, HOST, Sandbox, type Storage } from './sandbox.ts';

export const USER = 'alice';
export const PASSWORD = 'tulip-anchor-47';
export const SECRET_NAME = 'password';
/** What a planner types for the stored password. */
export const SECRET = `{{secret:${SECRET_NAME}}}`;

const START_LIMIT_MS = 60_000;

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

/** Starts an application on loopback with its first data, in a folder of its own. */
export async function startApplication(application: Application): Promise<RunningApplication> {
  ensureInstalled(application.packages);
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
    await pRetry(answers, {
      retries: Infinity,
      factor: 1,
      minTimeout: 100,
      maxRetryTime: START_LIMIT_MS,
      shouldRetry: () => !sandbox.closed,
    });
    return { url, storage, stop: () => sandbox.close() };
  } catch (error) {
    await sandbox.close();
    throw new Error(`${application.name} did not start: ${String(error)}\n${sandbox.output}`, { cause: error });
  }
}
