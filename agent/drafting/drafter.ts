import type { MandateDraft } from '../../policy/mandate.ts';
import type { Model } from '../planner/model.ts';
import { askForDraft, type DraftingCall } from './ask.ts';
import { takeQuiz } from './quiz.ts';

/** Where one model's result is kept. */
export interface QuizResult {
  /** Null if it has not taken this version of the quiz. */
  get(): boolean | null;
  set(passed: boolean): void;
}

export interface Drafted {
  readonly draft: MandateDraft;
  /** The model has passed the quiz. */
  readonly reliable: boolean;
}

/** Drafts a mandate from the user's words alone. Rejects if there is no draft. */
export type Drafter = (words: string, call: DraftingCall) => Promise<Drafted>;

export function modelDrafter(model: Model, result: QuizResult): Drafter {
  async function hasPassed(call: DraftingCall): Promise<boolean> {
    const known = result.get();
    if (known !== null) return known;
    // A call that fails says nothing of the model, so it is asked again with the next task.
    const answers = await takeQuiz(model, call).catch(() => null);
    const passed = answers?.every(Boolean) ?? false;
    if (answers) result.set(passed);
    return passed;
  }

  return async (words, call) => {
    const draft = await askForDraft(model, words, call);
    if (!draft) throw new Error('Its reply was not a draft.');
    return { draft, reliable: await hasPassed(call) };
  };
}
