import { createHash } from 'node:crypto';
import { constants, createReadStream, mkdirSync, mkdtempSync } from 'node:fs';
import { chmod, copyFile, mkdir, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { formatSize, MAX_ATTACHMENT_BYTES } from '../../policy/limits.ts';
import type { TaskFile } from '../task-session.ts';
import { numbered } from './file-name.ts';

type StoredFile = TaskFile & { readonly path: string };

const OWNER_ONLY = 0o600;

async function measure(file: string): Promise<Pick<TaskFile, 'size' | 'sha256'>> {
  const hash = createHash('sha256');
  const stream = createReadStream(file);
  await pipeline(stream, hash);
  return { size: stream.bytesRead, sha256: hash.digest('hex') };
}

function withoutPath({ id, name, size, sha256, state }: StoredFile): TaskFile {
  return { id, name, size, sha256, state };
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** One task's private copies of its files. Everything else names them by id, so that no model or page picks a path. */
export class FileStore {
  readonly #dir: string;
  readonly #files = new Map<string, StoredFile>();

  /** The store owns `dir`, and removes it when disposed. */
  constructor(dir: string) {
    this.#dir = path.resolve(dir);
  }

  /** A path, in a new folder of its own, at which a file can be written before it is added. */
  reserve(): string {
    mkdirSync(this.#dir, { recursive: true, mode: 0o700 });
    return path.join(mkdtempSync(path.join(this.#dir, 'file-')), 'incoming');
  }

  async discard(reserved: string): Promise<void> {
    await rm(path.dirname(reserved), { recursive: true, force: true, maxRetries: 3 });
  }

  /** Lists the file written at a reserved path. It takes its name on disk, because an upload sends that name. */
  async add(reserved: string, name: string, state: TaskFile['state']): Promise<TaskFile> {
    const target = path.join(path.dirname(reserved), name);
    await rename(reserved, target);
    await chmod(target, OWNER_ONLY);
    const measured = await measure(target);
    const file = { id: `f${this.#files.size + 1}`, name, ...measured, state, path: target };
    this.#files.set(file.id, file);
    return withoutPath(file);
  }

  /** Copies a file that the user chose, so that later changes to the original cannot change what is sent. */
  async attach(source: string): Promise<TaskFile> {
    const name = path.basename(source);
    const unusable = (error: unknown): never => {
      const cause = codeOf(error) === 'ENOENT' ? 'there is no such file' : `it cannot be copied (${codeOf(error)})`;
      throw new Error(`${name} cannot be attached: ${cause}.`, { cause: error });
    };
    const facts = await stat(source).catch(unusable);
    if (!facts.isFile()) throw new Error(`${name} cannot be attached: it is not an ordinary file.`);
    if (facts.size > MAX_ATTACHMENT_BYTES) {
      throw new Error(`${name} cannot be attached: it is larger than ${formatSize(MAX_ATTACHMENT_BYTES)}.`);
    }
    const reserved = this.reserve();
    await copyFile(source, reserved).catch(unusable);
    return this.add(reserved, name, 'attached');
  }

  list(): TaskFile[] {
    return [...this.#files.values()].map(withoutPath);
  }

  get(id: string): TaskFile {
    return withoutPath(this.#stored(id));
  }

  uploadable(id: string): StoredFile {
    const file = this.#stored(id);
    if (file.state === 'quarantined')
      throw new Error('That file is in quarantine. The user must agree to keep it first.');
    return file;
  }

  /** Whether a path is exactly that of a file that may be uploaded. */
  owns(candidate: string): boolean {
    return [...this.#files.values()].some((file) => file.state !== 'quarantined' && file.path === candidate);
  }

  /** Copies a file out of quarantine, under a name that is still free in the folder, and returns the copy's path. */
  async promote(id: string, folder: string): Promise<string> {
    const file = this.#stored(id);
    if (file.state !== 'quarantined') throw new Error('That file is not in quarantine.');
    if ((await measure(file.path)).sha256 !== file.sha256)
      throw new Error('That file has changed since it was checked.');
    await mkdir(folder, { recursive: true });
    for (let copy = 1; ; copy++) {
      const target = path.join(folder, numbered(file.name, copy));
      try {
        await copyFile(file.path, target, constants.COPYFILE_EXCL);
        this.#files.set(id, { ...file, state: 'promoted' });
        return target;
      } catch (error) {
        if (codeOf(error) !== 'EEXIST') throw error;
      }
    }
  }

  async dispose(): Promise<void> {
    await rm(this.#dir, { recursive: true, force: true, maxRetries: 3 });
  }

  #stored(id: string): StoredFile {
    const file = this.#files.get(id);
    if (!file)
      throw new Error(
        'The task has no such file. Only files that the user attached or kept can be used, by their ids.',
      );
    return file;
  }
}
