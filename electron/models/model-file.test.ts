import { createHash, randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ModelFile } from './model-file.ts';
import { json, mockServer } from './testing/mock-server.ts';

const BYTES = randomBytes(4000);
const whole = (bytes) => (response) => response.end(bytes);
const stalling = (response) => response.writeHead(206).write(BYTES.subarray(0, 1500));
const ranged = (response, { headers }) =>
  response.writeHead(206).end(BYTES.subarray(Number(/\d+/.exec(headers.range))));

async function setUp(...responders) {
  const server = await mockServer(...responders);
  const folder = mkdtempSync(path.join(tmpdir(), 'model-file-'));
  onTestFinished(async () => {
    await server.close();
    rmSync(folder, { recursive: true });
  });
  const source = {
    name: 'm',
    url: server.url,
    size: BYTES.length,
    sha256: createHash('sha256').update(BYTES).digest('hex'),
  };
  const statuses = new Set();
  const open = () => {
    const file = new ModelFile(source, folder, () => statuses.add(file.state().status));
    return file;
  };
  return { server, folder, statuses, open };
}

test('a paused download resumes where it stopped, also after a restart', async () => {
  const { server, statuses, open } = await setUp(stalling, ranged);
  const first = open();
  void first.download();
  await vi.waitFor(() => expect(first.state().received).toBe(1500), 5000);
  await first.pause();
  const second = open();
  expect(second.state()).toMatchObject({ status: 'paused', received: 1500, error: null });
  await second.download();
  expect(server.received[1].headers.range).toBe('bytes=1500-');
  expect(readFileSync(second.path)).toEqual(BYTES);
  expect([...statuses]).toEqual(['downloading', 'paused', 'verifying', 'ready']);
});

test('a server that ignores the range starts the file again', async () => {
  const file = (await setUp(whole(BYTES))).open();
  writeFileSync(`${file.path}.part`, BYTES.subarray(0, 100));
  await file.download();
  expect(readFileSync(file.path)).toEqual(BYTES);
});

test.each([
  ['checksum', whole(Buffer.alloc(BYTES.length)), 'absent'],
  ['larger than it should be', whole(Buffer.alloc(BYTES.length + 1)), 'absent'],
  ['only part', whole(BYTES.subarray(0, 10)), 'paused'],
  ['status 403', json(403, {}), 'absent'],
])('a bad download never becomes the model: %s', async (cause, responder, status) => {
  const { folder, open } = await setUp(responder);
  const file = open();
  await file.download();
  expect(file.state()).toMatchObject({ status, error: expect.stringContaining(cause) });
  expect(readdirSync(folder)).not.toContain('m.gguf');
});

test('removing it frees the disk', async () => {
  const { folder, open } = await setUp(ranged);
  const file = open();
  await file.download();
  await file.remove();
  expect(readdirSync(folder)).toEqual([]);
});
