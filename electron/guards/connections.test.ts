import { expect, test } from 'vitest';
import { classifyHost } from '../../policy/address.ts';
import { resolutionRefusal } from './connections.ts';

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
