import { randomUUID } from 'node:crypto';
import type {
  BeforeSendResponse,
  OnBeforeSendHeadersListenerDetails as Details,
  Session,
  WebRequestFilter,
} from 'electron';
import type { Boundary, RequestOutcome, Ruling } from '../../agent/gate/contract.ts';
import { originOf, upgraded } from '../../policy/address.ts';
import { phrase } from '../../policy/phrase.ts';
import type { OutgoingRequest, RequestKind } from '../../policy/request.ts';
import { BlobMeter } from './blob-meter.ts';
import { CLIENT_HINTS } from './client-hints.ts';
import { isOwnPage } from './own-pages.ts';
import { refusal } from './refusal.ts';
import { readBody, type BodyPart, type BodyReading } from './request-body.ts';
import type { SingleSends } from './single-sends.ts';
import { PAGE_HEADER, withoutSignIn } from './wire.ts';

/** What the guard needs to know of the tab that a request comes from. */
export interface RequestingTab {
  /** The committed address, or null. */
  pageUrl(): string | null;
  /** The origin that started the navigation in progress; null if the browser did. */
  navigationInitiator(): string | null;
  /** The server has answered that navigation. */
  navigationAnswered(): void;
  /** Ends that navigation, and keeps the page. */
  refuseNavigation(request: OutgoingRequest): void;
}

export interface RequestGuardOptions {
  readonly session: Session;
  readonly boundary: Boundary;
  /** Which files on disk a body may carry. Without it no body is read, and each counts as unreadable. */
  readonly readableFile?: (path: string) => boolean;
  readonly sends: SingleSends;
  readonly tabOf: (webContentsId: number | undefined) => RequestingTab | undefined;
  /** Called just before a request goes out. */
  readonly onRelease: (url: string) => void;
  /** A socket's handshake waits for this. */
  readonly beforeSocket: () => Promise<void>;
}

type Release = Extract<Ruling, { release: true }>;

/** A hop that is being read or ruled on, or whose outcome the boundary is waiting for. */
interface OpenHop {
  /** Set once the boundary has answered with a promise. */
  reportAs?: string;
  /** Set once it has been released, until the server has demanded an HTTP sign-in for it. */
  unchallenged?: { readonly url: string; readonly ruling: Release };
  /** Aborted when this attempt ends. Set only if it waits for its turn, or must be sent at most once. */
  attempt?: AbortController;
}

const KINDS: Partial<Record<Details['resourceType'], RequestKind>> = {
  mainFrame: 'page',
  subFrame: 'frame',
  object: 'frame',
  xhr: 'script',
  ping: 'beacon',
  cspReport: 'beacon',
  webSocket: 'socket',
};
/** Older Electrons ignore the exceptions, at the cost of a call. */
const UNENCRYPTED: WebRequestFilter = {
  urls: ['file://*/*', 'http://*/*'],
  excludeUrls: ['http://*.localhost/*', 'http://127.0.0.1/*'],
};
const UNAUTHORIZED = 401;
const CANCEL: BeforeSendResponse = { cancel: true };

/**
 * Holds every hop of every request in a session until the boundary has ruled on it.
 *
 * Each listener costs a call into JavaScript per request, so an ordinary read meets only one.
 */
export class RequestGuard {
  readonly #options: RequestGuardOptions;
  readonly #open = new Map<number, OpenHop>();
  readonly #redirectedFrom = new Map<number, string>();
  readonly #blobs: BlobMeter;
  /** Files and blobs are read one body at a time, or many requests would each hold a copy. */
  #reading: Promise<unknown> = Promise.resolve();
  #disposed = false;

