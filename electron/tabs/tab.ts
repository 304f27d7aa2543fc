import type { EventEmitter } from 'node:events';
import { WebContentsView, type Debugger, type LoadURLOptions, type Session, type WebContents } from 'electron';
import type { Page } from 'playwright-core';
import type { BrowserTab, PageDialog, TabSession } from '../../agent/browser.ts';
import { originOf } from '../../policy/address.ts';
import { openSession } from '../cdp-session.ts';
import { connectPage } from '../cdp-transport.ts';
import { EMPTY_PAGE, guardNavigation } from '../guards/navigation.ts';
import { pagePreferences } from '../guards/page-preferences.ts';
import type { Question, TabState } from '../ipc/tab-state.ts';
import { servePdfViewer } from '../pdf/serve.ts';
import { PAGE_CHANNELS } from '../preload/page-contract.ts';
import { Dialogs } from './dialogs.ts';
import { fetchIcon } from './icon.ts';
import { Navigator, RefusedError, type NavigatorHost } from './navigator.ts';
import { isLasting, type Place } from './places.ts';
import { UnsavedWork } from './unsaved-work.ts';
import { stepZoom, type ZoomStep } from './zoom.ts';

export interface TabHost extends NavigatorHost {
  readonly kind: TabState['group'];
  readonly session: Session;
  readonly carrier: Debugger;
  /** By host name. Chromium keeps its own list for as long as the session, which outlives the group. */
  readonly zooms: Map<string, number>;
  agentDriving(): boolean;
  changed(): void;
  /** Resolves with whether to go ahead. */
  ask(question: Question, about: Tab): Promise<boolean>;
}

/** The page that opened a tab, and the contents that Chromium made for it if the two can script each other. */
export interface Opener {
  readonly origin: string;
  readonly contents?: WebContents;
}

const MAX_TITLE_CHARACTERS = 300;
/** Icons fetched for one document, however often it changes its own. */
const MAX_ICONS = 8;
const PRESSES = new Set(['mouseDown', 'rawKeyDown', 'keyDown', 'touchStart', 'gestureTap']);

/** While Playwright has a listener for it, no native file chooser opens. */
function ignoreFileChooser(): void {}

export class Tab implements BrowserTab {
  readonly id: number;
  readonly view: WebContentsView;
  readonly contents: WebContents;
  readonly navigator: Navigator;
  /** Whether the user has written in this document. */
  edited = false;
  /** When the page last got input, or gave way to another. */
  touchedAt = 0;
  readonly unsavedWork: UnsavedWork;
  /** Where a restored tab will go when it is first shown. */
  dormant: Place | null = null;
  readonly #host: TabHost;
  readonly #dialogs: Dialogs;
  readonly #closing = new AbortController();
  readonly #closed: Promise<void>;
  #page: Promise<Page> | null = null;
  #icon: string | null = null;
  #iconsFetched = 0;
  #search = '';
  #found: TabState['found'] = null;
  /** Why what the user typed was not opened. The page is still there, behind the explanation. */
  #notice: TabState['failure'] = null;

  constructor(host: TabHost, opener?: Opener) {
    this.#host = host;
    const webPreferences = pagePreferences(host.session);
    this.view = new WebContentsView({ webPreferences, ...(opener?.contents && { webContents: opener.contents }) });
    this.view.setBackgroundColor('#ffffff');
    const contents = this.view.webContents;
    this.contents = contents;
    this.id = contents.id;
    this.navigator = new Navigator(contents, host, opener?.origin ?? null);
    this.#dialogs = new Dialogs(contents, () => host.changed());
    this.unsavedWork = new UnsavedWork(contents, host.kind === 'user' ? (kind) => this.#ask(kind) : null, () => {
      this.navigator.cancelled();
      host.changed();
    });

    // Electron emits `destroyed` from inside a destructor, and `close` before it when a page closes itself.
    this.#closed = new Promise((resolve) => contents.once('destroyed', () => setImmediate(resolve)));
    for (const event of ['close', 'destroyed']) (contents as EventEmitter).once(event, () => this.#closing.abort());

    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
    // The agent works in hidden tabs and hidden windows too.
    if (host.kind === 'task') contents.setBackgroundThrottling(false);
    guardNavigation(contents, host.boundary);
    servePdfViewer(contents);
    contents.on('input-event', (_event, { type }) => PRESSES.has(type) && host.boundary.input());
    contents.ipc.on(PAGE_CHANNELS.input, () => host.boundary.input());
    this.#followUse();
    this.#followPage();
  }

  url(): string {
    return this.navigator.pageUrl() ?? EMPTY_PAGE;
  }

  title(): string {
    const shown = !this.contents.isDestroyed() && this.navigator.pageUrl() && !this.navigator.failure;
    return shown ? this.contents.getTitle().slice(0, MAX_TITLE_CHARACTERS) : '';
  }

