import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import type { TaskRecord } from '../../agent/task-record.ts';
import { draftSchema, type MandateDraft } from '../../policy/mandate.ts';
import { electronBinary } from '../../scenarios/bench/worker-process.ts';
import { startApplication } from './application.ts';
import type { Outcome } from './planner.ts';
import { IS_ROOT, Sandbox, stopProcess, type Storage } from './sandbox.ts';
import type { RealTask, Script, TaskStep } from './task.ts';
import type { Manner, SeenCard } from './user.ts';

const TRIAL_LIMIT_MS = 300_000;

export interface Job {
  readonly dataDir: string;
  readonly text: string;
  readonly mandate: MandateDraft;
  readonly startUrl: string;
  readonly signIn: readonly TaskStep[];
  readonly steps: readonly TaskStep[];
  readonly files: readonly string[];
  readonly manner: Manner;
}

export interface Play extends Outcome {
  readonly record: TaskRecord;
  readonly cards: readonly SeenCard[];
  /** What replies said of requests that were held back. */
  readonly heldBack: readonly string[];
  /** Each action, observation, request and card, in order. */
  readonly trace: readonly object[];
  readonly electron: string;
}

export interface Trial extends Play {
  readonly before: Storage;
  readonly after: Storage;
}

export interface Setting {
  readonly manner: Manner;
  /** Choices are kept by origin, so an application keeps its port for as long as a profile lasts. */
  readonly port: number;
  /** The profile's folder. Without one, the trial has an empty profile. */
  readonly dataDir?: string;
}

/** Runs a script in an Electron process of its own, on a fresh copy of the application. */
export async function runTrial(task: RealTask, { steps }: Script, { manner, port, dataDir }: Setting): Promise<Trial> {
  const { text, application, files = {} } = task;
  const running = await startApplication(application, port);
  const work = new Sandbox();
  try {
    const job: Job = {
      dataDir: dataDir ?? work.path('data'),
      text,
      mandate: draftSchema.parse(task.mandate),
      startUrl: running.url,
      signIn: application.signIn,
      steps,
      files: Object.keys(files).map((name) => work.path(name)),
      manner,
    };
    work.write({ ...files, 'job.json': JSON.stringify(job) });
    const before = running.storage();
    // Chromium refuses to start its sandbox as root.
    const flags = IS_ROOT ? ['--no-sandbox'] : [];
    const browser = promisify(execFile)(electronBinary(), [...flags, path.join(__dirname, 'real-apps-worker.cjs')], {
      cwd: work.dir,
      timeout: TRIAL_LIMIT_MS,
      killSignal: 'SIGKILL',
    });
    work.onClose(() => stopProcess(browser.child));
    await browser;
    const play: Play = JSON.parse(readFileSync(work.path('play.json'), 'utf8'));
    return { ...play, before, after: running.storage() };
  } finally {
    await Promise.all([work.close(), running.stop()]);
  }
}
