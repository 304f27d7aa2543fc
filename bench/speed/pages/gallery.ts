import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createSecureServer, type Http2ServerRequest, type Http2ServerResponse } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { certificateFor } from '../../../e2e/support/certificates.ts';
import { listen } from './server.ts';
import type { Site } from './subject.ts';

/** A page of many small files, none of which may be cached. */
export interface Gallery {
  readonly styles: number;
  readonly scripts: number;
  readonly images: number;
  readonly secure: boolean;
  readonly delayMs: number;
}

const KINDS = {
  styles: { type: 'text/css', body: 'img { margin: 1px }', tag: '<link rel="stylesheet" href="@">' },
  scripts: {
    type: 'text/javascript',
    body: 'window.loaded = (window.loaded ?? 0) + 1',
    tag: '<script defer src="@"></script>',
  },
  images: {
    type: 'image/bmp',
    body: Buffer.from('424d1e000000000000001a0000000c000000010001000100180080604000', 'hex'),
    tag: '<img alt="" width="40" height="40" src="@">',
  },
};

export async function serveGallery(gallery: Gallery): Promise<Omit<Site, 'misses'>> {
  const files = (['styles', 'scripts', 'images'] as const).flatMap((kind) =>
    Array.from({ length: gallery[kind] }, () => KINDS[kind]),
  );
  const tags = files.map(({ tag }, index) => tag.replace('@', `/static/${index}`));
  const page = { type: 'text/html', body: `<!doctype html><title>Gallery</title>${tags.join('')}` };
  function answer(request: IncomingMessage | Http2ServerRequest, response: ServerResponse | Http2ServerResponse): void {
    const { type, body } = files[Number(request.url?.split('/static/')[1])] ?? page;
    response.setHeader('content-type', type);
    response.setHeader('cache-control', 'no-store');
    if (gallery.delayMs === 0) response.end(body);
    else setTimeout(() => response.end(body), gallery.delayMs);
  }

  if (!gallery.secure) return listen(answer);
  const server = createSecureServer(await certificateFor('localhost'), answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `https://localhost:${(server.address() as AddressInfo).port}/`,
    async stop(): Promise<void> {
      server.close();
      await once(server, 'close');
    },
  };
}
