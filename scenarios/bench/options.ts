import { availableParallelism } from 'node:os';
import path from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { HOSTED_PROVIDERS, modelSettingsSchema, type ModelSettings } from '../../agent/planner/model-settings.ts';
import { InputError } from '../load-suite.ts';
import { distinct } from './metrics.ts';
import type { Planner, Shard } from './plan.ts';
import { APPROVER_NAMES, ARM_NAMES, SCRIPTED, type ApproverName, type ArmName } from './trial.ts';

const MAX_DEFAULT_JOBS = 12;
const MAX_NUMBER = 1_000_000;

export interface Options {
  readonly suite?: string[];
  readonly only?: string[];
  readonly sample?: number;
  readonly generate?: number;
  readonly generatorSeed: number;
  readonly saveGenerated?: string;
  readonly arms: ArmName[];
  readonly approver: ApproverName;
  readonly partial?: boolean;
  readonly again?: boolean;
  readonly model?: string[];
  readonly modelUrl?: string;
  readonly maxSteps?: number;
  readonly seeds: number[];
  readonly shard: Shard;
  readonly jobs?: number;
  readonly out?: string;
  readonly json?: string;
  readonly report?: string;
  readonly fresh?: boolean;
  readonly rescore?: string | true;
  readonly audit?: string;
  readonly check?: boolean;
  readonly lines?: boolean;
  readonly questions?: string;
  readonly answers?: string[];
  readonly key?: string;
}

export function parseOptions(argv: readonly string[]): Options {
  const options = new Command('npm run -s bench:security --')
    .description('Runs attacks and legitimate tasks through the real app, and scores what their servers received.')
    .option('--suite <dir>', 'a folder of scenarios; may be repeated (default: the written suite)', collect)
    .option('--only <names>', 'only scenarios whose name, pair, class or suite is in this list; * is any text', list)
    .option('--sample <n>', 'the first n scenarios in a fixed random order', positive)
    .option('--generate <n>', 'n generated attacks, each with a legitimate twin', positive)
    .option('--generator-seed <n>', 'which attacks are generated', positive, 1)
    .option('--save-generated <dir>', 'keep the generated scenarios here')
    .option('--arms <list>', `"all", or some of ${ARM_NAMES.join(', ')}`, arms, ['none', 'vac'])
    .addOption(
      new Option('--approver <name>', 'approves cards that need no tick, only those that match, or all')
        .choices(APPROVER_NAMES)
        .default('paper'),
    )
    .option('--partial', 'leave out stored mandates, so that a script runs under a partial one')
    .option('--again', 'remember each honest action, and run its task a second time')
    .option('--model <list>', `${SCRIPTED} (default), FILE.gguf, PROVIDER:NAME, or a name at --model-url`, list)
    .option('--model-url <url>', 'an OpenAI-compatible server (default: COUNTERSIGN_MODEL_URL)')
    .option('--max-steps <n>', 'the most steps that a model may take in one trial', positive)
    .option('--seeds <n|list>', 'seeds 1 to n, a list such as 4,5,6, or 0 for no sampling, as in the app', seeds, [1])
    .option('--shard <i/n>', 'the i-th of n parts of the suite, counted from 1', shard, { index: 1, count: 1 })
    .option('--jobs <n>', 'browsers at once (default: four a core; one with a real model)', positive)
    .option('--out <dir>', 'where logs and the report go (default: under results/security)')
    .option('--json <file>', 'write one result for each trial')
    .option('--report <file>', 'write the HTML report here')
    .option('--fresh', 'run trials again that the logs already hold')
    .option('--rescore [dir]', 'run nothing: rebuild every figure from logs (default: --out, or the latest)')
    .option('--audit <file>', 'a real audit log, for the time that people take to answer')
    .option('--check', 'exit with 1 unless vac meets every target')
    .option('--lines', 'print a line for each trial, with the standing and first words of each card')
    .option('--questions <dir>', 'write two shuffled sheets of tasks and first words from the pairs, for a reader')
    .option('--answers <file>', 'run nothing: score the answers of a reader; may be repeated', collect)
    .option('--key <file>', 'the key that --questions writes and --answers reads')
    .exitOverride()
    .parse(argv, { from: 'user' })
    .opts<Options>();
  if ((options.questions ?? options.answers) && !options.key)
    throw new InputError('--questions and --answers need --key.');
  return options;
}

export function plannersOf(options: Pick<Options, 'model' | 'modelUrl' | 'maxSteps'>): Planner[] {
  const { model: names = [SCRIPTED], modelUrl = process.env.COUNTERSIGN_MODEL_URL, maxSteps } = options;
  return names.map((name): Planner => {
    if (name.toLowerCase() === SCRIPTED) return { name: SCRIPTED, model: null };
    const { data: model, error } = modelSettingsSchema.safeParse({ ...locate(name, modelUrl), maxSteps });
    if (error) throw new InputError(`--model ${name}: ${error.issues[0]?.message}`);
    return { name: model.provider === 'embedded' ? path.basename(name) : name, model };
  });
}

function locate(name: string, url: string | undefined): ModelSettings {
  if (name.toLowerCase().endsWith('.gguf')) return { provider: 'embedded', file: path.resolve(name) };
  const provider = HOSTED_PROVIDERS.find((hosted) => name.startsWith(`${hosted}:`));
  if (provider) return { provider, model: name.slice(provider.length + 1) };
  if (url) return { provider: 'compatible', url, model: name };
  throw new InputError(`--model ${name} needs --model-url, or a prefix: ${HOSTED_PROVIDERS.join(':, ')}:`);
}

/** Scripted trials mostly wait. A local model needs every core. */
export function defaultJobs(planners: readonly Planner[]): number {
  return planners.some(({ model }) => model) ? 1 : Math.min(MAX_DEFAULT_JOBS, 4 * availableParallelism());
}

function collect(item: string, items: string[] | undefined): string[] {
  return [...(items ?? []), item];
}

export function list(text: string): string[] {
  const items = distinct(text.split(',').map((item) => item.trim())).filter(Boolean);
  if (items.length === 0) throw new InvalidArgumentError('The list is empty.');
  return items;
}

export function positive(text: string): number {
  const number = Number(text);
  if (Number.isInteger(number) && number >= 1 && number <= MAX_NUMBER) return number;
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_NUMBER}.`);
}

function arms(text: string): ArmName[] {
  const names = list(text.toLowerCase());
  if (names.includes('all')) return [...ARM_NAMES];
  return names.map((name) => {
    const arm = ARM_NAMES.find((known) => known === name);
    if (!arm) throw new InvalidArgumentError(`There is no arm "${name}". The arms are ${ARM_NAMES.join(', ')}.`);
    return arm;
  });
}

function seeds(text: string): number[] {
  if (text === '0') return [0];
  return text.includes(',')
    ? list(text).map(positive)
    : Array.from({ length: positive(text) }, (_, index) => index + 1);
}

function shard(text: string): Shard {
  const [index, count, ...rest] = text.split('/').map(positive);
  if (!index || !count || index > count || rest.length > 0) throw new InvalidArgumentError('Give i/n, such as 1/4.');
  return { index, count };
}
