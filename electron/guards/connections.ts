import { once } from 'node:events';
import http from 'node:http';
import net, { type AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import type { ProxyConfig } from 'electron';
import type { Boundary } from '../../agent/gate/contract.ts';
import { isMetadataHost } from '../../policy/address.ts';
import type { Finding } from '../../policy/finding.ts';
import { phrase } from '../../policy/phrase.ts';
import { resolveHost, type NetworkOptions, type ResolvedAddress } from '../network.ts';
import { refusal } from './refusal.ts';

const TLS_HANDSHAKE = 0x16;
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
 * It connects only for HTTPS, only where the gate has released a request, and to the very addresses that it has checked. That also
 * stops what no request listener sees: WebTransport never uses a proxy, WebRTC's TCP and preconnects find no tunnel,
 * and native WebSockets, which in shared and service workers bypass the listeners, are sent to SOCKS, which it does
 * not speak.
 */
export class Connections {
  readonly #network: NetworkOptions;
  readonly #boundary: Boundary;
  readonly #namedByUser: (hostname: string) => boolean;
  readonly #server = http.createServer((request) => request.destroy());
  readonly #released = new Set<string>();
  readonly #tunnels = new Set<Duplex>();
  readonly #failures = new Map<string, string>();

  constructor(network: NetworkOptions, boundary: Boundary, namedByUser: (hostname: string) => boolean) {
    this.#network = network;
    this.#boundary = boundary;
    this.#namedByUser = namedByUser;
    this.#server.on('connect', (request, client) => void this.#tunnel(request.url, client));
    this.#server.on('clientError', (_error, client) => client.destroy());
  }

  /** Starts the proxy, and gives the settings that send a session through it. */
  async listen(): Promise<ProxyConfig> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    const proxy = `127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    // Plain HTTP is for loopback only, so it has no name to check.
    return { proxyRules: `http=direct://;https=${proxy};socks=socks5://${proxy}`, proxyBypassRules: '<-loopback>' };
  }

  expect(url: string): void {
    if (url.startsWith('https:')) this.#released.add(new URL(url).host);
  }

  /** Why the last tunnel to this address failed: a system error code, or a refusing rule's id. */
  failure(url: string): string | undefined {
    return this.#failures.get(URL.parse(url)?.host ?? '');
  }

  /** Connects to the host of a `https:`, `wss:` or `ws:` address. */
  async dial(url: URL): Promise<net.Socket> {
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const addresses = await (this.#network.resolve ?? resolveHost)(host);
    const refused = resolutionRefusal(url.hostname, addresses, this.#network, this.#namedByUser(url.hostname));
    if (refused) {
      this.#boundary.refused(refused, url.origin);
      throw Object.assign(new Error('The address was refused.'), { code: refused.rule });
    }
    const socket = net.connect({
      host,
      port: Number(url.port) || (url.protocol === 'ws:' ? 80 : 443),
      noDelay: true,
      autoSelectFamily: true,
      lookup: (_host, _options, done) =>
        setImmediate(
          done,
          null,
          addresses.map(({ address }) => ({ address, family: net.isIP(address) })),
        ),
    });
    await once(socket, 'connect');
    return socket;
  }

  dispose(): void {
    this.#server.close().closeAllConnections();
    for (const client of this.#tunnels) client.destroy();
  }

  async #tunnel(authority: string | undefined, client: Duplex): Promise<void> {
    this.#tunnels.add(client);
    client.on('error', () => client.destroy()).on('close', () => this.#tunnels.delete(client));
    const url = URL.parse(`https://${authority}`);
    if (!url || !this.#released.has(url.host)) return void client.destroy();
    client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    const hello = await firstRecord(client);
    if (!hello?.includes(OFFERS_HTTP)) return void client.destroy();
    try {
      const server = await this.dial(url);
      this.#failures.delete(url.host);
      if (client.destroyed) return void server.destroy();
      server.on('error', () => client.destroy());
      client.on('close', () => server.destroy());
      server.write(hello);
      client.pipe(server).pipe(client);
    } catch (error) {
      this.#failures.set(url.host, (error as NodeJS.ErrnoException).code ?? 'unknown cause');
      client.destroy();
    }
  }
}

/** What a client sends first, up to the end of its TLS greeting; null if it speaks something else. */
async function firstRecord(client: Duplex): Promise<Buffer | null> {
  let received = Buffer.alloc(0);
  try {
    for await (const chunk of client.iterator({ destroyOnReturn: false })) {
      received = Buffer.concat([received, chunk]);
      if (received[0] !== TLS_HANDSHAKE) return null;
      if (received.length > TLS_HEADER_BYTES && received.length >= TLS_HEADER_BYTES + received.readUInt16BE(3))
        return received;
    }
  } catch {
    // The client has gone, which is the same as saying nothing.
  }
  return null;
}
