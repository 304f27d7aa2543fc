import type { Question, TabsState } from '../ipc/tab-state.ts';

/** What the browser asks before it loses or repeats something. One question is open at a time. */
export class Questions {
  #open: { readonly id: number; readonly question: Question; readonly resolve: (yes: boolean) => void } | null = null;
  #lastId = 0;
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Resolves with whether to go ahead. A question that another replaces is answered no. */
  ask(question: Question): Promise<boolean> {
    this.withdraw();
    return new Promise((resolve) => {
      this.#open = { id: ++this.#lastId, question, resolve };
      this.#onChange();
    });
  }

  answer(id: number, yes: boolean): void {
    if (this.#open?.id !== id) return;
    this.#open.resolve(yes);
    this.#open = null;
    this.#onChange();
  }

  withdraw(): void {
    this.answer(this.#lastId, false);
  }

  state(): TabsState['tabQuestion'] {
    return this.#open && { id: this.#open.id, ...this.#open.question };
  }
}
