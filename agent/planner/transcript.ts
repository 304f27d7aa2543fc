import { estimateTokens, type Message } from './model.ts';

/** The page as it stood after a step. */
export interface View {
  readonly text: string;
  readonly image?: string;
}

export interface Turn {
  /** The model's action. */
  readonly reply: string;
  readonly outcome: string;
  /** Lines that outlive the turn: what was sent or denied, and the user's answers. */
  readonly lasting: readonly string[];
  /** Outlives the turn while there is room. */
  readonly note?: string;
}

const IMAGE_TOKENS = 1500;

/**
 * The conversation with a model. Servers cache a prompt's prefix, so it grows only at its end until it is over budget,
 * and is then compacted in one go: first old pages are dropped, then old turns.
 */
export class Transcript {
  readonly #opening: string;
  readonly #task: string;
  readonly #budget: () => number;
  #turns: Turn[] = [];
  /** The opening's view is kept under null. The newest comes last. */
  readonly #views = new Map<Turn | null, View>();
  readonly #record: string[] = [];
  readonly #notes: string[] = [];
  #forgotten = 0;

  /** The task follows the first page, where a small model still has it in mind. */
  constructor(opening: string, view: View, task: string, budget: () => number) {
    this.#task = task;
    this.#opening = opening;
    this.#budget = budget;
    this.#views.set(null, view);
  }

  /** With `replaces`, the view before this one has nothing more to tell, and goes at once. */
  add(turn: Turn, view?: View & { readonly replaces: boolean }): void {
    this.#turns.push(turn);
    if (view) {
      const latest = [...this.#views].at(-1);
      if (latest && (view.replaces || latest[1].text === view.text)) this.#views.delete(latest[0]);
      this.#views.set(turn, view);
    }
    if (this.#size() > this.#budget()) this.#compact();
  }

  /** `ending` closes the last message, for this call only. */
  messages(ending: string): Message[] {
    const user = (key: Turn | null, ...lines: string[]): Message => {
      const view = this.#views.get(key);
      const last = key === (this.#turns.at(-1) ?? null);
      const text = [...lines, view?.text, !key && this.#task, last && ending].filter(Boolean).join('\n');
      return { role: 'user', text, image: view?.image };
    };
    const forgotten = this.#forgotten > 0 ? `Your first ${this.#forgotten} steps are left out.` : '';
    return [
      user(null, this.#opening, forgotten, ...this.#record, ...this.#notes),
      ...this.#turns.flatMap((turn): Message[] => [{ role: 'assistant', text: turn.reply }, user(turn, turn.outcome)]),
    ];
  }

  #size(): number {
    return this.messages('').reduce(
      (sum, { text, image }) => sum + estimateTokens(text) + (image ? IMAGE_TOKENS : 0),
      0,
    );
  }

  /** Aims at half the budget, so that the new prefix lasts for some steps. */
  #compact(): void {
    const tooLong = (): boolean => this.#size() > this.#budget() / 2;
    for (const key of [...this.#views.keys()].slice(0, -1)) {
      if (tooLong()) this.#views.delete(key);
    }
    if (this.#size() <= this.#budget() * 0.75) return;
    for (const turn of this.#turns.slice(0, -1)) {
      if (!tooLong() || this.#views.has(turn)) return;
      this.#turns.shift();
      this.#record.push(...turn.lasting);
      if (turn.note) this.#notes.push(turn.note);
      while (this.#notes.length > 0 && estimateTokens(this.#notes.join('\n')) > this.#budget() / 4) this.#notes.shift();
      this.#forgotten += 1;
    }
  }
}
