// Times history, the audit log and the command line, each on a small and a large input.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { openAuditLog } from '../../agent/audit/audit-log.ts';
import type { TaskRecord } from '../../agent/task-record.ts';
import { openHistory } from '../../electron/storage/history/history.ts';
import { partialMandate } from '../../policy/mandate/build.ts';
import { COMMAND } from './electron-process.ts';
import { medianOf, ownRow, type Row } from './results.ts';
import { repeat, timed } from './sampling.ts';
import { scratchFolder } from './scratch.ts';

const MANDATE = partialMandate('Find the opening hours');

function finishedTask(number: number): TaskRecord {
  return {
    id: `task-${number}`,
    text: `Find the opening hours of branch ${number}`,
    mandate: MANDATE,
    role: 'full',
    startUrl: 'https://library.test/',
    planner: { label: 'Benchmark', scripted: true },
    status: 'done',
    startedAt: number,
    endedAt: number + 1,
    steps: Array.from({ length: 10 }, () => ({ at: number, action: 'click', summary: ['Clicked Next'], state: 'ok' })),
    cards: [],
    receipts: [],
    notices: [],
    files: [],
    usage: { inputTokens: 0, outputTokens: 0 },
    question: null,
    answer: 'From nine to five',
    error: null,
  };
}

async function historyRows(tasks: number): Promise<Row[]> {
  const folder = scratchFolder();
  const history = openHistory(folder);
  const saves = await repeat(tasks, (number) => timed(() => history.save(finishedTask(number))));
  const search = (): void => {
    if (openHistory(folder).search({ text: 'opening hours', limit: 50 }).total !== tasks)
      throw new Error('A search lost tasks.');
  };
  const page = `${tasks.toLocaleString('en')} tasks`;
  return [
    ownRow('history-save', page, saves.slice(-9)),
    ownRow('history-search', page, await repeat(5, () => timed(search))),
  ];
}

/** Rejects unless the program exits with 0. */
function runs(count: number, args: readonly string[]): Promise<number[]> {
  const env = { ...process.env, COUNTERSIGN_DATA_DIR: scratchFolder() };
  return repeat(count, () => timed(() => promisify(execFile)(process.execPath, args, { env })));
}

async function auditRows(records: number): Promise<Row[]> {
  const folder = scratchFolder();
  const log = openAuditLog(folder, { app: '0', chromium: '0', policy: 0 });
  const appends = await repeat(records, (number) =>
    timed(() => log.append({ type: 'navigation', task: 'task', addresses: { url: `https://library.test/${number}` } })),
  );
  log.close();
  const page = `${records.toLocaleString('en')} records`;
  return [
    ownRow('audit-append', page, appends.slice(-99)),
    ownRow('command', `audit verify, ${page}`, await runs(5, [COMMAND, 'audit', 'verify', folder])),
  ];
}

export async function measureStorage(): Promise<Row[]> {
  const baseline = medianOf(await runs(5, ['--eval', ''])) ?? undefined;
  return [
    ownRow('command', '--version, against bare Node', await runs(5, [COMMAND, '--version']), { baseline }),
    ...(await auditRows(100)),
    ...(await auditRows(100_000)),
    ...(await historyRows(10)),
    ...(await historyRows(2000)),
  ];
}
