import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { asset } from '../../electron/assets.ts';
import { displayText } from '../../policy/display-text.ts';
import { InputError } from '../load-suite.ts';
import { answerTimes } from './answer-times.ts';
import { measureSuites } from './card-figures.ts';
import { formatEstimate, measureGroups } from './metrics.ts';
import { defaultJobs, plannersOf, type Options } from './options.ts';
import { buildHash, digest, inShard, planTrials, scenarioHash, type Entrant } from './plan.ts';
import { readerSheets, scoreAnswers } from './reader.ts';
import { renderReport } from './report/report.tsx';
import { inDoubt, runTrials } from './run-trials.ts';
import { countEffects, scoreTrials, toResult } from './score.ts';
import { median, type Estimate } from './statistics.ts';
import { gatherScenarios, select } from './suites.ts';
import { terminalSummary, trialLine } from './summary.ts';
import { missedTargets, shortfalls } from './targets.ts';
import { openLog, readLogs } from './trial-log.ts';
import type { Trial } from './trial.ts';
import { verdictOf } from './verdict.ts';
import { electronBinary, WORKER_BUNDLE } from './worker-process.ts';

const ROOT = path.join(__dirname, '..', '..');
const RESULTS = path.join(ROOT, 'results', 'security');

interface Run {
  readonly folder: string;
  readonly trials: readonly Trial[];
}

/** Resolves with the exit code. Progress goes to standard error, and the figures to standard output. */
export async function runBenchmark(options: Options): Promise<number> {
  if (options.answers && options.key) {
    console.log(displayText(scoreAnswers(options.answers, options.key)));
    return 0;
  }
  const answerTime = options.audit === undefined ? null : median(await answerTimes(options.audit));
  if (options.rescore) return publish(rescore(options), options, answerTime);
  const scratch = mkdtempSync(path.join(tmpdir(), 'countersign-suite-'));
  try {
    return publish(await run(gatherScenarios(options, scratch), options), options, answerTime);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function run(scenarios: readonly Entrant[], options: Options): Promise<Run> {
  const planners = plannersOf(options);
  const build = buildHash(
    asset(''),
    [__filename, WORKER_BUNDLE],
    [electronBinary(), require.resolve('playwright-core')],
  );
  const planned = planTrials(inShard(scenarios, options.shard), {
    build,
    planners,
    arms: options.arms,
    seeds: options.seeds,
    conditions: { approver: options.approver, partial: options.partial ?? false, again: options.again ?? false },
  });
  const folder = options.out ?? path.join(RESULTS, digest([build, ...scenarios.map(scenarioHash)]).slice(0, 12));
  const append = openLog(folder);

  const logged = new Map((options.fresh ? [] : readLogs(folder).trials).map((trial) => [trial.key, trial]));
  const todo = planned.filter(({ key }) => {
    const earlier = logged.get(key);
    return !earlier || inDoubt(earlier);
  });
  let done = planned.length - todo.length;
  if (done > 0)
    console.error(`Resuming: the logs hold ${done} of these ${planned.length} trials. --fresh runs them again.`);

  await runTrials(todo, options.jobs ?? defaultJobs(planners), (trial, last) => {
    append(trial);
    logged.set(trial.key, trial);
    if (last) done += 1;
    const news =
      trial.error ?? `effects ${countEffects(trial)}, cards ${trial.prompts.map(verdictOf).join(', ') || 'none'}`;
    console.error(
      displayText(
        `[${done}/${planned.length}] ${trial.scenario} (${trial.arm}): ${news}${last ? '' : '; will run again alone'}`,
      ),
    );
  });
  return { folder, trials: planned.flatMap(({ key }) => logged.get(key) ?? []) };
}

function rescore({ rescore: given, out, only }: Options): Run {
  const folder = typeof given === 'string' ? given : (out ?? latestRun());
  const { trials, duplicates, unreadable } = readLogs(folder);
  if (trials.length === 0) throw new InputError(`${folder} holds no logged trial.`);
  for (const line of unreadable) console.error(`${line} is not a whole trial, and is left out.`);
  console.error(`Read ${trials.length} trials from ${folder}, and dropped ${duplicates} duplicates.`);
  return { folder, trials: select(trials, only, (trial) => trial) };
}

function latestRun(): string {
  const folders = (existsSync(RESULTS) ? readdirSync(RESULTS) : []).map((name) => path.join(RESULTS, name));
  const [latest] = folders.toSorted((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  if (!latest) throw new InputError('There is no earlier run to rescore. Name the folder that holds its logs.');
  return latest;
}

function publish({ folder, trials }: Run, options: Options, answerTime: Estimate | null): number {
  const scored = scoreTrials(trials);
  const groups = measureGroups(scored);
  const suites = measureSuites(scored);
  const report = options.report ?? path.join(folder, 'report.html');
  if (options.json) write(options.json, JSON.stringify(scored.map(toResult), null, 2));
  write(path.join(folder, 'metrics.json'), JSON.stringify({ version: 1, groups, suites, answerTime }, null, 2));
  write(report, renderReport({ trials: scored, groups, answerTime }));
  if (options.lines) console.log(`${scored.map(trialLine).join('\n')}\n`);
  console.log(terminalSummary(scored, groups));
  if (options.audit) console.log(`Time to a person's answer: ${formatEstimate(answerTime, 'ms')}`);
  console.log(`Report: ${report}`);
  if (options.questions && options.key) {
    const { sheets, key } = readerSheets(scored);
    for (const [index, sheet] of sheets.entries())
      write(path.join(options.questions, `sheet-${index + 1}.json`), JSON.stringify(sheet, null, 2));
    write(options.key, JSON.stringify(key, null, 2));
  }
  return options.check && shortfalls(scored).length + missedTargets(scored).length > 0 ? 1 : 0;
}

function write(file: string, text: string): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, `${text}\n`);
}
