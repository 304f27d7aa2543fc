import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { packTar } from 'modern-tar';
import { describe, expect, it } from 'vitest';
import { HARMLESS_UNPACKED_BYTES, MAX_ARCHIVE_ENTRIES } from '../../policy/limits.ts';
import { inspect } from './inspect.ts';
import { judgeContent } from './judge.ts';
import { SAMPLES, zipOf } from './test-support.ts';

const BYTES = 'application/octet-stream';
const judge = async (name, type, content) => judgeContent(name, type, await inspect(new Blob([content])));
const verdicts = async (name, type, content) =>
  (await judge(name, type, content)).findings
    .map(({ verdict, rule }) => `${verdict} ${rule.replace('download.', '')}`)
    .join();
const tarOf = (...headers) => packTar(headers.map((header) => ({ header: { size: 0, ...header } })));
const docx = await zipOf({
  '[Content_Types].xml':
    '<Override ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/>',
});

it.each([
  ['invoice.pdf', 'application/pdf', SAMPLES.pdf, 'application/pdf'],
  ['INVOICE.PDF', BYTES, SAMPLES.pdf, 'application/pdf'],
  ['export', 'application/force-download', SAMPLES.pdf, 'application/pdf'],
  ['photo.png', 'image/png', SAMPLES.jpeg, 'image/jpeg'],
  ['cars.csv', 'application/vnd.ms-excel', 'BMW,2021\r\n', 'text/csv'],
  ['people.csv', 'text/csv', Buffer.from('\ufeffMZ,Zoë\r\n', 'utf16le'), 'text/csv'],
  ['logo.svg', 'image/svg+xml', '<?xml version="1.0"?><svg/>', 'image/svg+xml'],
  ['feed.xml', 'application/xml', '<feed/>', 'application/xml'],
  ['meeting.ics', 'text/calendar', 'BEGIN:VCALENDAR\r\n', 'text/calendar'],
  ['letter.doc', 'application/msword', '{\\rtf1 Dear Dana}', 'application/rtf'],
  ['letter.docx', 'application/zip', docx, 'application/vnd.openxmlformats-officedocument.wordprocessingml.document'],
  ['data.tgz', 'application/x-gzip', gzipSync(await tarOf({ name: 'a..b/c' })), 'application/gzip'],
  ['empty.txt', 'text/plain', '', 'text/plain'],
])('accepts %s served as %s', async (name, declared, content, type) => {
  expect(await judge(name, declared, content)).toEqual({ type, findings: [] });
});

it.each([
  ['invoice.pdf', BYTES, SAMPLES.windowsProgram, 'refuse signature'],
  ['invoice', 'application/pdf', SAMPLES.windowsProgram, 'refuse signature'],
  ['invoice.pdf', BYTES, '#!/bin/sh\necho hi\n', 'refuse signature'],
  ['notes.txt', 'text/plain', docx, 'refuse signature'],
  ['photo.jpg', 'application/pdf', SAMPLES.jpeg, 'refuse declared-type'],
  ['setup.exe', 'application/x-msdownload', SAMPLES.windowsProgram, 'elevate program'],
  ['invoice.pdf.BAT', 'text/plain', 'echo hi', 'elevate program'],
])('objects to %s served as %s (%#)', async (name, declared, content, expected) => {
  expect(await verdicts(name, declared, content)).toBe(expected);
});

describe('an archive', () => {
  const archive = async (content) => (await verdicts('download', BYTES, await content)).replaceAll('archive-', '');
  /** Renames an entry in its local header alone, or everywhere. */
  const renamed = async (name, replace: 'replace' | 'replaceAll') =>
    Buffer.from(
      (await zipOf({ ['x'.repeat(name.length)]: 'a' })).toString('latin1')[replace]('x'.repeat(name.length), name),
      'latin1',
    );
  const zeros = Buffer.alloc(HARMLESS_UNPACKED_BYTES + 1);

  it.each(['../a.txt', 'a/../../b', '..\\a.txt', '/etc/a.txt', 'C:\\a.txt'])(
    'with an entry named %s is refused',
    async (name) => {
      expect(await archive(renamed(name, 'replaceAll'))).toBe('refuse traversal');
      expect(await archive(zipOf({ 'inner.dat': await renamed(name, 'replaceAll') }))).toBe('refuse traversal');
    },
  );

  it.each([
    ['a tar entry that climbs', async () => gzipSync(await tarOf({ name: '../a' })), 'refuse traversal'],
    ['a tar link that climbs', () => tarOf({ name: 'a', type: 'symlink', linkname: '../b' }), 'refuse traversal'],
    ['a zip link that climbs', () => zipOf({ a: '/etc' }, { unixMode: 0o120777 }), 'refuse traversal'],
    ['two names for one entry', () => renamed('../a.txt', 'replace'), 'refuse damaged'],
    ['its end missing', async () => (await zipOf({ a: 'a' })).subarray(0, 50), 'refuse damaged'],
    ['a zip bomb', () => zipOf({ a: zeros }), 'refuse bomb'],
    ['a gzip bomb inside a zip', () => zipOf({ 'a.gz': gzipSync(zeros) }), 'refuse bomb'],
    ['too many entries', () => tarOf(...Array(MAX_ARCHIVE_ENTRIES + 1).fill({ name: 'a' })), 'refuse bomb'],
    ['a password', () => zipOf({ a: 'a' }, { password: 'p', zipCrypto: true }), 'elevate encrypted'],
    ['a program', () => zipOf({ 'a.exe': 'a' }), 'elevate program'],
    ['a format that is not opened', () => zipOf({ a: 'Rar!\x1a\x07\0' }), 'elevate unopened'],
  ])('with %s gets its verdict', { timeout: 30_000 }, async (_, content, expected) => {
    expect(await archive(content())).toBe(expected);
  });

  it('that understates its size is refused', async () => {
    const zip = await zipOf({ a: Buffer.alloc(100_000) }, { dataDescriptor: false });
    zip.writeUInt32LE(10, 22);
    zip.writeUInt32LE(10, zip.lastIndexOf('PK\x01\x02') + 24);
    expect(await archive(zip)).toBe('refuse damaged');
  });

  it('is judged however it is damaged', async () => {
    const zip = await zipOf({ 'a.txt': 'a'.repeat(99), 'b.tgz': gzipSync(await tarOf({ name: 'c' })) });
    const property = fc.asyncProperty(fc.nat(zip.length - 1), fc.nat(255), async (at, byte) => {
      expect(await inspect(new Blob([zip.with(at, byte)]))).toHaveProperty('problems');
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
