import { ANSWER_EVENT, QUESTION_EVENT } from './events.ts';

/**
 * An expression for the page's own world, the only one in which the console's `getEventListeners` sees the page's
 * listeners. It yields a function that makes a window or closed shadow root answer the isolated world's questions, at
 * once and with no round trip. A closed root answers after the window, which can see only the root's host.
 */
export const LISTENER_PROBE = `((list) => (root) => {
  'use strict';
  root.addEventListener('${QUESTION_EVENT}', (event) => {
    const detail = Object.keys(list(event.composedPath()[0])).join(' ');
    if (detail || root !== window) window.dispatchEvent(new CustomEvent('${ANSWER_EVENT}', { detail }));
  }, true);
})(getEventListeners)`;
