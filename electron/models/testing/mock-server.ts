import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Received {
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
}

export type Responder = (response: ServerResponse, request: Received) => void;

export interface MockServer {
  readonly url: string;
  readonly received: Received[];
  close(): Promise<void>;
}

/** A loopback server that answers with each responder in turn, and then keeps to the last. */
export async function mockServer(...responders: Responder[]): Promise<MockServer> {
  const received: Received[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const entry = { url: request.url ?? '', headers: request.headers, body };
      received.push(entry);
      responders[Math.min(received.length, responders.length) - 1]?.(response, entry);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    received,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

export function json(status: number, body: unknown, headers: Record<string, string> = {}): Responder {
  return (response) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

/** Server-sent events, each named by its `type` where it has one. */
export function events(
  items: readonly (string | { readonly type?: string; readonly [key: string]: unknown })[],
): Responder {
  return (response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const item of items) {
      if (typeof item !== 'string' && item.type) response.write(`event: ${item.type}\n`);
      response.write(`data: ${typeof item === 'string' ? item : JSON.stringify(item)}\n\n`);
    }
    response.end();
  };
}
