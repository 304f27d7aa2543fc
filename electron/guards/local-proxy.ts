import { once } from 'node:events';
import net, { type AddressInfo } from 'node:net';

const SOCKS = 5;
const SOCKS_NO_SIGN_IN = Buffer.from([SOCKS, 0]);
const SOCKS_CONNECTED = Buffer.from([SOCKS, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
/** Chromium gives every host to a SOCKS proxy as a name, whose length is this byte of its request. */
const SOCKS_NAME_AT = 4;
const MAX_GREETING_BYTES = 64 * 1024;

/** What a client sends until `complete` says that it is whole; null if it goes away or never gets there. */
export async function readUntil(client: net.Socket, complete: (received: Buffer) => boolean): Promise<Buffer | null> {
  let received = Buffer.alloc(0);
  try {
    for await (const chunk of client.iterator({ destroyOnReturn: false })) {
      received = Buffer.concat([received, chunk]);
      if (complete(received)) return received;
      if (received.length > MAX_GREETING_BYTES) return null;
    }
  } catch {
    // The client has gone, which is the same as saying nothing.
  }
  return null;
}

/** Where a client wants a tunnel to: an `https:` address for CONNECT, and an `http:` one for SOCKS. */
async function greet(client: net.Socket): Promise<URL | null> {
  const greeting = await readUntil(client, (bytes) =>
    bytes[0] === SOCKS ? bytes.length >= 2 + (bytes[1] ?? 0) : bytes.includes('\r\n\r\n'),
  );
  if (!greeting) return null;
  if (greeting[0] !== SOCKS) {
    const authority = /^CONNECT (\S+) /.exec(greeting.toString('latin1'))?.[1];
    if (!authority) return null;
    client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    return URL.parse(`https://${authority}`);
  }
  client.write(SOCKS_NO_SIGN_IN);
  const portAt = (bytes: Buffer): number => SOCKS_NAME_AT + 1 + (bytes[SOCKS_NAME_AT] ?? 0);
  const request = await readUntil(client, (bytes) => bytes.length >= portAt(bytes) + 2);
  if (!request) return null;
  const host = request.toString('latin1', SOCKS_NAME_AT + 1, portAt(request));
  client.write(SOCKS_CONNECTED);
  return URL.parse(`http://${net.isIPv6(host) ? `[${host}]` : host}:${request.readUInt16BE(portAt(request))}`);
}

export type TunnelHandler = (target: URL, client: net.Socket) => Promise<void>;

/** A port on loopback that Chromium takes for a proxy. It connects nowhere: that is for its handler. */
export class LocalProxy {
  readonly #server = net.createServer({ noDelay: true });
  readonly #clients = new Set<net.Socket>();
  #address = '';

  static async open(onTunnel: TunnelHandler): Promise<LocalProxy> {
    const proxy = new LocalProxy();
    proxy.#server.on('connection', (client) => {
      proxy.#clients.add(client);
      client.on('error', () => client.destroy()).on('close', () => proxy.#clients.delete(client));
      greet(client)
        .then((target) => (target ? onTunnel(target, client) : void client.destroy()))
        .catch(() => client.destroy());
    });
    await once(proxy.#server.listen(0, '127.0.0.1'), 'listening');
    proxy.#address = `127.0.0.1:${(proxy.#server.address() as AddressInfo).port}`;
    return proxy;
  }

  get address(): string {
    return this.#address;
  }

  get idle(): boolean {
    return this.#clients.size === 0;
  }

  close(): void {
    this.#server.close();
    for (const client of this.#clients) client.destroy();
  }
}
