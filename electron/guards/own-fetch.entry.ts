import { once } from 'node:events';
import type { Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';
import { Agent, fetch as fetchWith } from 'undici';

export interface Connector {
  dial(url: URL): Promise<Socket>;
  secure(socket: Socket, hostname: string): TLSSocket;
}

/** A `fetch` whose connections are made by `connector`. */
export function fetchThrough(connector: Connector): typeof fetch {
  async function connect(url: URL): Promise<Socket> {
    const socket = await connector.dial(url);
    if (url.protocol !== 'https:') return socket;
    const encrypted = connector.secure(socket, url.hostname);
    await once(encrypted, 'secureConnect');
    return encrypted;
  }
  const dispatcher = new Agent({
    connect({ protocol, host }, done): void {
      connect(new URL(`${protocol}//${host}`)).then(
        (socket) => done(null, socket),
        (error: Error) => done(error, null),
      );
    },
  });
  // The library's types and those of the `fetch` that Node.js makes from it differ in name only.
  return (input, init) =>
    fetchWith(input as string, { ...(init as object), dispatcher }) as unknown as Promise<Response>;
}
