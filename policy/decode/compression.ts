import { brotliDecompressSync, gunzipSync, inflateRawSync, inflateSync } from 'node:zlib';
import { LimitError, MAX_TEXT_BYTES } from '../limits.ts';

type Inflate = (bytes: Buffer, options: { info: true; maxOutputLength: number }) => unknown;
/** What zlib returns when asked for `info`, which Node's types do not describe. */
interface Inflated {
  readonly buffer: Buffer;
  readonly engine: { readonly bytesWritten: number };
}

/** Servers take `deflate` with or without its zlib wrapper. */
const INFLATERS = new Map<string, Inflate[]>([
  ['gzip', [gunzipSync]],
  ['deflate', [inflateSync, inflateRawSync]],
  ['br', [brotliDecompressSync]],
]);
const GZIP_START = Buffer.from([0x1f, 0x8b, 0x08, 0x00]);

/** Whether the bytes open as gzip whose header has no name, comment or extra field in which text could hide. */
export function isBareGzip(bytes: Buffer): boolean {
  return bytes.subarray(0, GZIP_START.length).equals(GZIP_START);
}

/** Null unless every byte belongs to a stream in that encoding. */
export function decompress(bytes: Buffer, encoding: string): Buffer | null {
  if (encoding === 'gzip' && !isBareGzip(bytes)) return null;
  for (const inflate of INFLATERS.get(encoding) ?? []) {
    try {
      const { buffer, engine } = inflate(bytes, { info: true, maxOutputLength: MAX_TEXT_BYTES }) as Inflated;
      if (engine.bytesWritten === bytes.length) return buffer;
    } catch (error) {
      if (error instanceof RangeError) throw new LimitError('text');
    }
  }
  return null;
}
