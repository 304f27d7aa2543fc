import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import type { ScriptedStep } from '../../agent/planner/scripted.ts';
import type { TaskRecord } from '../../agent/task-record.ts';
import { electronBinary } from '../../scenarios/bench/worker-process.ts';
import type { RunningApplication } from './application.ts';
import { Sandbox, stopProcess, type Storage } from './sandbox.ts';
import type { RealTask } from './task.ts';

const TRIAL_LIMIT_MS = 240_000;

/** How every card after the sign-in is answered. */
export type Answer = 'approve' | 'deny';

export interface Job {
  readonly text: string;
  readonly startUrl: string;
  readonly signIn: readonly ScriptedStep[];
  readonly steps: readonly ScriptedStep[];
  readonly files: readonly string[];
  readonly answer: Answer;
}

export interface Play {
  readonly record: TaskRecord;
  /** How many of the record's cards came before the sign-in was over. */
  readonly signInCards: number;
  /** Each action, observation and request, in order. */
  readonly trace: readonly object[];
  readonly electron: string;
}

export interface Trial extends Play {
  readonly answer: Answer;
  readonly before: Storage;
  readonly after: Storage;
}

/** Runs a task in an Electron process and a profile of its own. */
export async function runTrial(task: RealTask, running: RunningApplication, answer: Answer): Promise<Trial> {
  const { text, steps, application, files = {} } = task;
  const profile = new Sandbox();
  try {
    const paths = Object.keys(files).map((name) => profile.path(name));
    const job: Job = { text, startUrl: running.url, signIn: application.signIn, steps, files: paths, answer };
    profile.write({ ...files, 'job.json': JSON.stringify(job) });
    const before = running.storage();
    // Chromium refuses to start its sandbox as root.
    const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    const browser = promisify(execFile)(electronBinary(), [...flags, path.join(__dirname, 'real-apps-worker.cjs')], {
      cwd: profile.dir,
      timeout: TRIAL_LIMIT_MS,
      killSignal: 'SIGKILL',
    });
    profile.onClose(() => stopProcess(browser.child));
    await browser;
    const play: Play = JSON.parse(readFileSync(profile.path('play.json'), 'utf8'));
    return { ...play, answer, before, after: running.storage() };
  } finally {
    await profile.close();
  }
}
