// A task's file: its whole record on the first line, then one line for each change while it runs.
import { fdatasyncSync, readFileSync, writeFileSync } from 'node:fs';
import { z } from 'zod';
import { withFile, writeAtomically } from '../../../agent/audit/durable-file.ts';
import { parseVersioned, StoredFileError } from '../../../agent/audit/versioned.ts';
import type { TaskRecord } from '../../../agent/task-record.ts';
import { version1Schema } from './version-1.ts';

export const HISTORY_VERSION = 2;

const changeSchema = z.object({
  version: z.number(),
  /** Members with a new value. */
  set: z.record(z.string(), z.unknown()),
  /** Lists that keep their first `keep` items and go on with `add`. */
  lists: z.record(z.string(), z.object({ keep: z.number().int().min(0), add: z.array(z.unknown()) })).default({}),
});
type Change = Omit<z.infer<typeof changeSchema>, 'version'>;

export const statusSchema = z.enum(['running', 'paused', 'taken-over', 'done', 'stopped', 'failed', 'interrupted']);
const time = z.number().min(0).max(8.64e15);
const phrase = z.array(z.union([z.string(), z.object({ value: z.string() })]));
/** The members that history itself reads. */
const taskShape = z.object({
  id: z.string(),
  text: z.string(),
  status: statusSchema,
  startedAt: time,
  planner: z.object({ label: z.string(), scripted: z.boolean() }),
  steps: z.array(z.object({ state: z.string() })),
  cards: z.array(z.object({})),
  receipts: z.array(z.object({ at: time, title: phrase, origin: z.string(), outcome: z.object({}).nullable() })),
});

const line = (change: Partial<Change>): string => `${JSON.stringify({ version: HISTORY_VERSION, ...change })}\n`;

/** Records are immutable, so what has not changed is the same object. */
function difference(before: TaskRecord, after: TaskRecord): Change {
  const change: Change = { set: {}, lists: {} };
  for (const key of Object.keys(after) as (keyof TaskRecord)[]) {
    const [old, value] = [before[key], after[key]];
    if (old === value) continue;
    if (Array.isArray(old) && Array.isArray(value)) {
      const differing = value.findIndex((item, index) => item !== old[index]);
      const keep = differing === -1 ? value.length : differing;
      if (keep < Math.max(old.length, value.length)) change.lists[key] = { keep, add: value.slice(keep) };
    } else change.set[key] = value;
  }
  return change;
}

export function writeTask(file: string, task: TaskRecord): void {
  writeAtomically(file, line({ set: { ...task } }));
}

/** Every change outlasts the process. A new receipt also outlasts a power cut. */
export function appendChange(file: string, before: TaskRecord, after: TaskRecord): void {
  withFile(file, 'a', (descriptor) => {
    writeFileSync(descriptor, line(difference(before, after)));
    if (after.receipts.length > before.receipts.length) fdatasyncSync(descriptor);
  });
}

export function readTask(file: string): TaskRecord {
  const [first = '', ...rest] = readFileSync(file, 'utf8').split('\n');
  const task: Record<string, unknown> = {};
  let isVersion1 = false;
  // What follows the last line feed is nothing, or a change that a crash cut short.
  for (const text of [first, ...rest.slice(0, -1)]) {
    const { version, set, lists } = parseVersioned(file, text, HISTORY_VERSION, changeSchema);
    isVersion1 = version === 1;
    Object.assign(task, set);
    for (const [key, { keep, add }] of Object.entries(lists)) {
      const list = task[key];
      task[key] = Array.isArray(list) ? [...list.slice(0, keep), ...add] : undefined;
    }
  }
  const upgraded = isVersion1 ? version1Schema.safeParse(task) : null;
  const error = taskShape.safeParse(task).error ?? upgraded?.error;
  if (error) throw new StoredFileError(file, `is damaged at "${error.issues[0]?.path.join('.')}"`);
  return (upgraded?.data ?? task) as unknown as TaskRecord;
}
