import type { Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import type { OutgoingRequest } from '../../policy/request.ts';
import { latch } from '../latch.ts';

/** How long others wait for a request on whose connection nothing moves. Then it is cut, and its outcome is unknown. */
const PATIENCE_MS = { page: 5000, other: 60_000 };
/** Chromium's cache can keep a request from connecting for 20 seconds. */
const CONNECT_MS = 30_000;

type Addressed = Pick<OutgoingRequest, 'url' | 'kind'>;

/** The session's proxy setting. A lane is a proxy port that has never been used, and later lanes have higher numbers. */
export interface Lanes {
  /** Resolves once Chromium sends every new attempt down a new lane. */
  open(lane: number): Promise<void>;
  /** Goes back to the session's usual proxy, and its open connections. */
  usual(): Promise<void>;
  /** Resolves once Chromium's network service has dealt with what it was told before. */
  caughtUp(): Promise<void>;
}

/** One request that must not be sent again, from its release until its answer. */
class Flight {
  lane = Infinity;
  readonly clients: Socket[] = [];
  readonly connected = latch();
  readonly sealed = latch();
  readonly over = latch();

  traffic(): number {
    return this.clients.reduce((sum, client) => sum + client.bytesRead + client.bytesWritten, 0);
  }

  cut(): void {
    for (const client of this.clients) client.destroy();
  }
}

/** Scheme, host and port. */
const serverOf = (url: string | URL): string => new URL(url).origin;

/**
 * Gets an approved request to its server at most once.
 *
 * Below every listener, Chromium sends a request again when a connection drops, after a 408 or 421, and after
 * HTTP/2's GOAWAY or refusal of a stream. But it chooses its proxy anew for each attempt, and never shares a connection
 * between proxies. So the request is given a lane of its own, and no byte of it is passed on until the session has been
 * moved to a later lane, which does not connect to that server. A second attempt can only go there.
 *
 * New requests to that server wait for the answer. Those under way, and other servers, are left alone.
 */
export class SingleSends {
  readonly #lanes: Lanes;
  readonly #flights = new Map<string, Flight>();
  /** The session has one proxy setting, so changes to it take turns. */
  #changes: Promise<unknown> = Promise.resolve();
  #lastLane = 0;

  constructor(lanes: Lanes) {
    this.#lanes = lanes;
  }

  busy(url: string): boolean {
    return this.#flights.size > 0 && this.#flights.has(serverOf(url));
  }

  /** Resolves when an ordinary request may go, or has `ended` meanwhile. */
  async turn(request: Addressed, ended: AbortSignal): Promise<void> {
    while (this.busy(request.url) && !ended.aborted) await this.#outwait(request, ended);
  }

  /** Resolves when the request may go, once. Abort `ended` when it has been answered or has failed. */
  async alone(request: Addressed, ended: AbortSignal): Promise<void> {
    while (this.busy(request.url) && !ended.aborted) await this.#outwait(request, ended);
    if (ended.aborted) return;
    const server = serverOf(request.url);
    const flight = new Flight();
    this.#flights.set(server, flight);
    ended.addEventListener('abort', () => {
      flight.connected.open();
      this.#inTurn(() => this.#land(server, flight)).catch(() => {});
    });
    // The lane is the flight's before anything can come down it, or the request could share a connection that is open.
    const ready = this.#inTurn(() => this.#lanes.open((flight.lane = ++this.#lastLane)));
    this.#inTurn(() => this.#seal(flight)).catch(() => flight.cut());
    await ready;
  }

  /** Closes the connections of the request in flight to this server. */
  cut(url: string): void {
    this.#flights.get(serverOf(url))?.cut();
  }

  /** Whether a connection that has come down a lane may be passed on. */
  async admits(lane: number, target: URL, client: Socket): Promise<boolean> {
    const flight = this.#flights.get(serverOf(target));
    if (!flight || lane < flight.lane) return true;
    if (lane > flight.lane) return false;
    flight.clients.push(client);
    flight.connected.open();
    await flight.sealed.opened;
    return true;
  }

  async #seal(flight: Flight): Promise<void> {
    await Promise.race([flight.connected.opened, delay(CONNECT_MS, undefined, { ref: false })]);
    // The connection may be that of a request released just before. This one must have chosen its lane too.
    await this.#lanes.caughtUp();
    await this.#lanes.open(++this.#lastLane);
    flight.sealed.open();
  }

  async #land(server: string, flight: Flight): Promise<void> {
    try {
      // When a page gives up on a request, we hear of it before the network service does.
      await this.#lanes.caughtUp();
      if (this.#flights.size === 1) await this.#lanes.usual();
    } finally {
      this.#flights.delete(server);
      flight.over.open();
    }
  }

  async #outwait({ url, kind }: Addressed, ended: AbortSignal): Promise<void> {
    const flight = this.#flights.get(serverOf(url));
    if (!flight) return;
    let seen = flight.traffic();
    const watch = setInterval(
      () => {
        if (flight.traffic() === seen) flight.cut();
        seen = flight.traffic();
      },
      PATIENCE_MS[kind === 'page' ? 'page' : 'other'],
    );
    await Promise.race([flight.over.opened, new Promise((done) => ended.addEventListener('abort', done))]);
    clearInterval(watch);
  }

  #inTurn(change: () => Promise<void>): Promise<void> {
    const done = this.#changes.then(change);
    this.#changes = done.catch(() => {});
    return done;
  }
}
