import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import isolatedWorldSource from 'bundled:../injected/isolated-world.ts';
import modelContextSource from 'bundled:../injected/page-world/model-context.ts';
import type { Frame, Page } from 'playwright-core';
import type { BrowserTab, TabSession } from '../browser.ts';
import type { ActionGate } from '../gate/contract.ts';
import { SECRET_BINDING } from '../injected/protocol.ts';
import { Activity } from './activity.ts';
import { GoneError, ignore, TimeoutError } from './errors.ts';
import { Highlight } from './highlight.ts';
import { Patience } from './patience.ts';
import { CALL_TIMEOUT_MS, World, type ContextId } from './world.ts';

type Informed = Pick<ActionGate, 'noteSecret' | 'served' | 'waiting'>;

/** The executor's hold on one tab: a CDP session for each of its processes, and a world for each of its frames. */
export class Link {
  readonly page: Page;
  readonly session: TabSession;
  readonly activity: Activity;
  readonly highlight = new Highlight();
  /** Its clock also stands still while an awaited navigation holds back calls into the page. */
  readonly patience: Patience;
  readonly #gate: Informed;
  readonly #ended = new AbortController();
  readonly #worlds = new Map<string, World>();
  readonly #created = new EventEmitter().setMaxListeners(0);
  readonly #frameSessions = new Map<Frame, Promise<TabSession | undefined>>();
  readonly #awaited = new Set<string>();
  /** A tab that an earlier task drove still has that task's worlds. */
  readonly #worldName = `countersign-${randomUUID()}`;
  #mainFrameId = '';

  static async open(tab: BrowserTab, gate: Informed): Promise<Link> {
    const link = new Link(await tab.page(), await tab.session(), gate);
    const [{ frameTree }] = await Promise.all([
      link.session.send('Page.getFrameTree'),
      link.#adopt(link.session),
      link.session.send('Page.addScriptToEvaluateOnNewDocument', { source: modelContextSource, runImmediately: true }),
    ]);
    link.#mainFrameId = frameTree.frame.id;
    for (const frame of link.page.frames()) link.#attach(frame);
    return link;
  }

  private constructor(page: Page, session: TabSession, gate: Informed) {
    this.page = page;
    this.session = session;
    this.#gate = gate;
    this.activity = new Activity(page, gate);
    this.patience = new Patience({ waiting: (): boolean => gate.waiting() || this.activity.leaving });
    page.on('framenavigated', this.#attach);
    page.once('crash', () => this.#ended.abort());
    page.once('close', () => this.#ended.abort());
  }

  /** Aborts when the page crashes or its tab closes. */
  get ended(): AbortSignal {
    return this.#ended.signal;
  }

  worlds(): World[] {
    return [...this.#worlds.values()];
  }

  main(): Promise<World> {
    return this.world(this.#mainFrameId, CALL_TIMEOUT_MS);
  }

  /** Waits for the world if its frame is between documents, but only once for a frame that never loads one. */
  async world(frameId: string, timeoutMs: number): Promise<World> {
    if (!this.#worlds.has(frameId)) {
      if (this.#awaited.has(frameId)) throw new TimeoutError();
      const giveUp = new AbortController();
      const created = once(this.#created, frameId, { signal: giveUp.signal });
      try {
        await this.patience.limit(created, timeoutMs);
      } catch (error) {
        giveUp.abort();
        if (frameId !== this.#mainFrameId) this.#awaited.add(frameId);
        throw error;
      }
    }
    const world = this.#worlds.get(frameId);
    if (!world) throw new GoneError();
    return world;
  }

  dispose(): void {
    this.page.off('framenavigated', this.#attach);
    this.activity.dispose();
    this.highlight.hide();
    for (const world of this.#worlds.values()) world.destroy();
    for (const session of [Promise.resolve(this.session), ...this.#frameSessions.values()]) {
      session.then((attached) => attached?.detach()).catch(ignore);
    }
  }

  /** Only a frame in another process has a session of its own; asking for any other's fails. */
  readonly #attach = (frame: Frame): void => {
    if (!frame.parentFrame()) return;
    const attach = async (existing?: TabSession): Promise<TabSession> => {
      if (existing) return existing;
      const session = await this.page.context().newCDPSession(frame);
      session.once('close', () => this.#frameSessions.delete(frame));
      await this.#adopt(session);
      return session;
    };
    const earlier = this.#frameSessions.get(frame) ?? Promise.resolve(undefined);
    this.#frameSessions.set(frame, earlier.then(attach).catch(ignore));
  };

  #forget(isGone: (world: World) => boolean): void {
    for (const world of this.worlds().filter(isGone)) {
      this.#worlds.delete(world.frameId);
      world.destroy();
    }
  }

  async #adopt(session: TabSession): Promise<void> {
    const pageContexts = new Map<string, ContextId>();
    session.on('Runtime.executionContextCreated', ({ context }) => {
      const id = context.auxData?.['frameId'];
      if (!id) return;
      if (context.auxData?.['isDefault']) pageContexts.set(id, context);
      // Another frame's world gets a context here too, under the same name, if it ever touches this frame.
      if (context.name !== this.#worldName || this.#worlds.get(id)?.session === session) return;
      this.#forget((world) => world.frameId === id);
      this.#worlds.set(id, new World({ session, id, pageContext: () => pageContexts.get(id) }, context, this.patience));
      this.#awaited.delete(id);
      this.#created.emit(id);
    });
    session.on('Runtime.executionContextDestroyed', (event) => {
      this.#forget((world) => world.is(event.executionContextUniqueId));
    });
    const forgetAll = (): void => this.#forget((world) => world.session === session);
    session.on('Runtime.executionContextsCleared', forgetAll);
    session.on('close', forgetAll);
    session.on(
      'Runtime.bindingCalled',
      ({ name, payload }) => name === SECRET_BINDING && this.#gate.noteSecret(payload),
    );
    this.activity.follow(session);
    await Promise.all([
      session.send('Page.enable'),
      session.send('Runtime.enable'),
      session.send('Runtime.addBinding', { name: SECRET_BINDING, executionContextName: this.#worldName }),
      session.send('Page.addScriptToEvaluateOnNewDocument', {
        source: isolatedWorldSource,
        worldName: this.#worldName,
        runImmediately: true,
      }),
    ]);
  }
}
