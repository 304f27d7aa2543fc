import { randomUUID } from 'node:crypto';
import type { BrowserAction } from '../../agent/actions.ts';
import type { GateEvents } from '../../agent/gate/context.ts';
import type { Gate } from '../../agent/gate/contract.ts';
import type { Executor } from '../../agent/page/executor.ts';
import { redactedStretches } from '../../agent/record-mask.ts';
import { TaskLog } from '../../agent/task-log.ts';
import { looksLikePassword, passwordsIn, withoutPasswords } from '../../agent/task-passwords.ts';
import type { TaskRecord, TaskStatus } from '../../agent/task-record.ts';
import type { EarlierTask, StepResult, TaskSession, Usage } from '../../agent/task-session.ts';
import { MAX_TASK_LENGTH } from '../../policy/mandate/build.ts';
import { plainText } from '../../policy/phrase.ts';
import { confirmationCard, lendsUnasked } from './confirmation.ts';
import type { MandateEdit } from './mandate-edits.ts';
import { forgetPasswords, withPlaceholders } from './passwords.ts';
import { TaskMandate } from './task-mandate.ts';
import type { TaskPlan } from './task-plan.ts';
import { messageOf, TaskSteps } from './task-steps.ts';
import { type Occupant, type TaskServices, Workspace } from './workspace.ts';

const USER_HAD_PAGE = 'The user has had the page, and may have changed it. Keep what they entered';
const TAKEN_OVER = new Error('The user has taken over, so this step may be unfinished');

/** One task from its start to its end. */
export class TaskRun {
  readonly workspace: Workspace;
  readonly finished: Promise<TaskRecord>;
  readonly plan: TaskPlan;
  readonly mandate: TaskMandate;
  /** The tasks before it in its workspace. */
  readonly earlier: readonly TaskRun[];
  /** How it stands with the model, if one plans the task. */
  model: 'idle' | 'awaited' | 'failed' | null = null;
  readonly #services: TaskServices;
  readonly #log: TaskLog;
  readonly #steps: TaskSteps;
  readonly #stop = new AbortController();
  readonly #resumed = new Set<() => void>();
  /** Aborted when the user takes over, which ends the action under way. */
  #turn = new AbortController();
  readonly #answers: string[] = [];
  /** Until then, a program's words are not the user's, and no sign-in is lent for an edit. */
  #confirmed: boolean;
  #drafting: Promise<void> | null = null;
  #pausedAt = 0;
  #outdated = false;
  #answer: ((text: string) => void) | null = null;

