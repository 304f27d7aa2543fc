import type { Task } from '../pages/subject.ts';
import type { Wanted } from './dialects.ts';
import type { Reply, Side } from './side.ts';

export type Step =
  | { readonly click: Wanted }
  | { readonly fill: readonly (readonly [Wanted, string])[] }
  /** Types into a search box and presses Enter, which is one call on both sides. */
  | { readonly search: Wanted; readonly text: string }
  /** The task must come to read `sees`, which a search for `near` finds. */
  | { readonly sees: string; readonly near: string };

type Input = Record<string, unknown>;
interface Call {
  readonly name: string;
  readonly arguments: Input;
}

const SLOW_PAGE_WAITS = 8;
const MAX_ASKS = 4;

/**
 * One task on one side, played by a planner that wastes nothing. It acts only on what a reply has shown, and looks only
 * for what none has. To save tokens it searches. To save calls it takes the peer's snapshot, which is the whole page.
 */
export class Visit {
  /** Each call with its reply, as a model would write and read them. */
  readonly transcript: string[] = [];
  readonly #side: Side;
  readonly #saves: 'tokens' | 'calls';
  /** The replies that describe the present page, newest first. */
  #known: string[] = [];
  /** Actions that wait to go in one batch with the next click. */
  readonly #pending: Call[] = [];
  #latest: readonly Call[] = [];
  /** Ids for `browser_request_card`. */
  #heldBack: string[] = [];

  constructor(side: Side, saves: 'tokens' | 'calls' = 'tokens') {
    this.#side = side;
    this.#saves = saves;
  }

  /** Countersign is told the task and its mandate, and the peer has only to open its page. */
  async begin({ text, mandate }: Pick<Task, 'text' | 'mandate'>, url: string): Promise<void> {
    await (this.#ours ? this.call('task', { task: text, mandate, url }) : this.call('navigate', { url }));
  }

  async call(tool: string, input: Input = {}): Promise<Reply> {
    const reply = await this.#side.call(tool, input);
    this.transcript.push(`browser_${tool} ${JSON.stringify(input)}\n${reply.text}`);
    const keeps = tool === 'find' || (tool !== 'navigate' && this.#side.dialect.keepsPage(reply.text));
    this.#known = [reply.text, ...(keeps ? this.#known : [])];
    const held = [...reply.text.matchAll(/request_card id (\w+)/g)].flatMap(([, id]) => id ?? []);
    this.#heldBack = [...this.#heldBack, ...held];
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

  /** The planner cannot know what a click will show, so a click ends its batch. */
  async play(steps: readonly Step[]): Promise<void> {
    for (const step of steps) {
      if ('fill' in step) {
        await this.#fill(step.fill);
        continue;
      }
      if ('click' in step) await this.#queue('click', { target: await this.ref(step.click) });
      if ('search' in step)
        await this.#queue('type', { target: await this.ref(step.search), text: step.text, submit: true });
      await this.#flush();
      if ('sees' in step) await this.#lookFor(step.near, (text) => (text.includes(step.sees) ? text : undefined));
    }
    await this.#flush();
  }

  get #ours(): boolean {
    return this.#side.name === 'ours';
  }

  async #queue(name: string, input: Input): Promise<void> {
    this.#pending.push({ name, arguments: input });
    if (!this.#ours) await this.#flush();
  }

  async #flush(): Promise<void> {
    const calls = this.#pending.splice(0);
    const [first, second] = calls;
    if (!first) return;
    this.#latest = calls;
    if (!second) {
      await this.call(first.name, first.arguments);
      return;
    }
    const { text } = await this.call('batch', {
      calls: calls.map((call) => ({ ...call, name: `browser_${call.name}` })),
    });
    const tried = /^Stopped after action (\d+)/m.exec(text)?.[1];
    if (tried !== undefined) this.#pending.push(...calls.slice(Number(tried)));
    await this.#flush();
  }

  async #fill(entries: readonly (readonly [Wanted, string])[]): Promise<void> {
    const fields = [];
    for (const [wanted, value] of entries) {
      // The peer requires a name and a type for each field.
      const described = this.#ours ? {} : { name: wanted.name, type: 'textbox' };
      fields.push({ target: await this.ref(wanted), value, ...described });
    }
    const [first, second] = fields;
    await (second
      ? this.#queue('fill_form', { fields })
      : this.#queue('type', { target: first?.target, text: first?.value }));
  }

  async #lookFor(wanted: Wanted | string, pick: (text: string) => string | undefined): Promise<string> {
    const known = (): string | undefined => this.#known.map(pick).find(Boolean);
    const look = (): Promise<Reply> =>
      this.#saves === 'calls' && !this.#ours ? this.call('snapshot') : this.find(wanted);
    if (!known()) await this.#flush();
    // A site that reads by POST shows nothing until the user has let it. Each answer may lead to another such request.
    for (let asks = 0; asks < MAX_ASKS && !known() && this.#heldBack.length > 0; asks += 1) {
      const { text } = await this.call('request_card', { id: this.#heldBack.pop() });
      if (text.includes('the next time')) this.#pending.push(...this.#latest);
      await this.#flush();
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
