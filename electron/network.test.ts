import { expect, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import { classifyResolved, defaultNetwork, resolveHost } from './network.ts';

const pinned = parseInt(manifest.devDependencies.electron, 10);

test('keeps to loopback on an Electron that is older than the pinned major, or unknown', () => {
  const versions = [`${pinned - 1}.99.0`, '9.0.0', '', `${pinned}.0.0`, `${pinned + 100}.0.0`];
  expect(versions.map((version) => defaultNetwork(version).loopbackOnly)).toEqual([true, true, true, false, false]);
});

test('finds every name under localhost on this computer', async () => {
  expect(await resolveHost('any.name.localhost')).toContainEqual({ address: '127.0.0.1', class: 'loopback' });
});

test.each([
  ['198.18.0.7', 'public'],
  ['198.19.255.1', 'public'],
  ['fc00::7', 'public'],
  ['fd00::7', 'private'],
  ['192.168.1.1', 'private'],
  ['::1', 'loopback'],
])('a name that leads to %s counts as %s', (address, kind) => {
  expect(classifyResolved(address)).toBe(kind);
});
