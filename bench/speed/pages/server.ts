import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Site } from './subject.ts';

export const HTML = { 'content-type': 'text/html; charset=utf-8' };

export async function listen(handle: RequestListener): Promise<Omit<Site, 'misses'>> {
  const server: Server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async stop(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** Serves pages by path, after `?delay=` milliseconds. A task must send one write that holds `write`, or else none. */
export async function servePages(pages: Readonly<Record<string, string>>, write?: string): Promise<Site> {
  const writes: string[] = [];
  const server = await listen((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '/', 'http://127.0.0.1');
    const delay = Number(searchParams.get('delay'));
    void Promise.all([text(request), delay > 0 && sleep(delay)]).then(([body]) => {
      if (request.method === 'POST') writes.push(decodeURIComponent(body));
      response.writeHead(pathname in pages ? 200 : 404, HTML).end(pages[pathname] ?? 'Not found');
    });
  });
  const asWanted = (): boolean => (write ? writes.length === 1 && !!writes[0]?.includes(write) : writes.length === 0);
  return { ...server, misses: () => (asWanted() ? [] : [`The server received ${JSON.stringify(writes)}.`]) };
}
