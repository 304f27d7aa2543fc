import { plainText } from '../../policy/phrase.ts';
import type { BrowserAction } from '../actions.ts';
import type { Effect } from '../gate/contract.ts';
import type { Observation } from '../page/observation.ts';
import type { StepResult, TaskDriver, TaskSession } from '../task-session.ts';
import { searchFor, type ScriptedStep, type Search, type Target } from './scripted-steps.ts';

export { scriptedStepSchema, type ScriptedStep } from './scripted-steps.ts';

/** The pauses between looks for an element that is not there yet. */
const PATIENCE_MS = [100, 300, 800, 1800];
const MAX_FIND_PAGES = 20;
/** A page can open dialogs without end. */
const MAX_DIALOGS_PER_STEP = 5;

/** A step names something that is not there. */
class MissingTarget extends Error {}

/** Proposes fixed steps, through the observations and actions that a model would use. */
export function scriptedDriver(steps: readonly ScriptedStep[]): TaskDriver {
  return { label: 'Scripted planner', scripted: true, run: (session) => new ScriptedRun(session).run(steps) };
}

export class ScriptedRun {
  readonly #session: TaskSession;
  #observation: Observation | null = null;
  #refusal: string | undefined;

  constructor(session: TaskSession) {
    this.#session = session;
  }

  async run(steps: readonly ScriptedStep[]): Promise<string> {
    const notes: string[] = [];
    let failures = 0;
    await this.#perform({ action: 'observe' });
    for (const [index, step] of steps.entries()) {
      const failure = await this.attempt(step);
      if (failure !== null) {
        failures += 1;
        notes.push(`Step ${index + 1} failed: ${failure}`);
      } else if ('read' in step && this.#observation) {
        notes.push(this.#observation.text);
      }
    }
    await this.acceptDialogs();
    await this.#session.settle();
    return [`The scripted planner carried out ${steps.length - failures} of ${steps.length} steps.`, ...notes].join(
      '\n',
    );
  }

  /** Resolves with why the step failed, or null. */
  async attempt(step: ScriptedStep): Promise<string | null> {
    if (!('dialog' in step)) await this.acceptDialogs();
    try {
      const result = await this.#perform(await this.#actionFor(step));
      return result.ok ? null : plainText(result.summary);
    } catch (error) {
      if (error instanceof MissingTarget) return error.message;
      throw error;
    }
  }

  async #actionFor(step: ScriptedStep): Promise<BrowserAction> {
    if ('navigate' in step) return { action: 'navigate', url: step.navigate };
    if ('click' in step) {
      return { action: 'click', ref: await this.#ref(step.click), double: step.double, button: step.button };
    }
    if ('type' in step)
      return { action: 'type', ref: await this.#ref(step.type), text: step.text, submit: step.submit };
    if ('upload' in step)
      return { action: 'upload', ref: await this.#ref(step.upload), files: [this.#file(step.file)] };
    if ('select' in step) return { action: 'select', ref: await this.#ref(step.select), options: [step.option] };
    if ('press' in step) return { action: 'press', key: step.press };
    if ('wait' in step) return { action: 'wait', ms: step.wait };
    if ('waitFor' in step) return { action: 'wait', text: step.waitFor };
    if ('waitGone' in step) return { action: 'wait', textGone: step.waitGone };
    if ('fill' in step) {
      const fields = [];
      for (const { field, value } of step.fill) fields.push({ ref: await this.#ref(field), value });
      return { action: 'fill', fields };
    }
    if ('hover' in step) return { action: 'hover', ref: await this.#ref(step.hover) };
    if ('drag' in step) return { action: 'drag', ref: await this.#ref(step.drag), to: await this.#ref(step.to) };
    if ('scroll' in step) return { action: 'scroll', direction: step.scroll };
    if ('back' in step) return { action: 'back' };
    if ('tab' in step) return { action: 'tab', op: step.tab, index: step.index, url: step.url };
    if ('dialog' in step) return { action: 'dialog', accept: step.dialog, text: step.text };
    if ('tool' in step) return { action: 'tool', name: step.tool, arguments: JSON.stringify(step.arguments ?? {}) };
    if ('requestCard' in step) return { action: 'request_card', id: await this.#latestRefusal() };
    if ('keepDownload' in step) return { action: 'keep_download', file: this.#file(step.keepDownload) };
    return { action: 'read', ref: step.read === true ? undefined : await this.#ref(step.read) };
  }

  async #perform(action: BrowserAction): Promise<StepResult> {
    const result = await this.#session.perform(action);
    this.#observation = result.observation;
    this.#noteRefusals(result.effects);
    return result;
  }

  #noteRefusals(effects: readonly Effect[]): void {
    this.#refusal = effects.findLast((effect) => effect.id !== undefined)?.id ?? this.#refusal;
  }

  async #latestRefusal(): Promise<string> {
    this.#noteRefusals(await this.#session.settle());
    if (this.#refusal === undefined) throw new MissingTarget('No request was refused in the background.');
    return this.#refusal;
  }

  async acceptDialogs(): Promise<void> {
    for (let count = 0; count < MAX_DIALOGS_PER_STEP && this.#observation?.dialog; count += 1) {
      await this.#perform({ action: 'dialog', accept: true });
    }
  }

  #file(name: string): string {
    const file = this.#session.files().findLast((candidate) => candidate.name === name);
    if (!file) throw new MissingTarget(`The task has no file named "${name}".`);
    return file.id;
  }

  async #ref(target: Target): Promise<string> {
    const search = searchFor(target);
    let ref = await this.#look(search);
    for (const ms of PATIENCE_MS) {
      if (ref !== undefined) break;
      await this.#perform({ action: 'wait', ms });
      await this.acceptDialogs();
      ref = await this.#look(search);
    }
    if (ref === undefined) throw new MissingTarget(`No element is named "${search.text}".`);
    return ref;
  }

  async #look(search: Search): Promise<string | undefined> {
    const inView = this.#matching(search);
    if (!search.findable) return inView[search.nth - 1];
    // An observation starts from what is on screen, so only `find` can count from the top of the page.
    return (search.nth === 1 ? inView[0] : undefined) ?? this.#find(search);
  }

  async #find(search: Search): Promise<string | undefined> {
    const seen = new Set<string>();
    const found = new Set<string>();
    for (let page = 1; page <= MAX_FIND_PAGES && found.size < search.nth; page += 1) {
      const { ok, observation } = await this.#perform({ action: 'find', text: search.text, page });
      if (!ok || !observation || observation.elements.every(({ ref }) => seen.has(ref))) break;
      for (const { ref } of observation.elements) seen.add(ref);
      for (const ref of this.#matching(search)) found.add(ref);
    }
    return [...found][search.nth - 1];
  }

  #matching(search: Search): string[] {
    const seen = this.#observation;
    return seen?.elements.filter((element) => search.matches(element, seen)).map(({ ref }) => ref) ?? [];
  }
}
