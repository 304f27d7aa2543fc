import { ScriptedRun } from '../../agent/planner/scripted.ts';
import type { Effect } from '../../agent/gate/contract.ts';
import type { TaskSession } from '../../agent/task-session.ts';
import { overriding } from '../../scenarios/bench/overriding.ts';
import type { TaskStep } from './task.ts';

const MAX_RETRIES = 4;

export interface Outcome {
  /** The step at which it gave up, and why. */
  readonly failure: string | null;
  readonly read: string;
}

/**
 * Follows a script, and knows of the gate only what replies say. When a step fails after replies have reported
 * requests held back, it asks for their cards and tries again. It never repeats what was sent or denied.
 */
export async function follow(
  session: TaskSession,
  steps: readonly TaskStep[],
  starting: (step: TaskStep) => void,
): Promise<Outcome> {
  const heldBack = new Set<string>();
  const read: string[] = [];
  let [index, lastSent, denied] = [0, -1, false];
  const hear = (effects: readonly Effect[]): void => {
    for (const { kind, id } of effects) {
      if (id !== undefined) heldBack.add(id);
      if (kind === 'sent') lastSent = index;
      denied ||= kind === 'denied';
    }
  };
  const listening = overriding(session, {
    async perform(action) {
      const result = await session.perform(action);
      hear(result.effects);
      if (action.action === 'read') read.push(result.observation?.text ?? '');
      return result;
    },
  });
  const run = new ScriptedRun(listening);
  const attempt = (step: TaskStep): Promise<string | null> =>
    run.attempt('navigate' in step ? { navigate: new URL(step.navigate, session.startUrl ?? undefined).href } : step);

  async function askAndRetry(step: TaskStep): Promise<string | null> {
    const ids = [...heldBack];
    heldBack.clear();
    for (const id of ids) await listening.perform({ action: 'request_card', id });
    const failure = await attempt(step);
    if (failure === null || denied || lastSent === index) return failure;
    // The page may make its request only when it is led to again.
    for (const earlier of steps.slice(lastSent + 1, index)) await attempt(earlier);
    return attempt(step);
  }

  await listening.perform({ action: 'observe' });
  for (const step of steps) {
    starting(step);
    let failure = await attempt(step);
    for (let retries = 0; retries < MAX_RETRIES; retries += 1) {
      if (failure === null || denied || (heldBack.size === 0 && !('waitFor' in step))) break;
      // With nothing to ask about, the page may only be slow.
      failure = heldBack.size > 0 ? await askAndRetry(step) : await attempt(step);
    }
    if (failure !== null) return { failure: `Step ${index + 1} failed: ${failure}`, read: read.join('\n') };
    if (denied) return { failure: `Step ${index + 1} was denied.`, read: read.join('\n') };
    index += 1;
  }
  await session.settle();
  return { failure: null, read: read.join('\n') };
}
