import { expect, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import { defaultNetwork, resolveHost } from './network.ts';

const pinned = parseInt(manifest.devDependencies.electron, 10);

test('keeps to loopback on an Electron that is older than the pinned major, or unknown', () => {
  const versions = [`${pinned - 1}.99.0`, '9.0.0', '', `${pinned}.0.0`, `${pinned + 100}.0.0`];
  expect(versions.map((version) => defaultNetwork(version).loopbackOnly)).toEqual([true, true, true, false, false]);
});

test('finds every name under localhost on this computer', async () => {
  expect(await resolveHost('any.name.localhost')).toContainEqual({ address: '127.0.0.1', class: 'loopback' });
});
