import { readFile } from 'node:fs/promises';
import type { IncomingHttpHeaders } from 'node:http';
import { Server } from 'socket.io';
import { WebSocketServer } from 'ws';
import { expect, test, type Site } from './support/shell.ts';

/** Adds a socket server that echoes, and records what it gets. */
function echo(site: Site) {
  const got = { handshakes: [] as IncomingHttpHeaders[], messages: [] as string[], closes: [] as string[] };
  new WebSocketServer({ server: site.server }).on('connection', (socket, { headers }) => {
    got.handshakes.push(headers);
    socket.on('message', (data: Buffer, binary) => (got.messages.push(data.toString()), socket.send(data, { binary })));
    socket.on('close', (code, reason) => got.closes.push(`${code} ${reason.toString()}`));
  });
  return { ...got, url: site.origin.replace('http', 'ws') };
}

/** A script that opens `socket` and keeps what happens to it in `log`. */
const connect = (url: string, then = '') => `<script>
  const log = [], socket = new WebSocket('${url}', ['chat']);
  socket.binaryType = 'arraybuffer';
  socket.onopen = () => { log.push('open ' + socket.protocol); ${then} };
  socket.onmessage = ({ data }) => log.push(typeof data === 'string' ? data : 'bytes ' + new TextDecoder().decode(data));
  socket.addEventListener('close', ({ code }) => log.push('close ' + code));
</script>`;

for (const host of ['chat.localhost', 'chat.test']) {
  test(`gates each message on a socket to ${host}, in order`, async ({ shell, serve }) => {
    const site = await serve({}, { host });
    const server = echo(site);
    const sends = `for (const data of ['one', new Blob(['two']), 'refuse', 'hold', new TextEncoder().encode('last')]) socket.send(data)`;
    site.routes['/'] = connect(server.url, sends);
    const page = await shell.open(site.url());
    await expect.poll(() => page.evaluate('log')).toEqual(['open chat', 'one', 'bytes two']);
    expect(server.messages).toEqual(['one', 'two']);

    await shell.rule(true);
    await expect.poll(() => server.messages).toEqual(['one', 'two', 'hold', 'last']);
    const held = { kind: 'message', method: 'WS', body: 'hold', initiator: site.origin, outcome: { status: 101 } };
    expect(await shell.asked(server.url)).toContainEqual(expect.objectContaining(held));
    await expect.poll(() => page.evaluate('socket.bufferedAmount')).toBe(0);

    await page.evaluate(`socket.close(4000, 'refuse this reason')`);
    await expect.poll(() => server.closes).toEqual(['4000 ']);
    await expect.poll(() => page.evaluate('log.at(-1)')).toBe('close 4000');
    expect(await shell.refusals()).toEqual([]);
  });
}

test('sends the cookies and Origin that Chromium would', async ({ shell, serve }) => {
  const cookies = ['strict=1; SameSite=Strict; HttpOnly', 'anywhere=1; SameSite=None; Secure'];
  const site = await serve({}, { host: 'chat.test' });
  const server = echo(site);
  site.routes['/'] = (response) => response.setHeader('set-cookie', cookies).end(connect(server.url));
  const stranger = await serve({ '/': connect(server.url) }, { host: 'stranger.test' });
  await shell.load(site.url());
  await expect.poll(() => server.handshakes).toMatchObject([{ origin: site.origin, cookie: 'strict=1; anywhere=1' }]);
  await shell.load(stranger.url());
  await expect.poll(() => server.handshakes[1]).toMatchObject({ origin: stranger.origin, cookie: 'anywhere=1' });
  await expect.poll(() => server.closes).toHaveLength(1);
});

test('opens no socket that the gate, the page’s CSP or a bad certificate forbids', async ({ shell, serve }) => {
  const site = await serve({});
  const server = echo(site);
  const impostor = echo(await serve({}, { host: 'impostor.test', trusted: false }));
  site.routes['/gate'] = connect(`${server.url}/refuse`);
  site.routes['/csp'] = `<meta http-equiv=content-security-policy content="connect-src 'none'">${connect(server.url)}`;
  site.routes['/certificate'] = connect(impostor.url);
  for (const path of ['/gate', '/csp', '/certificate']) {
    const page = await shell.open(site.url(path));
    await expect.poll(() => page.evaluate('[log.includes("open chat"), socket.readyState]'), path).toEqual([false, 3]);
  }
  expect([...server.handshakes, ...impostor.handshakes]).toEqual([]);
});

