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
    await expect.poll(() => page.evaluate('log'), path).toEqual(['close 1006']);
  }
  expect([...server.handshakes, ...impostor.handshakes]).toEqual([]);
});

for (const host of ['chat.localhost', 'chat.test']) {
  test(`refuses native sockets from the workers of ${host}`, async ({ shell, serve }) => {
    const site = await serve({}, { host });
    const server = echo(site);
    site.routes['/'] = `<script>new Worker('/worker.js'); new SharedWorker('/worker.js')</script>`;
    site.routes['/worker.js'] = `const socket = new WebSocket('${server.url}');
      socket.onopen = socket.onerror = ({ type }) => fetch('/outcome', { method: 'POST', body: type })`;
    await shell.load(site.url());
    await expect.poll(site.writes).toMatchObject([{ body: 'error' }, { body: 'error' }]);
    expect(server.handshakes).toEqual([]);
    await expect.poll(shell.refusals).toContain('guard.native-socket');
  });
}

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

test('closes a socket that floods behind a held message', async ({ shell, serve }) => {
  const site = await serve({});
  const server = echo(site);
  site.routes['/'] = connect(server.url, `for (let n = 0; n < 5000; n++) socket.send('hold')`);
  const page = await shell.open(site.url());
  await expect.poll(() => page.evaluate('log')).toEqual(['open chat', 'close 1006']);
  expect(await shell.refusals()).toEqual(['guard.socket-flood']);
  expect(server.messages).toEqual([]);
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
