/** Requests that may wait at one time. Any more are dropped at once. */
const MAX_WAITING = 5;

interface Kept {
  readonly shape: string;
  readonly wake: (asked: boolean) => void;
}

/** Requests that were held back and not yet failed. None leaves from here: one that is asked about is ruled on anew. */
export class Waiting {
  readonly #kept = new Map<string, Kept>();

  get isFull(): boolean {
    return this.#kept.size >= MAX_WAITING;
  }

  /** Resolves with whether its card was asked for. */
  keep(id: string, shape: string): Promise<boolean> {
    return new Promise((wake) => this.#kept.set(id, { shape, wake }));
  }

  /** False if no request of this shape waits. */
  ask(shape: string): boolean {
    const [id] = [...this.#kept].find(([, kept]) => kept.shape === shape) ?? [];
    if (id !== undefined) this.#wake(id, true);
    return id !== undefined;
  }

  /** Fails these requests, or all. */
  drop(ids: readonly string[] = [...this.#kept.keys()]): void {
    for (const id of ids) this.#wake(id, false);
  }

  #wake(id: string, asked: boolean): void {
    this.#kept.get(id)?.wake(asked);
    this.#kept.delete(id);
  }
}
