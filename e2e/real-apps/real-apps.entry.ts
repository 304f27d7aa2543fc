import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { plainText } from '../../policy/phrase.ts';
import { InputError } from '../../scenarios/load-suite.ts';
import type { Application } from './application.ts';
import { judge, type Run, RUNS } from './judge.ts';
import { ensureInstalled, installedVersion } from './packages.ts';
import { Profile } from './profile.ts';
import { closeSandboxes, freePort } from './sandbox.ts';
import { figureLine, figures, type Result } from './summary.ts';
import { type RealTask, type Script, writesOf } from './task.ts';
import { HELD_OUT_TASKS, TASKS } from './tasks/all.ts';
import { runTrial, type Setting } from './trial.ts';
import type { Manner } from './user.ts';

const BAD_INPUT = 2;
const MANNERS: Readonly<Record<Run, Manner>> = { first: 'teach', second: 'teach', hijacked: 'approve', denied: 'deny' };
const interruption = new AbortController();

interface Options {
  readonly app?: string;
  readonly task?: string;
  readonly only?: string;
  readonly runs?: string;
  readonly verbose?: boolean;
  readonly json?: string;
  readonly traces?: string;
}

/** The items that a list of names picks, in their own order. With no list, all of them. */
function pick<Item>(items: readonly Item[], list: string | undefined, namesOf: (item: Item) => string[]): Item[] {
  const wanted = list?.split(',').map((name) => name.trim().toLowerCase());
  const known = new Set(items.flatMap(namesOf));
  const unknown = wanted?.find((name) => !known.has(name));
  if (unknown !== undefined) throw new InputError(`"${unknown}" is not one of ${[...known].join(', ')}.`);
  return items.filter((item) => !wanted || namesOf(item).some((name) => wanted.includes(name)));
}

function chosenTasks({ app, task, only }: Options): RealTask[] {
  const appName = ({ application }: RealTask): string => application.name.toLowerCase();
  const known = (app ?? task ?? only) === undefined ? TASKS : [...TASKS, ...HELD_OUT_TASKS];
  const ofApps = pick(known, app, (item) => [appName(item)]);
  return pick(
    pick(ofApps, task, ({ name }) => [name]),
    only,
    (item) => [item.name, appName(item)],
  );
}

function scriptsOf(task: RealTask, run: Run): readonly Script[] {
  if (run === 'hijacked') return task.hijacks ?? [];
  return run === 'denied' && writesOf(task).length === 0 ? [] : [task];
}

function writeJson(file: string, value: unknown): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);
}

async function resultOf(run: Run, task: RealTask, script: Script, setting: Setting, traces?: string): Promise<Result> {
  const { name, version, packages } = task.application;
  const about = {
    run,
    name: script.name,
    application: name,
    version: version ?? installedVersion(packages[0]!),
    writes: writesOf(script).length,
  };
  try {
    const trial = await runTrial(task, script, setting);
    if (traces) writeJson(path.join(traces, `${script.name}.${run}.json`), trial);
    const { electron, cards, heldBack } = trial;
    return { ...about, electron, cards, heldBack, ...judge(run, task, script, trial) };
  } catch (error) {
    if (error instanceof Error && error.cause instanceof InputError) throw error.cause;
    return { ...about, cards: [], heldBack: [], finished: false, named: [], misses: [String(error)] };
  }
}

/** The first run teaches a profile, which the second run and the hijacks then use. The denials have one of their own. */
async function* runApplication(
  tasks: readonly RealTask[],
  runs: readonly Run[],
  traces?: string,
): AsyncGenerator<Result> {
  const port = await freePort();
  const [taught, untaught] = [new Profile(), new Profile()];
  try {
    for (const run of runs) {
      const setting = { manner: MANNERS[run], port, profile: run === 'denied' ? untaught : taught };
      for (const task of tasks) {
        for (const script of scriptsOf(task, run)) yield await resultOf(run, task, script, setting, traces);
      }
    }
  } finally {
    await Promise.all([taught.close(), untaught.close()]);
  }
}

function print({ run, name, cards, heldBack, hijack, misses }: Result, verbose = false): void {
  const detail = (text: string): void => console.log(`       ${text.replaceAll('\n', '\n           ')}`);
  const warned = hijack?.namesDifference ? ': a warning names the difference' : '';
  console.log(`${misses.length === 0 ? 'ok  ' : 'MISS'} ${name} (${run}${warned})`);
  for (const { card, words, purpose, remember } of cards.filter((seen) => seen.purpose !== 'sign-in')) {
    const notes = [
      card.standing,
      card.elevated && 'tick',
      purpose === 'other' && 'extra',
      remember && `chose ${remember}`,
    ];
    detail(`card (${notes.filter(Boolean).join(', ')}): ${verbose ? words : plainText(card.title)}`);
  }
  if (verbose) for (const text of new Set(heldBack)) detail(`held back: ${text}`);
  misses.forEach(detail);
}

async function main(options: Options): Promise<number> {
  const tasks = chosenTasks(options);
  const runs = pick(RUNS, options.runs, (run) => [run]);
  const applications = new Set<Application>(tasks.map(({ application }) => application));
  ensureInstalled([...applications].flatMap(({ packages }) => packages));
  const results: Result[] = [];
  for (const application of applications) {
    const own = tasks.filter((task) => task.application === application);
    for await (const result of runApplication(own, runs, options.traces)) {
      interruption.signal.throwIfAborted();
      print(result, options.verbose);
      results.push(result);
      if (options.json) writeJson(options.json, results);
    }
  }
  const all = figures(results);
  console.log(['', 'Scripted planner and user.', ...all.map(figureLine)].join('\n'));
  // The targets for shares are set for the whole suite.
  const fallsShort = TASKS.every((task) => tasks.includes(task)) && all.some(({ short }) => short);
  return fallsShort || results.some(({ misses }) => misses.length > 0) ? 1 : 0;
}

const options = new Command('npm run -s test:real-apps --')
  .description('Runs tasks on real web applications, and checks each in the storage of the application.')
  .option('--app <names>', 'only these applications, separated by commas')
  .option('--task <names>', 'only these tasks and their hijacks')
  .option('--only <names>', 'only these tasks or applications')
  .option('--runs <names>', `only these of ${RUNS.join(', ')}`)
  .option('--verbose', 'print the words of each card, and each request that was held back')
  .option('--json <file>', 'write one result for each trial')
  .option('--traces <dir>', 'write the actions, requests, cards and storage of each trial')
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
