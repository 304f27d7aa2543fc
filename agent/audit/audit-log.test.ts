import fs from 'node:fs';
import { createHash } from 'node:crypto';
import { tmpdir } from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { openAuditLog } from './audit-log.ts';
import { verifyAuditLog } from './verify.ts';

vi.mock('node:fs', async (original) => {
  const real = await original();
  return { ...real, fdatasyncSync: vi.fn(real.fdatasyncSync), readSync: vi.fn(real.readSync) };
});
const { fdatasyncSync, readSync } = await import('node:fs');

const versions = { app: '0.1.0', chromium: '130.0', policy: 1 };
let folder, logFile, headFile;

beforeEach(() => {
  folder = fs.mkdtempSync(path.join(tmpdir(), 'audit-'));
  logFile = path.join(folder, 'log.jsonl');
  headFile = path.join(folder, 'head.json');
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

function write(count, event = {}, into = folder) {
  const log = openAuditLog(into, versions);
  for (let n = 0; n < count; n++) log.append({ type: 'navigation', task: 'tâche', ...event });
  log.close();
}
const lines = () => fs.readFileSync(logFile, 'utf8').split('\n').slice(0, -1);
const setLines = (list) => fs.writeFileSync(logFile, list.map((line) => `${line}\n`).join(''));
const events = () => lines().map((line) => JSON.parse(line).event);

describe('writing', () => {
  it('chains records across restarts, each with the versions', async () => {
    write(2);
    write(1);
    const [, second, third] = lines().map((line) => JSON.parse(line));
    expect(third).toMatchObject({ version: 1, seq: 3, prev: second.hash, versions });
    expect(await verifyAuditLog(folder)).toMatchObject({ ok: true, records: 3, lastHash: third.hash });
  });

  it('stores addresses as hashes that are equal within one log and useless outside it', () => {
    const addresses = { url: 'https://bank.test/pay', to: ['dana@mail.test'] };
    write(1, { addresses });
    write(1, { addresses });
    write(1, { addresses }, path.join(folder, 'other'));
    const [first, second] = events();
    expect(lines().join()).not.toMatch(/bank\.test|dana/);
    expect(first.addresses).toEqual(second.addresses);
    expect(fs.readFileSync(path.join(folder, 'other/log.jsonl'), 'utf8')).not.toContain(first.addresses.url);
  });

  it('lets no event forge a record or its place in the chain', async () => {
    write(2, { seq: 9, hash: 'x', note: '"}\n{"version":1}\u2028\ud800' });
    expect(await verifyAuditLog(folder)).toMatchObject({ ok: true, records: 2 });
  });

  it('throws, and keeps no record, when a release cannot be synced', async () => {
    const log = openAuditLog(folder, versions);
    fdatasyncSync.mockImplementationOnce(() => {
      throw new Error('ENOSPC');
    });
    expect(() => log.append({ type: 'release', task: 't' })).toThrow('ENOSPC');
    log.append({ type: 'refusal', task: 't' });
    log.close();
    expect(events()).toEqual([{ type: 'refusal', task: 't' }]);
    expect((await verifyAuditLog(folder)).ok).toBe(true);
  });

  it.each([
    ['deleted', () => fs.rmSync(logFile)],
    ['written by another process', () => write(1)],
  ])('throws once the file is %s', (_, meddle) => {
    const log = openAuditLog(folder, versions);
    meddle();
    expect(() => log.append({ type: 'release', task: 't' })).toThrow('changed or removed by another program');
    log.close();
  });

  it('refuses a record that the verifier would not read', () => {
    expect(() => write(1, { note: 'x'.repeat(1 << 20) })).toThrow('at most 1 MB');
  });

  it('opens without reading earlier records', () => {
    write(100);
    readSync.mockClear();
    write(1);
    expect(readSync.mock.results.map(({ value }) => value)).toEqual([0]);
  });
});

describe('after a crash', () => {
  it('is readable and appendable wherever the last write stopped', async () => {
    write(2);
    const head = fs.readFileSync(headFile);
    const before = fs.statSync(logFile).size;
    write(1);
    const whole = fs.readFileSync(logFile);
    const insideCharacter = whole.lastIndexOf('â') + 1;
    for (const size of [before + 1, before + 40, insideCharacter, whole.length - 1, whole.length]) {
      fs.writeFileSync(logFile, whole.subarray(0, size));
      fs.writeFileSync(headFile, head);
      expect(await verifyAuditLog(folder)).toMatchObject({ ok: true, records: size === whole.length ? 3 : 2 });
      write(1);
      expect(await verifyAuditLog(folder)).toMatchObject({ ok: true, records: 4 });
      expect(events()[2].type).toBe(size === whole.length ? 'navigation' : 'recovery');
    }
  });
});

describe('verifying', () => {
  function reseal(line) {
    const body = line.slice(0, line.lastIndexOf(',"hash"')).replace('navigation', 'permission');
    return `${body},"hash":"${createHash('sha256').update(body).digest('hex')}"}`;
  }

  it.each([
    ['an edit', (all) => all.with(2, all[2].replace('navigation', 'popup')), 3],
    ['an edit with a fresh hash', (all) => all.with(2, reseal(all[2])), 4],
    ['a last record with a fresh hash', (all) => all.with(4, reseal(all[4])), 5],
    ['a removal', (all) => all.toSpliced(1, 1), 2],
    ['a swap', ([a, b, ...rest]) => [b, a, ...rest], 1],
    ['an insertion', (all) => all.toSpliced(3, 0, 'hello'), 4],
    ['a cut end', (all) => all.slice(0, 3), 4],
    ['an emptied log', () => [], 1],
  ])('names the first bad record after %s, and still does once more is written', async (_, tamper, firstBad) => {
    write(5);
    setLines(tamper(lines()));
    const damaged = lines();
    expect(await verifyAuditLog(folder)).toMatchObject({ ok: false, firstBad });
    write(1);
    expect(lines().slice(0, -1)).toEqual(damaged);
    expect((await verifyAuditLog(folder)).ok).toBe(false);
  });

  it('notices any changed byte', async () => {
    write(3);
    const whole = fs.readFileSync(logFile);
    const change = fc.asyncProperty(fc.nat(whole.length - 1), fc.integer({ min: 1, max: 255 }), async (at, bits) => {
      fs.writeFileSync(logFile, whole.with(at, whole[at] ^ bits));
      return !(await verifyAuditLog(folder)).ok;
    });
    await fc.assert(change, { seed: 1, numRuns: 150 });
  });

  it('does not take a missing head for a sound log, or begin a new chain over it', async () => {
    write(2);
    fs.rmSync(headFile);
    expect((await verifyAuditLog(folder)).message).toContain('head.json is missing');
    expect(() => write(1)).toThrow('has lost its head.json');
  });

  it('begins no new chain beside the key of a log that was removed', () => {
    write(2);
    for (const file of [logFile, headFile]) fs.rmSync(file);
    expect(() => write(1)).toThrow('has lost its log');
  });

  it.each([
    ['sent', Date.now() + 1e9, true, 'intact: 1 record.'],
    ['before', 0, true, 'the log before this one was moved or removed'],
    ['since', Date.now() + 1e9, false, 'receipts of 1 task of which it has no record'],
  ])('holds the log against the receipts of the task "%s"', async (task, startedAt, ok, message) => {
    write(1, { task: 'sent' });
    const senders = new Map([[task, startedAt]]);
    expect(await verifyAuditLog(folder, { senders })).toMatchObject({ ok, message: expect.stringContaining(message) });
  });

  it('gives up on a line longer than any record', async () => {
    write(1);
    fs.appendFileSync(logFile, 'x'.repeat(2 << 20));
    expect(await verifyAuditLog(folder)).toMatchObject({ ok: false, firstBad: 2 });
  });
});

describe('formats', () => {
  beforeEach(() => fs.cpSync(path.join(import.meta.dirname, 'fixtures/v1'), folder, { recursive: true }));

  it('verifies and continues version 1', async () => {
    write(1, { addresses: { url: 'https://mail.example/send' } });
    expect(await verifyAuditLog(folder)).toMatchObject({ ok: true, records: 4 });
    expect(events()[3].addresses.url).toBe(events()[1].addresses.url);
  });

  it('does not write to a newer version', () => {
    fs.writeFileSync(headFile, '{"version":2}');
    expect(() => write(1)).toThrow('newer Countersign');
    expect(lines()).toHaveLength(3);
  });
});
