import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import path from 'node:path';

/** Stored data is for its owner's eyes only. */
export const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;

export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
}

export function withFile<Result>(file: string, flags: string, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(file, flags, PRIVATE_FILE);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Where a file's next content is written first. A crash can leave it there. */
export const draftOf = (file: string): string => `${file}.tmp`;

/** After a crash or a power cut, the file holds all of its old content or all of the new. */
export function writeAtomically(file: string, content: string): void {
  const folder = path.dirname(file);
  const draft = draftOf(file);
  makePrivateFolder(folder);
  try {
    withFile(draft, 'w', (descriptor) => {
      writeFileSync(descriptor, content);
      fsyncSync(descriptor);
    });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
  // Windows cannot sync a folder, and journals the rename itself.
  if (process.platform !== 'win32') withFile(folder, 'r', fsyncSync);
}

/** Null if there is no such file. Any other failure throws. */
export function readTextIfPresent(file: string): string | null {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null;
    throw error;
  }
}

/** Writes all of the text or throws: one call may write only a part when the disk is nearly full. */
export function writeAt(descriptor: number, text: string, position: number): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;) {
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
  }
}
