import { once } from 'node:events';
import http, { type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import https from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { certificateFor } from './certificates.ts';

export interface Received {
  readonly method: string;
  /** With its query. */
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
  readonly bytes: Buffer;
}

/** HTML (JavaScript at a `.js` path), or a handler. The key is a path, or a method and a path: `'POST /pay'`. */
export type Routes = Record<string, string | ((response: ServerResponse, request: Received) => unknown)>;

export interface SiteOptions {
  /** `NAME.localhost` is served over HTTP. `NAME.test` is served over HTTPS, and the app classes it as public. */
  readonly host?: string;
  /** False gives a certificate that nobody has signed. */
  readonly trusted?: boolean;
}

export interface Site {
  readonly origin: string;
  readonly port: number;
  /** For attaching a WebSocket server. */
  readonly server: http.Server;
  /** Can be added to, for pages that name each other. */
  readonly routes: Routes;
  readonly requests: Received[];
  url(path?: string): string;
  /** Every request that was not a GET, HEAD or OPTIONS. */
  writes(): Received[];
  close(): Promise<void>;
}

export function redirect(location: string, status = 302): (response: ServerResponse) => void {
  return (response) => void response.writeHead(status, { location }).end();
}

/** A loopback server that records what it receives. A request with no route gets a page that says "Received". */
export async function startSite(routes: Routes, { host = 'site.localhost', trusted }: SiteOptions = {}): Promise<Site> {
  const secure = host.endsWith('.test');
  const server = secure ? https.createServer(await certificateFor(host, { trusted })) : http.createServer();
  const requests: Received[] = [];
  const sockets = new Set<Socket>();

  async function answer(incoming: http.IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = '', url: path = '', headers } = incoming;
    const bytes = await buffer(incoming).catch(() => Buffer.alloc(0));
    const request = { method, path, headers, bytes, body: bytes.toString() };
    requests.push(request);
    const [pathname = ''] = path.split('?');
    const route = routes[`${method} ${pathname}`] ?? routes[pathname] ?? '<title>Received</title><h1>Received</h1>';
    const script = pathname.endsWith('.js');
    response.setHeader('content-type', `text/${script ? 'javascript' : 'html'}; charset=utf-8`);
    if (typeof route === 'string') response.end(script ? route : `<!doctype html>${route}`);
    else await route(response, request);
  }

  server.on('request', (incoming, response) => void answer(incoming, response));
  server.on('connection', (socket: Socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const origin = `${secure ? 'https' : 'http'}://${host}:${port}`;
  return {
    origin,
    port,
    server,
    routes,
    requests,
    url: (path = '/') => origin + path,
    writes: () => requests.filter(({ method }) => !['GET', 'HEAD', 'OPTIONS'].includes(method)),
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
    },
  };
}
