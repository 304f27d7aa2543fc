import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { stringify } from 'csv-stringify/sync';
import { PRIVATE_FILE } from '../../../agent/audit/durable-file.ts';
import type { TaskRecord } from '../../../agent/task-record.ts';
import type { Card } from '../../../policy/card.ts';
import { plainText } from '../../../policy/phrase.ts';
import type { History } from './history.ts';
import { HISTORY_VERSION } from './journal.ts';
import { outcomeText } from './summary.ts';

export type ExportFormat = 'json' | 'csv';

export interface Exported {
  readonly tasks: number;
  /** Task files that could not be read, and are not in the export. */
  readonly problems: string[];
}

const TASK_COLUMNS = ['task_id', 'started', 'task', 'status', 'planner', 'answer'];
const CARD_ROLES = ['recipient', 'amount', 'file'] as const;
const COMMIT_COLUMNS = ['sent', 'commit', 'origin', 'method', 'digest', 'outcome', 'recipients', 'amounts', 'files'];
const isoTime = (time: number): string => new Date(time).toISOString();

function cardCells(card: Card | undefined): string[] {
  const rows = card?.rows ?? [];
  return CARD_ROLES.map((wanted) => rows.flatMap(({ role, value }) => (role === wanted ? [value] : [])).join('; '));
}

/** A row for each receipt, and for each card that was not approved, whose `sent` is empty. In order of time. */
function commitRows({ receipts, cards }: TaskRecord): string[][] {
  const sent = receipts.map((receipt) => {
    const { at, title, origin, method, digest, cardId } = receipt;
    const card = cards.find(({ id }) => id === cardId)?.card;
    const cells = [isoTime(at), plainText(title), origin, method, digest, outcomeText(receipt), ...cardCells(card)];
    return { at, cells };
  });
  const withheld = cards
    .filter(({ outcome }) => outcome !== 'approved')
    .map(({ card, outcome, answeredAt }) => {
      const { origin = '', method = '' } = card.destination ?? {};
      return { at: answeredAt, cells: ['', plainText(card.title), origin, method, '', outcome, ...cardCells(card)] };
    });
  const rows = [...sent, ...withheld].sort((a, b) => a.at - b.at).map(({ cells }) => cells);
  return rows.length > 0 ? rows : [COMMIT_COLUMNS.map(() => '')];
}

function* csvChunks(tasks: Iterable<TaskRecord>): Generator<string> {
  // Without the byte order mark, Excel does not read the file as UTF-8.
  yield stringify([[...TASK_COLUMNS, ...COMMIT_COLUMNS]], { bom: true, record_delimiter: 'windows' });
  for (const task of tasks) {
    const { id, startedAt, text, status, planner, answer } = task;
    const cells = [id, isoTime(startedAt), text, status, planner.label, answer ?? ''];
    // Some spreadsheets trim a cell before they look for a formula.
    const rows = commitRows(task).map((tail) => [...cells, ...tail].map((cell) => cell.trimStart()));
    yield stringify(rows, { escape_formulas: true, quoted: true, record_delimiter: 'windows' });
  }
}

function* jsonChunks(tasks: Iterable<TaskRecord>): Generator<string> {
  yield `{"version":${HISTORY_VERSION},"tasks":[`;
  let separator = '\n';
  for (const task of tasks) {
    yield separator + JSON.stringify(task);
    separator = ',\n';
  }
  yield '\n]}\n';
}

/** Writes the tasks that match `text`, holding one in memory at a time. A failure leaves an existing file as it was. */
export async function exportHistory(
  history: History,
  file: string,
  format: ExportFormat,
  text = '',
): Promise<Exported> {
  const found = history.search({ text });
  const result = { tasks: 0, problems: [...found.problems] };
  function* records(): Generator<TaskRecord> {
    for (const { id } of found.tasks) {
      let task: TaskRecord | null = null;
      try {
        task = history.get(id);
      } catch (error) {
        result.problems.push((error as Error).message);
      }
      if (!task) continue;
      result.tasks += 1;
      yield task;
    }
  }

  const draft = `${file}.${randomUUID()}.tmp`;
  try {
    const chunks = format === 'csv' ? csvChunks(records()) : jsonChunks(records());
    await pipeline(chunks, createWriteStream(draft, { mode: PRIVATE_FILE, flush: true }));
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
  return result;
}
