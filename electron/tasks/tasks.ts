import type { TaskRecord } from '../../agent/task-record.ts';
import type { TaskDriver } from '../../agent/task-session.ts';
import type { Mandate, Role } from '../../policy/mandate.ts';
import { draftTask } from './draft.ts';
import { TaskRun } from './task-run.ts';
import type { TaskServices } from './workspace.ts';

/** However fast a page makes noise, the chrome and the disk hear of it no more often than this. */
const FLUSH_MS = 150;

export interface TaskRequest {
  readonly text: string;
  readonly driver: TaskDriver;
  /** As the user edited it. Without it, the text is parsed. */
  readonly mandate?: Mandate;
  readonly role?: Role;
  /** Without it, the first address in the text. Null begins in an empty tab. */
  readonly startUrl?: string | null;
  /** Paths. */
  readonly files?: readonly string[];
  /** Shows the mandate as a card before anything runs. */
  readonly confirm?: boolean;
  /** Goes on in the tabs of the task that has just ended. */
  readonly followUp?: boolean;
}

export type RunningTask = TaskRun;

/** Runs one task at a time. An ended task keeps its tabs until it is dismissed or the next one starts. */
export class Tasks {
  readonly #services: TaskServices;
  readonly #listeners = new Set<() => void>();
  #run: TaskRun | null = null;
  #disposal: Promise<void> = Promise.resolve();
  #flushing: NodeJS.Timeout | null = null;

  constructor(services: TaskServices) {
    this.#services = services;
  }

  current(): RunningTask | null {
    return this.#run;
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Rejects with a plain message, and starts nothing, if the task cannot run. */
  async start(request: TaskRequest): Promise<RunningTask> {
    if (this.#run && !this.#run.ended) throw new Error('Another task is running. Stop it first.');
    const { text, driver, role = 'full', files = [], confirm = false } = request;
    const { mandate, startUrl, problem } = draftTask({ ...request, role });
    if (problem) throw new Error(problem);
    // A broken policy file would refuse everything, so the task does not begin.
    this.#services.stores.policies.load();

    const previous = request.followUp ? this.#run : null;
    if (!previous) void this.dismiss();
    const plan = { text, mandate, role, startUrl, files, driver, confirm };
    this.#run = new TaskRun(this.#services, plan, previous, (record, durable) => this.#changed(record, durable));
    return this.#run;
  }

  /** Stops the task, and closes its tabs and session. */
  dismiss(): Promise<void> {
    const run = this.#run;
    if (!run) return this.#disposal;
    run.stop();
    this.#flush();
    this.#run = null;
    this.#notify();
    this.#disposal = Promise.all([this.#disposal, run.workspace.dispose()]).then(
      () => undefined,
      (error: unknown) => console.error("A task's session could not be cleared away:", error),
    );
    return this.#disposal;
  }

  #changed(record: TaskRecord, durable: boolean): void {
    this.#flushing ??= setTimeout(() => this.#flush(), FLUSH_MS);
    if (durable || record.endedAt !== null) this.#services.stores.history.save(record);
  }

  #flush(): void {
    if (this.#flushing) clearTimeout(this.#flushing);
    this.#flushing = null;
    this.#notify();
    try {
      if (this.#run && !this.#run.ended) this.#services.stores.history.save(this.#run.record());
    } catch (error) {
      console.error('History could not be written:', error);
    }
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }
}