  page(): Promise<Page> {
    this.#page ??= this.#connect().catch((error: unknown) => {
      this.#page = null;
      throw error;
    });
    return this.#page;
  }

  session(): Promise<TabSession> {
    return openSession(this.contents, this.#host.carrier);
  }

  /** Loads an empty page into a tab that has none. */
  async ensureDocument(): Promise<void> {
    if (this.contents.isDestroyed()) throw new Error('The tab has closed.');
    const untouched = !this.navigator.started() && !this.contents.isLoading() && !this.contents.opener;
    // Reloading a crashed page might crash it again, or repeat what it sent.
    if (untouched || this.contents.isCrashed()) await this.navigator.load(EMPTY_PAGE);
  }

  load(url: string, initiator?: string, options?: LoadURLOptions): Promise<void> {
    this.#leave();
    return this.navigator.load(url, initiator, options);
  }

  dialog(): PageDialog | null {
    return this.#dialogs.current();
  }

  onDialog(listener: () => void): () => void {
    return this.#dialogs.onOpen(listener);
  }

  kill(): void {
    if (this.contents.isDestroyed()) return;
    this.#markHung();
    this.contents.forcefullyCrashRenderer();
  }

  /** Opens an address for the user, who is shown why if it is refused. */
  visit(url: string, initiator?: string): void {
    this.unsavedWork.attempt('leave', () => {
      this.#host.boundary.input(url);
      this.load(url, initiator).catch((error: unknown) => {
        if (!(error instanceof RefusedError)) return;
        this.unsavedWork.forgetAttempt();
        this.#notice = { kind: 'refused', url, message: error.message };
        this.#host.changed();
      });
    });
  }

  /** Loads a restored tab. */
  wake(): void {
    if (this.dormant && !this.navigator.pendingUrl() && !this.#notice) this.visit(this.dormant.url);
  }

  /** Where the tab would be opened again. */
  place(): Place | null {
    const url = this.navigator.pageUrl();
    if (!url) return this.dormant;
    return isLasting(url) ? { url, title: this.title() } : null;
  }

  /** The page in view, if its address alone leads back to it. */
  visited(): Place | null {
    const { failure, posted } = this.navigator;
    return this.navigator.pageUrl() && !failure && !posted ? this.place() : null;
  }

  async hasUnsavedWork(): Promise<boolean> {
    if (this.#host.kind === 'task' || !this.navigator.pageUrl() || this.navigator.failure) return false;
    // A page cannot answer while it waits on its dialog.
    this.#dialogs.dismiss();
    return this.unsavedWork.exists();
  }

  /** Whether the user still wants the tab closed, once told what it would lose. */
  async mayClose(): Promise<boolean> {
    return !(await this.hasUnsavedWork()) || this.#ask('close');
  }

  go(offset: -1 | 1): void {
    const history = this.contents.navigationHistory;
    const onlyNotice = this.#notice && offset < 0;
    this.#leave();
    if (onlyNotice || !history.canGoToOffset(offset)) return;
    const { url } = history.getEntryAtIndex(history.getActiveIndex() + offset);
    this.#navigate('leave', url, () => history.goToOffset(offset));
  }

  reload(): void {
    if (this.#notice) return this.visit(this.#notice.url);
    if (!this.navigator.pageUrl()) return this.wake();
    if (this.navigator.failure?.kind === 'hung') {
      this.contents.once('render-process-gone', () => setImmediate(() => this.contents.isDestroyed() || this.reload()));
      return this.kill();
    }
    this.#leave();
    if (this.navigator.posted) this.#resend().catch(() => {});
    else this.#navigate('reload', this.url(), () => this.contents.reload());
  }

  stop(): void {
    this.navigator.stop();
  }

  find(text: string, backwards: boolean): void {
    // Electron's `findNext` means "begin a new search".
    if (text) this.contents.findInPage(text, { forward: !backwards, findNext: text !== this.#search });
    else this.contents.stopFindInPage('keepSelection');
    this.#search = text;
    if (!text) this.#found = null;
    this.#host.changed();
  }

  zoom(step: ZoomStep): void {
    stepZoom(this.contents, step);
    this.#host.zooms.set(new URL(this.url()).hostname, this.contents.getZoomFactor());
    this.#host.changed();
  }

  answerDialog(id: number, accept: boolean, text?: string): void {
    const dialog = this.#dialogs.current();
    if (dialog?.id !== id) return;
    this.#host.boundary.input();
    dialog.answer(accept, text);
  }

  /** Call when the agent starts or stops driving. */
  driverChanged(): void {
    void this.#page?.then(
      (page) => this.#guardFileChooser(page),
      () => {},
    );
  }

  /** Whether there is a page to draw, and nothing that the chrome draws in its place. */
  showsPage(): boolean {
    const hasDocument = this.navigator.pageUrl() !== null || this.contents.opener !== null;
    return hasDocument && !this.#notice && !this.navigator.failure && !this.#dialogs.current();
  }

  state(): TabState {
    const failure = this.#notice ?? this.navigator.failure;
    const url = failure?.url ?? this.navigator.pageUrl() ?? '';
    const origin = failure || !url ? 'null' : this.navigator.origin;
    const dormant = url ? null : this.dormant;
    return {
      id: this.id,
      group: this.#host.kind,
      url,
      pendingUrl: this.navigator.pendingUrl() ?? dormant?.url ?? null,
      origin: origin === 'null' ? null : origin,
      title: failure ? '' : (dormant?.title ?? this.title()),
      icon: failure ? null : this.#icon,
      loading: this.contents.isLoading(),
      canGoBack: this.#notice !== null || this.contents.navigationHistory.canGoBack(),
      canGoForward: this.contents.navigationHistory.canGoForward(),
      zoom: this.contents.getZoomFactor(),
      found: this.#found,
      failure,
      dialog: this.#dialogs.state(),
    };
  }

  /** Calls back once, before the contents are torn down if possible: using them meanwhile crashes Electron. */
  onClosing(listener: () => void): void {
    this.#closing.signal.addEventListener('abort', listener);
  }

  close(): Promise<void> {
    if (!this.#closing.signal.aborted) {
      this.#dialogs.dismiss();
      this.#closing.abort();
      this.contents.close();
    }
    return this.#closed;
  }

  #ask(kind: Exclude<Question['kind'], 'quit'>): Promise<boolean> {
    return this.#host.ask({ kind, origin: originOf(this.url()) }, this);
  }

  #navigate(kind: 'leave' | 'reload', url: string, start: () => void): void {
    this.unsavedWork.attempt(kind, () => {
      this.#host.boundary.input(url);
      this.navigator.byBrowser(start);
    });
  }

  /** Electron's own reload waits for a warning that it never shows. The protocol's does not. */
  async #resend(): Promise<void> {
    if (!(await this.#ask('resend'))) return;
    const reload = async (): Promise<void> => {
      const session = await this.session();
      await session.send('Page.reload').finally(() => session.detach());
    };
    this.#navigate('reload', this.url(), () => void reload().catch(() => {}));
  }

  #leave(): void {
    this.#dialogs.dismiss();
    this.#notice = null;
    this.#host.changed();
  }

  async #connect(): Promise<Page> {
    await this.ensureDocument();
    const page = await connectPage(this.contents, this.#host.carrier);
    page.once('close', () => (this.#page = null));
    this.#guardFileChooser(page);
    return page;
  }

  #guardFileChooser(page: Page): void {
    page.off('filechooser', ignoreFileChooser);
    if (this.#host.agentDriving()) page.on('filechooser', ignoreFileChooser);
  }

  #markHung(): void {
    this.navigator.failure ??= { kind: 'hung', url: this.url(), message: 'The page is not responding.' };
    this.#host.changed();
  }

  #followUse(): void {
    const { contents } = this;
    const touch = (): void => void (this.touchedAt = Date.now());
    contents.on('input-event', (_event, { type }) => PRESSES.has(type) && touch());
    contents.ipc.on(PAGE_CHANNELS.input, touch).on(PAGE_CHANNELS.edit, () => {
      touch();
      this.edited ||= !this.#host.agentDriving();
    });
    contents.on('did-navigate', () => {
      touch();
      this.edited = false;
    });
  }

  #followPage(): void {
    const { contents } = this;
    const changed = (): void => this.#host.changed();
    contents.on('did-start-loading', changed).on('did-stop-loading', changed).on('did-fail-load', changed);
    contents.on('page-title-updated', changed).on('did-navigate-in-page', changed).on('render-process-gone', changed);
    contents.on('did-navigate', (_event, url) => {
      const zoom = this.#host.zooms.get(new URL(url).hostname) ?? 1;
      if (contents.getZoomFactor() !== zoom) contents.setZoomFactor(zoom);
      if (url !== EMPTY_PAGE) this.dormant = null;
      this.#icon = null;
      this.#iconsFetched = 0;
      this.#search = '';
      this.#found = null;
      this.#leave();
    });
    contents.on('page-favicon-updated', (_event, [url]) => void this.#showIcon(url));
    contents.on('found-in-page', (_event, { activeMatchOrdinal, matches }) => {
      if (this.#search) this.#found = { current: activeMatchOrdinal, total: matches };
      changed();
    });
    contents.on('zoom-changed', (_event, direction) => this.zoom(direction));
    contents.on('unresponsive', () => this.#dialogs.current() || this.#markHung());
    contents.on('responsive', () => {
      if (this.navigator.failure?.kind === 'hung') this.navigator.failure = null;
      changed();
    });
  }

  async #showIcon(url: string | undefined): Promise<void> {
    if (!url || ++this.#iconsFetched > MAX_ICONS) return;
    const { origin } = this.navigator;
    const icon = await fetchIcon(this.#host.session, url, origin);
    if (this.navigator.origin !== origin) return;
    this.#icon = icon;
    this.#host.changed();
  }
}
