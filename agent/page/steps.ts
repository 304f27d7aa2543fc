import { once } from 'node:events';
import type { Phrase } from '../../policy/phrase.ts';
import type { BrowserTab } from '../browser.ts';
import { ActionError, ignore, TimeoutError } from './errors.ts';
import { Link } from './link.ts';
import { abortable, Patience } from './patience.ts';
import { References } from './references.ts';
import type { ExecutorOptions, Step } from './step.ts';
import { CALL_TIMEOUT_MS } from './world.ts';

const INTERRUPTIONS = {
  dialog: 'The page opened a dialog before that could be done',
  closed: 'The tab was closed',
  loading: 'The page is still loading. Wait, or navigate elsewhere',
  hung: 'The page is not responding. Wait, or navigate to load it afresh',
  crashed: 'The page has crashed. Navigate to load it again',
};
/** How long a page that has hung before is given to show that it has recovered. */
const RECOVERY_TIMEOUT_MS = 500;

/** Made once, because a reason left to its default costs a stack trace on every step. */
const OVER = new Error('The step is over.');

/** A step was cut short by its tab. */
export class Interruption extends ActionError {
  readonly kind: keyof typeof INTERRUPTIONS;
  /** What the step had done by then. */
  readonly done: Phrase | null;

  constructor(kind: Interruption['kind'], done: Phrase | null) {
    super([INTERRUPTIONS[kind]]);
    this.kind = kind;
    this.done = done;
  }

  /** A dialog or a tab's closing is a result like any other. After the rest, the page cannot be read. */
  get isFault(): boolean {
    return this.kind !== 'dialog' && this.kind !== 'closed';
  }
}

/** Runs work in a tab: connects to it, and ends the work at once when the tab can no longer answer. */
export class Steps {
  readonly #options: ExecutorOptions;
  readonly #patience: Patience;
  readonly #references = new References();
  readonly #opening = new Map<number, Promise<Link>>();
  readonly #links = new Map<number, Link>();
  readonly #hung = new Set<number>();

  constructor(options: ExecutorOptions) {
    this.#options = options;
    this.#patience = new Patience(options.gate);
  }

  linked(tab: BrowserTab): Link | undefined {
    return this.#links.get(tab.id);
  }

  async run<T>(tab: BrowserTab, stop: AbortSignal, work: (step: Step) => Promise<T>): Promise<T> {
    const ending = new AbortController();
    const { signal } = ending;
    let step: Step | undefined;
    const interrupt = (kind: Interruption['kind']): void => ending.abort(new Interruption(kind, step?.done ?? null));
    const stopListening = tab.onDialog(() => tab.dialog() && interrupt('dialog'));
    stop.throwIfAborted();
    stop.addEventListener('abort', () => ending.abort(stop.reason), { signal });
    try {
      const link = await abortable(this.#patience.limit(this.#link(tab), CALL_TIMEOUT_MS), signal);
      const lose = (): void => interrupt(this.#options.browser.tabs().includes(tab) ? 'crashed' : 'closed');
      link.ended.addEventListener('abort', lose, { signal });
      if (link.ended.aborted) lose();
      signal.throwIfAborted();
      step = {
        ...this.#options,
        tab,
        link,
        references: this.#references,
        patience: link.patience,
        signal,
        done: null,
      };
      link.highlight.pause();
      return await abortable(work(step), signal);
    } catch (error) {
      if (step && !this.#options.browser.tabs().includes(tab)) throw new Interruption('closed', step.done);
      if (!(error instanceof TimeoutError)) throw error;
      this.#hung.add(tab.id);
      throw new Interruption(step?.link.activity.navigating ? 'loading' : 'hung', step?.done ?? null);
    } finally {
      stopListening();
      ending.abort(OVER);
      step?.link.activity.end();
      step?.link.highlight.resume();
    }
  }

  /** Ends a renderer that is still hung, and lets go of one that has crashed, so that the tab can be used again. */
  async revive(tab: BrowserTab): Promise<void> {
    const link = this.#links.get(tab.id);
    if (!link?.ended.aborted) {
      if (!this.#hung.delete(tab.id) || link?.activity.navigating) return;
      const reply = link?.session.send('Runtime.evaluate', { expression: '0' });
      if (reply && (await this.#patience.limit(reply, RECOVERY_TIMEOUT_MS).catch(ignore))) return;
      tab.kill();
      if (link) await this.#patience.limit(once(link.ended, 'abort'), CALL_TIMEOUT_MS);
    }
    this.#forget(tab.id);
  }

  dispose(): void {
    for (const id of this.#opening.keys()) this.#forget(id);
  }

  #forget(id: number): void {
    this.#opening.get(id)?.then((link) => link.dispose(), ignore);
    this.#opening.delete(id);
    this.#links.delete(id);
  }

  #link(tab: BrowserTab): Promise<Link> {
    const open = new Set(this.#options.browser.tabs().map(({ id }) => id));
    for (const id of this.#opening.keys()) if (!open.has(id)) this.#forget(id);
    const opening = this.#opening.get(tab.id) ?? this.#open(tab);
    this.#opening.set(tab.id, opening);
    return opening;
  }

  async #open(tab: BrowserTab): Promise<Link> {
    try {
      const link = await Link.open(tab, this.#options.gate);
      this.#links.set(tab.id, link);
      return link;
    } catch (error) {
      this.#opening.delete(tab.id);
      throw error;
    }
  }
}
