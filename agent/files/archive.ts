import { configure, Uint8ArrayReader, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-native.js';
import { createTarDecoder } from 'modern-tar';
import {
  HARMLESS_UNPACKED_BYTES,
  MAX_ARCHIVE_ENTRIES,
  MAX_UNPACK_RATIO,
  MAX_UNPACKED_BYTES,
} from '../../policy/limits.ts';
import { isProgramName } from './file-name.ts';
import type { ArchiveProblem, Inspection } from './inspection.ts';

/** Archives are opened to this depth (a .tar.gz is two), and in memory, up to this size. */
const MAX_DEPTH = 6;
const MAX_HELD_BYTES = 256 * 1024 * 1024;
const HEAD_BYTES = 512;
const ZIP_METHODS = { stored: 0, deflate: 8 };

type Format = 'zip' | 'gzip' | 'tar' | 'other';
type Bytes = Uint8Array<ArrayBuffer>;

/* oxlint-disable no-control-regex -- These match a file's first bytes. */
const MAGIC: readonly [Format, RegExp][] = [
  ['zip', /^PK(?:\x03\x04|\x05\x06|\x07\x08)/],
  ['gzip', /^\x1f\x8b\x08/],
  // The oldest tar has no magic, only a checksum in octal.
  ['tar', /^(?:.{257}ustar|.{99}\0.{48}[0-7 ]{6}\0 )/s],
  // 7z, RAR, xz, bzip2, Zstandard and CAB are recognised but not opened.
  ['other', /^(?:7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd|MSCF\0)/],
];
/* oxlint-enable no-control-regex */

configure({ useWebWorkers: false });

function formatOf(bytes: Bytes): Format | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, HEAD_BYTES));
  return MAGIC.find(([, magic]) => magic.test(head))?.[0];
}

function join(chunks: readonly Bytes[], size: number): Bytes {
  const joined = new Uint8Array(size);
  let at = 0;
  for (const chunk of chunks) {
    joined.set(chunk, at);
    at += chunk.length;
  }
  return joined;
}

function leavesFolder(path: string): boolean {
  return /^(?:[/\\]|[a-z]:)|\0/i.test(path) || path.split(/[/\\]/).some((part) => part.trimEnd() === '..');
}

/** One pass over an archive and those inside it. Entries are unpacked to be counted, and never written anywhere. */
class Walk {
  readonly found = new Map<ArchiveProblem, string>();
  #room: number;
  #entries = 0;

  constructor(size: number) {
    this.#room = Math.min(MAX_UNPACKED_BYTES, Math.max(HARMLESS_UNPACKED_BYTES, size * MAX_UNPACK_RATIO));
  }

  async open(bytes: Bytes, name: string, depth: number): Promise<void> {
    const format = formatOf(bytes);
    if (!format) return;
    if (format === 'other' || depth >= MAX_DEPTH) return this.#note('unopened', name);
    try {
      if (format === 'zip') await this.#zip(bytes, depth);
      else if (format === 'tar') await this.#tar(bytes, depth);
      else
        await this.#content(name, depth, (sink) =>
          new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')).pipeTo(sink),
        );
    } catch (error) {
      if (this.found.has('bomb')) throw error;
      this.#note('damaged', name);
    }
  }

  #note(problem: ArchiveProblem, entry: string): void {
    if (!this.found.has(problem)) this.found.set(problem, entry.slice(0, 300));
  }

  #explode(): never {
    this.#note('bomb', '');
    throw new RangeError('The archive unpacks to too much.');
  }

  #entry(name: string, linksTo = ''): void {
    if (++this.#entries > MAX_ARCHIVE_ENTRIES) this.#explode();
    if (leavesFolder(name) || leavesFolder(linksTo)) this.#note('traversal', name);
    if (isProgramName(name)) this.#note('program', name);
  }

  /** Counts what really comes out, whatever size was declared, and opens it in turn if it is an archive. */
  async #content(
    name: string,
    depth: number,
    unpack: (sink: WritableStream) => Promise<unknown>,
    counted = true,
  ): Promise<void> {
    let held: Bytes[] = [];
    let size = 0;
    let holding = true;
    const write = (chunk: Bytes): void => {
      if (counted && (this.#room -= chunk.length) < 0) this.#explode();
      const headComplete = size < HEAD_BYTES && size + chunk.length >= HEAD_BYTES;
      size += chunk.length;
      if (!holding) return;
      held.push(chunk.slice());
      if (headComplete) holding = formatOf(join(held, size)) !== undefined;
      if (holding && size > MAX_HELD_BYTES) {
        this.#note('unopened', name);
        holding = false;
      }
      if (!holding) held = [];
    };
    await unpack(new WritableStream({ write }));
    if (holding) await this.open(join(held, size), name, depth + 1);
  }

  async #zip(bytes: Bytes, depth: number): Promise<void> {
    const reader = new ZipReader(new Uint8ArrayReader(bytes), {
      checkLocalFilename: true,
      filenameValidation: 'tolerant',
    });
    const files: FileEntry[] = [];
    let declared = 0;
    for await (const entry of reader.getEntriesGenerator()) {
      this.#entry(entry.filename);
      // An entry can carry a second name in Unicode, and tools differ on which they use.
      if (leavesFolder(new TextDecoder().decode(entry.rawFilename))) this.#note('traversal', entry.filename);
      if ((declared += entry.uncompressedSize) > this.#room) this.#explode();
      if (entry.directory) continue;
      if (entry.encrypted) this.#note('encrypted', entry.filename);
      else if (Object.values(ZIP_METHODS).includes(entry.compressionMethod)) files.push(entry);
      else this.#note('unopened', entry.filename);
    }
    for (const entry of files) {
      if (entry.symlink) this.#entry(entry.filename, await linkTarget(entry));
      else await this.#content(entry.filename, depth, (sink) => entry.getData(sink));
    }
  }

  async #tar(bytes: Bytes, depth: number): Promise<void> {
    const entries = new Blob([bytes])
      .stream()
      .pipeThrough(createTarDecoder({ strict: true }))
      .getReader();
    for (let next = await entries.read(); !next.done; next = await entries.read()) {
      const { header, body } = next.value;
      this.#entry(header.name, header.linkname);
      // A tar does not compress, so its bytes have been counted already.
      await this.#content(header.name, depth, (sink) => body.pipeTo(sink), false);
    }
  }
}

async function linkTarget(entry: FileEntry): Promise<string> {
  return new TextDecoder().decode(await entry.arrayBuffer());
}

/** What is wrong with a zip, tar or gzip file; nothing for a file that is no archive. */
export async function archiveProblems(file: Blob): Promise<Inspection['problems']> {
  if (!formatOf(new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()))) return [];
  if (file.size > MAX_HELD_BYTES) return [{ problem: 'unopened', entry: '' }];
  const walk = new Walk(file.size);
  try {
    await walk.open(new Uint8Array(await file.arrayBuffer()), '', 0);
  } catch (error) {
    if (!walk.found.has('bomb')) throw error;
  }
  return [...walk.found].map(([problem, entry]) => ({ problem, entry }));
}
