// One line for each finished task. It is only a cache: whatever it lacks is read again from the task's own file.
import { appendFileSync } from 'node:fs';
import { z } from 'zod';
import { PRIVATE_FILE, readTextIfPresent, writeAtomically } from '../../../agent/audit/durable-file.ts';
import { parseJson } from '../../../agent/audit/versioned.ts';
import { HISTORY_VERSION } from './journal.ts';
import { summarySchema, type IndexEntry } from './summary.ts';

const entrySchema = z.object({ version: z.literal(HISTORY_VERSION), summary: summarySchema, words: z.string() });

/** The line feed comes first, so that a line which a crash cut short spoils no other. */
const lines = (entries: readonly IndexEntry[]): string =>
  entries.map((entry) => `\n${JSON.stringify({ version: HISTORY_VERSION, ...entry })}`).join('');

export function readIndex(file: string): Map<string, IndexEntry> {
  const entries = new Map<string, IndexEntry>();
  for (const line of readTextIfPresent(file)?.split('\n') ?? []) {
    const entry = entrySchema.safeParse(parseJson(line)).data;
    if (entry) entries.set(entry.summary.id, entry);
  }
  return entries;
}

export function appendToIndex(file: string, entries: readonly IndexEntry[]): void {
  if (entries.length > 0) appendFileSync(file, lines(entries), { mode: PRIVATE_FILE });
}

export function rewriteIndex(file: string, entries: readonly IndexEntry[]): void {
  writeAtomically(file, lines(entries));
}
