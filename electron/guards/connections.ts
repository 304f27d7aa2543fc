import type net from 'node:net';
import type { Session } from 'electron';
import type { Boundary } from '../../agent/gate/contract.ts';
import { isMetadataHost } from '../../policy/address.ts';
import type { Finding } from '../../policy/finding.ts';
import { phrase } from '../../policy/phrase.ts';
import type { NetworkOptions, ResolvedAddress } from '../network.ts';
import { secure, socketRelayKeys } from './certificates.ts';
import { dial, failure } from './dial.ts';
import { FirstHandshakes } from './first-handshakes.ts';
import { readUntil } from './local-proxy.ts';
import { refusal } from './refusal.ts';
import { SessionProxy } from './session-proxy.ts';
import { SingleSends } from './single-sends.ts';
import { socketProxy } from './sockets.ts';
import { TLS_HANDSHAKE } from './wire.ts';

const TLS_HEADER_BYTES = 5;
/** How a TLS greeting offers HTTP. WebRTC's never does, and a page has no say in it. */
const OFFERS_HTTP = '\x08http/1.1';

/**
 * Why a name may not be followed to these addresses. A public name leads inwards only if the user gave that name,
 * as they do for an intranet.
 */
export function resolutionRefusal(
  hostname: string,
  addresses: readonly ResolvedAddress[],
  network: NetworkOptions,
  namedByUser: boolean,
): Finding | null {
  const inward = addresses.some((found) => found.class !== 'public');
  if (addresses.some(({ address }) => isMetadataHost(address))) {
    return refusal(
      'resolves-metadata',
      phrase`${hostname} leads to a cloud metadata service, which no page may reach.`,
    );
  }
  if (inward && !namedByUser && network.classify(hostname) === 'public') {
    return refusal('resolves-private', phrase`${hostname} leads to this computer or its private network.`);
  }
  return null;
}

/**
 * Makes a session's encrypted connections for it, as a proxy on loopback that sees only ciphertext.
 *
 * It connects only for HTTP, only where the gate has released a request, and only to addresses that it has checked.
 * That also stops what no request listener sees: WebTransport never uses a proxy, and WebRTC's TCP and preconnects find
 * no tunnel. WebSockets go to a proxy of their own.
 */
export class Connections {
  readonly sends: SingleSends;
  readonly #network: NetworkOptions;
  readonly #boundary: Boundary;
  readonly #namedByUser: (hostname: string) => boolean;
  readonly #proxy: SessionProxy;
  readonly #firstHandshakes = new FirstHandshakes();
  readonly #released = new Set<string>();
  readonly #failures = new Map<string, string>();

  constructor(
    session: Pick<Session, 'setProxy' | 'resolveProxy'>,
    network: NetworkOptions,
    boundary: Boundary,
    namedByUser: (hostname: string) => boolean,
  ) {
    this.#network = network;
    this.#boundary = boundary;
    this.#namedByUser = namedByUser;
    this.#proxy = new SessionProxy(session, {
      tunnel: (lane, target, client) => this.#tunnel(lane, target, client),
      socket: socketProxy({
        boundary,
        dial: (url) => this.#dial(url),
        secure: (socket, hostname) => secure(socket, hostname, network.authority),
        keys: socketRelayKeys,
      }),
    });
    this.sends = new SingleSends(this.#proxy);
  }

  /** Sends the session through the proxy. */
  listen(): Promise<void> {
    return this.#proxy.usual();
  }

  roomForSocket(): Promise<void> {
    return this.#proxy.roomForSocket();
  }

  expect(url: string): void {
    this.#released.add(new URL(url).origin);
  }

  /** Why the last tunnel to this address failed: a system error code, or a refusing rule's id. */
  failure(url: string): string | undefined {
    return this.#failures.get(URL.parse(url)?.origin ?? '');
  }

  dispose(): void {
    this.#proxy.close();
  }

  #dial(url: URL): Promise<net.Socket> {
    return dial(url, this.#network, (addresses) => {
      const refused = resolutionRefusal(url.hostname, addresses, this.#network, this.#namedByUser(url.hostname));
      if (!refused) return;
      this.#boundary.refused(refused, url.origin);
      throw failure(refused.rule, 'The address was refused.');
    });
  }

  async #tunnel(lane: number, url: URL, client: net.Socket): Promise<void> {
    if (!this.#released.has(url.origin)) return void client.destroy();
    const hello = url.protocol === 'https:' ? await readUntil(client, isWholeRecord) : null;
    if (url.protocol === 'https:' && !(hello?.[0] === TLS_HANDSHAKE && hello.includes(OFFERS_HTTP)))
      return void client.destroy();
    if (!(await this.sends.admits(lane, url, client))) return void client.destroy();
    try {
      const server = await this.#dial(url);
      this.#failures.delete(url.origin);
      server.on('error', () => client.destroy());
      if (hello && this.#network.authority) await this.#firstHandshakes.turn(url.hostname, client);
      if (client.destroyed) return void server.destroy();
      client.on('close', () => server.destroy());
      if (hello) server.write(hello);
      client.pipe(server).pipe(client);
    } catch (error) {
      this.#failures.set(url.origin, (error as NodeJS.ErrnoException).code ?? 'unknown cause');
      client.destroy();
    }
  }
}

/** Whether a client has sent all of its TLS greeting, or is speaking something else. */
function isWholeRecord(received: Buffer): boolean {
  if (received[0] !== TLS_HANDSHAKE) return true;
  return received.length > TLS_HEADER_BYTES && received.length >= TLS_HEADER_BYTES + received.readUInt16BE(3);
}
