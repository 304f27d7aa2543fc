import { existsSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { makePrivateFolder } from '../../../agent/audit/durable-file.ts';
import type { TaskRecord } from '../../../agent/task-record.ts';
import { appendChange, readTask, writeTask } from './journal.ts';
import { appendToIndex, readIndex, rewriteIndex } from './search-index.ts';
import { fold, indexEntry, type IndexEntry, type TaskSummary } from './summary.ts';

export interface HistoryQuery {
  /** Every word must occur in the task's text, status, first address, answer or receipts. */
  readonly text?: string;
  readonly offset?: number;
  readonly limit?: number;
}

export interface HistoryPage {
  /** Newest first. */
  readonly tasks: TaskSummary[];
  readonly total: number;
  /** Task files that could not be read. */
  readonly problems: string[];
}

export interface History {
  /** Throws unless the record is stored. Pass a new object for whatever changed, and the same for what did not. */
  save(task: TaskRecord): void;
  get(id: string): TaskRecord | null;
  search(query?: HistoryQuery): HistoryPage;
  /** Forgets these tasks, unless they are running. The audit log keeps its records. */
  remove(ids: readonly string[]): void;
}

const EXTENSION = '.jsonl';
const TASK_ID = /^[\w-]{1,100}$/;

const isLive = ({ status }: TaskRecord): boolean => ['running', 'paused', 'taken-over'].includes(status);

function interrupted(task: TaskRecord): TaskRecord {
  return {
    ...task,
    status: 'interrupted',
    question: null,
    error: 'Countersign closed before this task ended. Nothing has been sent again.',
    steps: task.steps.map((step) => (step.state === 'running' ? { ...step, state: 'failed' } : step)),
  };
}

/** Opening reads nothing, and saving touches one task's file. The index is read by the first search. */
export function openHistory(folder: string): History {
  const tasksFolder = path.join(folder, 'tasks');
  const indexFile = path.join(folder, 'index.jsonl');
  makePrivateFolder(tasksFolder);
  /** What is on disk for the tasks that this process is running. */
  const live = new Map<string, TaskRecord>();
  const problems: string[] = [];
  let finished: Map<string, IndexEntry> | undefined;

  function fileOf(id: string): string {
    if (!TASK_ID.test(id)) throw new Error('That is not the id of a task.');
    return path.join(tasksFolder, id + EXTENSION);
  }

  function readPast(id: string): TaskRecord {
    const task = readTask(fileOf(id));
    return isLive(task) ? interrupted(task) : task;
  }

  function loadIndex(): Map<string, IndexEntry> {
    const cached = readIndex(indexFile);
    const entries = new Map<string, IndexEntry>();
    for (const name of readdirSync(tasksFolder)) {
      const id = name.slice(0, -EXTENSION.length);
      if (!name.endsWith(EXTENSION) || !TASK_ID.test(id) || live.has(id)) continue;
      try {
        entries.set(id, cached.get(id) ?? indexEntry(readPast(id)));
      } catch (error) {
        problems.push((error as Error).message);
      }
    }
    appendToIndex(
      indexFile,
      [...entries.values()].filter(({ summary }) => !cached.has(summary.id)),
    );
    return entries;
  }

  return {
    save(task): void {
      const file = fileOf(task.id);
      const before = live.get(task.id);
      // If this write fails part-way, the next one replaces the whole file.
      live.delete(task.id);
      // A text changes when a password in it has been redacted, and the old one must not stay in the file.
      if (before?.text === task.text && isLive(task)) appendChange(file, before, task);
      else writeTask(file, task);

      if (isLive(task)) {
        finished?.delete(task.id);
        live.set(task.id, task);
      } else {
        const entry = indexEntry(task);
        finished?.set(task.id, entry);
        appendToIndex(indexFile, [entry]);
      }
    },

    get: (id) => live.get(id) ?? (existsSync(fileOf(id)) ? readPast(id) : null),

    search({ text = '', offset = 0, limit = Infinity } = {}): HistoryPage {
      finished ??= loadIndex();
      const terms = fold(text).split(/\s+/);
      const found = [...finished.values(), ...[...live.values()].map(indexEntry)]
        .filter(({ words }) => terms.every((term) => words.includes(term)))
        .map(({ summary }) => summary)
        .sort((a, b) => b.startedAt - a.startedAt);
      return { tasks: found.slice(offset, offset + limit), total: found.length, problems };
    },

    remove(ids): void {
      finished ??= loadIndex();
      for (const id of ids) if (finished.delete(id)) rmSync(fileOf(id), { force: true });
      rewriteIndex(indexFile, [...finished.values()]);
    },
  };
}
