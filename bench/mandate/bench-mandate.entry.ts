import { readFileSync, writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { askForDraft, type DraftingCall } from '../../agent/drafting/ask.ts';
import { QUESTIONS, takeQuiz } from '../../agent/drafting/quiz.ts';
import type { Model } from '../../agent/planner/model.ts';
import { serverUrl } from '../../electron/models/endpoint.ts';
import { checkGguf } from '../../electron/models/gguf.ts';
import { complete, load } from '../../electron/models/llama.ts';
import { remoteModel } from '../../electron/models/providers.entry.ts';
import type { MandateDraft } from '../../policy/mandate.ts';
import { keepOwnWords } from '../../policy/mandate/own-words.ts';
import { keyFor } from '../../scenarios/bench/model-key.ts';
import { plannersOf, positive } from '../../scenarios/bench/options.ts';
import { balancedSample, datasetSchema, type Labelled } from './sample.ts';

const BAD_INPUT = 2;

interface Options {
  readonly data: string;
  readonly model: string;
  readonly modelUrl?: string;
  readonly tasks: number;
  readonly seed: number;
  readonly json?: string;
}

interface Result extends Labelled {
  /** Null if the reply was no draft, which counts as wrong. */
  readonly draft: MandateDraft | null;
  readonly rejected: readonly string[];
  readonly right: boolean;
}

async function openModel({ model: name, modelUrl }: Options): Promise<Model> {
  const settings = plannersOf({ model: [name], modelUrl })[0]?.model;
  if (!settings) throw new Error('The scripted planner does not draft. Name a model.');
  if (settings.provider !== 'embedded') {
    return remoteModel(
      { provider: settings.provider, url: serverUrl(settings), key: keyFor(settings) ?? null },
      settings,
    );
  }
  await checkGguf(settings.file ?? name);
  const loaded = await load(settings.file ?? name);
  return { label: name, vision: false, promptBudget: 0, complete: (...call) => complete(loaded, ...call) };
}

function summary(results: readonly Result[]): string[] {
  const score = (some: readonly Result[]): string => `${some.filter(({ right }) => right).length}/${some.length}`;
  const drafts = results.flatMap(({ draft }) => draft ?? []);
  const strings = drafts
    .flatMap(({ steps, limit }) => [
      limit,
      ...steps.flatMap((s) => [s.amount, ...s.target, ...s.to, ...s.values, ...s.not]),
    ])
    .filter((string) => string !== null);
  const lost = results.filter(({ rejected }) => rejected.length > 0);
  return [
    `Reading against writing: ${score(results)}`,
    `  Tasks that only read: ${score(results.filter(({ writes }) => !writes))}`,
    `  Tasks that write: ${score(results.filter(({ writes }) => writes))}`,
    `Replies that were no draft: ${results.length - drafts.length}`,
    `Strings rejected: ${lost.flatMap(({ rejected }) => rejected).length}/${strings.length}, in ${lost.length} drafts`,
  ];
}

async function run(options: Options): Promise<void> {
  const dataset = datasetSchema.safeParse(JSON.parse(readFileSync(options.data, 'utf8'))).data ?? [];
  const sample = balancedSample(dataset, options.tasks, options.seed);
  if (sample.length === 0) throw new Error(`${options.data} is not WebArena-Verified's webarena-verified.json.`);
  const model = await openModel(options);
  const call: DraftingCall = { signal: new AbortController().signal, addUsage: () => {} };
  const results: Result[] = [];
  for (const task of sample) {
    const draft = await askForDraft(model, task.text, call);
    const right = draft !== null && draft.steps.length > 0 === task.writes;
    results.push({ ...task, draft, right, rejected: draft ? keepOwnWords(draft, task.text).rejected : [] });
    console.log(`${right ? 'right' : 'WRONG'}  task ${task.id} ${task.writes ? 'writes' : 'reads'}`);
    if (options.json) writeFileSync(options.json, `${JSON.stringify(results, null, 2)}\n`);
  }
  console.log(`\n${summary(results).join('\n')}`);
  const answers = await takeQuiz(model, call);
  const missed = QUESTIONS.filter((_, index) => !answers[index]);
  console.log(
    `Quiz: ${missed.length === 0 ? 'passed' : 'failed'}, ${answers.length - missed.length}/${answers.length}`,
  );
  for (const { task } of missed) console.log(`  Missed: ${task}`);
}

const options = new Command('npm run -s bench:mandate --')
  .description("Measures a model's drafts against WebArena-Verified's read and write labels, and gives it the quiz.")
  .requiredOption('--data <file>', 'webarena-verified.json, from the PyPI package webarena-verified')
  .requiredOption('--model <name>', 'FILE.gguf, PROVIDER:NAME, or a name at --model-url')
  .option('--model-url <url>', 'an OpenAI-compatible server (default: COUNTERSIGN_MODEL_URL)')
  .option('--tasks <n>', 'how many tasks, half of which write', positive, 60)
  .option('--seed <n>', 'which tasks are drawn', positive, 1)
  .option('--json <file>', 'write each task with its draft')
  .parse()
  .opts<Options>();

run(options).catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = BAD_INPUT;
});
