import type { ControlFacts } from '../../../policy/control.ts';
import type { Cause } from '../../../policy/situation.ts';
import type { Clock } from '../clock.ts';

/** A request is put down to an action for this long after it, or after the end of one of its requests. */
const CAUSE_MS = 1000;
/** A button that has sent nothing yet gets longer: pages animate, debounce and offer "undo". */
const PATIENT_MS = 3000;
/** Reads keep an action alive for no longer than this. A page could poll for ever. */
const MAX_READING_MS = 10_000;
/** A chain of requests that a commit began may rest for this long between two of them. */
const CHAIN_MS = 5000;
/** How long the end of a task waits for the answer to a commit. */
const MAX_ANSWER_MS = 30_000;

interface Action {
  cause: Cause;
  readonly startedAt: number;
  lastAt: number;
  readonly inFlight: Map<string, { readonly until: number }>;
}

/** Which action, if any, a request can be put down to. */
export class Causes {
  readonly #clock: Clock;
  readonly #waiters = new Set<() => void>();
  #action: Action | null = null;
  #count = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** The cause that an action would be, for deciding on it beforehand. */
  next(control: ControlFacts | null, url: string | null): Cause {
    return { id: this.#count + 1, control, url, state: url === null ? 'press' : 'left' };
  }

  begin(cause: Cause): void {
    const now = this.#clock.now();
    this.#count = cause.id;
    // A commit of the last action that is still on its way keeps the task from ending.
    this.#action = { cause, startedAt: now, lastAt: now, inFlight: this.#action?.inFlight ?? new Map() };
  }

  /** Accepting a dialog, or asking about a request that waits, lets the last action go on. */
  resume(): void {
    const cause = this.#action?.cause ?? this.next(null, null);
    this.begin(cause);
  }

  fade(): void {
    if (this.#action) this.#action.cause = { ...this.#action.cause, state: 'left' };
  }

  end(): void {
    this.#action = null;
    this.#wake();
  }

  committed(): void {
    if (this.#action?.cause.state === 'press') this.#action.cause = { ...this.#action.cause, state: 'spent' };
  }

  current(): Cause | null {
    return this.#action && this.#clock.now() < this.#endOf(this.#action) ? this.#action.cause : null;
  }

  /** Whether the last action has sent a commit, which the page may still be following up. */
  hasCommitted(): boolean {
    return this.#action?.cause.state === 'spent' && this.#clock.now() < this.#endOf(this.#action) + CHAIN_MS;
  }

  /** Whether a commit is still expected, so that a read now may be its first step. */
  expectsCommit(): boolean {
    const cause = this.current();
    return cause !== null && awaitsCommit(cause);
  }

  started(id: string, kind: 'read' | 'commit'): void {
    if (!this.#action) return;
    const until = kind === 'read' ? this.#action.startedAt + MAX_READING_MS : this.#clock.now() + MAX_ANSWER_MS;
    this.#action.inFlight.set(id, { until });
  }

  finished(id: string): void {
    const request = this.#action?.inFlight.get(id);
    if (!this.#action || !request) return;
    this.#action.inFlight.delete(id);
    this.#action.lastAt = Math.max(this.#action.lastAt, Math.min(this.#clock.now(), request.until));
    this.#wake();
  }

  /** Resolves when no request can be put down to the last action any more. */
  async settled(): Promise<void> {
    while (this.#action && this.current()) {
      const left = this.#endOf(this.#action) - this.#clock.now();
      await new Promise<void>((resolve) => {
        const wake = (): void => {
          cancel();
          this.#waiters.delete(wake);
          resolve();
        };
        const cancel = this.#clock.after(left, wake);
        this.#waiters.add(wake);
      });
    }
  }

  #endOf({ cause, lastAt, inFlight }: Action): number {
    const window = lastAt + (awaitsCommit(cause) ? PATIENT_MS : CAUSE_MS);
    return [...inFlight.values()].reduce((end, { until }) => Math.max(end, until), window);
  }

  #wake(): void {
    for (const wake of this.#waiters) wake();
  }
}

function awaitsCommit({ state, control }: Cause): boolean {
  return (
    state === 'press' && control?.href === undefined && (control?.role === 'button' || control?.form !== undefined)
  );
}
