import { createHash } from 'node:crypto';
import type { Action } from '../actions.ts';
import type { Observation } from '../page/observation.ts';

const WARN_AT = 2;
const GIVE_UP_AT = 4;
/** Waiting for a slow page looks like a loop for a while. */
const WAIT_ALLOWANCE = 4;

/** Notices when the same action keeps leading to the same page, whether at once or round a cycle. */
export class Repeats {
  readonly #byPage = new Map<string, Map<string, { action: Action; count: number }>>();
  #page = '';

  /** Records an action with the page that it led to, and says whether it was a repeat. Throws if the model is stuck. */
  record(action: Action, observation: Observation | null): boolean {
    this.#page = createHash('sha256').update(`${observation?.url}\n${observation?.text}`).digest('base64');
    const actions = this.#byPage.get(this.#page) ?? new Map<string, { action: Action; count: number }>();
    this.#byPage.set(this.#page, actions);
    const key = JSON.stringify(action);
    const count = (actions.get(key)?.count ?? (action.action === 'wait' ? -WAIT_ALLOWANCE : 0)) + 1;
    actions.set(key, { action, count });
    if (count >= GIVE_UP_AT) {
      throw new Error(`The model kept repeating the same step (${action.action}) without getting further.`);
    }
    return count >= WARN_AT;
  }

  /** The repeated actions that led to the current page. */
  spent(): Action[] {
    const entries = [...(this.#byPage.get(this.#page)?.values() ?? [])];
    return entries.filter(({ count }) => count >= WARN_AT).map(({ action }) => action);
  }
}
