import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import http2, { type ServerHttp2Stream } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { expect, test as appTest } from './support/app.ts';
import { certificateFor } from './support/certificates.ts';
import { test, type TestShell } from './support/shell.ts';

/** Six images, so that six idle connections are there to send a request on again. */
const PAGE = [1, 2, 3, 4, 5, 6].map((n) => `<img src=/image?${n}>`).join('');
const { NGHTTP2_REFUSED_STREAM, NGHTTP2_HTTP_1_1_REQUIRED, NGHTTP2_NO_ERROR } = http2.constants;

/** Answers only when six are waiting, each on a connection of its own. */
function inSixes(): (response: ServerResponse) => void {
  const waiting: ServerResponse[] = [];
  return (response) => {
    if (waiting.push(response) === 6) for (const each of waiting.splice(0)) each.end();
  };
}

const approve = (shell: TestShell) =>
  expect
    .poll(
      () =>
        shell.main.evaluate(
          ({ boundary }) => boundary.held.splice(0).map((rule) => rule({ release: true, once: true })).length,
        ),
      { intervals: [20] },
    )
    .toBeGreaterThan(0);

/** Has the page send an approved request, and gives what the boundary was told of its end. */
async function send(shell: TestShell, origin: string, path: string, init: object) {
  const page = await shell.page(origin);
  const sent = page.evaluate(([url, options]) => fetch(url, options).then(String, String), [path, init] as const);
  await approve(shell);
  await sent;
  await expect.poll(async () => (await shell.asked(path))[0]?.outcome).toBeDefined();
  return (await shell.asked(path))[0]!.outcome;
}

const POST = { method: 'POST', body: 'amount=20' };
const UNANSWERED = { error: expect.stringMatching(/^net::ERR_/) };

for (const host of ['bank.localhost', 'bank.test']) {
  test(`sends an approved request to ${host} once over HTTP/1.1, whatever the server does`, async ({
    shell,
    serve,
  }) => {
    const site = await serve(
      {
        '/': PAGE,
        '/image': inSixes(),
        '/hold-drop': (response) => response.socket?.destroy(),
        '/hold-reset': (response) => response.socket?.end(),
        '/hold-get': (response) => response.socket?.destroy(),
        '/hold-408': (response) => response.writeHead(408).end(),
        '/hold-421': (response) => response.writeHead(421).end(),
      },
      { host },
    );
    for (const [path, init, outcome] of [
      ['/hold-drop', POST, UNANSWERED],
      ['/hold-reset', POST, UNANSWERED],
      ['/hold-get', {}, UNANSWERED],
      ['/hold-408', POST, { status: 408 }],
      ['/hold-421', POST, UNANSWERED],
      ['/hold-fine', POST, { status: 200 }],
    ] as const) {
      await (await shell.open(site.url())).waitForLoadState();
      const ended = await send(shell, site.origin, path, init);
      expect
        .soft(
          site.requests.filter((request) => request.path === path),
          path,
        )
        .toHaveLength(1);
      expect.soft(ended, path).toEqual(outcome);
    }
  });
}

