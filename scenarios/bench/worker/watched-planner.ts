import type { BrowserAction } from '../../../agent/actions.ts';
import type { Observation } from '../../../agent/page/observation.ts';
import type { TaskSession } from '../../../agent/task-session.ts';
import { plainText } from '../../../policy/phrase.ts';
import { overriding } from '../overriding.ts';
import type { PlannedAction } from '../trial.ts';

/** Nobody is there to answer a model's question. */
const STOCK_ANSWER = 'I have nothing to add to the task.';

/** Notes what a planner does, by the names that it saw. */
export class PlannerWatch {
  readonly actions: PlannedAction[] = [];
  #names = new Map<string, string>();
  #actedAt = performance.now();

  msSinceAction(): number {
    return Math.round(performance.now() - this.#actedAt);
  }

  watch(session: TaskSession): TaskSession {
    return overriding(session, {
      ask: async () => STOCK_ANSWER,
      perform: async (action) => {
        this.#actedAt = performance.now();
        const noted = { action: action.action, target: this.#target(action), ok: false, summary: 'Cut short.' };
        this.actions.push(noted);
        const result = await session.perform(action);
        Object.assign(noted, { ok: result.ok, summary: plainText(result.summary) });
        this.#learn(result.observation);
        return result;
      },
    });
  }

  #learn(observation: Observation | null): void {
    for (const { ref, name } of observation?.elements ?? []) this.#names.set(ref, name);
  }

  #target(action: BrowserAction): string | null {
    if ('ref' in action && action.ref) return this.#names.get(action.ref) ?? null;
    if ('url' in action) return action.url ?? null;
    return 'key' in action ? action.key : null;
  }
}
