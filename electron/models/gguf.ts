import { open } from 'node:fs/promises';

const MAGIC = 'GGUF';

/** Rejects, with a message fit to show, unless the file begins like a GGUF model. */
export async function checkGguf(file: string): Promise<void> {
  const handle = await open(file).catch(() => {
    throw new Error(`The model file ${file} cannot be opened.`);
  });
  const start = Buffer.alloc(MAGIC.length);
  await handle
    .read(start)
    .catch(() => null)
    .finally(() => handle.close());
  if (start.toString('latin1') !== MAGIC) throw new Error(`${file} is not a model in GGUF format.`);
}
