import { expect, it } from 'vitest';
import { NetworkNoise } from './cdp-noise.ts';

it.each([
  ['Image', 'Network.loadingFinished', true],
  ['Font', 'Network.loadingFailed', true],
  ['Fetch', 'Network.loadingFinished', false],
  ['Document', 'Network.loadingFailed', false],
])('a request of type %s that ends in %s is noise: %s', (type, end, isNoise) => {
  const noise = new NetworkNoise();
  expect(noise.includes('Network.requestWillBeSent', { requestId: '1', type })).toBe(isNoise);
  expect(noise.includes('Network.dataReceived', { requestId: '1' })).toBe(isNoise);
  expect(noise.includes('Network.dataReceived', { requestId: '2' })).toBe(false);
  expect(noise.includes(end, { requestId: '1' })).toBe(isNoise);
  expect(noise.includes('Network.dataReceived', { requestId: '1' })).toBe(false);
});