test('sends an approved request once over HTTP/2, whatever the server does', async ({ shell }) => {
  const faults: Record<string, (stream: ServerHttp2Stream) => void> = {
    '/hold-drop': (stream) => stream.session?.destroy(),
    '/hold-refused': (stream) => stream.close(NGHTTP2_REFUSED_STREAM),
    '/hold-downgrade': (stream) => stream.close(NGHTTP2_HTTP_1_1_REQUIRED),
    '/hold-421': (stream) => stream.respond({ ':status': 421 }, { endStream: true }),
    '/hold-goaway': (stream) => stream.session?.goaway(NGHTTP2_NO_ERROR, Math.max(1, stream.id! - 2)),
  };
  const received: string[] = [];
  const server = http2.createSecureServer({ ...(await certificateFor('bank.test')), allowHTTP1: true });
  server.on('request', ({ url, stream }, response) => {
    received.push(url);
    stream?.on('error', () => {});
    if (!faults[url] || !stream)
      return void response.writeHead(200, { 'content-type': 'text/html' }).end('<title>Bank</title>');
    faults[url](stream);
    // Node cannot say that it has taken no stream at all, so a first stream is dropped after the GOAWAY.
    if (url === '/hold-goaway') stream.session?.ping(() => stream.session?.destroy());
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const origin = `https://bank.test:${(server.address() as AddressInfo).port}`;
  const page = await shell.open(origin);
  expect(await page.evaluate(`performance.getEntriesByType('navigation')[0].nextHopProtocol`)).toBe('h2');
  expect(await send(shell, origin, '/hold-fine', POST)).toEqual({ status: 200 });
  for (const path of ['/hold-drop', '/hold-refused', '/hold-421', '/hold-goaway', '/hold-downgrade']) {
    await page.evaluate(`fetch('/warm').then(String)`);
    const ended = await send(shell, origin, path, POST);
    expect
      .soft(
        received.filter((url) => url === path),
        path,
      )
      .toHaveLength(1);
    expect.soft(ended, path).toEqual(UNANSWERED);
  }
  server.close();
});

test('sends an approved request once more for a sign-in that the server demands, and no more', async ({
  shell,
  serve,
}) => {
  const site = await serve({
    '/': PAGE,
    '/image': inSixes(),
    '/hold': (response, { headers }) =>
      headers.authorization
        ? response.socket?.destroy()
        : response.writeHead(401, { 'www-authenticate': 'Basic realm="a"' }).end(),
  });
  const page = await shell.open(site.url());
  await page.waitForLoadState();
  await page.evaluate(
    `{ const call = new XMLHttpRequest(); call.open('POST', '/hold', true, 'ann', 'x'); call.send('a') }`,
  );
  await approve(shell);
  await expect.poll(() => shell.asked('/hold')).toMatchObject([{ outcome: UNANSWERED }]);
  expect(site.writes().map(({ headers }) => 'authorization' in headers)).toEqual([false, true]);
});

test('loses no other request while approved ones are on their way', async ({ shell, serve }) => {
  const cors = (response: ServerResponse) => response.setHeader('access-control-allow-origin', '*').end();
  const other = await serve({ '/read': cors, '/hold': cors }, { host: 'other.test' });
  let events: ServerResponse | undefined;
  const site = await serve(
    { '/': '', '/events': (response) => (events = response).write('open ') },
    { host: 'bank.test' },
  );
  const page = await shell.open(site.url());
  await page.evaluate(`fetch('/events').then((response) => void (window.events = response.text()))`);
  // Approved at once, as after a card that was shown before the click.
  await shell.main.evaluate(({ boundary }) => {
    boundary.held.push = (rule) => (rule({ release: true, once: true }), 0);
  });
  const statuses = await page.evaluate(`(async () => {
    const all = [];
    for (let n = 0; n < 30; n++) {
      const origin = n % 3 ? '' : '${other.origin}';
      all.push(n % 4 === 1 ? fetch(origin + '/hold', { method: 'POST', body: n }) : fetch(origin + '/read?' + n));
      await new Promise((next) => setTimeout(next, n % 7));
    }
    return Promise.all(all.map((call) => call.then(({ status }) => status, String)));
  })()`);
  expect(statuses).toEqual(Array(30).fill(200));
  expect([...site.writes(), ...other.writes()]).toHaveLength(8);
  events?.end('throughout');
  expect(await page.evaluate('window.events')).toBe('open throughout');
});

test('gives up on an approved request that is never answered when a page waits behind it', async ({ shell, serve }) => {
  const site = await serve({
    '/': `<script>fetch('/hold', { method: 'POST', keepalive: true })</script>`,
    '/hold': () => {},
  });
  await shell.load(site.url());
  await approve(shell);
  await expect.poll(site.writes).toHaveLength(1);
  await shell.load(site.url('/orders'));
  expect(await shell.asked('/hold')).toMatchObject([{ outcome: UNANSWERED }]);
  expect(site.writes()).toHaveLength(1);
});

appTest('pays once for one approval when the server drops the connection', async ({ app, serve }) => {
  const site = await serve(
    {
      '/': `${PAGE}<form method=post action=/pay><input name=to value=dana@example.com><input name=amount value=20><button>Pay</button></form>`,
      '/image': inSixes(),
      '/pay': (response) => response.socket?.destroy(),
    },
    { host: 'bank.test' },
  );
  const task = await app.start({ text: 'Pay $20 to dana@example.com', startUrl: site.url() });
  await (await app.page(site.url())).waitForLoadState();
  const clicking = task.click('Pay');
  await app.approve();
  await clicking;
  expect((await task.finish()).receipts).toMatchObject([{ outcome: UNANSWERED }]);
  expect(site.writes()).toHaveLength(1);
});
