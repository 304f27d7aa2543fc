import type { Problem } from './protocol.ts';

export class ProblemError extends Error {
  readonly problem: Problem;

  constructor(code: Problem['code'], detail = '') {
    super(code);
    this.problem = { code, detail };
  }
}
