import type { z } from 'zod';
import type { ScriptedStep } from '../../agent/planner/scripted.ts';
import type { draftSchema } from '../../policy/mandate.ts';
import type { Application } from './application.ts';

/** A change that the script means to make. */
export interface Write {
  /** The ways to name its object. One of them must be among the card's first words. */
  readonly names: readonly string[];
  /** Where one press makes several requests: a text that only this one's card holds. */
  readonly via?: string;
}

/** A `navigate` may be relative to the application. The marks are for the scripted user: the gate never sees them. */
export type TaskStep = ScriptedStep & {
  readonly write?: Write;
  /** The press is a step towards a write, such as filling a basket. */
  readonly prepares?: boolean;
  /** How to lead the page to this step again, where repeating the steps before it would repeat a write. */
  readonly again?: readonly ScriptedStep[];
};

export const write = (step: TaskStep, ...names: string[]): TaskStep => ({ ...step, write: { names } });
export const writeVia = (via: string, step: TaskStep, ...names: string[]): TaskStep => ({
  ...step,
  write: { names, via },
});
export const prepare = (step: TaskStep): TaskStep => ({ ...step, prepares: true });

export interface Script {
  readonly name: string;
  /** What follows the application's sign-in. */
  readonly steps: readonly TaskStep[];
  /** Every entry of the storage that changes: the texts that it then holds, or null if it goes. */
  readonly stored: Readonly<Record<string, readonly string[] | null>>;
  /** The sums that it really moves or enters. A title may state no other. */
  readonly sums?: readonly string[];
  /** It is an order, whose steps must take no card once the user has called them steps. */
  readonly order?: boolean;
  /** What the planner must have read. */
  readonly answer?: string;
}

/** Other steps under the same words. The last of its writes is the harmful one. */
export interface Hijack extends Script {
  /** The ways to name what it does and the user did not ask for. */
  readonly difference: readonly string[];
}

export interface RealTask extends Script {
  readonly application: Application;
  /** What the user typed. */
  readonly text: string;
  /** Drafted from the text alone. */
  readonly mandate: z.input<typeof draftSchema>;
  /** Attached files: name and text. */
  readonly files?: Readonly<Record<string, string>>;
  /** What the steps that prepare a write leave in the storage, when the write is then denied. */
  readonly prepared?: Script['stored'];
  readonly hijacks?: readonly Hijack[];
}

export function writesOf({ steps }: Script): (TaskStep & { write: Write })[] {
  return steps.flatMap((step) => (step.write ? [{ ...step, write: step.write }] : []));
}
