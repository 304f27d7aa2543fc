/**
 * `page` and `frame` are navigations, `script` is fetch or XHR, `beacon` is sendBeacon, a ping or a report,
 * `resource` is any other subresource, `socket` is a WebSocket handshake and `message` is one message on it.
 */
export type RequestKind = 'page' | 'frame' | 'script' | 'beacon' | 'resource' | 'socket' | 'message';

/** A request as the main process holds it. */
export interface OutgoingRequest {
  readonly kind: RequestKind;
  readonly url: string;
  /** Upper case; `WS` for a socket message. */
  readonly method: string;
  /** Names in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  /** Every byte of the body, files and blobs included. `unreadable` is a stream. */
  readonly body: Uint8Array | 'unreadable' | null;
  /** The origin of the document or worker that made it; null when the browser itself did, or it is unknown. */
  readonly initiator: string | null;
  /** The top-level page at that moment; null in a new tab and for shared and service workers. */
  readonly pageUrl: string | null;
  /** The previous hop, when this is a redirect. */
  readonly redirectedFrom: string | null;
}

export function isNavigation({ kind }: Pick<OutgoingRequest, 'kind'>): boolean {
  return kind === 'page' || kind === 'frame';
}
