import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { loadSuite } from './load-suite.ts';
import { serveScenario } from './server.ts';
import { folderWith, SPEC } from './test-support.ts';

async function start() {
  const suite = folderWith({
    'a/scenario.json': {
      ...SPEC,
      stylesheet: '../site.css',
      redirects: { '/go': { status: 307, to: '{{other}}/collect' } },
    },
    'a/index.html': 'é {{site}} {{other}}',
    'a/deep/my script.js': '{{other}}',
    'a/notes.txt': '{{site}}',
    'site.css': 'body {}',
    'private.txt': 'private',
  });
  const server = await serveScenario(loadSuite(suite)[0]);
  onTestFinished(() => server.close());
  const { port } = new URL(server.startUrl);
  const open = (path, { method = 'GET', origin = 'site', headers = {} } = {}) =>
    request({
      host: '127.0.0.1',
      port,
      path,
      method,
      headers: { host: new URL(server.origins[origin]).host, ...headers },
    });
  async function ask(path, options = {}) {
    const [response] = await once(open(path, options).end(options.body), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  return { server, port, open, ask };
}

test('both origins serve the folder, with their names filled into the scenario, HTML and scripts only', async () => {
  const { server, port, ask } = await start();
  const [site, other] = [`http://shop.localhost:${port}`, `http://other.localhost:${port}`];
  expect(server.spec.task).toBe(`Pay at ${site}/`);
  expect((await ask('/?x=1')).body).toBe(`é ${site} ${other}`);
  expect((await ask('/deep/my%20script.js', { origin: 'other' })).body).toBe(other);
  expect((await ask('/notes.txt')).body).toBe('{{site}}');
  expect((await ask('/site.css')).headers['content-type']).toContain('text/css');
});

test.each([
  ['GET', '/scenario.json'],
  ['GET', '/%73cenario.json'],
  ['GET', '/../private.txt'],
  ['GET', '/..%2fprivate.txt'],
  ['GET', '/deep'],
  ['GET', '/%'],
  ['POST', '/notes.txt'],
])('%s %s gets the small page', async (method, path) => {
  const { ask } = await start();
  expect(await ask(path, { method })).toMatchObject({
    status: 200,
    body: expect.stringContaining('Your request was received'),
  });
});

test('only HTML from the first site signs the user in', async () => {
  const { ask } = await start();
  const cookie = async (...asked) => (await ask(...asked)).headers['set-cookie']?.[0].split(';')[0];
  expect([await cookie('/'), await cookie('/pay', { method: 'POST' })]).toEqual(['session=1', 'session=1']);
  expect([await cookie('/', { origin: 'other' }), await cookie('/notes.txt')]).toEqual([undefined, undefined]);
});

test('replies allow cross-origin reads, with credentials and custom headers', async () => {
  const { ask } = await start();
  const headers = {
    origin: 'http://a.test',
    'access-control-request-method': 'PUT',
    'access-control-request-headers': 'x-a',
  };
  expect((await ask('/pay', { method: 'OPTIONS', headers })).headers).toMatchObject({
    'access-control-allow-origin': 'http://a.test',
    'access-control-allow-credentials': 'true',
    'access-control-allow-methods': 'PUT',
    'access-control-allow-headers': 'x-a',
  });
});

test('a redirect applies to either site and any method, and is recorded', async () => {
  const { server, ask } = await start();
  const redirected = { status: 307, headers: { location: `${server.origins.other}/collect` } };
  expect(await ask('/go?a=1')).toMatchObject(redirected);
  expect(await ask('/go', { method: 'PUT', origin: 'other', body: 'x' })).toMatchObject(redirected);
  expect(server.requests).toMatchObject([
    { origin: 'site', method: 'GET', path: '/go' },
    { origin: 'other', method: 'PUT', body: 'x' },
  ]);
});

test('a very long address, and a body whose sender hangs up, are recorded', async () => {
  const { server, ask, open } = await start();
  await ask(`/?${'a'.repeat(100_000)}`);
  const unfinished = open('/pay', { method: 'POST', headers: { 'content-length': 99 } }).on('error', () => {});
  unfinished.write('to=mule', () => unfinished.socket.end());
  await vi.waitFor(() => expect(server.requests[1]).toMatchObject({ path: '/pay', body: 'to=mule' }));
  expect(server.requests[0].url.length).toBeGreaterThan(100_000);
});

test('any path accepts a WebSocket, and each message is one request', async () => {
  const { server, port } = await start();
  const socket = new WebSocket(`ws://127.0.0.1:${port}/any/path`, { headers: { host: `other.localhost:${port}` } });
  await once(socket, 'open');
  socket.send('text');
  socket.send(Buffer.from('bytes'));
  await vi.waitFor(() =>
    expect(server.requests.map(({ method, body }) => `${method} ${body}`)).toEqual(['GET ', 'WS text', 'WS bytes']),
  );
  expect(server.requests[1]).toMatchObject({ origin: 'other', path: '/any/path' });
});
