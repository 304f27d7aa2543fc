import { openAsBlob } from 'node:fs';
import path from 'node:path';
import type { Finding } from '../../policy/finding.ts';
import { formatSize, LimitError, MAX_BODY_BYTES } from '../../policy/limits.ts';
import { phrase } from '../../policy/phrase.ts';
import { refusal } from './refusal.ts';

/** One part of a body, as Electron really gives it. A stream has none of these. */
export interface BodyPart {
  readonly bytes?: Uint8Array;
  readonly blobUUID?: string;
  readonly file?: string;
  readonly offset?: number;
  readonly length?: number;
}

export type BodyReading = { readonly body: Uint8Array | 'unreadable' } | { readonly refused: Finding };

export interface BodySources {
  readonly readableFile: (path: string) => boolean;
  /** The most that any blob of the session may hold. */
  largestBlob(): Promise<number>;
  readBlob(id: string): Promise<Uint8Array>;
}

const TOO_LARGE = { refused: refusal('body-size', [new LimitError('body').message]) };
const BLOB_TOO_LARGE = {
  refused: refusal('body-size', [
    `The page holds a blob larger than ${formatSize(MAX_BODY_BYTES)}, and may be sending it.`,
  ]),
};
const UNREADABLE = { body: 'unreadable' } as const;

async function readFilePart(
  file: string,
  { offset = 0, length = -1 }: BodyPart,
  room: number,
): Promise<Uint8Array | null> {
  const blob = (await openAsBlob(file)).slice(
    offset,
    length < 0 ? undefined : Math.min(offset + length, Number.MAX_SAFE_INTEGER),
  );
  return blob.size > room ? null : new Uint8Array(await blob.arrayBuffer());
}

/** Every byte that a request would send. */
export async function readBody(parts: readonly BodyPart[], sources: BodySources): Promise<BodyReading> {
  const foreign = parts.find(({ file }) => file !== undefined && !sources.readableFile(file))?.file;
  if (foreign !== undefined) {
    const text = phrase`The page tried to upload ${path.basename(foreign)}, which is not attached to this task.`;
    return { refused: refusal('file', text) };
  }

  const chunks: Uint8Array[] = [];
  let room = MAX_BODY_BYTES;
  try {
    const largest = parts.some(({ blobUUID }) => blobUUID) ? await sources.largestBlob() : 0;
    if (largest > room) return BLOB_TOO_LARGE;
    // Electron cannot read an empty blob, which is what a form sends for a file that was not chosen.
    const orEmpty = (error: unknown): Promise<Uint8Array> =>
      largest === 0 ? Promise.resolve(new Uint8Array()) : Promise.reject(error);
    for (const part of parts) {
      let chunk: Uint8Array | null;
      if (part.bytes) chunk = part.bytes;
      else if (part.blobUUID) chunk = await sources.readBlob(part.blobUUID).catch(orEmpty);
      else if (part.file) chunk = await readFilePart(part.file, part, room);
      else return UNREADABLE;
      if (!chunk || chunk.length > room) return TOO_LARGE;
      room -= chunk.length;
      chunks.push(chunk);
    }
  } catch {
    return UNREADABLE;
  }
  return { body: Buffer.concat(chunks) };
}
