import { setMaxListeners } from 'node:events';
import type { Debugger, HandlerDetails, Session, WebContents, WindowOpenHandlerResponse } from 'electron';
import type { TaskBrowser } from '../../agent/browser.ts';
import type { Boundary } from '../../agent/gate/contract.ts';
import { originOf } from '../../policy/address.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import { guardCertificates } from '../guards/certificates.ts';
import { Connections } from '../guards/connections.ts';
import { failClosed } from '../guards/fail-closed.ts';
import { isChromiumPdfViewer, schemeRefusal } from '../guards/navigation.ts';
import { pagePreferences } from '../guards/page-preferences.ts';
import { guardPermissions } from '../guards/permissions.ts';
import { refusal } from '../guards/refusal.ts';
import { RequestGuard } from '../guards/requests.ts';
import { explainUnavailable } from '../guards/unavailable.ts';
import type { Question, TabState } from '../ipc/tab-state.ts';
import type { NetworkOptions } from '../network.ts';
import { downloadUnviewablePdfs } from '../pdf/serve.ts';
import type { SavedTab } from './places.ts';
import { releaseSession, takeSession } from './session-pool.ts';
import { Tab, type Opener, type TabHost } from './tab.ts';
import { heedingBar, type WebBar } from './web-bar.ts';

export interface GroupOptions {
  readonly kind: TabState['group'];
  readonly boundary: Boundary;
  /** Which files on disk a request may carry. Without it any may, and no body is read. */
  readonly readableFile?: (path: string) => boolean;
  /** Whether the user's task names this host, so that it may be on their private network. */
  readonly namesHost?: (hostname: string) => boolean;
  /** Runs before the first tab opens. */
  readonly prepare?: (session: Session) => Promise<void> | void;
  /** Runs once the session can send nothing more, and before it is wiped. */
  readonly finish?: (session: Session) => Promise<void>;
  /** A lasting session, which is never wiped. Without it the group gets a clean one, in memory. */
  readonly session?: Session;
}

/** The window, as a group sees it. */
export interface GroupHost {
  readonly network: NetworkOptions;
  readonly carrier: Debugger;
  agentDriving(): boolean;
  webBar(): WebBar;
  added(tab: Tab, group: TabGroup): void;
  removed(tab: Tab): void;
  show(tab: Tab): void;
  changed(): void;
  ask(question: Question, about: Tab): Promise<boolean>;
}

/** Pages cannot open more than this many tabs in a task, or for one click or key press in the user's own. */
const MAX_TABS = 20;
const DENY: WindowOpenHandlerResponse = { action: 'deny' };

