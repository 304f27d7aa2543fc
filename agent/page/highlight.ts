import type { CDPSession } from 'playwright-core';
import type { Box } from '../injected/protocol.ts';
import { ignore } from './errors.ts';

const FILL = { r: 47, g: 111, b: 237, a: 0.22 };
const OUTLINE = { r: 47, g: 111, b: 237, a: 1 };
const PADDING = 3;
const LINGER_MS = 600;

/** Marks the element about to be used. The inspector's overlay draws it, so the page can neither see nor hit it. */
export class Highlight {
  readonly #session: CDPSession;
  #enabled = false;
  #fading: NodeJS.Timeout | undefined;

  constructor(session: CDPSession) {
    this.#session = session;
  }

  /** Nothing waits for the drawing. */
  show(box: Box): void {
    clearTimeout(this.#fading);
    if (!this.#enabled) {
      this.#enabled = true;
      this.#session.send('DOM.enable').catch(ignore);
      this.#session.send('Overlay.enable').catch(ignore);
    }
    const rect = {
      x: Math.round(box.x - PADDING),
      y: Math.round(box.y - PADDING),
      width: Math.round(box.width + 2 * PADDING),
      height: Math.round(box.height + 2 * PADDING),
    };
    this.#session.send('Overlay.highlightRect', { ...rect, color: FILL, outlineColor: OUTLINE }).catch(ignore);
  }

  fade(): void {
    clearTimeout(this.#fading);
    this.#fading = setTimeout(() => this.hide(), LINGER_MS).unref();
  }

  hide(): void {
    clearTimeout(this.#fading);
    if (this.#enabled) this.#session.send('Overlay.hideHighlight').catch(ignore);
  }
}