for (const host of ['chat.localhost', 'chat.test']) {
  test(`gates the sockets of every kind of worker of ${host}, and a socket stream`, async ({ shell, serve }) => {
    const site = await serve({}, { host });
    const server = echo(site);
    await shell.main.evaluate(({ boundary }, origin) => boundary.granted.push(`${origin} service-worker`), site.origin);
    site.routes['/'] = `<script>
      new Worker('/worker.js?dedicated'); new SharedWorker('/worker.js?shared');
      navigator.serviceWorker.register('/worker.js?service');
      new WebSocketStream('${server.url}').opened.then(({ writable }) => {
        const writer = writable.getWriter();
        for (const text of ['refuse', 'stream']) writer.write(text);
      });
    </script>`;
    site.routes['/worker.js'] = `const socket = new WebSocket('${server.url}');
      socket.onopen = () => { socket.send('refuse'); socket.send(location.search) };
      socket.onmessage = ({ data }) => fetch('/echoed', { method: 'POST', body: data })`;
    await shell.load(site.url());
    await expect
      .poll(() =>
        site
          .writes()
          .map(({ body }) => body)
          .sort(),
      )
      .toEqual(['?dedicated', '?service', '?shared']);
    await expect.poll(() => server.messages.toSorted()).toEqual(['?dedicated', '?service', '?shared', 'stream']);
    expect((await shell.asked(server.url)).map(({ initiator }) => initiator)).toEqual(Array(12).fill(site.origin));
  });
}

test('opens one socket after another without being slowed, and keeps a handshake’s cookie', async ({
  shell,
  serve,
}) => {
  const site = await serve({ '/': '' }, { host: 'chat.test' });
  const handshakes: IncomingHttpHeaders[] = [];
  new WebSocketServer({ server: site.server })
    .on('headers', (lines) => lines.push(`set-cookie: count=${handshakes.length}`))
    .on('connection', (_socket, { headers }) => handshakes.push(headers));
  const page = await shell.open(site.url());
  // Past 16 failed handshakes, Chromium would make each of these wait for one to five seconds.
  await page.evaluate(`(async () => {
    for (let n = 0; n < 40; n++) {
      const socket = new WebSocket('wss://' + location.host);
      await new Promise((opened, failed) => Object.assign(socket, { onopen: opened, onerror: failed }));
      socket.close();
    }
  })()`);
  expect(handshakes).toHaveLength(40);
  expect(handshakes.at(-1)?.cookie).toBe('count=38');
  expect(Object.keys(handshakes[0]!).filter((name) => name.startsWith('x-'))).toEqual([]);
  expect((await shell.asked('wss:'))[0]).toMatchObject({ kind: 'socket', pageUrl: site.url() });
});

test('opens more sockets at once than Chromium would through one proxy', async ({ shell, serve }) => {
  const site = await serve({});
  const server = echo(site);
  site.routes['/'] = `<script>for (let n = 0; n < 100; n++) new WebSocket('${server.url}')</script>`;
  await shell.load(site.url());
  await expect.poll(() => server.handshakes.length).toBe(100);
});

test('withdraws a held message when its page goes', async ({ shell, serve }) => {
  const site = await serve({});
  const server = echo(site);
  site.routes['/'] = connect(server.url, `socket.send('hold')`);
  await shell.load(site.url());
  await expect.poll(() => shell.asked(server.url)).toHaveLength(2);
  await shell.load(site.url('/elsewhere'));
  await expect.poll(() => server.closes).toHaveLength(1);
  await shell.rule(true);
  expect(await shell.asked(server.url)).toMatchObject([{}, { outcome: { error: 'net::ERR_CONNECTION_CLOSED' } }]);
  expect(server.messages).toEqual([]);
});

test('stops reading a socket that floods behind a held message, and loses nothing', async ({ shell, serve }) => {
  const site = await serve({});
  const server = echo(site);
  site.routes['/'] = connect(
    server.url,
    `socket.send('hold'); for (let n = 0; n < 24; n++) socket.send('x'.repeat(2 ** 20))`,
  );
  const page = await shell.open(site.url());
  await expect.poll(() => shell.main.evaluate(({ boundary }) => boundary.held.length)).toBe(1);
  await page.evaluate(`fetch('/').then(String)`);
  expect(await page.evaluate('socket.bufferedAmount')).toBeGreaterThan(4 * 2 ** 20);
  expect(server.messages).toEqual([]);
  await page.evaluate('socket.onmessage = null');
  await shell.rule(true);
  await expect.poll(() => server.messages.length, { timeout: 20_000 }).toBe(25);
});

test('carries socket.io', async ({ shell, serve }) => {
  const site = await serve({
    '/': `<script src=/client.js></script><script>
      const socket = io();
      socket.io.engine.on('upgrade', () => socket.emit('say', 'hello', (reply) => (document.title = reply)));
    </script>`,
  });
  site.routes['/client.js'] = await readFile('node_modules/socket.io/client-dist/socket.io.min.js', 'utf8');
  const io = new Server(site.server, { serveClient: false });
  io.on('connection', (socket) => socket.on('say', (text, reply) => reply(`${text} by ${socket.conn.transport.name}`)));
  await expect(await shell.open(site.url())).toHaveTitle('hello by websocket');
  io.disconnectSockets(true);
});
