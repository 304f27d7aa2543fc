import type { Drafted } from '../../agent/drafting/drafter.ts';
import type { Mandate, Role } from '../../policy/mandate.ts';
import { roleProblem } from '../../policy/roles.ts';
import { type MandateSources, mandateOf, withoutSecrets } from './draft.ts';
import { type MandateEdit, setsSteps } from './mandate-edits.ts';

/** A running task's mandate, which changes when its draft arrives and when the user edits it. */
export class TaskMandate {
  #sources: MandateSources;
  #current: { readonly mandate: Mandate; readonly rejected: readonly string[] };
  #failed = false;
  readonly #role: Role;
  readonly #before: Mandate | null;

  /** `before` is the mandate of the task that this one follows. */
  constructor(sources: MandateSources, role: Role, before: Mandate | null) {
    this.#sources = sources;
    this.#current = mandateOf(sources);
    this.#role = role;
    this.#before = before;
  }

  get current(): Mandate {
    return this.#current.mandate;
  }

  get sources(): MandateSources {
    return this.#sources;
  }

  /** What a draft held that is not the user's words. */
  get rejected(): readonly string[] {
    return this.#current.rejected;
  }

  get awaitsDraft(): boolean {
    const { drafted, fixed, edits } = this.#sources;
    return !drafted && !fixed.steps && !edits.some(setsSteps);
  }

  /** Throws a plain message, and changes nothing, if the edit holds no valid value. */
  edit(edit: MandateEdit): void {
    this.#set({ edits: [...this.#sources.edits, edit] });
  }

  /** If it fails, the mandate stays as it is. */
  async draft(drafter: (words: string) => Promise<Drafted>): Promise<void> {
    try {
      const { draft, reliable } = await drafter(this.#sources.words.join('\nThen: '));
      if (this.awaitsDraft) this.#set({ drafted: { draft: withoutSecrets(draft), reliable } });
    } catch {
      // The planner calls the same model next, and says what is wrong with it.
      this.#failed = true;
    }
  }

  /** What the user should know of it, in our words alone. */
  note(): string | null {
    return roleProblem(this.#newlyAsked(), this.#role) ?? this.#whyPartial();
  }

  #whyPartial(): string | null {
    if (!this.current.partial) return null;
    if (this.#failed) return 'The model gave no draft, so the mandate is partial.';
    if (this.rejected.length > 0)
      return 'The draft held words that are not in the task. They were left out, so the mandate is partial.';
    return this.#sources.drafted?.reliable === false
      ? 'This model has not passed the drafting quiz, so the mandate is partial.'
      : null;
  }

  /** A follow-up's mandate also holds the steps of the tasks before it, which had roles of their own. */
  #newlyAsked(): Mandate {
    const steps = [...this.current.steps];
    for (const { verb } of this.#before?.steps ?? []) {
      const index = steps.findIndex((step) => step.verb === verb);
      if (index >= 0) steps.splice(index, 1);
    }
    return { ...this.current, steps };
  }

  #set(change: Partial<MandateSources>): void {
    const sources = { ...this.#sources, ...change };
    this.#current = mandateOf(sources);
    this.#sources = sources;
  }
}
