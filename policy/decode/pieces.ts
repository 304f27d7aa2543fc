// Finds the piece of a task's file that a request holds. Uploaders send several at once, so they come in any order.
import type { ByteRange, Piece } from './payload.ts';

/** What of a file has not been sent yet, in order. */
export interface Unsent {
  readonly ranges: readonly ByteRange[];
  read(start: number, length: number): Uint8Array;
}

/** A few bytes can equal some of a file by chance. Only the last piece, in its turn, may be shorter. */
const MIN_PIECE = 1024;
/** How many places are tried. Each is a read from the disk, which any request of the page can cause. */
const MAX_PLACES = 32;

/** Pieces are of one size but for the last, so one starts a multiple of its size into a gap, or ends the file. */
function placesFor(length: number, size: number, ranges: readonly ByteRange[]): number[] {
  const last = ranges.at(-1);
  const tail = last?.end === size && last.end - last.start >= length ? [size - length] : [];
  if (length < MIN_PIECE) return tail.filter((start) => start === last?.start);
  const places: number[] = [];
  for (const { start, end } of ranges) {
    for (let at = start; at + length <= end && places.length < MAX_PLACES; at += length) places.push(at);
  }
  return [...places, ...tail];
}

export function pieceOf(bytes: Uint8Array, size: number, unsent: Unsent): Piece | undefined {
  const holds = (at: number, length: number): boolean =>
    Buffer.compare(unsent.read(at, length), bytes.subarray(0, length)) === 0;
  const start = placesFor(bytes.length, size, unsent.ranges).find(
    (at) => holds(at, Math.min(bytes.length, MIN_PIECE)) && holds(at, bytes.length),
  );
  const before = unsent.ranges.reduce((sent, range) => sent - (range.end - range.start), size);
  return start === undefined ? undefined : { start, end: start + bytes.length, before };
}

export function sentWith({ before, start, end }: Piece): number {
  return before + end - start;
}

export function without(ranges: readonly ByteRange[], piece: ByteRange): ByteRange[] {
  return ranges
    .flatMap(({ start, end }) => [
      { start, end: Math.min(end, piece.start) },
      { start: Math.max(start, piece.end), end },
    ])
    .filter(({ start, end }) => start < end);
}
