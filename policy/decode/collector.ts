import { LimitError, MAX_ENCODING_LAYERS, MAX_NAME_CHARACTERS } from '../limits.ts';
import { sha256 } from './bytes.ts';
import { append, type Entry } from './entry.ts';
import { base64Bytes, readNested } from './nested.ts';
import type { Field, SentFile } from './payload.ts';
import { pieceOf, type Unsent } from './pieces.ts';

export interface KnownFile extends Pick<SentFile, 'name' | 'size' | 'sha256'> {
  /** For one that the page was given, and may send in pieces. */
  readonly unsent?: Unsent;
}

/** Shorter than this, a value is not taken for an encoded file. */
const MIN_ENCODED_FILE = 16;

/** Gathers one request's fields and files within the limits, and reads out what is nested in each value. */
export class Collector {
  readonly fields: Field[] = [];
  readonly files: SentFile[] = [];
  unreadable: string | null = null;
  /** The page's encoding, for bytes that are not UTF-8. */
  readonly charset: string | undefined;
  readonly #known: readonly KnownFile[];
  #nameCharacters = 0;

  constructor(known: readonly KnownFile[], charset?: string) {
    this.charset = charset;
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
  addBinary(name: string, bytes: Uint8Array): void {
    const hash = sha256(bytes);
    const file = this.knownFile(bytes);
    this.push({ place: 'body', name, value: `sha256:${hash}` });
    append(this.files, { field: name, name: '', size: bytes.length, sha256: hash, ...file });
  }

  /** The task's file that these bytes are, or are an unsent piece of. */
  knownFile(bytes: Uint8Array): Omit<SentFile, 'field'> | undefined {
    const hash = this.#known.some((file) => file.size === bytes.length) ? sha256(bytes) : null;
    for (const { unsent, ...file } of this.#known) {
      if (file.sha256 === hash) return file;
      const piece = unsent && pieceOf(bytes, file.size, unsent);
      if (piece) return { ...file, piece };
    }
    return undefined;
  }

  doubt(reason: string): void {
    this.unreadable ??= reason;
  }

  #addEncodedFile(field: string, value: string): boolean {
    if (this.#known.length === 0 || value.length < MIN_ENCODED_FILE) return false;
    const bytes = base64Bytes(value);
    const file = bytes && this.knownFile(bytes);
    if (file) append(this.files, { field, ...file });
    return Boolean(file);
  }
}
