import type { ActionGate } from '../gate/contract.ts';
import { TimeoutError } from './errors.ts';

const TICK_MS = 50;

/** Time-outs whose clock stands still while a card is open, since the page may then be blocked on the user. */
export class Patience {
  readonly #gate: Pick<ActionGate, 'waiting'>;

  constructor(gate: Pick<ActionGate, 'waiting'>) {
    this.#gate = gate;
  }

  /** Returns the function that cancels it. */
  after(ms: number, expire: () => void): () => void {
    let left = ms;
    const timer = setInterval(() => {
      if (!this.#gate.waiting()) left -= TICK_MS;
      if (left > 0) return;
      clearInterval(timer);
      expire();
    }, TICK_MS).unref();
    return () => clearInterval(timer);
  }

  limit<T>(work: Promise<T>, ms: number): Promise<T> {
    return new Promise((resolve, reject) => {
      const cancel = this.after(ms, () => reject(new TimeoutError()));
      void work.then(resolve, reject).finally(cancel);
    });
  }
}

/** Rejects with the signal's reason as soon as it aborts. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
