export interface NetworkEvent {
  readonly requestId?: string;
  readonly type?: string;
}

const UNAWAITED_TYPES = new Set(['Image', 'Font', 'Media']);

/**
 * Picks out the protocol's events about requests that the executor never waits for. They are most of a page's, and
 * Playwright spends longer on each than the gate does. The gate does not depend on these events.
 */
export class NetworkNoise {
  readonly #inFlight = new Set<string>();

  includes(method: string, { requestId, type = '' }: NetworkEvent): boolean {
    if (requestId === undefined || !method.startsWith('Network.')) return false;
    if (method === 'Network.requestWillBeSent' && UNAWAITED_TYPES.has(type)) this.#inFlight.add(requestId);
    const ends = method === 'Network.loadingFinished' || method === 'Network.loadingFailed';
    return ends ? this.#inFlight.delete(requestId) : this.#inFlight.has(requestId);
  }
}
