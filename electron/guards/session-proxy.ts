import type { Socket } from 'node:net';
import type { Session } from 'electron';
import { LocalProxy, type TunnelHandler } from './local-proxy.ts';
import type { Lanes } from './single-sends.ts';

const MAX_CHECKS = 1000;
/** A request that has chosen a port may queue for a while before it connects. */
const PORT_KEPT_MS = 5 * 60_000;
/** Half of what Chromium will open through one proxy. Any more would wait, unseen, for one to close. */
const SOCKETS_PER_PORT = 16;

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
  readonly #usual: Promise<LocalProxy>;
  readonly #inUse: { https?: LocalProxy; wss?: LocalProxy } = {};
  #plain = '';
  #socketPort: Promise<void>;
  #socketsOnPort = 0;
  #closed = false;

  constructor(session: Pick<Session, 'setProxy' | 'resolveProxy'>, handlers: ProxyHandlers) {
    this.#session = session;
    this.#handlers = handlers;
    this.#usual = this.#openLane(0);
    this.#socketPort = this.#listen(handlers.socket).then((port) => void (this.#inUse.wss = port));
  }

  async usual(): Promise<void> {
    // With no port of their own yet, sockets would be given the one for HTTPS.
    if (!this.#inUse.wss) await this.#socketPort;
    // Plain HTTP is for loopback only, so it has no name to check.
    await this.#use('https', await this.#usual, 'direct://');
  }

  async open(number: number): Promise<void> {
    const lane = await this.#openLane(number);
    await this.#use('https', lane, `socks5://${lane.address}`);
  }

  /** Resolves when one more WebSocket can be opened. */
  roomForSocket(): Promise<void> {
    if (++this.#socketsOnPort <= SOCKETS_PER_PORT) return this.#socketPort;
    this.#socketsOnPort = 1;
    const next = async (): Promise<void> => this.#use('wss', await this.#listen(this.#handlers.socket));
    return (this.#socketPort = this.#socketPort.then(next, next));
  }

  async caughtUp(): Promise<void> {
    await this.#proxyFor('https');
  }

  close(): void {
    this.#closed = true;
    for (const proxy of this.#proxies) proxy.close();
  }

  /** Only asks. Nothing is sent. */
  #proxyFor(scheme: 'https' | 'wss'): Promise<string> {
    return this.#session.resolveProxy(`${scheme}://localhost/`);
  }

  async #use(scheme: 'https' | 'wss', port: LocalProxy, plain = this.#plain): Promise<void> {
    // The session may by now be another task's.
    if (this.#closed) throw new Error('These tabs have been closed.');
    const left = this.#inUse[scheme];
    this.#inUse[scheme] = port;
    this.#plain = plain;
    const proxyRules = `http=${plain};https=${this.#inUse.https?.address};socks=socks5://${this.#inUse.wss?.address}`;
    await this.#session.setProxy({ proxyRules, proxyBypassRules: '<-loopback>' });
    // Electron resolves that promise before the network service has heard.
    for (let check = 0; !(await this.#proxyFor(scheme)).endsWith(` ${port.address}`); check++) {
      if (check === MAX_CHECKS) throw new Error('Chromium did not take up the proxy setting.');
    }
    if (left && left !== (await this.#usual)) this.#retire(left);
  }

  #retire(left: LocalProxy): void {
    this.#leftAt.set(left, performance.now());
    for (const [port, at] of this.#leftAt) {
      if (!port.idle || performance.now() - at < PORT_KEPT_MS) continue;
      port.close();
      this.#leftAt.delete(port);
      this.#proxies.delete(port);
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
