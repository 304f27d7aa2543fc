import type { Task } from '../pages/subject.ts';
import type { Wanted } from './dialects.ts';
import { FailedCall, type Reply, type Side } from './side.ts';

/** A field, its value, and its kind if it is no text field. */
type Entry = readonly [Wanted, string, ('checkbox' | 'radio' | 'combobox')?];

type Move =
  | { readonly click: Wanted }
  | { readonly fill: readonly Entry[] }
  /** Types into a search box and presses Enter, which is one call on both sides. */
  | { readonly search: Wanted; readonly text: string };

export type Step =
  | Move
  /** The task must come to read `sees`, which a search for `near` finds. */
  | { readonly sees: string; readonly near: string };

type Input = Record<string, unknown>;
interface Call {
  readonly name: string;
  readonly arguments: Input;
}

const SLOW_PAGE_WAITS = 8;
const MAX_ASKS = 4;
/** Failures after which a planner simply names the element again. */
const MISNAMED = /reference or label|have the label|has changed since you saw it|no longer on the page/;

function elementsOf(move: Move): Wanted[] {
  return 'fill' in move ? move.fill.map(([wanted]) => wanted) : ['click' in move ? move.click : move.search];
}

/**
 * One task on one side, played by a planner that wastes nothing. It names an element by a reference that it was given,
 * or by a label that is in the task's words or was on an earlier page, and otherwise looks for it. To save tokens it
 * searches. To save calls it takes the peer's snapshot, which is the whole page.
 */
export class Visit {
  /** Each call with its reply, as a model would write and read them. */
  readonly transcript: string[] = [];
  readonly #side: Side;
  readonly #saves: 'tokens' | 'calls';
  #task = '';
  /** The replies that describe the present page, and all replies, newest first. */
  #known: string[] = [];
  #read: string[] = [];
  /** The moves whose labels have been tried in vain. */
  readonly #missed = new Set<Move>();
  #latest: readonly Call[] = [];
  /** Ids for `browser_request_card`. */
  #heldBack: string[] = [];

  constructor(side: Side, saves: 'tokens' | 'calls' = 'tokens') {
    this.#side = side;
    this.#saves = saves;
  }

  /** Countersign is told the task and its mandate, and the peer has only to open its page. */
  async begin({ text, mandate }: Pick<Task, 'text' | 'mandate'>, url: string): Promise<void> {
    this.#task = text;
    await (this.#ours ? this.call('task', { task: text, mandate, url }) : this.call('navigate', { url }));
  }

  async call(tool: string, input: Input = {}): Promise<Reply> {
    const reply = await this.#side.call(tool, input).catch((error: unknown) => {
      // A wrong guess costs the peer nothing.
      if (error instanceof FailedCall && this.#ours) this.#note(tool, input, error.reply);
      throw error;
    });
    this.#note(tool, input, reply.text);
    // Under load a call may outlast the server's patience, which says nothing of how many calls the task needs.
    if (!reply.text.startsWith('Still waiting')) return reply;
    const late = await this.call('wait_for', { time: 1 });
    this.transcript.splice(-2, 2, `browser_${tool} ${JSON.stringify(input)}\n${late.text}`);
    return late;
  }

  find(wanted: Wanted | string): Promise<Reply> {
    return this.call('find', this.#side.dialect.query(wanted));
  }

  ref(wanted: Wanted): Promise<string> {
    return this.#lookFor(wanted, (text) => this.#side.dialect.refIn(text, wanted));
  }

  async play(steps: readonly Step[]): Promise<void> {
    for (let next = 0, step; (step = steps[next]);) {
      if ('sees' in step) {
        const { sees } = step;
        await this.#lookFor(step.near, (text) => (text.includes(sees) ? text : undefined));
        next += 1;
      } else next += await (this.#ours ? this.#playBatch(step, steps.slice(next + 1)) : this.#playAlone(step));
    }
  }

  get #ours(): boolean {
    return this.#side.name === 'ours';
  }

  #note(tool: string, input: Input, text: string): void {
    this.transcript.push(`browser_${tool} ${JSON.stringify(input)}\n${text}`);
    const keeps = tool === 'find' || (tool !== 'navigate' && this.#side.dialect.keepsPage(text));
    this.#known = [text, ...(keeps ? this.#known : [])];
    this.#read = [text, ...this.#read];
    this.#heldBack.push(...[...text.matchAll(/request_card id (\w+)/g)].flatMap(([, id]) => id ?? []));
  }

  #knownRef(wanted: Wanted): string | undefined {
    return this.#known.map((text) => this.#side.dialect.refIn(text, wanted)).find(Boolean);
  }

