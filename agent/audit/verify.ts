import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { auditFiles, EMPTY_HEAD, followRecord, MAX_RECORD_BYTES, readHead } from './record.ts';

export interface Verification {
  readonly ok: boolean;
  /** How many records, from the first, are sound. */
  readonly records: number;
  /** The hash of the last of them. A copy kept elsewhere shows whether the whole log was later rewritten. */
  readonly lastHash: string;
  /** The first record that is altered, out of place or missing. */
  readonly firstBad: number | null;
  /** The result as a sentence. */
  readonly message: string;
}

export interface VerifyOptions {
  /** Runs between batches, to keep a window responsive. */
  readonly pause?: () => Promise<void>;
  /** When each task that has receipts in history began, by its id. The log must know of them. */
  readonly senders?: ReadonlyMap<string, number>;
}

const TASK_MEMBER = /"task":"([\w-]+)"/;
const TIME_MEMBER = /"at":"([^"]+)"/;
const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Yields whole lines in batches, each with the text that follows its last line feed. */
function* readLines(file: string): Generator<{ lines: string[]; rest: string }> {
  if (!existsSync(file)) return;
  const descriptor = openSync(file, 'r');
  const chunk = Buffer.alloc(256 * 1024);
  const decoder = new StringDecoder();
  let rest = '';
  try {
    for (let size; (size = readSync(descriptor, chunk)) > 0;) {
      const lines = (rest + decoder.write(chunk.subarray(0, size))).split('\n');
      rest = lines.pop() ?? '';
      yield { lines, rest };
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Checks the log in `folder` in one pass, without holding it in memory. It is safe while the app is writing. */
export async function verifyAuditLog(folder: string, { pause, senders }: VerifyOptions = {}): Promise<Verification> {
  const files = auditFiles(folder);
  // Read first: the writer moves the head only after the record is in the log.
  const stored = readHead(files.head);
  let head = EMPTY_HEAD;
  let torn = false;
  let begun = -Infinity;
  const unrecorded = new Map(senders);
  const result = (firstBad: number | null, message: string): Verification => ({
    ok: firstBad === null,
    records: head.seq,
    lastHash: head.hash,
    firstBad,
    message,
  });
  const broken = (cause: string): Verification =>
    result(head.seq + 1, `The audit log is broken at record ${head.seq + 1}: ${cause}.`);

  for (const { lines, rest } of readLines(files.log)) {
    for (const line of lines) {
      const next = followRecord(head, line);
      if ('problem' in next) return broken(next.problem);
      if (next.seq === stored?.seq && next.hash !== stored.hash) return broken('it is not the record that was written');
      head = next;
      if (head.seq === 1) begun = Date.parse(TIME_MEMBER.exec(line)?.[1] ?? '');
      if (unrecorded.size > 0) unrecorded.delete(TASK_MEMBER.exec(line)?.[1] ?? '');
    }
    if (rest.length > MAX_RECORD_BYTES) return broken('it is longer than any record');
    torn = rest !== '';
    await pause?.();
  }

  if (!stored && existsSync(files.log))
    return broken('head.json is missing, so records may have been cut from the end');
  if (stored && stored.seq > head.seq) return broken(`the log was cut short, for ${stored.seq} records were written`);
  if (!stored && existsSync(files.key)) return broken('log.jsonl and head.json are missing, though key.json remains');
  // A log that was begun anew cannot know of the tasks before it.
  const lost = [...unrecorded.values()].filter((startedAt) => !(startedAt < begun)).length;
  if (lost > 0) return broken(`history has receipts of ${counted(lost, 'task')} of which it has no record`);
  if (head.seq === 0 && !torn) return result(null, 'The audit log is empty.');
  const sentences = [`The audit log is intact: ${counted(head.seq, 'record')}.`];
  if (torn) sentences.push('An unfinished line at its end, as a crash leaves, is not counted.');
  if (unrecorded.size > 0) {
    const earlier = counted(unrecorded.size, 'earlier task');
    sentences.push(`History has receipts of ${earlier}: the log before this one was moved or removed.`);
  }
  return result(null, sentences.join(' '));
}
