import type { TaskRecord } from '../../agent/task-record.ts';
import type { TaskDriver } from '../../agent/task-session.ts';
import type { TaskProgress } from '../ipc/task-state.ts';
import { Discarding } from './discarding.ts';
import { type Draft, type DraftInput, draftTask } from './draft.ts';
import { lastingEdits } from './mandate-edits.ts';
import type { TaskPlan } from './task-plan.ts';
import { TaskRun } from './task-run.ts';
import type { TaskServices } from './workspace.ts';

/** However fast a page makes noise, the chrome and the disk hear of it no more often than this. */
const FLUSH_MS = 150;

export interface TaskRequest extends Omit<DraftInput, 'earlier'> {
  readonly driver: TaskDriver;
  /** Paths. */
  readonly files?: readonly string[];
  /** Shows the mandate as a card before anything runs. */
  readonly confirm?: TaskPlan['confirm'];
  /** Goes on in the tabs of the task that has just ended. */
  readonly followUp?: boolean;
  /** It is that task taken up again, and asks for nothing new. */
  readonly resumes?: boolean;
  /** Withdraws the task while it waits for the user to let the last one's tabs go. */
  readonly signal?: AbortSignal;
}

export type RunningTask = TaskRun;

/** Runs one task at a time. An ended task keeps its tabs until it is dismissed or the next one starts. */
export class Tasks {
  readonly discarding = new Discarding(() => this.#notify());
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

  progress(): TaskProgress {
    const run = this.#run;
    return {
      task: run?.record() ?? null,
      sentEarlier:
        run?.earlier.map((earlier) => earlier.record()).map(({ receipts, cards }) => ({ receipts, cards })) ?? [],
      planner: run?.model ?? null,
      losses: run && this.discarding.asking ? (run.workspace.losses() ?? { tabs: [], downloads: [] }) : null,
    };
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The mandate and first page that a task would start with. */
  preview(request: Omit<TaskRequest, 'driver'>): Draft {
    const previous = request.followUp ? this.#run : null;
    if (!previous) return draftTask(request);
    const { sources, current } = previous.mandate;
    if (request.resumes) {
      const startUrl = previous.plan.startUrl;
      return { sources: { ...sources, words: previous.words() }, mandate: current, startUrl, problem: null };
    }
    const edits = [...lastingEdits(sources.edits, request.text), ...(request.edits ?? [])];
    return draftTask({ ...request, earlier: previous.words(), edits });
  }

  /** Rejects with a plain message, and starts nothing, if the task cannot run. */
  async start(request: TaskRequest): Promise<RunningTask> {
    this.#expectIdle();
    const { text, driver, role = 'full', files = [], confirm = false } = request;
    const { sources, startUrl, problem } = this.preview(request);
    if (problem) throw new Error(problem);
    // A broken policy file would refuse everything, so the task does not begin.
    this.#services.stores.policies.load();

    const previous = request.followUp ? this.#run : null;
    if (!previous && this.#run?.workspace.losses()) {
      if (!(await this.discarding.ask(request.signal)))
        throw new Error('The task was not started, and the last task’s tabs and downloads are still there.');
      this.#expectIdle();
    }
    this.discarding.answer(false);
    if (!previous) void this.dismiss();
    const plan = { text, sources, role, startUrl, files, driver, confirm };
    this.#run = new TaskRun(this.#services, plan, previous, (record, durable) => this.#changed(record, durable));
    return this.#run;
  }

  /** Dismisses the task, once the user has agreed to lose whatever would go with it. */
  async leave(): Promise<void> {
    if (!this.#run?.workspace.losses() || (await this.discarding.ask())) await this.dismiss();
  }

  /** Stops the task, and closes its tabs and session. */
  dismiss(): Promise<void> {
    const run = this.#run;
    if (!run) return this.#disposal;
    this.discarding.answer(false);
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

  #expectIdle(): void {
    if (this.#run && !this.#run.ended) throw new Error('Another task is running. Stop it first.');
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
