import { existsSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { draftOf, makePrivateFolder } from '../../../agent/audit/durable-file.ts';
import type { TaskRecord } from '../../../agent/task-record.ts';
import { indexFile, isLive, listPastTasks, readPastTask, taskFile, tasksFolder, type PastTasks } from './folder.ts';
import { appendChange, writeTask } from './journal.ts';
import { appendToIndex, rewriteIndex } from './search-index.ts';
import { fold, indexEntry, type TaskSummary } from './summary.ts';

export interface HistoryQuery {
  /** Every word must occur in the task's text, status, first address, answer, cards or receipts. */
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
  /**
   * Throws unless the record is stored, or the user has removed the task. Pass a new object for whatever changed, and
   * the same for what did not.
   */
  save(task: TaskRecord): void;
  get(id: string): TaskRecord | null;
  search(query?: HistoryQuery): HistoryPage;
  /** Forgets these tasks, unless they are running. The audit log keeps its records. */
  remove(ids: readonly string[]): void;
  /** Empties the folder of all but the running tasks, whether or not a file can be read. */
  clear(): void;
}

/** Opening reads nothing, and saving touches one task's file. The index is read by the first search. */
export function openHistory(folder: string): History {
  makePrivateFolder(tasksFolder(folder));
  /** What is on disk for the tasks that this process is running. */
  const live = new Map<string, TaskRecord>();
  /** An ended task's pages stay open, and each request that they make would save it again. */
  const removed = new Set<string>();
  let past: PastTasks | undefined;

  const reindex = ({ entries }: PastTasks): void => rewriteIndex(indexFile(folder), [...entries.values()]);

  function pastTasks(): PastTasks {
    if (past) return past;
    past = listPastTasks(folder, (id) => live.has(id));
    if (!past.indexed) reindex(past);
    return past;
  }

  return {
    save(task): void {
      if (removed.has(task.id)) return;
      const file = taskFile(folder, task.id);
      const before = live.get(task.id);
      const listed = !before && existsSync(file) ? pastTasks().entries.get(task.id) : undefined;
      // If this write fails part-way, the next one replaces the whole file.
      live.delete(task.id);
      // A text changes when a password in it has been redacted, and the old one must not stay in the file.
      if (before?.text === task.text && isLive(task)) appendChange(file, before, task);
      else writeTask(file, task);

      const entry = isLive(task) ? undefined : indexEntry(task);
      if (entry) past?.entries.set(task.id, entry);
      else {
        past?.entries.delete(task.id);
        live.set(task.id, task);
      }
      // Nor in the index.
      if (listed && !isDeepStrictEqual(listed, entry)) reindex(pastTasks());
      else if (!listed && entry) appendToIndex(indexFile(folder), entry);
    },

    get: (id) => live.get(id) ?? (existsSync(taskFile(folder, id)) ? readPastTask(folder, id) : null),

    search({ text = '', offset = 0, limit = Infinity } = {}): HistoryPage {
      const { entries, problems } = pastTasks();
      const terms = fold(text).split(/\s+/);
      const found = [...entries.values(), ...[...live.values()].map(indexEntry)]
        .filter(({ words }) => terms.every((term) => words.includes(term)))
        .map(({ summary }) => summary)
        .sort((a, b) => b.startedAt - a.startedAt);
      return { tasks: found.slice(offset, offset + limit), total: found.length, problems: [...problems.values()] };
    },

    remove(ids): void {
      const tasks = pastTasks();
      for (const id of ids.filter((one) => !live.has(one))) {
        const file = taskFile(folder, id);
        for (const copy of [file, draftOf(file)]) rmSync(copy, { force: true });
        removed.add(id);
        tasks.entries.delete(id);
        tasks.problems.delete(id);
      }
      reindex(tasks);
    },

    clear(): void {
      // Writes nothing, so that it works on a full disk.
      const { entries, problems } = listPastTasks(folder, (id) => live.has(id));
      for (const id of [...entries.keys(), ...problems.keys()]) removed.add(id);
      past = undefined;
      const kept = [tasksFolder(folder), ...[...live.keys()].map((id) => taskFile(folder, id))];
      for (const parent of [folder, tasksFolder(folder)]) {
        for (const file of readdirSync(parent).map((name) => path.join(parent, name))) {
          if (!kept.includes(file)) rmSync(file, { recursive: true, force: true });
        }
      }
    },
  };
}
