// One line for each finished task. It is only a cache: whatever it lacks is read again from the task's own file.
import { appendFileSync } from 'node:fs';
import { z } from 'zod';
import { PRIVATE_FILE, readTextIfPresent, writeAtomically } from '../../../agent/audit/durable-file.ts';
import { parseJson } from '../../../agent/audit/versioned.ts';
import { summarySchema, type IndexEntry } from './summary.ts';

/** Raise it when a search looks in more: entries of another version are made again. */
const INDEX_VERSION = 2;

const entrySchema = z.object({ version: z.literal(INDEX_VERSION), summary: summarySchema, words: z.string() });

/** The line feed comes first, so that a line which a crash cut short spoils no other. */
const lines = (entries: readonly IndexEntry[]): string =>
  entries.map((entry) => `\n${JSON.stringify({ version: INDEX_VERSION, ...entry })}`).join('');

/** `lines` also counts those that are damaged, outdated or repeated. */
export function readIndex(file: string): { entries: Map<string, IndexEntry>; lines: number } {
  const entries = new Map<string, IndexEntry>();
  const written = readTextIfPresent(file)?.split('\n').filter(Boolean) ?? [];
  for (const line of written) {
    const entry = entrySchema.safeParse(parseJson(line)).data;
    if (entry) entries.set(entry.summary.id, { summary: entry.summary, words: entry.words });
  }
  return { entries, lines: written.length };
}

export function appendToIndex(file: string, entry: IndexEntry): void {
  appendFileSync(file, lines([entry]), { mode: PRIVATE_FILE });
}

export function rewriteIndex(file: string, entries: readonly IndexEntry[]): void {
  writeAtomically(file, lines(entries));
}
