/** Requests that may wait at one time. Any more are dropped at once. */
const MAX_WAITING = 5;

interface Kept {
  readonly shape: string;
  readonly wake: (again: boolean) => void;
}

/** Requests that were held back and not yet failed. None leaves from here: each is ruled on anew, or fails. */
export class Waiting {
  readonly #kept = new Map<string, Kept>();

  /** One of each shape may wait. */
  hasRoomFor(shape: string): boolean {
    return this.#kept.size < MAX_WAITING && this.#idOf(shape) === undefined;
  }

  /** Resolves with whether it is to be ruled on anew. */
  keep(id: string, shape: string): Promise<boolean> {
    return new Promise((wake) => this.#kept.set(id, { shape, wake }));
  }

  /** False if no request of this shape waits. */
  ask(shape: string): boolean {
    const id = this.#idOf(shape);
    if (id !== undefined) this.#wake(id, true);
    return id !== undefined;
  }

  retryAll(): void {
    for (const id of this.#kept.keys()) this.#wake(id, true);
  }

  /** Fails these requests, or all. */
  drop(ids: readonly string[] = [...this.#kept.keys()]): void {
    for (const id of ids) this.#wake(id, false);
  }

  #idOf(shape: string): string | undefined {
    return [...this.#kept].find(([, kept]) => kept.shape === shape)?.[0];
  }

  #wake(id: string, again: boolean): void {
    this.#kept.get(id)?.wake(again);
    this.#kept.delete(id);
  }
}
