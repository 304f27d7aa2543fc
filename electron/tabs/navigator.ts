import type { LoadURLOptions, WebContents } from 'electron';
import type { Boundary } from '../../agent/gate/contract.ts';
import { addressFindings, originOf } from '../../policy/address.ts';
import { plainText } from '../../policy/phrase.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import { EMPTY_PAGE, schemeRefusal } from '../guards/navigation.ts';
import type { RequestingTab } from '../guards/requests.ts';
import type { PageFailure } from '../ipc/tab-state.ts';
import type { NetworkOptions } from '../network.ts';
import { loadFailure } from './failures.ts';

export interface NavigatorHost {
  readonly boundary: Boundary;
  readonly network: NetworkOptions;
  connectionFailure(url: string): string | undefined;
  /** Whether the latest request for a page at this address sent a form. */
  wasPosted(url: string): boolean;
}

/** A navigation that was refused, so the tab still holds its page. */
export class RefusedError extends Error {}

const ABORTED = -3;

/** Where a tab is, who is sending it elsewhere, and how that ended. */
export class Navigator implements RequestingTab {
  failure: PageFailure | null = null;
  /** The committed document's, noted as it commits: a frame that is being replaced cannot be asked. */
  origin = 'null';
  /** Whether the document is the answer to a form, which reloading would send again. */
  posted = false;
  #pending: string | null = null;
  readonly #contents: WebContents;
  readonly #host: NavigatorHost;
  #url: string | null = null;
  #initiator: string | null;
  #settle: ((error?: Error) => void) | null = null;
  /** The address that `load` was given, and whether a document has committed since. */
  #wanted = '';
  #committed = false;
  /** Whether the latest navigation has had its answer, or been stopped. */
  #answered = false;

  /** `opener` is the origin of the page that opened this tab. */
  constructor(contents: WebContents, host: NavigatorHost, opener: string | null) {
    this.#contents = contents;
    this.#host = host;
    this.#initiator = opener;

    contents.on('will-navigate', ({ initiator }) => {
      this.#pending = null;
      // A sandboxed frame has no origin, and must not pass for the browser.
      const candidates = [initiator?.origin, initiator?.top?.origin, opener];
      this.#initiator = candidates.find((origin) => origin && origin !== 'null') ?? 'null';
    });
    contents.on('did-navigate', (_event, url) => {
      this.#arrive(url, null);
      this.origin = contents.mainFrame.origin;
      // An empty page may have been on its way when `load` was called.
      this.#committed = url !== EMPTY_PAGE || this.#wanted === EMPTY_PAGE;
      if (url === EMPTY_PAGE) return;
      // What follows without another word, such as `history.back()`, is the page's doing.
      this.#initiator = originOf(url);
      host.boundary.navigated(url);
    });
    contents.on('did-navigate-in-page', (_event, url, isMainFrame) => {
      if (!isMainFrame) return;
      this.#url = url;
      if (!this.#committed && url === this.#wanted) this.#settle?.();
    });
    contents.on('dom-ready', () => this.#committed && this.#settle?.());
    contents.on('did-stop-loading', () => {
      // Chromium also says this when the old page finishes loading just as a navigation starts.
      if (!this.#answered) return;
      const page = this.pageUrl();
      if (page) this.#initiator = originOf(page);
      this.#settle?.();
    });
    contents.on('did-fail-load', (_event, code, error, url, isMainFrame) => {
      if (!isMainFrame || code === ABORTED) return;
      this.#arrive(url, loadFailure(url, host.connectionFailure(url) ?? error));
    });
    contents.on('render-process-gone', () => {
      const hung = this.failure?.kind === 'hung';
      const message = hung ? 'The page stopped responding and was closed.' : 'The page crashed.';
      const url = this.#url ?? EMPTY_PAGE;
      this.#arrive(url, { kind: 'crashed', url, message });
    });
    contents.on('destroyed', () => this.#settle?.(new Error('The tab has closed.')));
  }

  pageUrl(): string | null {
    return this.#url === EMPTY_PAGE ? null : this.#url;
  }

  /** The address that is being loaded, unless showing it would lend its name to a page that chose it. */
  pendingUrl(): string | null {
    return this.#settle && !this.#committed && this.#pending !== EMPTY_PAGE ? this.#pending : null;
  }

  /** The navigation was dropped before it began. */
  cancelled(): void {
    this.#answered = true;
    this.#initiator = originOf(this.#url ?? '');
    this.#settle?.(new Error('The page was not left.'));
  }

  /** Whether any document, even an empty one, has been loaded. */
  started(): boolean {
    return this.#url !== null;
  }

  /** Whether the tab's first navigation has ended with no document: it was a download, or was refused. */
  ledNowhere(): boolean {
    return this.#answered && !this.started();
  }

  navigationAnswered(): void {
    this.#answered = true;
  }

  stop(): void {
    this.#answered = true;
    this.#contents.stop();
  }

  navigationInitiator(): string | null {
    return this.#initiator;
  }

  refuseNavigation(request: OutgoingRequest): void {
    const [finding] = addressFindings(request, this.#host.network);
    this.#settle?.(new RefusedError(finding ? plainText(finding.text) : 'Opening this address was not allowed.'));
    // Cancelling the request alone would replace the page, and its form, with an error page.
    this.stop();
  }

  /** Runs a navigation that the browser starts, such as Back. */
  byBrowser(start: () => void): void {
    this.#initiator = null;
    this.#answered = false;
    start();
  }

  /** Resolves once the document is ready, or the address has turned out to be a download or to have no content. */
  load(url: string, initiator: string | null = null, options?: LoadURLOptions): Promise<void> {
    const refused = schemeRefusal(url, initiator === null ? 'given' : 'tab');
    if (refused) {
      this.#host.boundary.refused(refused, url);
      return Promise.reject(new RefusedError(plainText(refused.text)));
    }
    this.#settle?.(new Error('Another address was opened instead.'));
    this.#committed = false;
    this.#wanted = new URL(url).href;
    this.#pending = initiator === null || (!this.pageUrl() && !this.#contents.opener) ? this.#wanted : null;
    this.#answered = false;
    // Only the end of all loading tells of a navigation that led nowhere, so the old page's must not go on.
    const samePage = this.#wanted.startsWith(`${this.#url?.split('#')[0]}#`);
    if (this.#contents.isLoading() && !samePage) this.#contents.stop();
    this.#initiator = initiator;
    // Failures are told apart by the events above. Electron's promise also rejects for the navigation before this one.
    this.#contents.loadURL(url, options).catch(() => {});
    return new Promise((resolve, reject) => {
      this.#settle = (error): void => {
        this.#settle = null;
        if (error) reject(error);
        else resolve();
      };
    });
  }

  #arrive(url: string, failure: PageFailure | null): void {
    this.#url = url;
    this.failure = failure;
    this.posted = this.#host.wasPosted(url);
    this.origin = 'null';
    if (failure) this.#settle?.(new Error(failure.message));
  }
}
