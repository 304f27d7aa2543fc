/** What a page's frames may say to the main process. All of it is untrusted there. */
export const PAGE_CHANNELS = {
  dialog: 'page:dialog',
  input: 'page:input',
  edit: 'page:edit',
  unavailable: 'page:unavailable',
} as const;

/** What a page may try that this browser cannot do, or cannot do in full. */
export const UNAVAILABLE = ['call', 'passkey', 'security-key'] as const;
export type Unavailable = (typeof UNAVAILABLE)[number];

/**
 * The page's own world reaches the preload by events on a node that is in no document, which it hands over before any of
 * the page's scripts run. So no global gives the browser away. A question can do nothing that the page could not ask for.
 */
export const LINE_EVENTS = { handOver: 'line-hand-over', question: 'line-question', answer: 'line-answer' } as const;

/** A dialog blocks until it is answered: with the text entered (empty for a plain OK), or null for Cancel. */
export type PageQuestion =
  | { readonly type: 'alert' | 'confirm' | 'prompt'; readonly message: string; readonly defaultText: string }
  | { readonly unavailable: Unavailable };
