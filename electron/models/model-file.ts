import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, statSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ReadableStream } from 'node:stream/web';
import type { ModelDownload } from '../ipc/model-state.ts';

export interface ModelSource {
  readonly name: string;
  readonly url: string;
  readonly size: number;
  readonly sha256: string;
}

export const DEFAULT_MODEL: ModelSource = {
  name: 'Qwen3-4B-Instruct-2507-Q4_K_M',
  url: 'https://huggingface.co/unsloth/Qwen3-4B-Instruct-2507-GGUF/resolve/a06e946bb6b655725eafa393f4a9745d460374c9/Qwen3-4B-Instruct-2507-Q4_K_M.gguf',
  size: 2_497_281_120,
  sha256: '3605803b982cb64aead44f6c1b2ae36e3acdb41d8e46c8a94c6533bc4c67e597',
};

const PROGRESS_STEPS = 500;

/** A model to download. It takes its real name only once its checksum is right; until then the part resumes. */
export class ModelFile {
  readonly path: string;
  readonly #part: string;
  readonly #source: ModelSource;
  readonly #onChange: () => void;
  #job: { readonly abort: AbortController; readonly done: Promise<void> } | null = null;
  #error: string | null = null;

  constructor(source: ModelSource, folder: string, onChange: () => void) {
    this.path = path.join(folder, `${source.name}.gguf`);
    this.#part = `${this.path}.part`;
    this.#source = source;
    this.#onChange = onChange;
  }

  state(): ModelDownload {
    const { name, size } = this.#source;
    if (sizeOf(this.path) === size) return { name, size, received: size, status: 'ready', error: null };
    const received = sizeOf(this.#part);
    const busy = received === size ? 'verifying' : 'downloading';
    const idle = received > 0 ? 'paused' : 'absent';
    return { name, size, received, status: this.#job ? busy : idle, error: this.#error };
  }

  /** Starts or resumes. Resolves when the download ends; `state` then says how. */
  download(): Promise<void> {
    if (!this.#job && this.state().status !== 'ready') {
      const abort = new AbortController();
      const done = this.#complete(abort.signal)
        .catch((error: Error) => {
          if (!abort.signal.aborted) this.#error = `The download stopped: ${error.message}`;
        })
        .finally(() => {
          this.#job = null;
          this.#onChange();
        });
      this.#job = { abort, done };
      this.#error = null;
      this.#onChange();
    }
    return this.#job?.done ?? Promise.resolve();
  }

  async pause(): Promise<void> {
    this.#job?.abort.abort();
    await this.#job?.done;
  }

  async remove(): Promise<void> {
    await this.pause();
    await Promise.all([this.path, this.#part].map((file) => rm(file, { force: true })));
    this.#error = null;
    this.#onChange();
  }

  async #complete(signal: AbortSignal): Promise<void> {
    await mkdir(path.dirname(this.path), { recursive: true });
    if (sizeOf(this.#part) < this.#source.size) await this.#fetchRest(signal);
    if (sizeOf(this.#part) < this.#source.size) throw new Error('the server sent only part of the file.');
    this.#onChange();
    const hash = createHash('sha256');
    await pipeline(createReadStream(this.#part), hash, { signal });
    if (hash.digest('hex') !== this.#source.sha256) {
      await rm(this.#part);
      throw new Error('the file did not match its checksum, and was deleted.');
    }
    await rename(this.#part, this.path);
  }

  async #fetchRest(signal: AbortSignal): Promise<void> {
    const { url, size } = this.#source;
    const { host } = new URL(url);
    const have = sizeOf(this.#part);
    const response = await fetch(url, { headers: { range: `bytes=${have}-` }, signal }).catch(() => {
      throw new Error(`${host} cannot be reached.`);
    });
    if (!response.ok || !response.body) throw new Error(`${host} answered with status ${response.status}.`);
    // A server that ignores the range sends the whole file.
    const resumed = response.status === 206;
    let received = resumed ? have : 0;
    const onChange = this.#onChange;
    async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
      let reported = 0;
      for await (const chunk of chunks) {
        received += chunk.length;
        if (received > size) throw new Error('the file is larger than it should be.');
        yield chunk;
        if (received - reported < size / PROGRESS_STEPS) continue;
        reported = received;
        onChange();
      }
    }
    const file = createWriteStream(this.#part, { flags: resumed ? 'a' : 'w' });
    await pipeline(Readable.fromWeb(response.body as ReadableStream), counted, file, { signal });
  }
}

function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}