  /** A follow-up goes on in the workspace of the task before it. */
  constructor(
    services: TaskServices,
    plan: TaskPlan,
    previous: TaskRun | null,
    onChange: (record: TaskRecord, durable: boolean) => void,
  ) {
    const { text, role, startUrl, driver } = plan;
    const mandate = new TaskMandate(plan.sources, role, previous?.mandate.current ?? null);
    const id = randomUUID();
    const occupant: Occupant = {
      task: {
        id,
        text,
        role,
        get mandate() {
          return mandate.current;
        },
      },
      events: this.#gateEvents(),
      filesChanged: () => this.#log.update({ files: this.workspace.files.list() }),
      fileEvent: (event) => this.#steps.fileEvent(event),
    };
    this.#services = services;
    this.plan = plan;
    this.mandate = mandate;
    this.#confirmed = plan.confirm === false;
    this.workspace = previous?.workspace ?? new Workspace(services, occupant);
    this.workspace.occupant = occupant;
    this.earlier = previous ? [...previous.earlier, previous] : [];
    this.workspace.mask.add(passwordsIn(text));
    this.workspace.mask.add(this.#secretsInTexts());
    this.#log = new TaskLog(
      {
        id,
        text,
        mandate: mandate.current,
        mandateNote: mandate.note(),
        role,
        startUrl,
        ...(previous && { followUp: true }),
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
      this.workspace.mask,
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
    if (this.#log.record.status === 'running') this.#pausedAt = Date.now();
    this.#setDriver('user');
    this.#log.update({ status });
    if (status !== 'taken-over') return;
    this.#outdated = true;
    this.#turn.abort(TAKEN_OVER);
    this.workspace.show();
    this.#services.tabs.focusPage();
  }

  resume(): void {
    if (this.ended || this.#log.record.status === 'running') return;
    this.#outdated ||= this.workspace.touchedSince(this.#pausedAt);
    if (this.#turn.signal.aborted) this.#turn = new AbortController();
    this.#setDriver('agent');
    this.#log.update({ status: 'running' });
    for (const wake of this.#resumed) wake();
    this.#resumed.clear();
  }

  answer(text: string): void {
    this.#answer?.(text);
  }

  /** All that the user has written in these tabs, without passwords. */
  words(): string[] {
    const { words } = this.mandate.sources;
    return this.#confirmed ? [...words, ...this.#answers] : words.slice(0, -1);
  }

  /** Counts from the gate's next decision. */
  async editMandate(edit: MandateEdit): Promise<void> {
    if (this.ended) throw new Error('The task has ended.');
    this.mandate.edit(edit);
    this.#showMandate();
    if (edit.kind === 'site' && this.#confirmed) await this.workspace.open();
  }

  async requestCard(id: string): ReturnType<Gate['requestCard']> {
    const answer = await this.workspace.gate.requestCard(id);
    if (answer === 'reload') this.workspace.reload();
    return answer;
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
      if (this.model && !this.ended) this.model = 'failed';
      this.#end('failed', { error: this.workspace.gate.redact(messageOf(error)) });
    }
    return this.#log.record;
  }

  async #drive(): Promise<string> {
    const { role, startUrl, files, driver, confirm } = this.plan;
    const { workspace } = this;
    const { signal } = this.#stop;
    this.#services.stores.audit.append({ type: 'task', task: this.#log.record.id, status: 'running', role });
    this.#log.update({}, true);
    this.#setDriver('agent');
    this.#draft();
    if (confirm === true) await this.#confirm([]);
    signal.throwIfAborted();
    for (const file of files) await workspace.files.attach(file);
    // A session that opened after the task was dismissed would keep its sign-ins, with nothing left to close it.
    signal.throwIfAborted();
    const executor = await workspace.open();
    // The session holds the cookies by now, but has loaded nothing with them.
    const borrowed = workspace.signedInSites();
    if (confirm === 'sign-in' && !lendsUnasked(this.#services.stores.policies.load(), borrowed))
      await this.#confirm(borrowed);
    signal.throwIfAborted();
    this.#confirmed = true;

    // A follow-up stays on the page as it is, with whatever has been filled in.
    if (workspace.pageUrl() !== null) workspace.show();
    else if (startUrl !== null) {
      await this.#ready();
      const opening = this.#steps.perform({ action: 'navigate', url: startUrl }, executor, signal);
      const { ok, summary } = await this.#untilStopped(opening);
      if (!ok) throw new Error(plainText(summary));
    }
    const session = this.#session(executor);
    // Only the first page loads meanwhile: no action is judged by a mandate that is about to change.
    if (this.#drafting) await session.awaitModel(this.#untilStopped(this.#drafting));
    const answer = await driver.run(session);
    await session.settle();
    return answer;
  }

  #draft(): void {
    const { draft } = this.plan.driver;
    if (!draft || !this.mandate.awaitsDraft) return;
    const call = { signal: this.#stop.signal, addUsage: (usage: Usage): void => this.#addUsage(usage) };
    this.#drafting = this.mandate
      .draft((words) => draft(this.workspace.mask.apply(words), call))
      .then(() => {
        this.#drafting = null;
        this.#showMandate();
      });
    this.#showMandate();
  }

  #showMandate(): void {
    const mandateNote = this.#drafting ? 'The model is drafting the mandate from your words…' : this.mandate.note();
    if (!this.ended) this.#log.update({ mandate: this.mandate.current, mandateNote });
  }

  #addUsage({ inputTokens, outputTokens }: Usage): void {
    const { usage } = this.#log.record;
    this.#log.update({
      usage: { inputTokens: usage.inputTokens + inputTokens, outputTokens: usage.outputTokens + outputTokens },
    });
  }

  /** Ends the task unless the user says that it is theirs. */
  async #confirm(borrowed: readonly string[]): Promise<void> {
    if (this.#drafting) await this.#untilStopped(this.#drafting);
    const { gate, mask } = this.workspace;
    const card = confirmationCard(this.plan, this.mandate.current, borrowed);
    if (this.ended || (await gate.confirm(mask.apply(card)))) return;
    this.#end('stopped', { error: 'The task was not confirmed.' });
  }

  #session(executor: Executor): TaskSession {
    const { text, role, startUrl } = this.plan;
    const { gate, files } = this.workspace;
    const { signal } = this.#stop;
    const log = this.#log;
    return {
      text: withPlaceholders(text, this.#services.stores.secrets.all()),
      role,
      startUrl,
      earlier: this.earlier.map((run) => asEarlier(run.record())),
      signal,
      files: () => files.list(),
      secrets: () =>
        this.#services.stores.secrets
          .list()
          .filter(({ origin }) => role !== 'look-only' && gate.mayVisit(origin))
          .map(({ name, origin }) => ({ placeholder: `{{secret:${name}}}`, origin })),
      perform: (action, abandoned) => this.#perform(action, executor, abandoned),
      outdated: () => this.#outdated,
      settle: async () => {
        await this.#untilStopped(gate.settled().then(() => files.idle()));
        await this.#ready();
        return this.#steps.takeEffects();
      },
      ask: async (question) => {
        log.update({ question: gate.redact(question) });
        const answer = await this.#untilStopped(new Promise<string>((resolve) => (this.#answer = resolve)));
        this.#answer = null;
        this.#answers.push(gate.redact(withoutPasswords(answer.slice(0, MAX_TASK_LENGTH))));
        log.update({ question: null });
        return gate.redact(answer);
      },
      awaitModel: (reply) => {
        this.#setModel('awaited');
        return reply.finally(() => this.#setModel('idle'));
      },
      addUsage: (usage) => this.#addUsage(usage),
    };
  }

  async #perform(chosen: BrowserAction, executor: Executor, abandoned?: AbortSignal): Promise<StepResult> {
    await this.#ready();
    // An action that was chosen before the user had the page would undo what they did there.
    const outdated = this.#outdated;
    const action: BrowserAction = outdated || abandoned?.aborted ? { action: 'observe' } : chosen;
    const signal = AbortSignal.any([this.#stop.signal, this.#turn.signal]);
    this.#outdated = false;
    const result = await this.#untilStopped(this.#steps.perform(action, executor, signal));
    this.#learnPasswords();
    if (abandoned?.aborted) this.#outdated ||= outdated;
    const effects = this.#steps.takeEffects();
    if (!outdated) return { ...result, effects };
    if (chosen.action === 'observe') return { ...result, summary: [USER_HAD_PAGE], effects };
    return { ...result, ok: false, summary: [`That was not done. ${USER_HAD_PAGE}, and choose again`], effects };
  }

  #setModel(state: 'idle' | 'awaited'): void {
    if (this.ended) return;
    this.model = state;
    this.#log.update({});
  }

  /** What the gate knows to be secret in the user's words, here or in the tasks before. */
  #secretsInTexts(): string[] {
    return [...this.earlier, this].flatMap(({ plan: { text } }) =>
      redactedStretches(text, this.workspace.gate.redact(text)),
    );
  }

  /** A word of the task may be known for a password only once it has been entered. */
  #learnPasswords(): void {
    const learnt = this.workspace.mask.add(this.#secretsInTexts());
    if (learnt.length === 0) return;
    for (const run of [...this.earlier, this]) run.#log.update({}, true);
    // A page can put any word into a password field, and must not have it struck from all of history.
    forgetPasswords(this.#services.stores.history, learnt.filter(looksLikePassword));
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
    try {
      this.#log.update(
        { ...result, status, mandateNote: this.mandate.note(), question: null, endedAt: Date.now() },
        true,
      );
      this.#services.stores.audit.append({ type: 'task', task: this.#log.record.id, status });
      this.#learnPasswords();
    } catch (error) {
      console.error('The end of a task could not be recorded:', error);
    }
    // Last, because a listener that calls into Electron lets the rejected steps run, and they would end it as failed.
    this.#stop.abort(new Error('Stopped'));
  }

  #setDriver(driver: 'agent' | 'user'): void {
    this.workspace.gate.setDriver(driver);
    this.#services.tabs.setAgentDriving(driver === 'agent');
  }

  #gateEvents(): GateEvents {
    return {
      card: (answered) => {
        // The user may have corrected the mandate on its card.
        const card =
          answered.card.kind === 'mandate'
            ? { ...answered.card, rows: confirmationCard(this.plan, this.mandate.current).rows }
            : answered.card;
        this.#log.update({ cards: [...this.#log.record.cards, { ...answered, card }] });
      },
      receipt: (receipt) => this.#log.receipt(receipt),
      notice: (notice) => this.#log.notice(notice),
      halt: (why) => {
        if (why === 'expired') this.pause('paused');
        else this.#end('stopped', { error: 'Several cards in a row were denied, so the task has ended.' });
      },
    };
  }
}

function asEarlier({ text, answer, receipts }: TaskRecord): EarlierTask {
  return { text, answer: answer ?? '', receipts };
}
