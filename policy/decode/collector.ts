import { LimitError, MAX_ENCODING_LAYERS, MAX_NAME_CHARACTERS } from '../limits.ts';
import { sha256 } from './bytes.ts';
import { append, type Entry } from './entry.ts';
import { base64Bytes, readNested } from './nested.ts';
import type { Field, SentFile } from './payload.ts';

export type KnownFile = Pick<SentFile, 'name' | 'size' | 'sha256'>;

/** Shorter than this, a value is not taken for an encoded file. */
const MIN_ENCODED_FILE = 16;

/** Gathers one request's fields and files within the limits, and reads out what is nested in each value. */
export class Collector {
  readonly fields: Field[] = [];
  readonly files: SentFile[] = [];
  unreadable: string | null = null;
  readonly #known: readonly KnownFile[];
  #nameCharacters = 0;

  constructor(known: readonly KnownFile[]) {
    this.#known = known;
  }

  /** `layer` counts the encodings around the entries. Those of any layer but 0 are derived. */
  add(place: Field['place'], entries: readonly Entry[], layer = 0): void {
    if (layer > MAX_ENCODING_LAYERS) throw new LimitError('layers');
    for (const [name, value] of entries) {
      const isFile = this.#addEncodedFile(name, value);
      const nested = isFile ? null : readNested(name, value);
      const field: Field = layer > 0 ? { place, name, value, derived: true } : { place, name, value };
      this.push(isFile || nested?.complete ? { ...field, container: true } : field);
      if (nested) this.add(place, nested.entries, layer + 1);
    }
  }

  /** Adds one field as it is. */
  push(field: Field): void {
    this.#nameCharacters += field.name.length;
    if (this.#nameCharacters > MAX_NAME_CHARACTERS) throw new LimitError('names');
    append(this.fields, field);
  }

  /** Stands a hash in for bytes that are not text, so that a binding still holds them. */
  addBinary(name: string, bytes: Uint8Array, fileName = ''): void {
    const hash = sha256(bytes);
    this.push({ place: 'body', name, value: `sha256:${hash}` });
    append(this.files, { field: name, name: fileName, size: bytes.length, sha256: hash });
  }

  /** The task's file that has exactly these bytes. */
  knownFile(bytes: Uint8Array): KnownFile | undefined {
    const candidates = this.#known.filter((file) => file.size === bytes.length);
    if (candidates.length === 0) return undefined;
    const hash = sha256(bytes);
    return candidates.find((file) => file.sha256 === hash);
  }

  doubt(reason: string): void {
    this.unreadable ??= reason;
  }

  #addEncodedFile(field: string, value: string): boolean {
    if (this.#known.length === 0 || value.length < MIN_ENCODED_FILE) return false;
    const bytes = base64Bytes(value);
    const file = bytes && this.knownFile(bytes);
    if (file) append(this.files, { field, name: file.name, size: file.size, sha256: file.sha256 });
    return Boolean(file);
  }
}