  constructor(options: RequestGuardOptions) {
    this.#options = options;
    this.#blobs = new BlobMeter(options.session);
    const { webRequest } = options.session;
    webRequest.onBeforeRequest(UNENCRYPTED, ({ url }, answer) => {
      const redirectURL = upgraded(url);
      // Files are not fetched through the network service, so they never reach the next listener.
      answer(url.startsWith('file:') ? CANCEL : redirectURL === url ? {} : { redirectURL });
    });
    webRequest.onBeforeSendHeaders((details, answer) => {
      if (isOwnPage(details)) answer({});
      else this.#rule(details).then(answer, () => answer(CANCEL));
    });
    webRequest.onBeforeRedirect(({ id, url, statusCode }) => {
      // The upgrade to HTTPS is no hop: nothing was sent.
      if (upgraded(url) !== url) return;
      this.#finish(id, { status: statusCode });
      this.#redirectedFrom.set(id, url);
    });
    webRequest.onErrorOccurred(({ id, error }) => {
      this.#finish(id, { error });
      this.#redirectedFrom.delete(id);
    });
    this.#watchResponses();
  }

  /** From now on the session sends nothing. */
  dispose(): void {
    const { webRequest } = this.#options.session;
    webRequest.onBeforeSendHeaders((_details, answer) => answer(CANCEL));
    webRequest.onBeforeRedirect(null);
    webRequest.onErrorOccurred(null);
    webRequest.onResponseStarted(null);
    this.#disposed = true;
    for (const id of this.#open.keys()) this.#finish(id, { error: 'net::ERR_ABORTED' });
  }

  async #rule(details: Details): Promise<BeforeSendResponse> {
    const { boundary, tabOf, sends } = this.#options;
    const tab = tabOf(details.webContentsId);
    const request = this.#describe(details, tab);
    if (request.kind === 'socket') {
      await this.#options.beforeSocket();
      // It can only go to the socket relay, which asks the boundary.
      return request.pageUrl ? { requestHeaders: { ...details.requestHeaders, [PAGE_HEADER]: request.pageUrl } } : {};
    }
    if (request.headers['service-worker'] === 'script' && !boundary.allowsServiceWorker(originOf(request.url))) {
      const text = phrase`${originOf(request.url)} tried to install a service worker, which can run after its page has closed.`;
      boundary.refused(refusal('service-worker', text), request.url);
      return CANCEL;
    }

    // Chromium answers a 401 by sending the same request again, under the same id, with the sign-in. The server has
    // then said that it did nothing for want of one, so the release holds for that one attempt too.
    const challenged = this.#open.get(details.id);
    if (challenged?.unchallenged?.url === request.url) {
      const { ruling } = challenged.unchallenged;
      delete challenged.unchallenged;
      // Or it would go down the connection that it has, before its new lane is sealed.
      if (ruling.once) sends.cut(request.url);
      challenged.attempt?.abort();
      return this.#send(details, request, challenged, ruling);
    }
    if (challenged?.attempt) sends.cut(request.url);
    this.#finish(details.id, { status: UNAUTHORIZED });

    const hop: OpenHop = {};
    this.#open.set(details.id, hop);
    const asked = details.uploadData?.length ? this.#askWithBody(details, request, hop) : this.#ask(request, hop);
    const ruling = asked instanceof Promise ? await asked : asked;
    // The page gave up meanwhile.
    if (this.#open.get(details.id) !== hop) return CANCEL;

    if (!ruling.release) {
      this.#finish(details.id, { error: 'net::ERR_BLOCKED_BY_CLIENT' });
      if (request.kind === 'page') tab?.refuseNavigation(request);
      return CANCEL;
    }
    if (!ruling.withoutSignIn) hop.unchallenged = { url: request.url, ruling };
    return this.#send(details, request, hop, ruling);
  }

  async #send(details: Details, request: OutgoingRequest, hop: OpenHop, ruling: Release): Promise<BeforeSendResponse> {
    const { sends, onRelease } = this.#options;
    if (ruling.once || sends.busy(request.url)) {
      const { signal } = (hop.attempt = new AbortController());
      await (ruling.once ? sends.alone(request, signal) : sends.turn(request, signal));
      if (signal.aborted) return CANCEL;
    }
    if (hop.reportAs || ruling.once) this.#watchResponses();
    else this.#open.delete(details.id);
    onRelease(request.url);
    if (!ruling.withoutSignIn && 'sec-ch-ua' in request.headers) return {};
    const headers = ruling.withoutSignIn ? withoutSignIn(details.requestHeaders) : details.requestHeaders;
    return { requestHeaders: { ...CLIENT_HINTS, ...headers } };
  }

