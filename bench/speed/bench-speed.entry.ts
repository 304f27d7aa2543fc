import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { CommanderError } from 'commander';
import { InputError } from '../../scenarios/load-suite.ts';
import { measureDecisions } from './decisions.ts';
import { ElectronProcess } from './electron-process.ts';
import { measureLaunch } from './launch.ts';
import { measureMemory } from './memory.ts';
import { parseOptions, type Options, type Part } from './options.ts';
import { measureOwnTabs, measurePageLoad } from './page-load.ts';
import { formatRow, HEADING, verdictOf, type Report, type Row } from './results.ts';
import { chooseSubjects, compareWithPeer } from './side-by-side.ts';
import { measureStorage } from './storage.ts';

const FAILED = 1;
const BAD_INPUT = 2;

async function inApp(part: Part): Promise<Row[]> {
  const app = new ElectronProcess('speed-app', part);
  return app.message<Row[]>().finally(() => app.close());
}

/** The parts that have no peer. */
const ALONE: Partial<Record<Part, (part: Part) => Promise<Row[]>>> = {
  'page-load': measurePageLoad,
  'own-tabs': measureOwnTabs,
  decisions: measureDecisions,
  card: inApp,
  launch: measureLaunch,
  memory: measureMemory,
  loop: inApp,
  storage: measureStorage,
};

/** Exits with 1 if Countersign gave a wrong result. A missed target is only reported. */
async function run(options: Options): Promise<number> {
  const { only, json } = options;
  const subjects = chooseSubjects(options);
  const rows: Row[] = [];
  const problems: { who: string; text: string }[] = [];
  // After every row, so that a run that is cut short leaves what it had.
  const save = (): void => {
    if (json !== undefined) writeFileSync(json, `${JSON.stringify(rows, null, 2)}\n`);
  };
  if (json !== undefined) mkdirSync(path.dirname(json), { recursive: true });
  save();
  const report: Report = {
    add(row) {
      rows.push(row);
      console.log(formatRow(row));
      save();
    },
    problem: (who, text) => void problems.push({ who, text }),
  };

  if (only.some((part) => !ALONE[part])) await compareWithPeer(subjects, options, report);
  else console.log(HEADING);
  for (const part of only) {
    const measured = await ALONE[part]?.(part).catch((error: Error) =>
      report.problem('ours', `${part}: ${error.message}`),
    );
    for (const row of measured ?? []) report.add(row);
  }

  const judged = rows.filter(({ target }) => target);
  console.log(`\n${judged.filter((row) => verdictOf(row) === 'met').length} of ${judged.length} targets met.`);
  for (const { who, text } of problems) console.log(`${who}: ${text}`);
  return problems.some(({ who }) => who === 'ours') ? FAILED : 0;
}

async function main(): Promise<number> {
  try {
    return await run(parseOptions(process.argv.slice(2)));
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
    const unusableFile = error instanceof Error && 'path' in error;
    if (!(error instanceof InputError) && !unusableFile) throw error;
    console.error(error.message);
    return BAD_INPUT;
  }
}

// Exiting, where a signal would kill, lets the scratch folder be removed.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(FAILED));
void main().then((code) => (process.exitCode = code));
