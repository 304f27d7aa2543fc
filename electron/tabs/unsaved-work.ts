import { setTimeout as sleep } from 'node:timers/promises';
import type { WebContents } from 'electron';

/** A page that takes longer than this to say is hung, and cannot keep its tab or the app open. */
const ANSWER_MS = 3000;

/** Chromium's own `beforeunload` closes each page that does not object, even if the user then decides not to quit. */
const OBJECTS = `(() => {
  if (!navigator.userActivation.hasBeenActive) return false;
  const event = document.createEvent('BeforeUnloadEvent');
  event.initEvent('beforeunload', false, true);
  return !window.dispatchEvent(event) || event.returnValue !== '';
})()`;

type Leaving = 'leave' | 'reload';

/** Asks the user before a page that says it has unsaved work is left. A page cannot keep the agent from leaving. */
export class UnsavedWork {
  readonly #contents: WebContents;
  readonly #ask: ((kind: Leaving) => Promise<boolean>) | null;
  #attempt: { readonly kind: Leaving; readonly start: () => void } | null = null;
  #agreed = false;
  #objected = false;

  /** `ask` is null in a task's tab. `cancelled` is called when a navigation has been dropped in order to ask. */
  constructor(contents: WebContents, ask: ((kind: Leaving) => Promise<boolean>) | null, cancelled: () => void) {
    this.#contents = contents;
    this.#ask = ask;
    // Electron wants its answer at once, and `preventDefault` means "leave". So what the browser started is dropped
    // and started again, and what the page started goes on as far as its request.
    contents.on('will-prevent-unload', (event) => {
      const attempt = this.#attempt;
      this.#attempt = null;
      if (!ask || this.#agreed) return event.preventDefault();
      this.#setObjected(!attempt);
      if (!attempt) return event.preventDefault();
      cancelled();
      void ask(attempt.kind).then((yes) => {
        this.#agreed = yes;
        if (yes && !contents.isDestroyed()) attempt.start();
      });
    });
    contents.on('did-start-navigation', ({ isMainFrame }) => isMainFrame && this.forgetAttempt());
    contents.on('did-navigate', () => this.#setObjected(false));
  }

  /** Runs a navigation for the user, and runs it again if the page objects and they still want it. */
  attempt(kind: Leaving, start: () => void): void {
    this.#attempt = { kind, start };
    start();
  }

  forgetAttempt(): void {
    this.#attempt = null;
    this.#agreed = false;
  }

  /** The user's answer for a navigation that the page both started and objected to; null if there is none to ask about. */
  askAboutRequest(): Promise<boolean> | null {
    if (!this.#objected || !this.#ask) return null;
    this.#setObjected(false);
    return this.#ask('leave');
  }

  async exists(): Promise<boolean> {
    const contents = this.#contents;
    if (!this.#ask || contents.isDestroyed() || contents.isCrashed()) return false;
    const objections = contents.mainFrame.framesInSubtree.map(async (frame) => {
      if ((await frame.executeJavaScript(OBJECTS)) !== true) throw new Error('This frame may go.');
      return true;
    });
    return Promise.race([Promise.any(objections).catch(() => false), sleep(ANSWER_MS, false, { ref: false })]);
  }

  /** A service worker would answer the navigation with no request to hold, so until then the tab goes round it. */
  #setObjected(objected: boolean): void {
    if (objected === this.#objected) return;
    this.#objected = objected;
    const protocol = this.#contents.debugger;
    if (!objected) return protocol.detach();
    if (!protocol.isAttached()) protocol.attach();
    // Both take effect as they are sent. The page is waiting for our answer, so it cannot give its own yet.
    protocol.sendCommand('Network.enable').catch(() => {});
    protocol.sendCommand('Network.setBypassServiceWorker', { bypass: true }).catch(() => {});
  }
}