const withoutFragment = (url: string): string => url.replace(/#.*/s, '');
/** A navigation that a service worker passes on comes from no tab, and keeps this header of Chromium's. */
const isForwardedPage = ({ pageUrl, headers }: OutgoingRequest): boolean =>
  pageUrl === null && 'upgrade-insecure-requests' in headers;

/** Tabs that share one session, and the guards around it. */
export class TabGroup implements TaskBrowser {
  readonly kind: TabState['group'];
  readonly session: Session;
  readonly #options: GroupOptions;
  readonly #host: GroupHost;
  readonly #tabHost: TabHost;
  readonly #ended = new AbortController();
  readonly #connections: Connections;
  readonly #requests: RequestGuard;
  readonly #tabs = new Map<number | undefined, Tab>();
  /** The most recently selected is last. */
  #recent: Tab[] = [];
  readonly #typedHosts = new Set<string>();
  /** The addresses, without fragments, whose latest request as a page sent a form. */
  readonly #posted = new Set<string>();
  #inputs = 0;
  readonly #mayPopUp = this.allowance(MAX_TABS);
  #disposal: Promise<void> | null = null;

  static async open(host: GroupHost, options: GroupOptions): Promise<TabGroup> {
    const group = new TabGroup(host, options);
    try {
      await group.#connections.listen();
      await options.prepare?.(group.session);
      group.open();
      return group;
    } catch (error) {
      await group.dispose();
      throw error;
    }
  }

  private constructor(host: GroupHost, options: GroupOptions) {
    const session = (this.session = options.session ?? takeSession());
    this.#options = options;
    const { network } = host;
    const ended = this.#ended.signal;
    setMaxListeners(0, ended);
    const gate = failClosed(options.boundary, ended);
    const boundary = this.#watched(options.kind === 'task' ? heedingBar(gate, () => host.webBar(), network) : gate);
    const named = (hostname: string): boolean => this.#typedHosts.has(hostname) || !!options.namesHost?.(hostname);
    const connections = new Connections(session, network, boundary, named);

    this.kind = options.kind;
    this.#host = host;
    this.#connections = connections;
    this.#requests = new RequestGuard({
      session,
      boundary,
      readableFile: options.readableFile,
      sends: connections.sends,
      tabOf: (id) => this.#tabs.get(id)?.navigator,
      beforeSocket: () => connections.roomForSocket(),
      onRelease: (url) => connections.expect(url),
    });
    guardPermissions(session, boundary);
    downloadUnviewablePdfs(session);
    guardCertificates(session, network.authority);
    this.#tabHost = {
      kind: options.kind,
      session,
      boundary,
      network,
      carrier: host.carrier,
      zooms: new Map(),
      agentDriving: () => options.kind === 'task' && host.agentDriving(),
      changed: () => host.changed(),
      ask: (question, about) => host.ask(question, about),
      wasPosted: (url) => this.#posted.has(withoutFragment(url)),
      connectionFailure: (url) => connections.failure(url),
    };
  }

  isOpen(): boolean {
    return !this.#ended.signal.aborted;
  }

  tabs(): Tab[] {
    return [...this.#tabs.values()];
  }

  active(): Tab {
    return this.#recent.at(-1) ?? this.open();
  }

  open(opener?: Opener, { behind = false } = {}): Tab {
    if (!this.isOpen()) throw new Error('These tabs have been closed.');
    const tab = new Tab(this.#tabHost, opener);
    this.#tabs.set(tab.id, tab);
    explainUnavailable(tab.contents, this.#tabHost.boundary);
    tab.contents.setWindowOpenHandler((details) => this.#popup(tab, details));
    tab.onClosing(() => this.#forget(tab));
    this.#host.added(tab, this);
    if (behind) this.#recent.unshift(tab);
    else this.select(tab.id);
    this.#host.changed();
    return tab;
  }

  /** What `restore` needs to bring a tab back; null if it has nothing to come back to. */
  saved(tab: Tab): SavedTab | null {
    const place = tab.place();
    const active = tab === this.#recent.at(-1);
    return place && { ...place, typed: this.#typedHosts.has(new URL(place.url).hostname), active };
  }

  /** Adds a tab that loads nothing until it is selected. */
  restore({ url, title, typed }: SavedTab): Tab {
    if (typed) this.#typedHosts.add(new URL(url).hostname);
    return Object.assign(this.open(undefined, { behind: true }), { dormant: { url, title } });
  }

  /** Gives a function that says yes so many times, and as many again after each click or key press. */
  allowance(times: number): () => boolean {
    let [inputs, used] = [this.#inputs, 0];
    return () => {
      if (inputs !== this.#inputs) [inputs, used] = [this.#inputs, 0];
      return ++used <= times;
    };
  }

  select(id: number): void {
    const tab = this.#tab(id);
    this.#recent = [...this.#recent.filter((other) => other !== tab), tab];
    tab.wake();
    this.#host.show(tab);
  }

  async close(id: number): Promise<void> {
    await this.#tab(id).close();
  }

  /** Opens in the active tab an address that the user typed. */
  visit(url: string): void {
    this.#typedHosts.add(URL.parse(url)?.hostname ?? '');
    this.active().visit(url);
  }

  /** Closes the tabs, sends nothing more and wipes the session. */
  dispose(): Promise<void> {
    this.#disposal ??= this.#dispose();
    return this.#disposal;
  }

  async #dispose(): Promise<void> {
    this.#ended.abort();
    this.#requests.dispose();
    this.#connections.dispose();
    const frames = this.tabs().flatMap(({ contents }) =>
      contents.isDestroyed() ? [] : contents.mainFrame.framesInSubtree,
    );
    const processes = frames.map(({ osProcessId }) => osProcessId).filter((pid) => pid > 0);
    const closed = Promise.all([...this.tabs().map((tab) => tab.close()), this.#options.finish?.(this.session)]);
    await (this.#options.session ? closed : releaseSession(this.session, closed, processes));
  }

  /** Notes input and forms on their way to the boundary, and holds a page's request to leave its unsaved work. */
  #watched(boundary: Boundary): Boundary {
    return {
      ...boundary,
      input: (url) => {
        this.#inputs++;
        boundary.input(url);
      },
      request: (id, request) => {
        if (isChromiumPdfViewer(request.url)) return { release: false };
        if (request.kind === 'page' || isForwardedPage(request))
          this.#posted[request.method === 'POST' ? 'add' : 'delete'](withoutFragment(request.url));
        if (request.kind !== 'page') return boundary.request(id, request);
        for (const tab of this.tabs()) {
          const answer = tab.navigator.pageUrl() === request.pageUrl && tab.unsavedWork.askAboutRequest();
          if (answer) return answer.then((yes) => (yes ? boundary.request(id, request) : { release: false }));
        }
        return boundary.request(id, request);
      },
    };
  }

  #tab(id: number): Tab {
    const tab = this.#tabs.get(id);
    if (!tab) throw new Error('That tab has closed.');
    return tab;
  }

  #forget(tab: Tab): void {
    this.#tabs.delete(tab.id);
    this.#recent = this.#recent.filter((other) => other !== tab);
    this.#host.removed(tab);
  }

  #popup(opener: Tab, { url, referrer, postBody, disposition }: HandlerDetails): WindowOpenHandlerResponse {
    const { boundary } = this.#tabHost;
    const crowded = this.kind === 'task' ? this.#tabs.size >= MAX_TABS : !this.#mayPopUp();
    const refused = crowded ? refusal('tabs', ['The page tried to open too many tabs.']) : schemeRefusal(url, 'tab');
    if (refused) boundary.refused(refused, url);
    if (refused || !boundary.popup(url, opener.url())) return DENY;

    const origin = opener.navigator.pageUrl()
      ? originOf(opener.url())
      : (opener.navigator.navigationInitiator() ?? 'null');
    return {
      action: 'allow',
      outlivesOpener: true,
      overrideBrowserWindowOptions: { webPreferences: pagePreferences(this.session) },
      createWindow: (options) => {
        const contents = (options as { webContents?: WebContents }).webContents;
        // The agent goes on in whatever tab its click opens.
        const behind = this.kind === 'user' && disposition === 'background-tab';
        const tab = this.open({ origin, contents }, { behind });
        tab.contents.on('did-stop-loading', () => setImmediate(() => tab.navigator.ledNowhere() && void tab.close()));
        // For a link opened with a modifier key, Chromium leaves the navigation to us.
        if (!contents) {
          const boundaryParameter = postBody?.boundary ? `; boundary=${postBody.boundary}` : '';
          const post = postBody && {
            postData: postBody.data,
            extraHeaders: `content-type: ${postBody.contentType}${boundaryParameter}`,
          };
          tab.load(url, origin, { httpReferrer: referrer, ...post }).catch(() => {});
        }
        return tab.contents;
      },
    };
  }
}
