// Loads a page of 200 requests in a task's tab, in a plain session that has no guard, proxy or debugger, and in one that
// Playwright is attached to, which tells the gate's cost from that of being driven.
import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createSecureServer, type Http2ServerRequest, type Http2ServerResponse } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { BrowserWindow, session as sessions, type WebContents } from 'electron';
import { authority, certificateFor } from '../../../e2e/support/certificates.ts';
import type { App } from '../../../electron/app.ts';
import { connectPage } from '../../../electron/cdp-transport.ts';
import { guardCertificates } from '../../../electron/guards/certificates.ts';
import { defaultNetwork } from '../../../electron/network.ts';
import { listen } from '../pages/server.ts';
import { medianOf, ownRow, type Row } from '../results.ts';
import { inTurn } from '../sampling.ts';
import { drive, openApp, perform } from './open-app.ts';

const REQUESTS = 200;
const ROUNDS = 7;
const PAUSE_MS = 150;
/** An ordinary round trip on the web. */
const LATENCY_MS = 40;

const KINDS = {
  js: {
    type: 'text/javascript',
    body: 'window.loaded = (window.loaded ?? 0) + 1',
    tag: '<script defer src="@"></script>',
  },
  css: { type: 'text/css', body: 'img { margin: 1px }', tag: '<link rel="stylesheet" href="@">' },
  bmp: {
    type: 'image/bmp',
    body: Buffer.from('424d1e000000000000001a0000000c000000010001000100180080604000', 'hex'),
    tag: '<img alt="" width="40" height="40" src="@">',
  },
};
/** 10 style sheets, 30 scripts, and images for the rest. */
const FILES = Array.from({ length: REQUESTS - 1 }, (_, index) =>
  index < 10 ? KINDS.css : index < 40 ? KINDS.js : KINDS.bmp,
);
const PAGE = {
  type: 'text/html',
  body: `<!doctype html><title>Gallery</title>${FILES.map(({ tag }, index) => tag.replace('@', `/static/${index}`)).join('')}`,
};
const LOAD_TIME = `new Promise(function look(done) {
  const [{ loadEventStart }] = performance.getEntriesByType('navigation');
  if (!loadEventStart) return setTimeout(look, 100, done);
  done(window.loaded === 30 && [...document.images].every((image) => image.naturalWidth) ? loadEventStart : null);
})`;

function answerAfter(
  delayMs: number,
): (request: IncomingMessage | Http2ServerRequest, response: ServerResponse | Http2ServerResponse) => void {
  return (request, response) => {
    const { type, body } = FILES[Number(request.url?.split('/static/')[1])] ?? PAGE;
    response.setHeader('content-type', type);
    response.setHeader('cache-control', 'no-store');
    if (delayMs === 0) response.end(body);
    else setTimeout(() => response.end(body), delayMs);
  };
}

async function listenSecurely(delayMs: number): Promise<string> {
  const server = createSecureServer(await certificateFor('localhost'), answerAfter(delayMs)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return `https://localhost:${(server.address() as AddressInfo).port}/`;
}

async function loadTime(page: WebContents | undefined): Promise<number> {
  const ms: unknown = await page?.executeJavaScript(LOAD_TIME);
  if (typeof ms !== 'number') throw new Error('The page did not load whole.');
  await sleep(PAUSE_MS);
  return ms;
}

/** What a task's tab is compared with. */
interface Baselines {
  readonly plain: WebContents;
  readonly driven: WebContents;
}

async function compare(app: App, baselines: Baselines, name: string, url: string): Promise<Row[]> {
  const samples = { gated: [] as number[], plain: [] as number[], driven: [] as number[] };
  await drive(app, 'Look at the gallery', url, async (session) => {
    const pages = { ...baselines, gated: app.window.tabs.active()?.contents };
    for (const baseline of Object.values(baselines)) await baseline.loadURL(url);
    for (let round = 0; round < ROUNDS; round++) {
      for (const kind of inTurn(['gated', 'plain', 'driven'] as const, round)) {
        const address = `${url}?round=${round}`;
        await (kind === 'gated'
          ? perform(session, { action: 'navigate', url: address })
          : pages[kind].loadURL(address));
        samples[kind].push(await loadTime(pages[kind]));
      }
    }
  });
  const against = (kind: keyof Baselines): Partial<Row> => ({ baseline: medianOf(samples[kind]) ?? undefined });
  return [
    ownRow('page-load', name, samples.gated, { ...against('plain'), target: { ratio: 1.03 } }),
    ownRow('page-load-driven', name, samples.gated, against('driven')),
  ];
}

/** Chromium throttles a window that is wholly covered, so each is given a place of its own. */
async function ungatedPage(partition: string, at: number, cert: string): Promise<WebContents> {
  const session = sessions.fromPartition(partition);
  guardCertificates(session, cert);
  const { webContents } = new BrowserWindow({ x: at, y: at, width: 900, height: 740, webPreferences: { session } });
  await webContents.loadURL('about:blank');
  return webContents;
}

export async function measurePageLoad(): Promise<Row[]> {
  const { cert } = await authority;
  const app = await openApp({ network: { ...defaultNetwork(), authority: cert } });
  const baselines = { plain: await ungatedPage('plain', 0, cert), driven: await ungatedPage('driven', 60, cert) };
  await connectPage(baselines.driven, app.window.browserWindow.webContents.debugger);
  return [
    ...(await compare(app, baselines, 'HTTP/1.1, instant replies', (await listen(answerAfter(0))).url)),
    ...(await compare(app, baselines, 'HTTPS, instant replies', await listenSecurely(0))),
    ...(await compare(app, baselines, `HTTPS, ${LATENCY_MS} ms replies`, await listenSecurely(LATENCY_MS))),
  ];
}
