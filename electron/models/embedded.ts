import path from 'node:path';
import type { UtilityProcess } from 'electron';
import type { Completion, Model, ModelRequest } from '../../agent/planner/model.ts';
import { EMBEDDED_CONTEXT_TOKENS, EMBEDDED_REPLY_TOKENS, type FromEmbedded } from './embedded-protocol.ts';

/** A loaded model holds gigabytes. */
const IDLE_MS = 10 * 60_000;

export function modelFileLabel(file: string): string {
  return path.parse(file).name;
}

/** A GGUF model in a utility process, which starts on first use and again after a crash or a long rest. */
export class EmbeddedModel implements Model {
  readonly file: string;
  readonly label: string;
  readonly vision = false;
  readonly guided = true;
  readonly promptBudget = EMBEDDED_CONTEXT_TOKENS - 2 * EMBEDDED_REPLY_TOKENS;
  readonly #fork: (file: string) => UtilityProcess;
  readonly #waiting = new Map<number, (reply: FromEmbedded) => void>();
  #process: UtilityProcess | null = null;
  #idle: NodeJS.Timeout | undefined;
  #lastId = 0;

  constructor(file: string, fork: (file: string) => UtilityProcess) {
    this.file = file;
    this.label = modelFileLabel(file);
    this.#fork = fork;
  }

  async complete(request: ModelRequest, signal: AbortSignal): Promise<Completion> {
    signal.throwIfAborted();
    clearTimeout(this.#idle);
    const child = (this.#process ??= this.#start());
    const id = ++this.#lastId;
    const cancel = (): void => {
      child.postMessage({ id });
      this.#waiting.get(id)?.({ id, error: 'it was stopped' });
    };
    signal.addEventListener('abort', cancel);
    const reply = await new Promise<FromEmbedded>((resolve) => {
      this.#waiting.set(id, resolve);
      child.postMessage({ id, request });
    });
    signal.removeEventListener('abort', cancel);
    this.#waiting.delete(id);
    if (this.#waiting.size === 0) this.#idle = setTimeout(() => this.close(), IDLE_MS).unref();
    signal.throwIfAborted();
    if ('completion' in reply) return reply.completion;
    this.close();
    throw new Error(`The embedded model ${this.label} failed: ${reply.error}`);
  }

  close(): void {
    this.#process?.kill();
    this.#abandon('it was closed.');
  }

  #start(): UtilityProcess {
    const child = this.#fork(this.file);
    child.on('message', (reply: FromEmbedded) => this.#waiting.get(reply.id)?.(reply));
    child.on('exit', () => {
      if (this.#process === child) this.#abandon('its process ended. The model may be too large for this computer.');
    });
    return child;
  }

  #abandon(error: string): void {
    clearTimeout(this.#idle);
    this.#process = null;
    for (const [id, resolve] of this.#waiting) resolve({ id, error });
  }
}
