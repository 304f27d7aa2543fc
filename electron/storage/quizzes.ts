import { z } from 'zod';
import type { QuizResult } from '../../agent/drafting/drafter.ts';
import { QUIZ_VERSION } from '../../agent/drafting/quiz.ts';
import { plainDocument } from './document.ts';

/** How each model did in the drafting quiz. */
export interface Quizzes {
  resultOf(model: string): QuizResult;
  forget(model: string): void;
  problem(): string | null;
}

const resultsSchema = z.array(z.object({ model: z.string(), quiz: z.number(), passed: z.boolean() }));

export function openQuizzes(file: string): Quizzes {
  const document = plainDocument({ file, schema: resultsSchema, empty: [] });
  function replace(model: string, results: z.infer<typeof resultsSchema>): void {
    try {
      document.set([...document.get().filter((result) => result.model !== model), ...results]);
    } catch (error) {
      // It costs only another quiz.
      console.error('The result of a drafting quiz could not be stored:', error);
    }
  }
  return {
    resultOf: (model) => ({
      get: () =>
        document.get().find((result) => result.model === model && result.quiz === QUIZ_VERSION)?.passed ?? null,
      set: (passed) => replace(model, [{ model, quiz: QUIZ_VERSION, passed }]),
    }),
    forget(model): void {
      if (document.get().some((result) => result.model === model)) replace(model, []);
    },
    problem: () => document.problem(),
  };
}
