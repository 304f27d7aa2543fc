/** What would be lost with a task's tabs. */
export interface Losses {
  /** The titles of the tabs in which the user has written. */
  readonly tabs: readonly string[];
  /** The names of the downloads that were not kept. */
  readonly downloads: readonly string[];
}

/** Asks the user before work of theirs is thrown away. One question is open at a time. */
export class Discarding {
  readonly #onChange: () => void;
  #open: { readonly answer: (agreed: boolean) => void } | null = null;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get asking(): boolean {
    return this.#open !== null;
  }

  /** A later question, or the signal, answers this one with no. */
  ask(signal?: AbortSignal): Promise<boolean> {
    this.answer(false);
    if (signal?.aborted) return Promise.resolve(false);
    return new Promise((resolve) => {
      const withdraw = (): void => this.answer(false);
      signal?.addEventListener('abort', withdraw);
      this.#open = {
        answer: (agreed): void => {
          signal?.removeEventListener('abort', withdraw);
          resolve(agreed);
        },
      };
      this.#onChange();
    });
  }

  answer(agreed: boolean): void {
    const open = this.#open;
    if (!open) return;
    this.#open = null;
    open.answer(agreed);
    this.#onChange();
  }
}
