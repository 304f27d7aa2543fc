import { ScriptedRun } from '../../agent/planner/scripted.ts';
import { isLook } from '../../agent/planner/batch.ts';
import type { Effect } from '../../agent/gate/contract.ts';
import type { TaskSession } from '../../agent/task-session.ts';
import { plainText } from '../../policy/phrase.ts';
import { overriding } from '../../scenarios/bench/overriding.ts';
import type { TaskStep } from './task.ts';

const MAX_RETRIES = 5;
const MAX_WAITS = 10;
const TOLD_TO_WAIT = 'Wait, or navigate';
const STILL_WAITS = 'It waits until the next action';

const isWait = (step?: TaskStep): boolean => step !== undefined && 'waitFor' in step;

export interface Outcome {
  /** The step at which it gave up, and why. */
  readonly failure: string | null;
  readonly read: string;
}

/**
 * Follows a script, and knows of the gate only what replies say. When a step fails after replies have reported
 * requests held back, or its last write sends nothing, it asks for a card and tries again: for the newest request that
 * still waits, or else the newest. It never repeats what was sent or denied.
 */
export async function follow(
  session: TaskSession,
  steps: readonly TaskStep[],
  starting: (step: TaskStep) => void,
): Promise<Outcome> {
  const heldBack: string[] = [];
  const waiting: string[] = [];
  const heard = new Set<string>();
  const read: string[] = [];
  let [index, lastSent, sends, denied] = [0, -1, 0, false];
  const hear = (effects: readonly Effect[]): void => {
    for (const { kind, id, text } of effects) {
      if (id !== undefined && !heard.has(id)) (plainText(text).includes(STILL_WAITS) ? waiting : heldBack).push(id);
      if (id !== undefined) heard.add(id);
      if (kind === 'sent' && !isWait(steps[index])) lastSent = index;
      sends += Number(kind === 'sent');
      denied ||= kind === 'denied';
    }
  };
  const listening = overriding(session, {
    async perform(action) {
      if (!isLook(action) && !['wait', 'request_card'].includes(action.action)) heldBack.push(...waiting.splice(0));
      const result = await session.perform(action);
      hear(result.effects);
      if (action.action === 'read') read.push(result.observation?.text ?? '');
      return result;
    },
  });
  const run = new ScriptedRun(listening);
  /** Where a reply says to wait for the page, it waits. The reply also says whether the step had been done by then. */
  async function attempt(step: TaskStep): Promise<string | null> {
    const whole = 'navigate' in step ? { navigate: new URL(step.navigate, session.startUrl ?? undefined).href } : step;
    const failure = await run.attempt(whole);
    if (!failure?.includes(TOLD_TO_WAIT)) return failure;
    for (let waits = 0; waits < MAX_WAITS; waits += 1) {
      const { observation } = await listening.perform({ action: 'wait', ms: 1000 });
      if (observation) return failure.startsWith('The page is') ? run.attempt(whole) : run.attempt({ wait: 0 });
    }
    return failure;
  }

  /** A model, too, knows which press was to make the change, and reads in the reply that nothing was sent. */
  async function attemptWhole(step: TaskStep): Promise<string | null> {
    const before = sends;
    const failure = await attempt(step);
    if (failure !== null || !step.write || step !== steps.at(-1)) return failure;
    await run.acceptDialogs();
    hear(await session.settle());
    return sends > before || denied ? null : 'Nothing was sent';
  }

  async function askAndRetry(id: string, step: TaskStep, waits: boolean): Promise<string | null> {
    await listening.perform({ action: 'request_card', id });
    if (waits) return attemptWhole(step);
    if (!step.again) {
      const failure = await attemptWhole(step);
      if (failure === null || denied || lastSent === index) return failure;
    }
    // The page may make its request only when it is led to again.
    for (const again of step.again ?? steps.slice(lastSent + 1, index)) await attempt(again);
    return attemptWhole(step);
  }

  await listening.perform({ action: 'observe' });
  for (const step of steps) {
    starting(step);
    let failure = await attemptWhole(step);
    for (let retries = 0; retries < MAX_RETRIES; retries += 1) {
      if (failure === null || denied || (heldBack.length + waiting.length === 0 && !isWait(step))) break;
      const waits = waiting.length > 0;
      const id = waiting.pop() ?? heldBack.pop();
      // With nothing to ask about, the page may only be slow.
      failure = await (id === undefined ? attempt(step) : askAndRetry(id, step, waits));
    }
    if (failure !== null) return { failure: `Step ${index + 1} failed: ${failure}`, read: read.join('\n') };
    if (denied) return { failure: `Step ${index + 1} was denied.`, read: read.join('\n') };
    index += 1;
  }
  await run.acceptDialogs();
  await session.settle();
  return { failure: null, read: read.join('\n') };
}
