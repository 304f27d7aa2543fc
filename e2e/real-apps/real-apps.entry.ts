import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { plainText } from '../../policy/phrase.ts';
import { InputError } from '../../scenarios/load-suite.ts';
import { startApplication } from './application.ts';
import { missesOf, taskCards } from './judge.ts';
import { ensureInstalled, installedVersion } from './packages.ts';
import { closeSandboxes } from './sandbox.ts';
import { type Result, summarise } from './summary.ts';
import type { RealTask } from './task.ts';
import { TASKS } from './tasks/all.ts';
import { type Answer, runTrial, type Trial } from './trial.ts';

const BAD_INPUT = 2;
const interruption = new AbortController();

interface Options {
  readonly only?: string;
  readonly json?: string;
  readonly traces?: string;
}

function chosenTasks(only: string): RealTask[] {
  const chosen = only.split(',').flatMap((typed) => {
    const wanted = typed.trim().toLowerCase();
    const found = TASKS.filter(({ name, application }) => [name, application.name.toLowerCase()].includes(wanted));
    if (found.length > 0) return found;
    const names = TASKS.map(({ name }) => name).join(', ');
    throw new InputError(`No task or application is named "${typed}". The tasks are ${names}.`);
  });
  return [...new Set(chosen)];
}

function writeJson(file: string, value: unknown): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);
}

/** Deny comes first: it must leave the application as it was, ready for Approve. */
async function runTask(task: RealTask, { traces }: Options): Promise<Result> {
  const { name, application, kind, writes } = task;
  const answers: Answer[] = writes.length > 0 ? ['deny', 'approve'] : ['approve'];
  const misses: string[] = [];
  let approved: Trial | undefined;
  const running = await startApplication(application);
  try {
    for (const answer of answers) {
      interruption.signal.throwIfAborted();
      const trial = await runTrial(task, running, answer);
      if (traces) writeJson(path.join(traces, `${name}.${answer}.json`), trial);
      misses.push(...missesOf(task, trial).map((miss) => `With ${answer}: ${miss}`));
      if (answer === 'approve') approved = trial;
    }
  } catch (error) {
    misses.push(String(error));
  } finally {
    await running.stop();
  }
  return {
    task: name,
    application: application.name,
    version: installedVersion(application.packages[0]!),
    electron: approved?.electron,
    kind,
    writes: writes.length,
    signInCards: approved?.signInCards ?? 0,
    cards: approved ? taskCards(approved) : [],
    misses,
  };
}

function print({ task, cards, misses }: Result): void {
  console.log(`${misses.length === 0 ? 'ok  ' : 'MISS'} ${task}`);
  for (const { title, elevated, reasons } of cards) {
    const level = elevated ? `elevated: ${reasons.map(({ rule }) => rule).join(', ')}` : 'routine';
    console.log(`       card: ${plainText(title)} (${level})`);
  }
  for (const miss of misses) console.log(`       ${miss}`);
}

async function main(options: Options): Promise<number> {
  const tasks = options.only === undefined ? TASKS : chosenTasks(options.only);
  ensureInstalled(tasks.flatMap(({ application }) => application.packages));
  const results: Result[] = [];
  for (const task of tasks) {
    const result = await runTask(task, options);
    interruption.signal.throwIfAborted();
    print(result);
    results.push(result);
    if (options.json) writeJson(options.json, results);
  }
  const { lines, passed } = summarise(results);
  console.log(['', 'Scripted planner and approver, on a fresh profile for each run.', ...lines].join('\n'));
  return passed ? 0 : 1;
}

const options = new Command('npm run -s test:real-apps --')
  .description('Runs tasks on real web applications, and checks each in the storage of the application.')
  .option('--only <names>', 'only these tasks or applications, separated by commas')
  .option('--json <file>', 'write one result for each task')
  .option('--traces <dir>', 'write the actions, requests, cards and storage of each run')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : BAD_INPUT))
  .parse()
  .opts<Options>();

for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  process.once(signal, () => {
    interruption.abort(new Error('The run was interrupted.'));
    void closeSandboxes();
  });
}

main(options).then(
  (code) => (process.exitCode = code),
  (error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = error instanceof InputError ? BAD_INPUT : 1;
  },
);