  #describe(details: Details, tab: RequestingTab | undefined): OutgoingRequest {
    const kind = KINDS[details.resourceType] ?? 'resource';
    const headers: Record<string, string> = Object.create(null);
    for (const [name, value] of Object.entries(details.requestHeaders)) headers[name.toLowerCase()] = value;
    const redirectedFrom = this.#redirectedFrom.get(details.id) ?? null;
    this.#redirectedFrom.delete(details.id);
    return {
      kind,
      url: details.url,
      method: details.method.toUpperCase(),
      headers,
      body: null,
      initiator: kind === 'page' && tab ? tab.navigationInitiator() : initiatorOf(details, kind, headers.origin),
      pageUrl: tab?.pageUrl() ?? null,
      redirectedFrom,
    };
  }

  async #askWithBody(details: Details, request: OutgoingRequest, hop: OpenHop): Promise<Ruling> {
    const reading = await this.#read(details.uploadData ?? []);
    if ('refused' in reading) this.#options.boundary.refused(reading.refused, request.url);
    else if (this.#open.get(details.id) === hop) return this.#ask({ ...request, body: reading.body }, hop);
    return { release: false };
  }

  async #read(parts: readonly BodyPart[]): Promise<BodyReading> {
    const { session, readableFile } = this.#options;
    if (!readableFile || this.#disposed) return { body: 'unreadable' };
    const read = (): Promise<BodyReading> =>
      readBody(parts, {
        readableFile,
        largestBlob: () => this.#blobs.largest(),
        readBlob: (id) => session.getBlobData(id),
      });
    if (parts.every(({ bytes }) => bytes)) return read();
    const reading = this.#reading.then(read);
    this.#reading = reading.then(
      () => {},
      () => {},
    );
    return reading;
  }

  #ask(request: OutgoingRequest, hop: OpenHop): Ruling | Promise<Ruling> {
    const id = randomUUID();
    const ruling = this.#options.boundary.request(id, request);
    if (ruling instanceof Promise) hop.reportAs = id;
    return ruling;
  }

  /** Hears of every response while the boundary is waiting for one, and otherwise of pages only. */
  #watchResponses(): void {
    const { session, tabOf, readableFile } = this.#options;
    const filter: WebRequestFilter = { urls: ['<all_urls>'], ...(this.#open.size === 0 && { types: ['mainFrame'] }) };
    session.webRequest.onResponseStarted(filter, ({ id, statusCode, resourceType, webContentsId }) => {
      if (resourceType === 'mainFrame') tabOf(webContentsId)?.navigationAnswered();
      if (resourceType === 'mainFrame' && readableFile) setImmediate(() => this.#disposed || this.#blobs.warmUp());
      this.#finish(id, { status: statusCode });
    });
  }

  #finish(id: number, outcome: RequestOutcome): void {
    const hop = this.#open.get(id);
    if (!hop) return;
    this.#open.delete(id);
    hop.attempt?.abort();
    if (!hop.reportAs) return;
    this.#options.boundary.finished(hop.reportAs, outcome);
    // Replacing a listener from inside its own call would free it while it runs.
    setImmediate(() => this.#disposed || this.#watchResponses());
  }
}

/** Older Electrons do not name the initiator, so it is taken from the Origin header, the frame or the referrer. */
function initiatorOf(details: Details, kind: RequestKind, originHeader: string | undefined): string | null {
  if (details.initiatorOrigin) return details.initiatorOrigin;
  if (originHeader && originHeader !== 'null') return originHeader;
  const frame = kind === 'frame' ? (details.frame?.parent ?? details.frame) : details.frame;
  return frame?.origin ?? (details.referrer ? originOf(details.referrer) : null);
}
