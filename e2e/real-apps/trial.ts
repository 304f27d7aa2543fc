import type { TaskRecord } from '../../agent/task-record.ts';
import { draftSchema, type MandateDraft } from '../../policy/mandate.ts';
import { startApplication } from './application.ts';
import type { Outcome } from './planner.ts';
import type { Profile } from './profile.ts';
import { Sandbox, type Storage } from './sandbox.ts';
import type { RealTask, Script, TaskStep } from './task.ts';
import type { Manner, SeenCard } from './user.ts';

export interface Job {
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
  readonly profile: Profile;
}

/** Runs a script on a fresh copy of the application. */
export async function runTrial(task: RealTask, { steps }: Script, { manner, port, profile }: Setting): Promise<Trial> {
  const { text, application, files = {} } = task;
  const running = await startApplication(application, port);
  const work = new Sandbox();
  try {
    const job: Job = {
      text,
      mandate: draftSchema.parse(task.mandate),
      startUrl: running.url,
      signIn: application.signIn,
      steps,
      files: Object.keys(files).map((name) => work.path(name)),
      manner,
    };
    work.write(files);
    const before = running.storage();
    const play = await profile.play(job);
    return { ...play, before, after: running.storage() };
  } finally {
    await Promise.all([work.close(), running.stop()]);
  }
}
