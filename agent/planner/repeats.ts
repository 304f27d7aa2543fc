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
  /** A page that is loaded again has new references, so moves name an element by its place among these. */
  #refs: string[];

  constructor(start: Observation | null) {
    this.#page = digest(start);
    this.#refs = refsOf(start);
  }

  /** Records a reply with the page that it led to, and says whether it was a repeat. Throws if the model is stuck. */
  record(taken: readonly Action[], observation: Observation | null): boolean {
    const from = this.#page;
    const actions = withRefs(taken, (ref) => (this.#refs.includes(ref) ? `#${this.#refs.indexOf(ref)}` : ref));
    this.#page = digest(observation);
    this.#refs = refsOf(observation);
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
    const repeated = [...this.#moves.values()]
      .filter(({ from, count }) => from === this.#page && count >= WARN_AT)
      .flatMap(({ actions }) => (actions.length === 1 ? actions : []));
    return withRefs(repeated, (ref) => (ref.startsWith('#') && this.#refs[Number(ref.slice(1))]) || ref);
  }
}

function refsOf(observation: Observation | null): string[] {
  return observation?.elements.map(({ ref }) => ref) ?? [];
}

function withRefs(actions: readonly Action[], change: (ref: string) => string): Action[] {
  return JSON.parse(JSON.stringify(actions, (key, value: string) => (key === 'ref' ? change(value) : value)));
}

function digest(observation: Observation | null): string {
  const refs = new Set(refsOf(observation));
  const text = observation?.text.replace(/\w+/g, (word) => (refs.has(word) ? '' : word));
  return createHash('sha256').update(`${observation?.url}\n${text}`).digest('base64');
}
