import type { CallOptions, McpCall, ToolOutput } from '../control/protocol.ts';

/** Claude Desktop and others cancel a call after 60 s whatever progress it reports, and a person may take longer. */
export const PATIENCE_MS = 45_000;

const STILL_WAITING: ToolOutput = {
  text: 'Still waiting for the user or the page. Your call goes on: do not repeat it. Call browser_wait_for to get its result.',
  failed: false,
};

interface Running {
  readonly output: Promise<ToolOutput>;
  readonly cancel: AbortController;
  onProgress: CallOptions['onProgress'];
}

type Send = (call: McpCall, options: CallOptions) => Promise<ToolOutput>;

/** Sees that the result of each call reaches the client, however long it takes and whether or not it was cancelled. */
export class LongCalls {
  readonly #send: Send;
  readonly #patienceMs: number;
  /** Calls that were answered with "still waiting". */
  readonly #overdue = new Set<Running>();
  /** What cancelled calls had to tell of requests. */
  readonly #untold: string[] = [];

  constructor(send: Send, patienceMs: number) {
    this.#send = send;
    this.#patienceMs = patienceMs;
  }

  async call(call: McpCall, { signal, onProgress }: CallOptions): Promise<ToolOutput> {
    signal.throwIfAborted();
    if (call.op === 'close') for (const running of this.#overdue) this.#abandon(running);
    // A call that was chosen without the earlier one's result is not made: it may well be a repeat.
    const resumed = this.#overdue.size > 0;
    const awaited = resumed ? [...this.#overdue] : [this.#start(call)];
    for (const running of awaited) running.onProgress = onProgress;

    const outputs = await this.#within(Promise.all(awaited.map(({ output }) => output)), signal);
    for (const running of awaited) {
      running.onProgress = (): void => {};
      if (signal.aborted) this.#abandon(running);
      else if (outputs) this.#overdue.delete(running);
      else this.#overdue.add(running);
    }
    signal.throwIfAborted();
    if (!outputs) return STILL_WAITING;
    const onlyWaits = call.op === 'act' && call.action.action === 'wait';
    const lead = resumed ? [`${onlyWaits ? '' : 'This call was not made. '}Your earlier call has ended:`] : [];
    return {
      text: [...this.#untold.splice(0), ...lead, ...outputs.map(({ text }) => text)].join('\n'),
      failed: outputs.some(({ failed }) => failed),
      image: outputs.at(-1)?.image,
    };
  }

  #start(call: McpCall): Running {
    const cancel = new AbortController();
    const options = { signal: cancel.signal, onProgress: (message: string): void => running.onProgress(message) };
    const output = this.#send(call, options).catch((error: unknown) => ({
      text: (error as Error).message,
      failed: true,
    }));
    const running: Running = { output, cancel, onProgress: () => {} };
    return running;
  }

  /** The app denies its card. It answers calls in order, so this one's effects are known before the next one's result. */
  #abandon(running: Running): void {
    this.#overdue.delete(running);
    if (running.cancel.signal.aborted) return;
    running.cancel.abort();
    void running.output.then(({ effects = [] }) => {
      if (effects.length > 0) this.#untold.push('From your cancelled call:', ...effects);
    });
  }

  /** Null once the time is up or the client has cancelled. */
  async #within<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result | null> {
    let timer: NodeJS.Timeout | undefined;
    const over = new Promise<null>((resolve) => {
      timer = setTimeout(resolve, this.#patienceMs, null);
      signal.addEventListener('abort', () => resolve(null));
    });
    return Promise.race([work, over]).finally(() => clearTimeout(timer));
  }
}
