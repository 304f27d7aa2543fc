import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter, type ZipWriterAddDataOptions } from '@zip.js/zip.js';

/** The smallest contents that carry each signature. None of them works as what it claims to be. */
export const SAMPLES = {
  pdf: Buffer.from('%PDF-1.7\nInvoice 7\n%%EOF\n'),
  windowsProgram: Buffer.concat([Buffer.from('MZ'), Buffer.alloc(200)]),
  jpeg: Buffer.concat([Buffer.from([0xff, 0xd8, 0xff, 0xe0]), Buffer.alloc(200)]),
};

export async function zipOf(
  entries: Record<string, string | Uint8Array>,
  options: ZipWriterAddDataOptions = {},
): Promise<Buffer> {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [name, content] of Object.entries(entries)) {
    await writer.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))), options);
  }
  return Buffer.from(await writer.close());
}
