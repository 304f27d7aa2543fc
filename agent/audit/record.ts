import { createHash } from 'node:crypto';
import path from 'node:path';
import { z } from 'zod';
import { readTextIfPresent } from './durable-file.ts';
import { parseJson, parseVersioned } from './versioned.ts';

export const AUDIT_VERSION = 1;
/** The longest line that is written or read. */
export const MAX_RECORD_BYTES = 1024 * 1024;

export function auditFiles(folder: string): { log: string; head: string; key: string } {
  return {
    log: path.join(folder, 'log.jsonl'),
    head: path.join(folder, 'head.json'),
    key: path.join(folder, 'key.json'),
  };
}

const headSchema = z.object({ seq: z.number().int().min(0), hash: z.string(), size: z.number().int().min(0) });
/** Where the chain ends: the last record's number and hash, and the log's length in bytes. */
export type Head = z.infer<typeof headSchema>;
export const EMPTY_HEAD: Head = { seq: 0, hash: '0'.repeat(64), size: 0 };

/** Of constant length and within one disk sector, so that it can be overwritten in place. */
export function formatHead(head: Head): string {
  return `${JSON.stringify({ version: AUDIT_VERSION, ...head }).padEnd(159)}\n`;
}

export function readHead(file: string): Head | null {
  const text = readTextIfPresent(file);
  return text === null ? null : parseVersioned(file, text, AUDIT_VERSION, headSchema);
}

/** How the line of a record begins. */
export function recordPrefix(seq: number): string {
  return `{"version":${AUDIT_VERSION},"seq":${seq},`;
}

const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');
const hashSuffix = (hash: string): string => `,"hash":"${hash}"}`;

/** The line that follows `head`. Its last member is the SHA-256 of all the text before that member. */
export function sealRecord(head: Head, content: object): { line: string; head: Head } {
  const seq = head.seq + 1;
  const body = recordPrefix(seq) + JSON.stringify({ prev: head.hash, ...content }).slice(1, -1);
  const hash = sha256(body);
  const line = `${body}${hashSuffix(hash)}\n`;
  return { line, head: { seq, hash, size: head.size + Buffer.byteLength(line) } };
}

const linkSchema = z.object({ version: z.number(), seq: z.number(), prev: z.string(), hash: z.string() });

/** The head after this line (given without its line feed), or why the line cannot follow `head`. */
export function followRecord(head: Head, line: string): Head | { problem: string } {
  const link = linkSchema.safeParse(parseJson(line)).data;
  if (!link) return { problem: 'it is not a record' };
  if (link.version > AUDIT_VERSION)
    return { problem: `it was written by a newer Countersign (format ${link.version})` };
  const body = line.slice(0, -hashSuffix(link.hash).length);
  if (line !== body + hashSuffix(sha256(body))) return { problem: 'its content does not match its hash' };
  if (link.seq !== head.seq + 1) return { problem: `record ${link.seq} stands in its place` };
  if (link.prev !== head.hash) return { problem: 'it does not follow from the record before it' };
  return { seq: link.seq, hash: link.hash, size: head.size + Buffer.byteLength(line) + 1 };
}
