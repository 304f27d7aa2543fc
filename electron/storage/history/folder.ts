// The history folder: a file for each task, and the index.
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { TaskRecord } from '../../../agent/task-record.ts';
import { readTask } from './journal.ts';
import { readIndex } from './search-index.ts';
import { indexEntry, type IndexEntry } from './summary.ts';

const EXTENSION = '.jsonl';
const TASK_ID = /^[\w-]{1,100}$/;

export const tasksFolder = (folder: string): string => path.join(folder, 'tasks');
export const indexFile = (folder: string): string => path.join(folder, 'index.jsonl');
export const isLive = ({ status }: TaskRecord): boolean => ['running', 'paused', 'taken-over'].includes(status);

export function taskFile(folder: string, id: string): string {
  if (!TASK_ID.test(id)) throw new Error('That is not the id of a task.');
  return path.join(tasksFolder(folder), id + EXTENSION);
}

/** A task that this process is not running. One that never ended was cut short by a crash. */
export function readPastTask(folder: string, id: string): TaskRecord {
  const task = readTask(taskFile(folder, id));
  if (!isLive(task)) return task;
  return {
    ...task,
    status: 'interrupted',
    question: null,
    error: 'Countersign closed before this task ended. Nothing has been sent again.',
    steps: task.steps.map((step) => (step.state === 'running' ? { ...step, state: 'failed' } : step)),
  };
}

export interface PastTasks {
  readonly entries: Map<string, IndexEntry>;
  /** Why each other task's file cannot be read, by id. */
  readonly problems: Map<string, string>;
  /** Whether the index holds these entries and nothing else. */
  readonly indexed: boolean;
}

/** Writes nothing, so a command may call it while the app is open. */
export function listPastTasks(folder: string, running: (id: string) => boolean = () => false): PastTasks {
  const index = readIndex(indexFile(folder));
  const entries = new Map<string, IndexEntry>();
  const problems = new Map<string, string>();
  for (const name of existsSync(tasksFolder(folder)) ? readdirSync(tasksFolder(folder)) : []) {
    const id = name.slice(0, -EXTENSION.length);
    if (!name.endsWith(EXTENSION) || !TASK_ID.test(id) || running(id)) continue;
    try {
      entries.set(id, index.entries.get(id) ?? indexEntry(readPastTask(folder, id)));
    } catch (error) {
      problems.set(id, (error as Error).message);
    }
  }
  const indexed = index.lines === entries.size && [...entries.keys()].every((id) => index.entries.has(id));
  return { entries, problems, indexed };
}
