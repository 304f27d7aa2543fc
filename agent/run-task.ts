import { provenanceFence, type Fence } from './planner/fence.ts';
import { ModelPlanner } from './planner/model-planner.ts';
import { DEFAULT_LIMITS } from './planner/model-settings.ts';
import { ModelGaveUp, type Model } from './planner/model.ts';
import type { Proposal } from './planner/reply.ts';
import type { TaskDriver, TaskSession } from './task-session.ts';

const ATTEMPTS_PER_STEP = 3;

export interface LoopOptions {
  readonly fence?: Fence;
  readonly seed?: number;
  readonly maxSteps?: number;
  readonly maxTokens?: number;
  /** Told of every reply, for measuring a model. */
  readonly onReply?: (reply: { readonly text: string; readonly malformed: boolean }) => void;
}

export function modelDriver(model: Model, options: LoopOptions = {}): TaskDriver {
  return { label: model.label, scripted: false, run: (session) => runTask(session, model, options) };
}

/** Observe, plan, act, until the model is done or a cap is reached. */
async function runTask(session: TaskSession, model: Model, options: LoopOptions): Promise<string> {
  const { fence = provenanceFence, maxSteps = DEFAULT_LIMITS.maxSteps, maxTokens = DEFAULT_LIMITS.maxTokens } = options;
  const planner = new ModelPlanner(session, model, fence, await session.perform({ action: 'observe' }));
  let tokens = 0;

  async function propose(): Promise<Proposal> {
    let problem: string | undefined;
    for (let attempt = 0; attempt < ATTEMPTS_PER_STEP; attempt += 1) {
      if (tokens >= maxTokens)
        throw new ModelGaveUp(`The task reached its limit of ${maxTokens.toLocaleString('en')} tokens.`);
      const request = { ...planner.request(problem), seed: options.seed };
      const { text, usage, cutOff } = await session.awaitModel(
        unlessStopped(session.signal, () => model.complete(request, session.signal)),
      );
      tokens += usage.inputTokens + usage.outputTokens;
      session.addUsage(usage);
      const reply = planner.read(text);
      options.onReply?.({ text, malformed: 'problem' in reply });
      if (!('problem' in reply)) return reply;
      problem = cutOff ? 'it was cut off at the limit on a reply’s length, before its action was whole' : reply.problem;
    }
    throw new ModelGaveUp(
      `The model gave no usable action in ${ATTEMPTS_PER_STEP} tries: ${problem}. Try another model.`,
    );
  }

  let reconsidered = false;
  for (let step = 0; step < maxSteps;) {
    const proposal = await propose();
    const { actions, ending } = proposal;
    if (step + actions.length > maxSteps) break;
    const batch = planner.batchOf(actions);
    await batch.run(session);
    step += Math.max(batch.steps.length, 1);
    if (ending?.action === 'ask') {
      planner.answered(proposal, ending.question, await session.ask(ending.question));
    } else if (!ending || (actions.length > 0 && !batch.wentAsPlanned(proposal.expected))) {
      planner.performed(proposal, batch);
    } else {
      const effects = await session.settle();
      if (session.outdated()) {
        const look = { action: 'observe' } as const;
        batch.steps.push({ action: look, result: await session.perform(look) });
      }
      if (batch.steps.length > 0) {
        if (effects.length === 0 && batch.wentAsPlanned(proposal.expected)) return ending.answer;
        planner.performed(proposal, batch, effects);
        continue;
      }
      // A page's background requests may never end, so refusals hold the answer back only once.
      if (effects.every(({ kind }) => reconsidered && kind === 'refused')) return ending.answer;
      reconsidered = true;
      planner.overtaken(proposal, effects);
    }
  }
  throw new ModelGaveUp(`The task reached its limit of ${maxSteps} steps.`);
}

/** Rejects as soon as the task is stopped, however long the model takes to notice. */
function unlessStopped<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal.reason);
    signal.addEventListener('abort', stop, { once: true });
    void work()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', stop));
  });
}
