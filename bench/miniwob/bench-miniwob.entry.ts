import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Command } from 'commander';
import { list, plannersOf, positive } from '../../scenarios/bench/options.ts';
import { electronBinary } from '../../scenarios/bench/worker-process.ts';
import { InputError } from '../../scenarios/load-suite.ts';
import type { Episode, Job } from './job.ts';
import { episodeLine, summarise } from './summary.ts';

const PACKAGE = 'miniwob==1.1.0';
const INSTALL_FOLDER = path.join(__dirname, '../../results/miniwob/package');
const BAD_INPUT = 2;
/** What a model is given by default: the tasks with one short instruction and a few plain controls. */
const MODEL_TASKS = `choose-list click-button click-button-sequence click-checkboxes click-checkboxes-soft
  click-checkboxes-transfer click-collapsible click-collapsible-2 click-dialog click-dialog-2 click-link click-option
  click-scroll-list click-tab click-tab-2 click-test click-test-2 click-widget enter-date enter-password enter-text
  enter-text-2 enter-text-dynamic focus-text focus-text-2 login-user navigate-tree read-table simple-arithmetic
  use-autocomplete`.split(/\s+/);

interface Options {
  readonly model?: string;
  readonly modelUrl?: string;
  readonly tasks?: string[];
  readonly seeds: number;
  readonly maxSteps: number;
  readonly pages?: string;
  readonly json?: string;
}

function installPages(): string {
  const pages = path.join(INSTALL_FOLDER, 'miniwob/html');
  if (existsSync(pages)) return pages;
  const pip = ['-m', 'pip', 'install', '--quiet', '--no-deps', '--target', INSTALL_FOLDER, PACKAGE];
  if (spawnSync('python3', pip, { stdio: 'inherit' }).status === 0) return pages;
  throw new InputError(`pip could not install ${PACKAGE}. Install it yourself, and name its html folder with --pages.`);
}

function jobFor(options: Options): Omit<Job, 'dataDir'> {
  const model = options.model
    ? (plannersOf({ model: [options.model], modelUrl: options.modelUrl })[0]?.model ?? null)
    : null;
  const pages = path.resolve(options.pages ?? installPages());
  const folder = path.join(pages, 'miniwob');
  if (!existsSync(folder)) throw new InputError(`${pages} is not MiniWoB++'s html folder.`);
  const known = readdirSync(folder).flatMap((file) => (file.endsWith('.html') ? path.basename(file, '.html') : []));
  const tasks = options.tasks ?? (model ? MODEL_TASKS : known);
  const unknown = tasks.find((task) => !known.includes(task));
  if (unknown) throw new InputError(`MiniWoB++ has no task called ${unknown}.`);
  return { pages, tasks, model, seeds: options.seeds, maxSteps: options.maxSteps };
}

async function run(options: Options): Promise<boolean> {
  const job: Job = { ...jobFor(options), dataDir: mkdtempSync(path.join(tmpdir(), 'countersign-miniwob-')) };
  // Chromium refuses to start its sandbox as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const worker = spawn(electronBinary(), [...flags, path.join(__dirname, 'miniwob-worker.cjs')], {
    env: { ...process.env, COUNTERSIGN_MINIWOB_JOB: JSON.stringify(job) },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let log = '';
  worker.stderr?.on('data', (chunk: Buffer) => (log = (log + chunk.toString()).slice(-2000)));
  const episodes: Episode[] = [];
  worker.on('message', (episode: Episode) => {
    episodes.push(episode);
    console.log(episodeLine(episode));
    if (options.json) writeFileSync(options.json, `${JSON.stringify(episodes, null, 2)}\n`);
  });
  await once(worker, 'exit');
  rmSync(job.dataDir, { recursive: true, force: true, maxRetries: 5 });

  const { lines, passed } = summarise(episodes);
  console.log(`\n${lines.join('\n')}`);
  const complete = episodes.length === job.tasks.length * job.seeds;
  if (!complete) console.error(`The browser exited before the last episode.\n${log}`);
  return passed && complete;
}

const options = new Command('npm run bench:miniwob --')
  .description(
    "Measures how many of MiniWoB++'s elements the observation offers, or with --model, what a model solves.",
  )
  .option('--model <name>', 'FILE.gguf, PROVIDER:NAME, or a name at --model-url')
  .option('--model-url <url>', 'an OpenAI-compatible server (default: COUNTERSIGN_MODEL_URL)')
  .option('--tasks <list>', 'task names (default: all, or 30 with --model)', list)
  .option('--seeds <n>', 'episodes of each task', positive, 1)
  .option('--max-steps <n>', 'actions that the model may take in an episode', positive, 8)
  .option('--pages <dir>', "the package's html folder (default: installed with pip)")
  .option('--json <file>', 'write one result for each episode')
  .parse()
  .opts<Options>();

run(options).then(
  (passed) => (process.exitCode = passed ? 0 : 1),
  (error: unknown) => {
    console.error(error instanceof InputError ? error.message : error);
    process.exitCode = BAD_INPUT;
  },
);
