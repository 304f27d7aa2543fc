import { ANSWER_EVENT, QUESTION_EVENT } from './page-world/events.ts';

let answer = '';

function noteAnswer(event: Event): void {
  if (event instanceof CustomEvent && typeof event.detail === 'string') answer = event.detail;
}

/**
 * The event types that the page's scripts listen for on a target, from the probe in the page's own world. A page can
 * falsify the answer, but gains nothing that it would not by adding or moving a listener.
 */
export function listenedTypes(target: EventTarget): string[] {
  answer = '';
  EventTarget.prototype.dispatchEvent.call(target, new Event(QUESTION_EVENT, { composed: true }));
  return answer ? answer.split(' ') : [];
}

/** False until the probe is installed, and again once `document.open()` has erased it. */
export function probeAnswers(): boolean {
  addEventListener(ANSWER_EVENT, noteAnswer);
  return listenedTypes(window).includes(QUESTION_EVENT);
}
