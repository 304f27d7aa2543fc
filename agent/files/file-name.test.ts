import fc from 'fast-check';
import { expect, it } from 'vitest';
import { safeName } from './file-name.ts';

it.each([
  ['Rechnung März (2).PDF', 'Rechnung März (2).PDF'],
  ['../../.ssh/config', 'config'],
  ['..\\.bashrc', 'bashrc'],
  ['invoice\u202efdp.exe', 'invoicefdp.exe'],
  [`a.pdf${' '.repeat(90)}.exe. `, 'a.pdf .exe'],
  ['a.txt:stream', 'a.txt_stream'],
  ['CON.txt', 'download.txt'],
  ['..', 'download'],
  [`${'é'.repeat(300)}.exe`, `${'é'.repeat(100)}.exe`],
])('makes a safe name of %j', (suggested, expected) => expect(safeName(suggested)).toBe(expected));

it('always gives one visible name that fits a file system', () => {
  const property = fc.property(fc.string({ unit: 'binary', maxLength: 400, size: 'max' }), (suggested) => {
    const name = safeName(suggested);
    expect(name).toMatch(/^(?![.-])[^/\\\p{C}]+$/u);
    expect(Buffer.byteLength(name)).toBeLessThan(240);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
