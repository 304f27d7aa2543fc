import path from 'node:path';
import type { BrowserAction } from '../../agent/actions.ts';
import { provenanceFence } from '../../agent/planner/fence.ts';
import { renderBatch, renderEffects, renderReceipts } from '../../agent/planner/render.ts';
import type { Receipt } from '../../agent/task-record.ts';
import type { TaskSession } from '../../agent/task-session.ts';
import type { App } from '../app.ts';
import type { CallOptions, McpCall, StepCall, ToolOutput } from '../control/protocol.ts';
import { reportWaits } from '../control/waits.ts';
import { startClientTask, type ClientTask, type ClientRequest } from './client-task.ts';
import { Replies } from './replies.ts';

/** How many of its earlier tasks' commits a client is reminded of. */
const MAX_REMINDERS = 10;

/** One MCP client's use of the app: its calls in order, and the task that they belong to. */
export class ClientSession {
  readonly #app: App;
  #queue: Promise<unknown> = Promise.resolve();
  #task: ClientTask | null = null;
  readonly #begun: ClientTask[] = [];
  #replies = new Replies();
  /** The user ended or declined the last task, so the client may not simply begin another. */
  #mustAsk = false;
  #lastClicked: string | undefined;
  #busy = false;

  constructor(app: App) {
    this.#app = app;
  }

