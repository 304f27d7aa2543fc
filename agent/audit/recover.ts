import { fstatSync, ftruncateSync, readSync } from 'node:fs';
import { writeAt } from './durable-file.ts';
import { followRecord, recordPrefix, type Head } from './record.ts';

function readFrom(log: number, position: number, size: number): string {
  const bytes = Buffer.alloc(Math.max(0, size - position));
  readSync(log, bytes, 0, bytes.length, position);
  return bytes.toString();
}

/**
 * Finds where to go on writing, from the bytes past the stored head alone. A record that a crash cut short is taken
 * off the end and returned. Any other damage stays, and the chain goes on from the head, so the verifier still sees it.
 */
export function recover(log: number, stored: Head): { head: Head; torn: string | null } {
  const { size } = fstatSync(log);
  const lines = readFrom(log, stored.size, size).split('\n');
  const unfinished = lines.pop() ?? '';
  let head = stored;
  for (const line of lines) {
    const next = followRecord(head, line);
    if ('problem' in next) return keepDamage(log, head, size);
    head = next;
  }
  if (head.size === size) return { head, torn: null };

  const expected = recordPrefix(head.seq + 1);
  if (!unfinished || !expected.startsWith(unfinished.slice(0, expected.length))) return keepDamage(log, head, size);
  ftruncateSync(log, head.size);
  return { head, torn: unfinished };
}

function keepDamage(log: number, head: Head, size: number): { head: Head; torn: null } {
  const lineEnd = size === 0 || readFrom(log, size - 1, size) === '\n' ? '' : '\n';
  writeAt(log, lineEnd, size);
  return { head: { ...head, size: size + lineEnd.length }, torn: null };
}
