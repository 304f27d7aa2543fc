import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import type { Launcher } from '../control/client.ts';
import { SELF_TEST } from '../switches.ts';
import { reportSchema, type Report } from './report.ts';

const TIMEOUT_MS = 180_000;

/** Runs the self-test in a process of its own, with a profile of its own. Rejects if it gives no report. */
export async function launchSelfTest(launcher: Launcher): Promise<Report> {
  const { command, args } = await launcher();
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const profile = mkdtempSync(path.join(tmpdir(), 'countersign-self-test-'));
  const child = spawn(command, [...args, `${SELF_TEST}=${profile}`], {
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  const clearUp = (): void => {
    child.kill('SIGKILL');
    // Its helper processes may still be writing. What is left holds nothing of the user's.
    try {
      rmSync(profile, { recursive: true, force: true, maxRetries: 3 });
    } catch {}
  };
  process.once('exit', clearUp);
  try {
    const [printed, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    const line = printed.split('\n').find((one) => one.startsWith('{'));
    if (line) return reportSchema.parse(JSON.parse(line));
    const ending = child.signalCode ?? `exit code ${child.exitCode}`;
    throw new Error(`The self-test could not run (${ending}). ${errors.trim().split('\n').slice(-2).join(' ')}`.trim());
  } finally {
    process.removeListener('exit', clearUp);
    clearUp();
  }
}
