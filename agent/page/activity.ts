import { EventEmitter, once } from 'node:events';
import type { Frame, Page, Request, Response } from 'playwright-core';
import type { TabSession } from '../browser.ts';
import type { ActionGate } from '../gate/contract.ts';
import { ignore } from './errors.ts';
import { Patience } from './patience.ts';

/** How long each kind of work is waited for. Past that it is left to finish alone, and the planner is told. */
const PATIENCE_MS = {
  navigation: 20_000,
  frame: 3000,
  reply: 3000,
  /** A request that a reply or a new document set off, which is also how long polls begin. */
  followUp: 1200,
  /** A body, once its headers are in. One that the page never reads never finishes. */
  body: 300,
  /** From a page asking to navigate to the request for it. */
  departure: 500,
};
const AWAITED_TYPES = new Set(['fetch', 'xhr', 'script', 'stylesheet']);
const MAX_BACKGROUND_SHAPES = 200;
const MAX_SERVED_BYTES = 256 * 1024;

/** What stays the same each time a page repeats a poll. */
function shapeOf(request: Request): string {
  const { origin, pathname, searchParams } = new URL(request.url());
  const body = request.postData()?.slice(0, 200).replace(/\d+/g, '') ?? '';
  return `${request.method()} ${origin}${pathname}?${[...searchParams.keys()].join()} ${body}`;
}

/** Follows the requests and navigations that an action sets off, and tells them from a page's background traffic. */
export class Activity {
  /** Whether something that the last action set off was still unanswered when waiting ended. */
  unanswered = false;
  #popup: string | null = null;
  readonly #page: Page;
  readonly #patience: Patience;
  readonly #gate: Pick<ActionGate, 'served'>;
  readonly #events = new EventEmitter();
  /** What is awaited, with the function that cancels its time-out. */
  readonly #pending = new Map<Request | 'departure', () => void>();
  /** Requests in flight that nothing waits for. */
  readonly #background = new Set<Request>();
  /** The shapes of those that were in flight when the action began. Their successors are polls too. */
  #polls = new Set<string>();
  #phase: 'idle' | 'action' | 'waiting' | 'followUp' = 'idle';

