import { z } from 'zod';

/** A stored file cannot be used. The message names the file and the cause, and is fit to show. */
export class StoredFileError extends Error {
  override readonly name = 'StoredFileError';

  constructor(file: string, cause: string) {
    super(`${file} ${cause}. It has been left as it is.`);
  }
}

const versioned = z.object({ version: z.number().int().positive() });

/** Reads one JSON document of a stored format. Errors never quote the text, which may be private. */
export function parseVersioned<Value>(file: string, text: string, version: number, schema: z.ZodType<Value>): Value {
  const json = parseJson(text);
  const found = versioned.safeParse(json).data?.version;
  if (found === undefined) throw new StoredFileError(file, 'is damaged: it is not JSON with a format version');
  if (found > version) {
    throw new StoredFileError(file, `was written by a newer Countersign (format ${found}; this one reads ${version})`);
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  throw new StoredFileError(file, `is damaged at "${parsed.error.issues[0]?.path.join('.')}"`);
}

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
