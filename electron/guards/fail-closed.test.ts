import { expect, test, vi } from 'vitest';
import type { Boundary } from '../../agent/gate/contract.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import { failClosed } from './fail-closed.ts';

const request = {} as OutgoingRequest;
const always = (answer: () => unknown) => new Proxy({}, { get: () => answer }) as Boundary;

async function answers(boundary: Boundary) {
  return [
    (await boundary.request('id', request)).release,
    await boundary.requestPermission('origin', 'camera'),
    boundary.hasPermission('origin', 'camera'),
    boundary.popup('url', 'opener'),
    boundary.allowsServiceWorker('origin'),
  ];
}

test('takes an exception for a refusal', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  const broken = always(() => {
    throw new Error('broken');
  });
  expect(await answers(failClosed(broken, new AbortController().signal))).toEqual(Array(5).fill(false));
  logged.mockRestore();
});

test('takes a rejection for a refusal', async () => {
  const boundary = failClosed(
    always(() => Promise.reject(new Error('broken'))),
    new AbortController().signal,
  );
  expect(await boundary.request('id', request)).toEqual({ release: false });
  expect(await boundary.requestPermission('origin', 'camera')).toBe(false);
});

test('allows nothing once it has ended, not even what was already being asked', async () => {
  const ending = new AbortController();
  const boundary = failClosed(
    always(async () => ({ release: true })),
    ending.signal,
  );
  const pending = boundary.request('id', request);
  ending.abort();
  expect(await pending).toEqual({ release: false });
  expect(await answers(boundary)).toEqual(Array(5).fill(false));
});
