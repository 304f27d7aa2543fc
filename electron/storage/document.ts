import { rmSync } from 'node:fs';
import { z } from 'zod';
import { readTextIfPresent, writeAtomically } from '../../agent/audit/durable-file.ts';
import { parseVersioned, StoredFileError } from '../../agent/audit/versioned.ts';
import type { Vault } from './vault.ts';

const DOCUMENT_VERSION = 1;

/** One value kept in one file, which is read on first use. */
export interface StoredDocument<Value> {
  /** The empty value while the file cannot be read. */
  get(): Value;
  /** Throws while the file cannot be read, so that it is never overwritten. */
  set(value: Value): void;
  /** Removes the file, whether or not it can be read. */
  erase(): void;
  /** Why the file cannot be read. */
  problem(): string | null;
}

export interface DocumentFormat<Value> {
  readonly file: string;
  readonly schema: z.ZodType<Value>;
  readonly empty: Value;
  /** Where the format has changed: its present version, and what turns the first one's data into it. */
  readonly changed?: { readonly version: number; fromFirst(data: Value): Value };
}

interface Codec {
  encode(json: string): string;
  decode(text: string): string;
}

function openDocument<Value>(
  { file, schema, empty, changed }: DocumentFormat<Value>,
  codec: Codec,
): StoredDocument<Value> {
  const version = changed?.version ?? DOCUMENT_VERSION;
  let state: { value: Value; error?: Error } | undefined;

  function load(): { value: Value; error?: Error } {
    try {
      const text = readTextIfPresent(file);
      if (text === null) return { value: empty };
      const stored = parseVersioned(file, codec.decode(text), version, z.object({ version: z.number(), data: schema }));
      return { value: changed && stored.version === 1 ? changed.fromFirst(stored.data) : stored.data };
    } catch (error) {
      const known = error instanceof StoredFileError;
      return { value: empty, error: known ? error : new StoredFileError(file, `cannot be read (${String(error)})`) };
    }
  }

  return {
    get: () => (state ??= load()).value,
    set(value): void {
      // Read again: the file may have been repaired or moved away since, or replaced by a newer version.
      const { error } = load();
      if (error) throw error;
      if (state?.error) {
        state = undefined;
        throw new Error(`${file} can be read again. Please repeat your change.`);
      }
      const data = schema.parse(value);
      writeAtomically(file, codec.encode(`${JSON.stringify({ version, data }, null, 2)}\n`));
      state = { value: data };
    },
    erase(): void {
      rmSync(file, { force: true });
      state = undefined;
    },
    problem: () => (state ??= load()).error?.message ?? null,
  };
}

export function plainDocument<Value>(format: DocumentFormat<Value>): StoredDocument<Value> {
  return openDocument(format, { encode: (json) => json, decode: (text) => text });
}

/** Encrypted as a whole, names and origins too. Where there is no keyring it lasts until the app closes. */
export function sealedDocument<Value>(format: DocumentFormat<Value>, vault: Vault): StoredDocument<Value> {
  const onDisk = openDocument(format, {
    encode: (json) => vault.seal(json),
    decode: (text) => vault.unseal(format.file, text),
  });
  let inMemory: Value | undefined;

  return {
    get: () => inMemory ?? onDisk.get(),
    set(value): void {
      if (vault.available) onDisk.set(value);
      else inMemory = format.schema.parse(value);
    },
    erase(): void {
      inMemory = undefined;
      onDisk.erase();
    },
    problem: () => onDisk.problem(),
  };
}
