import { setMaxListeners } from 'node:events';
import type { Debugger, HandlerDetails, Session, WebContents, WindowOpenHandlerResponse } from 'electron';
import type { TaskBrowser } from '../../agent/browser.ts';
import type { Boundary } from '../../agent/gate/contract.ts';
import { originOf } from '../../policy/address.ts';
import { trustAuthority } from '../guards/certificates.ts';
import { Connections } from '../guards/connections.ts';
import { failClosed } from '../guards/fail-closed.ts';
import { schemeRefusal } from '../guards/navigation.ts';
import { pagePreferences } from '../guards/page-preferences.ts';
import { guardPermissions } from '../guards/permissions.ts';
import { refusal } from '../guards/refusal.ts';
import { RequestGuard } from '../guards/requests.ts';
import { SocketGuard } from '../guards/sockets.ts';
import type { TabState } from '../ipc/tab-state.ts';
import type { NetworkOptions } from '../network.ts';
import { releaseSession, takeSession } from './session-pool.ts';
import { Tab, type Opener, type TabHost } from './tab.ts';

export interface GroupOptions {
  readonly kind: TabState['group'];
  readonly boundary: Boundary;
  /** Which files on disk a request may carry. Without it any may, and no body is read. */
  readonly readableFile?: (path: string) => boolean;
  /** Whether the user's task names this host, so that it may be on their private network. */
  readonly namesHost?: (hostname: string) => boolean;
  /** Runs before the first tab opens. */
  readonly prepare?: (session: Session) => Promise<void> | void;
}

/** The window, as a group sees it. */
export interface GroupHost {
  readonly network: NetworkOptions;
  readonly carrier: Debugger;
  agentDriving(): boolean;
  added(tab: Tab, group: TabGroup): void;
  removed(tab: Tab): void;
  show(tab: Tab): void;
  changed(): void;
}

/** Past this many tabs in a group, pages cannot open more. */
const MAX_TABS = 20;
const DENY: WindowOpenHandlerResponse = { action: 'deny' };

/** Tabs that share one in-memory session, and the guards around it. */
export class TabGroup implements TaskBrowser {
  readonly kind: TabState['group'];
  readonly session = takeSession();
  readonly #host: GroupHost;
  readonly #tabHost: TabHost;
  readonly #ended = new AbortController();
  readonly #connections: Connections;
  readonly #requests: RequestGuard;
  readonly #sockets: SocketGuard;
  readonly #tabs = new Map<number | undefined, Tab>();
  /** The most recently selected is last. */
  #recent: Tab[] = [];
  readonly #typedHosts = new Set<string>();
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
    const { session } = this;
    const { network } = host;
    const ended = this.#ended.signal;
    setMaxListeners(0, ended);
    const boundary = failClosed(options.boundary, ended);
    const named = (hostname: string): boolean => this.#typedHosts.has(hostname) || !!options.namesHost?.(hostname);
    const connections = new Connections(session, network, boundary, named);

    this.kind = options.kind;
    this.#host = host;
    this.#connections = connections;
    this.#sockets = new SocketGuard({
      boundary,
      ended,
      authority: network.authority,
      dial: (url) => connections.dial(url),
    });
    this.#requests = new RequestGuard({
      session,
      boundary,
      readableFile: options.readableFile,
      sends: connections.sends,
      tabOf: (id) => this.#tabs.get(id)?.navigator,
      onRelease: (url) => connections.expect(url),
      onSocket: (frame, request) => this.#sockets.hold(frame, request),
    });
    guardPermissions(session, boundary);
    if (network.authority) trustAuthority(session, network.authority);
    this.#tabHost = {
      kind: options.kind,
      session,
      boundary,
      network,
      carrier: host.carrier,
      zooms: new Map(),
      agentDriving: () => options.kind === 'task' && host.agentDriving(),
      changed: () => host.changed(),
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

  open(opener?: Opener): Tab {
    if (!this.isOpen()) throw new Error('These tabs have been closed.');
    const tab = new Tab(this.#tabHost, opener);
    this.#tabs.set(tab.id, tab);
    this.#sockets.serve(tab.contents);
    tab.contents.setWindowOpenHandler((details) => this.#popup(tab, details));
    tab.onClosing(() => this.#forget(tab));
    this.#host.added(tab, this);
    this.select(tab.id);
    return tab;
  }

  select(id: number): void {
    const tab = this.#tab(id);
    this.#recent = [...this.#recent.filter((other) => other !== tab), tab];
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
    await releaseSession(this.session, Promise.all(this.tabs().map((tab) => tab.close())));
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

  #popup(opener: Tab, { url, referrer, postBody }: HandlerDetails): WindowOpenHandlerResponse {
    const { boundary } = this.#tabHost;
    const crowded = this.#tabs.size >= MAX_TABS;
    const refused = crowded ? refusal('tabs', ['The page tried to open too many tabs.']) : schemeRefusal(url, true);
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
        const tab = this.open({ origin, contents });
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
