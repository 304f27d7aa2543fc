import type { TabSession } from '../browser.ts';
import { ignore } from './errors.ts';
import type { Target } from './references.ts';

const FILL = { r: 47, g: 111, b: 237, a: 0.25 };
const STYLE = { contentColor: FILL, paddingColor: FILL, borderColor: { ...FILL, a: 1 } };
/** Drawing makes the page render a frame, so it is left until the executor has been idle this long. */
const DELAY_MS = 60;
const LINGER_MS = 700;

/** Marks the element in use. The inspector's overlay draws it, so the page can neither see nor hit it. */
export class Highlight {
  readonly #enabled = new WeakSet<TabSession>();
  #target: Target | null = null;
  #drawnIn: TabSession | null = null;
  #timers: NodeJS.Timeout[] = [];

  /** Draws while the gate keeps the action waiting on a card. */
  show(target: Target): void {
    this.hide();
    this.#target = target;
    this.#drawSoon();
  }

  /** Holds off drawing while the executor works. */
  pause(): void {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
  }

  /** Marks the element briefly, once the executor's work is over. */
  resume(): void {
    this.#drawSoon();
    this.#timers.push(setTimeout(() => this.hide(), LINGER_MS).unref());
  }

  hide(): void {
    this.pause();
    this.#drawnIn?.send('Overlay.hideHighlight').catch(ignore);
    this.#drawnIn = null;
    this.#target = null;
  }

  #drawSoon(): void {
    const target = this.#target;
    if (!target || this.#drawnIn) return;
    this.#timers.push(setTimeout(() => void this.#draw(target).catch(ignore), DELAY_MS).unref());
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
