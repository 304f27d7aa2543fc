import type { CDPSession } from 'playwright-core';
import { ignore } from './errors.ts';
import type { Target } from './references.ts';

const FILL = { r: 47, g: 111, b: 237, a: 0.25 };
const STYLE = { contentColor: FILL, paddingColor: FILL, borderColor: { ...FILL, a: 1 } };
/** Drawing makes the page render a frame, so it waits until a quick action is over. The eye cannot tell. */
const DELAY_MS = 80;
const LINGER_MS = 700;

/** Marks the element in use. The inspector's overlay draws it, so the page can neither see nor hit it. */
export class Highlight {
  readonly #enabled = new WeakSet<CDPSession>();
  #target: Target | null = null;
  #drawnIn: CDPSession | null = null;
  #timers: NodeJS.Timeout[] = [];

  show(target: Target): void {
    this.hide();
    this.#target = target;
    this.#timers.push(setTimeout(() => void this.#draw(target).catch(ignore), DELAY_MS).unref());
  }

  fade(): void {
    this.#timers.push(setTimeout(() => this.hide(), LINGER_MS).unref());
  }

  hide(): void {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    this.#drawnIn?.send('Overlay.hideHighlight').catch(ignore);
    this.#drawnIn = null;
    this.#target = null;
  }

  async #draw(target: Target): Promise<void> {
    const { session } = target.world;
    if (!this.#enabled.has(session)) {
      this.#enabled.add(session);
      await Promise.all([session.send('DOM.enable'), session.send('Overlay.enable')]);
    }
    const objectId = await target.world.handleOf(target.id);
    if (this.#target !== target) return;
    this.#drawnIn = session;
    await session.send('Overlay.highlightNode', { objectId, highlightConfig: STYLE });
  }
}
