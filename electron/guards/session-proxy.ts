import type { Socket } from 'node:net';
import type { Session } from 'electron';
import { LocalProxy, type TunnelHandler } from './local-proxy.ts';
import type { Lanes } from './single-sends.ts';

/** Only its proxy is asked for. Nothing is sent there. */
const ANY_ADDRESS = 'https://localhost/';
const MAX_CHECKS = 1000;
/** A request that has chosen a lane may queue for a while before it connects. */
const LANE_KEPT_MS = 5 * 60_000;

export interface ProxyHandlers {
  /** HTTPS, and plain HTTP in any lane but the usual one, which is 0. */
  tunnel(lane: number, target: URL, client: Socket): Promise<void>;
  /** WebSockets, which Chromium sends to a SOCKS proxy before any other. */
  readonly socket: TunnelHandler;
}

/** The ports on loopback through which a session connects, and which of them it is using. */
export class SessionProxy implements Lanes {
  readonly #session: Pick<Session, 'setProxy' | 'resolveProxy'>;
  readonly #handlers: ProxyHandlers;
  readonly #proxies = new Set<LocalProxy>();
  readonly #leftAt = new Map<LocalProxy, number>();
  readonly #fixed: Promise<readonly [usual: LocalProxy, sockets: LocalProxy]>;
  #current: LocalProxy | null = null;
  #closed = false;

  constructor(session: Pick<Session, 'setProxy' | 'resolveProxy'>, handlers: ProxyHandlers) {
    this.#session = session;
    this.#handlers = handlers;
    this.#fixed = Promise.all([this.#openLane(0), this.#listen(handlers.socket)]);
  }

  async usual(): Promise<void> {
    const [usual] = await this.#fixed;
    // Plain HTTP is for loopback only, so it has no name to check.
    await this.#use(usual, 'direct://');
    this.#leave(null);
  }

  async open(number: number): Promise<void> {
    const lane = await this.#openLane(number);
    await this.#use(lane, `socks5://${lane.address}`);
    this.#leave(lane);
  }

  async caughtUp(): Promise<void> {
    await this.#session.resolveProxy(ANY_ADDRESS);
  }

  close(): void {
    this.#closed = true;
    for (const proxy of this.#proxies) proxy.close();
  }

  async #use({ address }: LocalProxy, plain: string): Promise<void> {
    const [, sockets] = await this.#fixed;
    // The session may by now be another task's.
    if (this.#closed) throw new Error('These tabs have been closed.');
    const proxyRules = `http=${plain};https=${address};socks=socks5://${sockets.address}`;
    await this.#session.setProxy({ proxyRules, proxyBypassRules: '<-loopback>' });
    // Electron resolves that promise before the network service has heard.
    for (let check = 0; check < MAX_CHECKS; check++) {
      if ((await this.#session.resolveProxy(ANY_ADDRESS)) === `PROXY ${address}`) return;
    }
    throw new Error('Chromium did not take up the proxy setting.');
  }

  #leave(next: LocalProxy | null): void {
    if (this.#current) this.#leftAt.set(this.#current, performance.now());
    this.#current = next;
    for (const [lane, at] of this.#leftAt) {
      if (!lane.idle || performance.now() - at < LANE_KEPT_MS) continue;
      lane.close();
      this.#leftAt.delete(lane);
      this.#proxies.delete(lane);
    }
  }

  #openLane(number: number): Promise<LocalProxy> {
    return this.#listen((target, client) => this.#handlers.tunnel(number, target, client));
  }

  async #listen(onTunnel: TunnelHandler): Promise<LocalProxy> {
    const proxy = await LocalProxy.open(onTunnel);
    this.#proxies.add(proxy);
    if (this.#closed) proxy.close();
    return proxy;
  }
}
