import { mkdtemp, rm, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { MAX_BODY_BYTES } from '../../policy/limits.ts';
import { readBody } from './request-body.ts';

const folder = await mkdtemp(path.join(tmpdir(), 'countersign-body-'));
const file = path.join(folder, 'note.txt');
await writeFile(file, '0123456789');
afterAll(() => rm(folder, { recursive: true }));

const sources = {
  readableFile: () => true,
  largestBlob: async () => 6,
  readBlob: async (id: string) => Buffer.from(`blob ${id}`),
};

test('joins bytes, blobs and the part of a file that is sent, in order', async () => {
  const parts = [
    { bytes: Buffer.from('<') },
    { blobUUID: 'a' },
    { file, offset: 2, length: 3 },
    { file, length: 2 ** 64 },
  ];
  expect(await readBody(parts, sources)).toEqual({ body: Buffer.from('<blob a2340123456789') });
});

test('calls a body unreadable if any part of it is', async () => {
  const unreadable = { body: 'unreadable' };
  expect(await readBody([{ bytes: Buffer.from('a') }, {}], sources)).toEqual(unreadable);
  expect(await readBody([{ file: path.join(folder, 'gone') }], sources)).toEqual(unreadable);
});

test('refuses a file that is not the task’s, even behind a stream', async () => {
  expect(await readBody([{}, { file }], { ...sources, readableFile: () => false })).toMatchObject({
    refused: { rule: 'guard.file' },
  });
});

test('refuses a body past the limit', async () => {
  const large = path.join(folder, 'large');
  await writeFile(large, '');
  await truncate(large, MAX_BODY_BYTES);
  const parts = [{ bytes: Buffer.from('a') }, { file: large }];
  expect(await readBody(parts, sources)).toMatchObject({ refused: { rule: 'guard.body-size' } });
});
