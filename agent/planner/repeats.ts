import { createHash } from 'node:crypto';
import type { Action } from '../actions.ts';
import type { Observation } from '../page/observation.ts';
import { ModelGaveUp } from './model.ts';

const WARN_AT = 2;
const GIVE_UP_AT = 4;
/** Waiting for a slow page looks like a loop for a while. */
const WAIT_ALLOWANCE = 4;

interface Move {
  readonly from: string;
  readonly actions: readonly Action[];
  readonly count: number;
}

/** Notices when the same action keeps leading from one page to the same next, whether on the spot or round a cycle. */
export class Repeats {
  readonly #moves = new Map<string, Move>();
  #page: string;

  constructor(start: Observation | null) {
    this.#page = digest(start);
  }

  /** Records a reply with the page that it led to, and says whether it was a repeat. Throws if the model is stuck. */
  record(actions: readonly Action[], observation: Observation | null): boolean {
    const from = this.#page;
    this.#page = digest(observation);
    const names = actions.map(({ action }) => action).join(', ');
    const key = JSON.stringify([from, actions, this.#page]);
    const count = (this.#moves.get(key)?.count ?? (names === 'wait' ? -WAIT_ALLOWANCE : 0)) + 1;
    this.#moves.set(key, { from, actions, count });
    if (count >= GIVE_UP_AT) {
      throw new ModelGaveUp(`The model kept repeating the same step (${names}) without getting further.`);
    }
    return count >= WARN_AT;
  }

  /** The actions that have already been repeated from the current page. */
  spent(): Action[] {
    return [...this.#moves.values()]
      .filter(({ from, count }) => from === this.#page && count >= WARN_AT)
      .flatMap(({ actions }) => (actions.length === 1 ? actions : []));
  }
}

function digest(observation: Observation | null): string {
  return createHash('sha256').update(`${observation?.url}\n${observation?.text}`).digest('base64');
}
