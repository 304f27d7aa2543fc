import { open } from 'node:fs/promises';

/** The magic, then version 2 or 3. The model library takes minutes to give up on anything else after the magic. */
const BEGINNINGS = ['GGUF\x02\0\0\0', 'GGUF\x03\0\0\0'];

/** Rejects, with a message fit to show, unless the file begins like a GGUF model. */
export async function checkGguf(file: string): Promise<void> {
  const handle = await open(file).catch(() => {
    throw new Error(`The model file ${file} cannot be opened.`);
  });
  const start = Buffer.alloc(8);
  await handle
    .read(start)
    .catch(() => null)
    .finally(() => handle.close());
  if (!BEGINNINGS.includes(start.toString('latin1'))) throw new Error(`${file} is not a model in GGUF format.`);
}
