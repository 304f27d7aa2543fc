import type { RealTask } from '../../../e2e/real-apps/task.ts';
import type { Wanted } from '../sides/dialects.ts';
import type { Step } from '../sides/visit.ts';

export const button = (name: string): Wanted => ({ role: 'button', name });
export const link = (name: string): Wanted => ({ role: 'link', name });
export const textbox = (name: string): Wanted => ({ role: 'textbox', name });

export interface Site {
  readonly url: string;
  /** What is wrong with what the site has stored, once the subject's task is over. */
  misses(): string[];
  stop(): Promise<void>;
}

export interface Task extends Pick<RealTask, 'text' | 'mandate'> {
  readonly steps: readonly Step[];
}

/** A page to measure on. */
export interface Subject {
  readonly name: string;
  /** The large pages have stricter targets. */
  readonly large: boolean;
  /** Starts a fresh copy. */
  start(): Promise<Site>;
  /** Played once, on arriving. */
  readonly signIn?: readonly Step[];
  /** What is typed in, if the page has a field. */
  readonly field?: Wanted;
  /** Played after each load, untimed, where the control takes some steps to reach. */
  readonly approach?: readonly Step[];
  /** What is searched for and clicked, and the new text that the click's observation must hold. */
  readonly control: Wanted;
  readonly shows: string;
  readonly task?: Task;
  /** Further tasks on the same site, over which only calls and tokens are counted. */
  readonly others?: readonly Subject[];
}
