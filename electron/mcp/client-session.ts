import path from 'node:path';
import type { BrowserAction } from '../../agent/actions.ts';
import { provenanceFence } from '../../agent/planner/fence.ts';
import { renderEffects } from '../../agent/planner/render.ts';
import type { TaskSession } from '../../agent/task-session.ts';
import type { Mandate } from '../../policy/mandate.ts';
import type { App } from '../app.ts';
import type { CallOptions, McpCall, ToolOutput } from '../control/protocol.ts';
import { reportWaits } from '../control/waits.ts';
import { startClientTask, type ClientTask, type ClientRequest } from './client-task.ts';
import { Replies } from './replies.ts';

/** Nothing is the user's own wish: each site asks once, and each commit is elevated. */
const EMPTY_MANDATE: Mandate = {
  sites: [],
  verbs: [],
  recipients: [],
  excluded: [],
  amounts: [],
  limit: null,
  files: [],
  readOnly: false,
};

/** One MCP client's use of the app: its calls in order, and the task that they belong to. */
export class ClientSession {
  readonly #app: App;
  #queue: Promise<unknown> = Promise.resolve();
  #task: ClientTask | null = null;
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
    if (call.op === 'close') return { text: [...(await this.#close()), 'Closed.'].join('\n'), failed: false };
    if (call.op === 'declare') {
      const effects = await this.#close();
      const request = { text: call.text, startUrl: call.url, files: call.files, confirm: true };
      const output = await this.#act(await this.#start(call.client, request, signal), { action: 'observe' });
      return { ...output, text: [...effects, 'The user confirmed the task.', output.text].join('\n') };
    }
    const undeclared = { text: 'Browse for an MCP client', mandate: EMPTY_MANDATE, confirm: this.#mustAsk };
    const session = await (this.#task ? this.#session(this.#task) : this.#start(call.client, undeclared, signal));
    return this.#act(session, call.op === 'act' ? call.action : this.#upload(session, call.paths, call.ref));
  }

  async #start(client: string, request: ClientRequest, signal: AbortSignal): Promise<TaskSession> {
    const task = await startClientTask(this.#app, client, { ...request, signal });
    this.#task = task;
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
    const { status, error } = await task.finish();
    this.#mustAsk ||= status === 'stopped';
    const reason = error === null ? '' : ` ${provenanceFence.wrap('browser', error)}`;
    if (status === 'failed') return new Error(`The task failed.${reason}`);
    return new Error(`The task was declined or stopped.${reason} Ask the user before you begin another.`);
  }

  async #act(session: TaskSession, action: BrowserAction): Promise<ToolOutput> {
    if (action.action === 'click') this.#lastClicked = action.ref;
    const result = await session.perform(action).catch(async (error: unknown) => {
      throw this.#task ? await this.#ended(this.#task) : error;
    });
    return this.#replies.render(session, action, result);
  }

  /** A path only names a file that the task already holds. The disk is never read on a client's word. */
  #upload(session: TaskSession, paths: readonly string[], ref = this.#lastClicked): BrowserAction {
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
    const effects = session && !session.signal.aborted ? await session.settle() : [];
    const { status } = await task.finish();
    this.#task = null;
    this.#mustAsk ||= status === 'stopped';
    return renderEffects(effects, provenanceFence);
  }
}
