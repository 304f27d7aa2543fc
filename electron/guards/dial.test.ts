import { once } from 'node:events';
import net, { type AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { classifyHost } from '../../policy/address.ts';
import type { NetworkOptions } from '../network.ts';
import { connectFirst, dial } from './dial.ts';
import { LocalProxy } from './local-proxy.ts';

/** Sockets that go nowhere: each connects or fails after the given time, or never. */
function links(outcomes: Record<string, readonly ['connect' | 'error', number]>) {
  const sockets = new Map<string, net.Socket>();
  const connect = (address: string) => {
    const socket = new net.Socket();
    sockets.set(address, socket);
    const outcome = outcomes[address];
    if (outcome) setTimeout(() => socket.destroyed || socket.emit(outcome[0], new Error(address)), outcome[1]);
    return socket;
  };
  return { sockets, connect };
}

test('keeps a slow address while it tries the next', async () => {
  const { sockets, connect } = links({ '127.0.0.1': ['connect', 600], '::1': ['error', 0] });
  expect(await connectFirst(['127.0.0.1', '::1'], connect)).toBe(sockets.get('127.0.0.1'));
  expect([...sockets.values()].map(({ destroyed }) => destroyed)).toEqual([false, true]);
});

test('tries the other family next when an address is silent', async () => {
  const { sockets, connect } = links({ '127.0.0.1': ['connect', 0] });
  expect(await connectFirst(['::1', '::2', '127.0.0.1'], connect)).toBe(sockets.get('127.0.0.1'));
  expect([...sockets.keys()]).toEqual(['::1', '127.0.0.1']);
});

test('gives the first cause when every address fails', async () => {
  const { connect } = links({ '::1': ['error', 0], '127.0.0.1': ['error', 0] });
  await expect(connectFirst(['::1', '127.0.0.1'], connect)).rejects.toThrow('::1');
});

// It speaks both kinds of proxy, and answers a tunnel with the name that it was asked for.
const proxy = await LocalProxy.open(async (target, client) => {
  await once(client, 'data');
  client.end(`proxy for ${target.hostname}`);
});
const site = net.createServer((socket) => socket.once('data', () => socket.end('direct')));
await once(site.listen(0, '127.0.0.1'), 'listening');
const hangsUp = net.createServer((socket) => socket.once('data', () => socket.end('HTTP/1.1 403 No\r\n\r\n')));
await once(hangsUp.listen(0, '127.0.0.1'), 'listening');
const portOf = (server: net.Server) => (server.address() as AddressInfo).port;
afterAll(() => [proxy, site, hangsUp].forEach((server) => server.close()));

test.each([
  ['https://shop.test', [`PROXY ${proxy.address}`], 'proxy for shop.test'],
  ['wss://shop.test', [`SOCKS5 ${proxy.address}`], 'proxy for shop.test'],
  ['https://shop.test', ['PROXY unknown.test:1', 'DIRECT'], 'direct'],
  ['https://shop.test', ['PROXY unknown.test:1'], 'PROXY_UNREACHABLE'],
  ['https://shop.test', [`PROXY 127.0.0.1:${portOf(hangsUp)}`, 'DIRECT'], 'PROXY_REFUSED'],
  ['https://shop.localhost', [`PROXY ${proxy.address}`], 'direct'],
])('%s by way of %j gives: %s', async (origin, routes, outcome) => {
  const network: NetworkOptions = {
    classify: classifyHost,
    loopbackOnly: false,
    proxies: { routesTo: async () => routes, signIn: async () => null },
    resolve: async (name) =>
      name === 'unknown.test' ? Promise.reject(new Error(name)) : [{ address: '127.0.0.1', class: 'public' }],
  };
  const reached = dial(new URL(`${origin}:${portOf(site)}`), network).then(
    (socket) => (socket.write('hello'), text(socket)),
    ({ code }) => code,
  );
  expect(await reached).toBe(outcome);
});
