import { phrase, plainText, type Phrase } from '../../policy/phrase.ts';
import type { Problem } from '../injected/protocol.ts';

/** An action failed for a reason that the planner and the user can be told. */
export class ActionError extends Error {
  readonly reason: Phrase;

  constructor(reason: Phrase) {
    super(plainText(reason));
    this.reason = reason;
  }
}

/** The element, or the document that held it, no longer exists. */
export class GoneError extends ActionError {
  constructor() {
    super(['That element is no longer on the page']);
  }
}

export class TimeoutError extends Error {
  constructor() {
    super('The page did not answer in time');
  }
}

const REASONS: Readonly<Record<Exclude<Problem['code'], 'gone'>, (detail: string) => Phrase>> = {
  disabled: () => ['That element is disabled'],
  readonly: () => ['That field is read-only. If it opens a picker, click it'],
  unreachable: () => ['That element is not visible, so it cannot be used'],
  covered: (cover) => phrase`That element is covered by ${cover.slice(0, 80)}`,
  outside: (size) => phrase`That point is outside the element, which measures ${size}`,
  unfocusable: () => ['That field would not take the keyboard, so nothing was typed'],
  format: (example) => phrase`That field takes a value like ${example}`,
  'no-option': (label) => phrase`There is no option ${label} to choose. Read the element to list its options`,
  'drop-down': () => ['That is a drop-down list. Use select to choose an option'],
  single: () => ['That list takes only one option'],
};

export function errorFor({ code, detail }: Problem): ActionError {
  return code === 'gone' ? new GoneError() : new ActionError(REASONS[code](detail));
}

/** For calls whose failure changes nothing, such as tidying a document that may be gone. */
export function ignore(): undefined {
  return undefined;
}
