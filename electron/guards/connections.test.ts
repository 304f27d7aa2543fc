import { once } from 'node:events';
import http from 'node:http';
import net, { type AddressInfo } from 'node:net';
import tls from 'node:tls';
import { expect, test } from 'vitest';
import type { Boundary } from '../../agent/gate/contract.ts';
import { classifyHost } from '../../policy/address.ts';
import { Connections, resolutionRefusal } from './connections.ts';

const network = { classify: classifyHost, loopbackOnly: false };

test.each([
  ['example.com', ['93.184.216.34'], false, undefined],
  ['example.com', ['127.0.0.1'], false, 'guard.resolves-private'],
  ['example.com', ['93.184.216.34', '10.0.0.5'], false, 'guard.resolves-private'],
  ['example.com', ['::ffff:192.168.1.1'], false, 'guard.resolves-private'],
  ['wiki.example.com', ['10.0.0.5'], true, undefined],
  ['printer.local', ['192.168.1.9'], false, undefined],
  ['wiki.example.com', ['169.254.169.254'], true, 'guard.resolves-metadata'],
])('%s at %j, named by the user: %s, gives %s', (hostname, addresses, named, rule) => {
  const resolved = addresses.map((address) => ({ address, class: classifyHost(address) }));
  expect(resolutionRefusal(hostname, resolved, network, named)?.rule).toBe(rule);
});

test('tunnels HTTPS to a host only once a request to it has been released', async () => {
  let reached = 0;
  const server = net.createServer((socket) => (reached++, socket.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `localhost:${(server.address() as AddressInfo).port}`;
  let port = '';
  const session = {
    setProxy: async ({ proxyRules = '' }) => void (port = /https=127\.0\.0\.1:(\d+)/.exec(proxyRules)![1]!),
    resolveProxy: async () => `PROXY 127.0.0.1:${port}`,
  };
  const connections = new Connections(session, network, {} as Boundary, () => false);
  await connections.listen();
  const greet = (protocol: string) =>
    new Promise((ended) =>
      http
        .request({ host: '127.0.0.1', port, method: 'CONNECT', path: host })
        .on('connect', (_response, socket) => tls.connect({ socket, ALPNProtocols: [protocol] }).on('error', ended))
        .on('error', ended)
        .end(),
    );

  await greet('http/1.1');
  expect(reached).toBe(0);
  connections.expect(`https://${host}/page`);
  await greet('stun.turn');
  expect(reached).toBe(0);
  await greet('http/1.1');
  expect(reached).toBe(1);
  connections.dispose();
  server.close();
});