  call(call: McpCall, options: CallOptions): Promise<ToolOutput> {
    const result = this.#queue.then(() => this.#run(call, options));
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Resolves once the client's task has ended. */
  async disconnect(): Promise<void> {
    const task = this.#task;
    if (!task) return;
    const stopDenying = task.denyCards();
    if (this.#busy || task.record().status !== 'running') task.stop();
    // At once, so that the next client does not find this task still running.
    else task.complete();
    await task.finish();
    stopDenying();
  }

  async #run(call: McpCall, { signal, onProgress }: CallOptions): Promise<ToolOutput> {
    signal.throwIfAborted();
    const cleanUps = [reportWaits(this.#app, onProgress)];
    // A cancelled action runs to its end, but whatever it would have asked is denied.
    const cancel = (): void => {
      if (this.#task) cleanUps.push(this.#task.denyCards());
    };
    signal.addEventListener('abort', cancel);
    this.#busy = true;
    try {
      return await this.#dispatch(call, signal);
    } finally {
      this.#busy = false;
      signal.removeEventListener('abort', cancel);
      for (const cleanUp of cleanUps) cleanUp();
      if (signal.aborted) this.#replies.forget();
    }
  }

  async #dispatch(call: McpCall, signal: AbortSignal): Promise<ToolOutput> {
    if (call.op === 'close') return withLines(await this.#close(), { text: 'Closed.', failed: false });
    if (call.op === 'declare') {
      const effects = await this.#close();
      const request = { text: call.text, startUrl: call.url, files: call.files, mandate: call.mandate, confirm: true };
      return this.#begin(effects, async () => {
        const output = await this.#act(
          await this.#start(call.client, request, signal),
          [{ action: 'observe' }],
          signal,
        );
        return { ...output, text: ['The user confirmed the task.', ...leftOut(this.#task), output.text].join('\n') };
      });
    }
    const actIn = (session: TaskSession): Promise<ToolOutput> =>
      this.#act(session, this.#actions(session, call.op === 'batch' ? call.steps : [call]), signal);
    if (this.#task) return actIn(await this.#session(this.#task));
    // Nothing is the user's own wish: each site asks once, and each commit needs a tick.
    const undeclared = { text: 'Browse for an MCP client', confirm: this.#mustAsk };
    return this.#begin([], async () => actIn(await this.#start(call.client, undeclared, signal)));
  }

  /** A task's first reply says what the client's earlier tasks sent, even if this one does not start. */
  async #begin(effects: readonly string[], start: () => Promise<ToolOutput>): Promise<ToolOutput> {
    const sent = reminders(this.#begun.flatMap((task) => task.record().receipts));
    const output = await start().catch((error: unknown) => ({ text: (error as Error).message, failed: true }));
    const text = [output.text, ...(sent.length > 0 ? ['Before this task:', ...sent] : [])].join('\n');
    return withLines(effects, { ...output, text });
  }

  async #start(client: string, request: ClientRequest, signal: AbortSignal): Promise<TaskSession> {
    const task = await startClientTask(this.#app, client, { ...request, signal });
    this.#task = task;
    this.#begun.push(task);
    this.#replies = new Replies();
    this.#lastClicked = undefined;
    if (signal.aborted) task.stop();
    const session = await this.#session(task);
    this.#mustAsk = false;
    return session;
  }

  async #session(task: ClientTask): Promise<TaskSession> {
    const session = await task.session;
    if (session && !session.signal.aborted) return session;
    throw await this.#ended(task);
  }

  async #ended(task: ClientTask): Promise<Error> {
    this.#task = null;
    const { status, error, receipts } = await task.finish();
    this.#mustAsk ||= status === 'stopped';
    const reason = error === null ? '' : ` ${provenanceFence.wrap('browser', error)}`;
    const ending =
      status === 'failed'
        ? `The task failed.${reason}`
        : `The task was declined or stopped.${reason} Ask the user before you begin another.`;
    return new Error([ending, ...reminders(receipts)].join('\n'));
  }

  async #act(session: TaskSession, actions: readonly BrowserAction[], cancelled: AbortSignal): Promise<ToolOutput> {
    const batch = this.#replies.batchOf(actions);
    const ending = await batch.run(session, cancelled).then(
      () => null,
      (error: Error) => (this.#task ? this.#ended(this.#task) : error),
    );
    if (ending && batch.steps.length === 0) throw ending;
    this.#lastClicked = batch.steps.map(({ action }) => action).reduce(lastClicked, this.#lastClicked);
    const output = ending
      ? { text: [...renderBatch(batch, provenanceFence), ending.message].join('\n'), failed: true }
      : this.#replies.render(session, batch);
    return { ...output, effects: renderEffects(batch.effects(), provenanceFence) };
  }

  #actions(session: TaskSession, calls: readonly StepCall[]): BrowserAction[] {
    const actions: BrowserAction[] = [];
    for (const call of calls) {
      const clicked = actions.reduce(lastClicked, this.#lastClicked);
      actions.push(call.op === 'act' ? call.action : this.#upload(session, call.paths, call.ref ?? clicked));
    }
    return actions;
  }

  /** A path only names a file that the task already holds. The disk is never read on a client's word. */
  #upload(session: TaskSession, paths: readonly string[], ref: string | undefined): BrowserAction {
    if (ref === undefined) throw new Error('Name the file input as target.');
    if (paths.length === 0) throw new Error('Name at least one file.');
    const files = paths.map((named) => {
      const [file, other] = session.files().filter(({ id, name }) => id === named || name === path.basename(named));
      if (other) throw new Error(`Several files have the name of ${named}. Give the file's id.`);
      if (!file) throw new Error(`${named} is not one of the task's files. List it in browser_task.`);
      return file.id;
    });
    return { action: 'upload', ref, files };
  }

  /** Ends the task, and gives the effects that the client has not yet heard of. */
  async #close(): Promise<string[]> {
    const task = this.#task;
    if (!task) return [];
    const session = await task.session;
    // Null if the task is stopped before or while it settles: then only its receipts say what left.
    const effects = (await session?.settle().catch(() => null)) ?? null;
    const { status, receipts } = await task.finish();
    this.#task = null;
    this.#mustAsk ||= status === 'stopped';
    return effects ? renderEffects(effects, provenanceFence) : reminders(receipts);
  }
}

function lastClicked(before: string | undefined, action: BrowserAction): string | undefined {
  return action.action === 'click' ? action.ref : before;
}

function leftOut(task: ClientTask | null): string[] {
  const rejected = task?.rejected() ?? [];
  if (rejected.length === 0) return [];
  return [`Not words of the task, so left out of the mandate, which is now partial: ${JSON.stringify(rejected)}`];
}

function reminders(receipts: readonly Receipt[]): string[] {
  return renderReceipts(receipts.slice(-MAX_REMINDERS), provenanceFence);
}

/** Puts effects from before an output at its head. */
function withLines(effects: readonly string[], output: ToolOutput): ToolOutput {
  return { ...output, text: [...effects, output.text].join('\n'), effects: [...effects, ...(output.effects ?? [])] };
}