  constructor(page: Page, gate: Pick<ActionGate, 'served' | 'waiting'>) {
    this.#gate = gate;
    this.#page = page;
    this.#patience = new Patience(gate);
    page.on('request', this.#onRequest);
    page.on('response', this.#onResponse);
    page.on('requestfinished', this.#onEnd);
    page.on('requestfailed', this.#onEnd);
    page.on('framenavigated', this.#onArrival);
    page.on('framedetached', this.#onArrival);
  }

  get busy(): boolean {
    return this.#pending.size > 0;
  }

  /** Whether the main frame is making a navigation that is awaited. Calls into the page are held back meanwhile. */
  get leaving(): boolean {
    return [...this.#pending.keys()].some((work) => work !== 'departure' && this.#isTopLevel(work));
  }

  /** Whether it is making any navigation, which may have been given up on. */
  get navigating(): boolean {
    return this.leaving || [...this.#background].some((request) => this.#isTopLevel(request));
  }

  follow(session: TabSession): void {
    session.on(
      'Page.frameRequestedNavigation',
      ({ disposition }) => disposition === 'currentTab' && this.expectDeparture(),
    );
    session.on('Page.frameNavigated', () => this.#release('departure'));
    session.on('Page.navigatedWithinDocument', () => this.#release('departure'));
    session.on('Page.windowOpen', ({ url }) => (this.#popup = url));
  }

  begin(phase: 'action' | 'followUp' = 'action'): void {
    this.end();
    this.#polls = new Set([...this.#background].slice(-MAX_BACKGROUND_SHAPES).map(shapeOf));
    this.#phase = phase;
    this.unanswered = false;
    this.#popup = null;
  }

  /** The address of a tab that the last action opened. */
  takePopup(): string | null {
    const url = this.#popup;
    this.#popup = null;
    return url;
  }

  takeUnanswered(): boolean {
    const { unanswered } = this;
    this.unanswered = false;
    return unanswered;
  }

  expectDeparture(): void {
    if (this.#phase !== 'idle') this.#await('departure', PATIENCE_MS.departure);
  }

  /** Resolves when everything awaited has ended. Until a reply comes, new requests are not the action's doing. */
  async quiet(): Promise<void> {
    if (this.#phase === 'action') this.#phase = 'waiting';
    if (this.busy) await once(this.#events, 'quiet');
  }

  async started(signal: AbortSignal): Promise<void> {
    if (!this.busy) await once(this.#events, 'started', { signal });
  }

  end(): void {
    this.#phase = 'idle';
    for (const work of this.#pending.keys()) this.#abandon(work);
  }

  dispose(): void {
    this.end();
    this.#page.off('request', this.#onRequest);
    this.#page.off('response', this.#onResponse);
    this.#page.off('requestfinished', this.#onEnd);
    this.#page.off('requestfailed', this.#onEnd);
    this.#page.off('framenavigated', this.#onArrival);
    this.#page.off('framedetached', this.#onArrival);
  }

  #isTopLevel(request: Request): boolean {
    return request.isNavigationRequest() && request.frame() === this.#page.mainFrame();
  }

  readonly #onRequest = (request: Request): void => {
    const navigates = request.isNavigationRequest();
    if (!navigates && !AWAITED_TYPES.has(request.resourceType())) return;
    if (navigates && this.#phase !== 'idle') {
      this.#await(request, this.#isTopLevel(request) ? PATIENCE_MS.navigation : PATIENCE_MS.frame);
      this.#release('departure');
      const previousHop = request.redirectedFrom();
      if (previousHop) this.#release(previousHop);
    } else if (this.#phase === 'idle' || this.#phase === 'waiting' || this.#polls.has(shapeOf(request))) {
      this.#background.add(request);
    } else this.#await(request, this.#phase === 'action' ? PATIENCE_MS.reply : PATIENCE_MS.followUp);
  };

  readonly #onResponse = (response: Response): void => {
    const request = response.request();
    if (request.isNavigationRequest()) this.#background.delete(request);
    if (!this.#pending.has(request)) return;
    this.#phase = 'followUp';
    this.#pending.get(request)?.();
    const ms = request.isNavigationRequest() ? PATIENCE_MS.frame : PATIENCE_MS.body;
    this.#pending.set(
      request,
      this.#patience.after(ms, () => this.#release(request)),
    );
  };

  /** A navigation is over when its document takes the frame, which in a new process is well after its last byte. */
  readonly #onArrival = (frame: Frame): void => {
    for (const work of this.#pending.keys()) {
      if (work !== 'departure' && work.isNavigationRequest() && work.frame() === frame) this.#release(work);
    }
  };

  readonly #onEnd = (request: Request): void => {
    this.#background.delete(request);
    if (request.method() === 'GET' && !request.failure()) this.#noteServed(request).catch(ignore);
    if (!request.isNavigationRequest() || request.failure()) this.#release(request);
  };

  async #noteServed(request: Request): Promise<void> {
    const response = request.isNavigationRequest() ? null : request.existingResponse();
    if (!response?.ok() || !response.headers()['content-type']?.includes('json')) return;
    if (Number(response.headers()['content-length']) > MAX_SERVED_BYTES) return;
    const body = await response.body();
    if (body.length <= MAX_SERVED_BYTES) this.#gate.served(request.url(), body.toString());
  }

  #await(work: Request | 'departure', ms: number): void {
    const reportable = work !== 'departure' && (this.#phase === 'action' || this.#isTopLevel(work));
    this.#pending.get(work)?.();
    const cancel = this.#patience.after(ms, () => {
      this.unanswered ||= reportable;
      this.#abandon(work);
    });
    this.#pending.set(work, cancel);
    this.#events.emit('started');
  }

  #abandon(work: Request | 'departure'): void {
    if (work !== 'departure' && !work.existingResponse()) {
      this.#background.add(work);
      this.#polls.add(shapeOf(work));
    }
    this.#release(work);
  }

  #release(work: Request | 'departure'): void {
    this.#pending.get(work)?.();
    if (this.#pending.delete(work) && !this.busy) this.#events.emit('quiet');
  }
}
