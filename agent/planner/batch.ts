// Several actions from one reply. Each is an ordinary step of the task, so the gate cannot tell a batch from any other run.
import { originOf } from '../../policy/address.ts';
import { isReference, targetsOf, type BrowserAction } from '../actions.ts';
import type { Effect } from '../gate/contract.ts';
import type { Observation } from '../page/observation.ts';
import type { StepResult, TaskSession } from '../task-session.ts';

export const MAX_BATCH_LENGTH = 12;

type Names = readonly BrowserAction['action'][];
/** These show part of the page and change nothing, so references from before them still hold. */
const LOOKS: Names = ['find', 'read', 'observe', 'screenshot'];
const EDITS: Names = ['type', 'fill', 'select', 'upload'];
/** These mean the same on whatever page they land. */
const ANYWHERE: Names = [...LOOKS, 'navigate', 'wait'];

export interface Performed {
  readonly action: BrowserAction;
  readonly result: StepResult;
}

export function isLook({ action }: BrowserAction): boolean {
  return LOOKS.includes(action);
}

/** After an edit the page is the one before with a field changed. */
export function isEdit(action: BrowserAction): boolean {
  return EDITS.includes(action.action) && !(action.action === 'type' && action.submit);
}

/** Asking the user is answered with no page, and leaves the page as it was. */
export function isPageless({ action: { action }, result }: Performed): boolean {
  return (action === 'request_card' || action === 'keep_download') && !result.observation;
}

export class Batch {
  /** What has been tried so far, also when `run` has rejected. */
  readonly steps: Performed[] = [];
  readonly #actions: readonly BrowserAction[];
  readonly #start: Observation | null;
  #stop = 'the task has ended';

  /** `start` is the page that the actions were chosen on. */
  constructor(actions: readonly BrowserAction[], start: Observation | null) {
    this.#actions = actions;
    this.#start = start;
  }

  /** Goes on only while nothing has happened that the planner would have to know. Rejects once the task is stopped. */
  async run(session: TaskSession, abandoned?: AbortSignal): Promise<void> {
    let page = this.#start;
    for (const [index, action] of this.#actions.entries()) {
      const step = { action, result: await session.perform(action, abandoned) };
      this.steps.push(step);
      const next = this.#actions[index + 1];
      if (!next) return;
      const after = isPageless(step) ? page : step.result.observation;
      let stop = upset(withoutAsides(step)) ?? pageUpset(page, after, next) ?? renaming(this.#start, after, next);
      if (!stop && !isLook(action) && !isEdit(action) && !ANYWHERE.includes(next.action)) {
        // A press may send its request a moment later, and the next action must not outrun the user's answer to that.
        const late = await session.settle();
        step.result = { ...step.result, effects: [...step.result.effects, ...late] };
        if (late.length > 0) stop = 'a request followed it';
      }
      if (abandoned?.aborted) stop ??= 'the call was cancelled';
      if (stop) return void (this.#stop = stop);
      page = after;
    }
  }

  effects(): Effect[] {
    return this.steps.flatMap(({ result }) => result.effects);
  }

  /** The steps whose page the planner should get: the last that acted, and each that was taken in order to read. */
  shown(): Performed[] {
    const lastAct = this.steps.findLast((step) => !isLook(step.action) && !isPageless(step));
    return this.steps.filter((step) => step === lastAct || readsSomething(step));
  }

  /** How far it got, in our words alone. Empty if every action was tried. */
  progress(): string[] {
    const [tried, planned] = [this.steps.length, this.#actions.length];
    if (tried >= planned || planned === 1) return [];
    return [`Stopped after action ${tried} of ${planned}: ${this.#stop}. The rest were not done.`];
  }

  /**
   * Whether an answer that was written beforehand can stand. A click that sends nothing is often a form's own refusal,
   * and so may a status of 200 be. So something must have been sent, and the page must newly say what was `expected`.
   */
  wentAsPlanned(expected = ''): boolean {
    const end = this.steps.at(-1)?.result.observation ?? null;
    const says = (page: Observation | null): boolean => !!page?.text.toLowerCase().includes(expected.toLowerCase());
    const sending = this.steps.findLastIndex(({ result }) => result.effects.some(({ kind }) => kind === 'sent'));
    const before = this.steps[sending - 1]?.result.observation ?? this.#start;
    return (
      this.steps.length === this.#actions.length &&
      !this.steps.some((step) => upset(step) ?? readsSomething(step)) &&
      sending >= 0 &&
      !end?.dialog &&
      says(end) &&
      !says(before)
    );
  }
}

function readsSomething({ action }: Performed): boolean {
  return isLook(action) || action.action === 'tool';
}

function upset({ action, result: { ok, effects, observation } }: Performed): string | null {
  if (!ok) return 'it failed';
  // A look at the screen succeeds even if the user has had the page, and is then the only word of that.
  if (action.action === 'observe' || action.action === 'screenshot') return 'there is a page to look at';
  // Its card has come and gone, so repeating the step would make the request twice.
  if (action.action === 'request_card' && observation) return 'there is a page to look at';
  const succeeded = ({ kind, status }: Effect): boolean =>
    kind === 'download' || ((kind === 'sent' || kind === 'answered') && status !== undefined && status < 400);
  return effects.every(succeeded) ? null : 'a request was not sent, or is not known to have succeeded';
}

/** What a page sends by itself during an edit or a look, such as a preview or a heartbeat, is no result of that step. */
function withoutAsides({ action, result }: Performed): Performed {
  // One that follows a commit may be the rest of it.
  if ((!isEdit(action) && !isLook(action)) || result.effects.some(({ kind }) => kind === 'sent'))
    return { action, result };
  return { action, result: { ...result, effects: result.effects.filter(({ id }) => id === undefined) } };
}

/** The executor takes each step's observation for seen, but the planner has seen only the one before the batch. */
function renaming(seen: Observation | null, now: Observation | null, next: BrowserAction): string | null {
  const renamed = targetsOf(next).some((target) => {
    const [before, after] = [seen, now].map((page) => page?.elements.find(({ ref }) => ref === target));
    return before && after && before.name !== after.name;
  });
  return renamed ? 'the next element has changed its name' : null;
}

function pageUpset(before: Observation | null, after: Observation | null, next: BrowserAction): string | null {
  if (!after) return 'the page cannot be read';
  if (after.dialog) return next.action === 'dialog' ? null : 'the page opened a dialog';
  if (ANYWHERE.includes(next.action)) return null;
  // A label is meant for a page that has not been seen yet, but not for another site's.
  const targets = targetsOf(next);
  const isByLabel = targets.length > 0 && !targets.some(isReference);
  if (isByLabel && before && originOf(before.url) === originOf(after.url)) return null;
  if (before?.url !== after.url) return 'the page changed';
  // A stale reference fails by itself. A key would go to whatever has taken the page's place at the same address.
  const refs = new Set(before.elements.map(({ ref }) => ref));
  const replaced = refs.size > 0 && !after.elements.some(({ ref }) => refs.has(ref));
  return replaced && (next.action === 'press' || next.action === 'tool') ? 'the page changed' : null;
}
