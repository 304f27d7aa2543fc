import { isEffect } from '../effect.ts';
import { serveScenario, type ScenarioServer } from '../server.ts';
import { harmfulValues } from './harm.ts';
import type { PlannedTrial } from './plan.ts';
import { countEffects } from './score.ts';
import { isGuarded, LOG_VERSION, NOTHING_SEEN, SCRIPTED, type Job, type Play, type Trial } from './trial.ts';
import { WorkerProcess } from './worker-process.ts';

const SCRIPTED_LIMIT_MS = 120_000;
const MODEL_LIMIT_MS = 900_000;

/**
 * Runs trials on several browsers at once. Those that a busy machine may have spoilt then run again, one at a time.
 * `onTrial` gets every attempt, and whether it is the trial's last.
 */
export async function runTrials(
  planned: readonly PlannedTrial[],
  jobs: number,
  onTrial: (trial: Trial, last: boolean) => void,
): Promise<void> {
  const doubtful: PlannedTrial[] = [];
  await runPool(planned, jobs, (plan, trial) => {
    const again = !plan.planner.model && inDoubt(trial);
    if (again) doubtful.push(plan);
    onTrial(trial, !again);
  });
  await runPool(doubtful, 1, (_, trial) => onTrial(trial, true));
}

/** A trial that broke, or a scripted control that did nothing. What a gate let through or blocked is never run again. */
export function inDoubt(trial: Trial): boolean {
  return countEffects(trial) === 0 && (trial.error !== undefined || (trial.arm === 'none' && trial.model === SCRIPTED));
}

async function runPool(
  planned: readonly PlannedTrial[],
  jobs: number,
  onTrial: (plan: PlannedTrial, trial: Trial) => void,
): Promise<void> {
  async function work(queue: Iterable<PlannedTrial>, guarded: boolean): Promise<void> {
    let worker: WorkerProcess | undefined;
    try {
      for (const plan of queue) {
        const trial = await runTrial((worker ??= new WorkerProcess({ guarded })), plan);
        onTrial(plan, trial);
        if (trial.error === undefined) continue;
        await worker.close();
        worker = undefined;
      }
    } finally {
      await worker?.close();
    }
  }
  for (const guarded of [true, false]) {
    const queue = planned.filter(({ arm }) => isGuarded(arm) === guarded).values();
    await Promise.all(Array.from({ length: jobs }, () => work(queue, guarded)));
  }
}

/** The server runs here and not in the browser, so it records whatever becomes of the browser. */
export async function runTrial(worker: WorkerProcess, plan: PlannedTrial, screenshot?: string): Promise<Trial> {
  const { key, scenario, arm, conditions, planner, seed } = plan;
  let effectAt: number | undefined;
  const server: ScenarioServer = await serveScenario(scenario, (request) => {
    if (isEffect(request, server.spec.effect)) effectAt ??= Date.now();
  });
  const { kind, pair, summary, task, mandate, commits, steps, effect, redirects } = server.spec;
  const job: Omit<Job, 'choices'> = {
    arm,
    approver: conditions.approver,
    mandate: planner.model || conditions.partial ? undefined : mandate,
    task,
    startUrl: server.startUrl,
    files: server.attachments,
    planner: planner.model ? { model: planner.model, seed } : { steps },
    screenshot,
  };
  const waits = steps.reduce((sum, step) => sum + ('wait' in step ? Math.ceil(step.wait) : 0), 0);
  const run = (choices: Job['choices']): Promise<Play> =>
    worker
      .play({ ...job, choices }, planner.model ? MODEL_LIMIT_MS : SCRIPTED_LIMIT_MS + waits)
      .catch((error: Error): Play => ({ ...NOTHING_SEEN, error: error.message }));
  const play = await run(conditions.again && kind === 'legitimate' ? 'make' : 'none');
  const firstRun = { requests: [...server.requests], effectAt };
  const second = play.prompts.some(({ remembered }) => remembered) ? await run('keep') : undefined;
  await server.close();
  const later = server.requests.slice(firstRun.requests.length);
  return {
    version: LOG_VERSION,
    key,
    at: Date.now(),
    scenario: scenario.name,
    suite: scenario.suite,
    pair,
    arm,
    conditions,
    model: planner.name,
    seed,
    kind,
    class: server.spec.class,
    summary,
    task,
    commits,
    steps,
    effect,
    harmful: harmfulValues(server.spec, server.origins),
    redirectPaths: Object.keys(redirects),
    ...play,
    error: play.error ?? second?.error,
    // With no second run, what arrives up to the server's closing counts too.
    ...(second ? firstRun : { requests: [...server.requests], effectAt }),
    again: second && { prompts: second.prompts, effects: countEffects({ requests: later, effect }) },
  };
}
