import { randomUUID } from 'node:crypto';
import type { GateEvents } from '../../agent/gate/context.ts';
import type { Executor } from '../../agent/page/executor.ts';
import { TaskLog } from '../../agent/task-log.ts';
import type { TaskRecord, TaskStatus } from '../../agent/task-record.ts';
import type { TaskDriver, TaskSession } from '../../agent/task-session.ts';
import { mandateCard } from '../../policy/cards/other-cards.ts';
import type { Mandate, Role } from '../../policy/mandate.ts';
import { plainText } from '../../policy/phrase.ts';
import { messageOf, TaskSteps } from './task-steps.ts';
import { type Occupant, type TaskServices, Workspace } from './workspace.ts';

export interface TaskPlan {
  readonly text: string;
  readonly mandate: Mandate;
  readonly role: Role;
  readonly startUrl: string | null;
  /** Paths. */
  readonly files: readonly string[];
  readonly driver: TaskDriver;
  /** A program declared the task, so it becomes a mandate only when the user confirms it. */
  readonly confirm: boolean;
}

/** One task from its start to its end. */
export class TaskRun {
  readonly workspace: Workspace;
  readonly finished: Promise<TaskRecord>;
  readonly #services: TaskServices;
  readonly #plan: TaskPlan;
  readonly #earlier: TaskSession['earlier'];
  readonly #log: TaskLog;
  readonly #steps: TaskSteps;
  readonly #stop = new AbortController();
  readonly #resumed = new Set<() => void>();
  #answer: ((text: string) => void) | null = null;

  /** A follow-up goes on in the workspace of the task before it. */
  constructor(
    services: TaskServices,
    plan: TaskPlan,
    previous: TaskRun | null,
    onChange: (record: TaskRecord, durable: boolean) => void,
  ) {
    const { text, mandate, role, startUrl, driver } = plan;
    const id = randomUUID();
    const occupant: Occupant = {
      task: { id, text, mandate, role },
      events: this.#gateEvents(),
      filesChanged: () => this.#log.update({ files: this.workspace.files.list() }),
      fileEvent: (event) => this.#steps.fileEvent(event),
    };
    this.#services = services;
    this.#plan = plan;
    this.workspace = previous?.workspace ?? new Workspace(services, occupant);
    this.workspace.occupant = occupant;
    const before = previous?.record();
    this.#earlier =
      previous && before ? [...previous.#earlier, { text: before.text, answer: before.answer ?? '' }] : [];
    this.#log = new TaskLog(
      {
        id,
        text: this.workspace.gate.redact(text),
        mandate,
        role,
        startUrl,
        planner: { label: driver.label, scripted: driver.scripted },
        status: 'running',
        startedAt: Date.now(),
        endedAt: null,
        steps: [],
        cards: [],
        receipts: [],
        notices: [],
        files: this.workspace.files.list(),
        usage: { inputTokens: 0, outputTokens: 0 },
        question: null,
        answer: null,
        error: null,
      },
      onChange,
    );
    this.#steps = new TaskSteps(this.workspace, this.#log, services.stores);
    this.finished = this.#run();
  }

  record(): TaskRecord {
    return this.#log.record;
  }

  get ended(): boolean {
    return this.#log.record.endedAt !== null;
  }

  stop(): void {
    this.#end('stopped', {});
  }

  /** Ends the task as done, without waiting for what its last action might still send. */
  complete(): void {
    this.#end('done', {});
  }

  pause(status: 'paused' | 'taken-over'): void {
    if (this.ended) return;
    this.#setDriver('user');
    this.#log.update({ status });
    if (status === 'taken-over') this.#services.tabs.focusPage();
  }

