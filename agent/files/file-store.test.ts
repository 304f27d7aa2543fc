import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { MAX_ATTACHMENT_BYTES } from '../../policy/limits.ts';
import { FileStore } from './file-store.ts';

let root;
let store;
const at = (name) => path.join(root, name);

beforeEach(() => {
  root = mkdtempSync(path.join(tmpdir(), 'countersign-files-'));
  store = new FileStore(at('task'));
});
afterEach(() => rmSync(root, { recursive: true }));

async function download(name, content) {
  const reserved = store.reserve();
  writeFileSync(reserved, content);
  return { ...(await store.add(reserved, name, 'quarantined')), path: path.join(path.dirname(reserved), name) };
}

it('uploads an attached file as it was when attached', async () => {
  writeFileSync(at('cv.txt'), 'first');
  const file = await store.attach(at('cv.txt'));
  writeFileSync(at('cv.txt'), 'second');

  const copy = store.uploadable(file.id).path;
  expect(file).toEqual({
    id: 'f1',
    name: 'cv.txt',
    size: 5,
    sha256: createHash('sha256').update('first').digest('hex'),
    state: 'attached',
  });
  expect(readFileSync(copy, 'utf8')).toBe('first');
  expect([store.owns(copy), store.owns(at('cv.txt'))]).toEqual([true, false]);
  expect(() => store.uploadable(at('cv.txt'))).toThrow(/no such file/);

  await store.dispose();
  expect([existsSync(copy), existsSync(at('cv.txt'))]).toEqual([false, true]);
});

it('says why a file cannot be attached', async () => {
  writeFileSync(at('big.iso'), '');
  truncateSync(at('big.iso'), MAX_ATTACHMENT_BYTES + 1);
  await expect(store.attach(at('gone.txt'))).rejects.toThrow('gone.txt cannot be attached: there is no such file.');
  await expect(store.attach(root)).rejects.toThrow(/not an ordinary file/);
  await expect(store.attach(at('big.iso'))).rejects.toThrow(/larger than 100 MB/);
});

it('keeps a download from being uploaded until it is promoted', async () => {
  const file = await download('a.txt', 'new');
  expect(() => store.uploadable(file.id)).toThrow(/quarantine/);
  expect(store.owns(file.path)).toBe(false);
  await store.promote(file.id, at('Downloads'));
  expect(store.uploadable(file.id).state).toBe('promoted');
  await expect(store.promote(file.id, at('Downloads'))).rejects.toThrow(/not in quarantine/);
});

it('never promotes over a file or through a link', async () => {
  writeFileSync(at('a.tar.gz'), 'mine');
  symlinkSync(at('elsewhere'), at('a (2).tar.gz'));
  const kept = await store.promote((await download('a.tar.gz', 'new')).id, root);
  expect(kept).toBe(at('a (3).tar.gz'));
  expect([readFileSync(at('a.tar.gz'), 'utf8'), readFileSync(kept, 'utf8')]).toEqual(['mine', 'new']);
  expect(existsSync(at('elsewhere'))).toBe(false);
});

it('does not promote a file that changed after it was checked', async () => {
  const file = await download('a.txt', 'checked');
  writeFileSync(file.path, 'swapped');
  await expect(store.promote(file.id, at('Downloads'))).rejects.toThrow(/changed/);
});
