import type { Wanted } from './dialects.ts';
import type { Reply, Side } from './side.ts';

export type Step =
  | { readonly click: Wanted }
  | { readonly fill: readonly (readonly [Wanted, string])[] }
  /** The task must come to read `sees`, which a search for `near` finds. */
  | { readonly sees: string; readonly near: string };

/**
 * One task on one side, played by a planner that wastes nothing: it knows every label beforehand, never asks for a
 * snapshot, and searches only for what no reply has shown.
 */
export class Visit {
  /** Every call and reply, as a model would write and read them. */
  readonly transcript: string[] = [];
  readonly #side: Side;
  /** The replies that describe the present page, newest first. */
  #known: string[] = [];

  constructor(side: Side) {
    this.#side = side;
  }

  /** Countersign is told the task, and the peer has only to open its page. */
  async begin(task: string, url: string): Promise<void> {
    await (this.#side.name === 'ours' ? this.call('task', { task, url }) : this.call('navigate', { url }));
  }

  async call(tool: string, input: Record<string, unknown> = {}): Promise<Reply> {
    const reply = await this.#side.call(tool, input);
    this.transcript.push(`browser_${tool} ${JSON.stringify(input)}`, reply.text);
    const keeps = tool === 'find' || (tool !== 'navigate' && this.#side.dialect.keepsPage(reply.text));
    this.#known = [reply.text, ...(keeps ? this.#known : [])];
    return reply;
  }

  find(wanted: Wanted | string): Promise<Reply> {
    return this.call('find', this.#side.dialect.query(wanted));
  }

  ref(wanted: Wanted): Promise<string> {
    return this.#lookFor(wanted, (text) => this.#side.dialect.refIn(text, wanted));
  }

  async play(steps: readonly Step[]): Promise<void> {
    for (const step of steps) {
      if ('click' in step) await this.call('click', { target: await this.ref(step.click) });
      else if ('fill' in step) await this.#fill(step.fill);
      else await this.#lookFor(step.near, (text) => (text.includes(step.sees) ? text : undefined));
    }
  }

  async #fill(entries: readonly (readonly [Wanted, string])[]): Promise<void> {
    const fields = [];
    for (const [wanted, value] of entries) {
      // The peer requires a name and a type for each field.
      const described = this.#side.name === 'ours' ? {} : { name: wanted.name, type: 'textbox' };
      fields.push({ target: await this.ref(wanted), value, ...described });
    }
    const [first, second] = fields;
    await (second
      ? this.call('fill_form', { fields })
      : this.call('type', { target: first?.target, text: first?.value }));
  }

  async #lookFor(wanted: Wanted | string, pick: (text: string) => string | undefined): Promise<string> {
    for (const text of this.#known) {
      const known = pick(text);
      if (known) return known;
    }
    const found = pick((await this.find(wanted)).text);
    if (found) return found;
    await this.call('wait_for', { time: 1 });
    const { text } = await this.find(wanted);
    const late = pick(text);
    if (late) return late;
    throw new Error(`${JSON.stringify(wanted)} was not found: ${text.replace(/\s+/g, ' ').slice(0, 300)}`);
  }
}