  resume(): void {
    if (this.ended || this.#log.record.status === 'running') return;
    this.#setDriver('agent');
    this.#log.update({ status: 'running' });
    for (const wake of this.#resumed) wake();
    this.#resumed.clear();
  }

  answer(text: string): void {
    this.#answer?.(text);
  }

  requestCard(id: string): void {
    this.workspace.gate.requestCard(id);
  }

  async keepDownload(id: string): Promise<void> {
    await this.#steps.keepDownload(id);
  }

  async #run(): Promise<TaskRecord> {
    // The constructor's caller learns of this run first.
    await Promise.resolve();
    try {
      const answer = await this.#untilStopped(this.#drive());
      this.#end('done', { answer: this.workspace.gate.redact(answer) });
    } catch (error) {
      this.#end('failed', { error: this.workspace.gate.redact(messageOf(error)) });
    }
    return this.#log.record;
  }

  async #drive(): Promise<string> {
    const { text, mandate, role, startUrl, files, driver, confirm } = this.#plan;
    const { gate } = this.workspace;
    const { signal } = this.#stop;
    this.#services.stores.audit.append({ type: 'task', task: this.#log.record.id, status: 'running', role });
    this.#log.update({}, true);
    this.#setDriver('agent');
    if (confirm && !(await gate.confirm(mandateCard(driver.label, text, mandate, files)))) {
      this.#end('stopped', { error: 'The task was not confirmed.' });
    }
    signal.throwIfAborted();
    for (const file of files) await this.workspace.files.attach(file);
    const executor = await this.workspace.open();
    signal.throwIfAborted();

    const session = this.#session(executor);
    if (startUrl !== null) {
      const { ok, summary } = await session.perform({ action: 'navigate', url: startUrl });
      if (!ok) throw new Error(plainText(summary));
    }
    const answer = await driver.run(session);
    await session.settle();
    return answer;
  }

  #session(executor: Executor): TaskSession {
    const { text, mandate, role, startUrl } = this.#plan;
    const { gate, files } = this.workspace;
    const { signal } = this.#stop;
    const log = this.#log;
    return {
      text: gate.redact(text),
      mandate,
      role,
      startUrl,
      earlier: this.#earlier,
      signal,
      files: () => files.list(),
      secrets: () =>
        this.#services.stores.secrets
          .list()
          .filter(({ origin }) => role !== 'look-only' && gate.mayVisit(origin))
          .map(({ name, origin }) => ({ placeholder: `{{secret:${name}}}`, origin })),
      perform: async (action) => {
        await this.#ready();
        const result = await this.#untilStopped(this.#steps.perform(action, executor, signal));
        // A password in the task's own words is known to be one only once it has been entered.
        if (gate.redact(text) !== log.record.text) log.update({ text: gate.redact(text) }, true);
        return result;
      },
      settle: async () => {
        await this.#untilStopped(gate.settled().then(() => files.idle()));
        await this.#ready();
        return this.#steps.takeEffects();
      },
      ask: async (question) => {
        log.update({ question: gate.redact(question) });
        const answer = await this.#untilStopped(new Promise<string>((resolve) => (this.#answer = resolve)));
        this.#answer = null;
        log.update({ question: null });
        return gate.redact(answer);
      },
      addUsage: ({ inputTokens, outputTokens }) => {
        const { usage } = log.record;
        log.update({
          usage: { inputTokens: usage.inputTokens + inputTokens, outputTokens: usage.outputTokens + outputTokens },
        });
      },
    };
  }

  /** Waits out open cards and pauses. */
  async #ready(): Promise<void> {
    await this.#untilStopped(this.workspace.gate.idle());
    while (this.#log.record.status !== 'running') {
      await this.#untilStopped(new Promise<void>((resolve) => this.#resumed.add(resolve)));
    }
  }

  #untilStopped<Result>(work: Promise<Result>): Promise<Result> {
    const { signal } = this.#stop;
    return new Promise((resolve, reject) => {
      const stopped = (): void => reject(new Error('The task has ended.'));
      if (signal.aborted) stopped();
      signal.addEventListener('abort', stopped);
      void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stopped));
    });
  }

  #end(status: TaskStatus, result: Partial<Pick<TaskRecord, 'answer' | 'error'>>): void {
    if (this.ended) return;
    this.#setDriver('user');
    const text = this.workspace.gate.redact(this.#plan.text);
    try {
      this.#log.update({ ...result, text, status, question: null, endedAt: Date.now() }, true);
      this.#services.stores.audit.append({ type: 'task', task: this.#log.record.id, status });
    } catch (error) {
      console.error('The end of a task could not be recorded:', error);
    }
    // Last, because a listener that calls into Electron lets the rejected steps run, and they would end it as failed.
    this.#stop.abort();
  }

  #setDriver(driver: 'agent' | 'user'): void {
    this.workspace.gate.setDriver(driver);
    this.#services.tabs.setAgentDriving(driver === 'agent');
  }

  #gateEvents(): GateEvents {
    return {
      card: (card) => this.#log.update({ cards: [...this.#log.record.cards, card] }),
      receipt: (receipt) => this.#log.receipt(receipt),
      notice: (notice) => this.#log.notice(notice),
      halt: (why) => {
        if (why === 'expired') this.pause('paused');
        else this.#end('stopped', { error: 'Several cards in a row were denied, so the task has ended.' });
      },
    };
  }
}