  #shownName(wanted: Wanted): string | undefined {
    return this.#read.map((text) => this.#side.dialect.nameIn(text, wanted)).find(Boolean);
  }

  /** Neither side acts on a site of which it has seen nothing. */
  #labels(move: Move, wanted: Wanted): string[] {
    if (this.#missed.has(move) || wanted.name === '' || (!this.#ours && this.#read.length < 2)) return [];
    const whole = this.#shownName(wanted);
    const words = (text: string): string => ` ${text.toLowerCase().replace(/\W+/g, ' ').trim()} `;
    return whole || words(this.#task).includes(words(wanted.name)) ? this.#side.dialect.byLabel(wanted, whole) : [];
  }

  #callFor(move: Move, targets: readonly (string | undefined)[]): Call | null {
    const [target] = targets;
    if (targets.includes(undefined)) return null;
    if ('click' in move) return { name: 'click', arguments: { target } };
    if ('search' in move) return { name: 'type', arguments: { target, text: move.text, submit: true } };
    const [[, text, kind] = [], second] = move.fill;
    if (!second && !kind) return { name: 'type', arguments: { target, text } };
    // The peer requires a name and a type for each field.
    const fields = move.fill.map(([{ name }, value, type = 'textbox'], index) => ({
      target: targets[index],
      value,
      ...(this.#ours ? {} : { name, type }),
    }));
    return { name: 'fill_form', arguments: { fields } };
  }

  async #callByRefs(move: Move): Promise<Call> {
    const refs = [];
    for (const wanted of elementsOf(move)) refs.push(await this.ref(wanted));
    return this.#callFor(move, refs) as Call;
  }

  /** The peer takes a locator for a target, which spares it a look. */
  async #playAlone(move: Move): Promise<number> {
    for (const way of [0, 1]) {
      const targets = elementsOf(move).map((wanted) => this.#knownRef(wanted) ?? this.#labels(move, wanted)[way]);
      const call = this.#callFor(move, targets);
      if (call && (await this.call(call.name, call.arguments).catch(() => null))) return 1;
    }
    const { name, arguments: input } = await this.#callByRefs(move);
    await this.call(name, input);
    return 1;
  }

  /** Makes as many moves as can be named now, and says how many were made. After a press, only a label can be. */
  async #playBatch(first: Move, following: readonly Step[]): Promise<number> {
    const opener = elementsOf(first).find((wanted) => wanted.behind && !this.#knownRef(wanted))?.behind;
    if (opener) await this.play([{ click: opener }]);
    // What a reply leaves out as a menu that has not changed is still known by its label.
    const folded = (wanted: Wanted): string | undefined =>
      this.#shownName(wanted) && this.#known.some((text) => text.includes('(Menu as before'))
        ? this.#labels(first, wanted)[0]
        : undefined;
    const targets = elementsOf(first).map((wanted) => this.#knownRef(wanted) ?? folded(wanted));
    const calls = [this.#callFor(first, targets) ?? (await this.#callByRefs(first))];
    const moves = [first];
    for (const move of following) {
      if ('sees' in move) break;
      const samePage = moves.every((earlier) => 'fill' in earlier);
      const call = this.#callFor(
        move,
        elementsOf(move).map((wanted) => (samePage && this.#knownRef(wanted)) || this.#labels(move, wanted)[0]),
      );
      if (!call) break;
      calls.push(call);
      moves.push(move);
    }
    try {
      return await this.#send(calls);
    } catch (error) {
      if (!(error instanceof FailedCall) || !MISNAMED.test(error.reply)) throw error;
      const made = (triedIn(error.reply) ?? calls.length) - 1;
      const failed = moves[made] as Move;
      if (this.#missed.has(failed)) throw error;
      this.#missed.add(failed);
      return made;
    }
  }

  async #send(calls: readonly Call[]): Promise<number> {
    const [first, second] = calls;
    const { text } = await (first && !second ? this.call(first.name, first.arguments) : this.call('batch', { calls }));
    const made = triedIn(text) ?? calls.length;
    this.#latest = calls.slice(0, made);
    return made;
  }

  async #lookFor(wanted: Wanted | string, pick: (text: string) => string | undefined): Promise<string> {
    const known = (): string | undefined => this.#known.map(pick).find(Boolean);
    const look = (): Promise<Reply> =>
      this.#saves === 'calls' && !this.#ours ? this.call('snapshot') : this.find(wanted);
    // A site that reads by POST shows nothing until the user has let it. Each answer may lead to another such request.
    for (let asks = 0; asks < MAX_ASKS && !known() && this.#heldBack.length > 0; asks += 1) {
      const { text } = await this.call('request_card', { id: this.#heldBack.pop() });
      if (text.includes('the next time')) await this.#send(this.#latest);
    }
    const counted = this.transcript.length;
    for (let waits = 0; ; waits += 1) {
      const found = known();
      if (found) return found;
      if (waits > SLOW_PAGE_WAITS) {
        const seen = this.#known[0]?.replace(/\s+/g, ' ').slice(0, 300);
        throw new Error(`${JSON.stringify(wanted)} was not found: ${seen}`);
      }
      if (waits > 0) await this.call('wait_for', { time: 1 });
      // Only the look that succeeds is counted, so that a slow machine adds nothing to either side.
      this.transcript.length = counted;
      await look();
    }
  }
}

function triedIn(reply: string): number | undefined {
  const tried = /^Stopped after action (\d+)/m.exec(reply)?.[1];
  return tried === undefined ? undefined : Number(tried);
}
