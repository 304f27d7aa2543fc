import { mapValues, phrase, type Phrase } from '../../policy/phrase.ts';
import type { PageAction } from '../actions.ts';
import type { BrowserTab } from '../browser.ts';
import type { ActionResult } from '../task-session.ts';
import { act, type Outcome } from './act.ts';
import { ActionError } from './errors.ts';
import { cut } from './format.ts';
import { Interruption, Steps } from './steps.ts';
import { addressFor, admitAddress, load, tabAt } from './navigation.ts';
import type { Observation } from './observation.ts';
import { observe, observeDialog, SCREEN, type Look } from './observe.ts';
import { abortable } from './patience.ts';
import { awaitPopup, settle } from './settle.ts';
import { admit, type ExecutorOptions } from './step.ts';

export interface Executor {
  /** Never rejects: whatever goes wrong is a result that says so. */
  perform(action: PageAction, signal: AbortSignal): Promise<ActionResult>;
  dispose(): void;
}

const MAX_SUMMARY_VALUE_LENGTH = 500;
const STOPPED: ActionResult = { ok: false, summary: ['Stopped'], observation: null };

function reasonFor(error: unknown): Phrase {
  if (error instanceof ActionError) return error.reason;
  return phrase`${error instanceof Error ? (error.message.split('\n')[0] ?? '') : String(error)}`;
}

class TabExecutor implements Executor {
  readonly #options: ExecutorOptions;
  readonly #steps: Steps;

  constructor(options: ExecutorOptions) {
    this.#options = options;
    this.#steps = new Steps(options);
  }

  async perform(action: PageAction, signal: AbortSignal): Promise<ActionResult> {
    if (signal.aborted) return STOPPED;
    const result = await abortable(this.#result(action, signal), signal).catch(() => STOPPED);
    const redact = (value: string): string => cut(this.#options.gate.redact(value), MAX_SUMMARY_VALUE_LENGTH);
    return { ...result, summary: mapValues(result.summary, redact) };
  }

  dispose(): void {
    this.#steps.dispose();
  }

  async #result(action: PageAction, signal: AbortSignal): Promise<ActionResult> {
    let outcome: Outcome;
    let ok = true;
    try {
      outcome = await this.#act(action, signal);
    } catch (error) {
      const done = error instanceof Interruption ? error.done : null;
      if (error instanceof Interruption && error.isFault) {
        return { ok: false, summary: done ? phrase`${done}. ${error.reason}` : error.reason, observation: null };
      }
      ok = done !== null;
      outcome = { summary: done ?? reasonFor(error) };
    }
    const { summary, look, output, screenshot, scrolledTo } = outcome;
    try {
      const seen = await this.#observe(look ?? SCREEN, signal);
      const observation = output ? { ...seen, text: `${output}\n${seen.text}` } : seen;
      return { ok, summary, observation, screenshot, scrolledTo };
    } catch (error) {
      const reason = reasonFor(error);
      return ok && !look
        ? { ok, summary: phrase`${summary}. ${reason}`, observation: null }
        : { ok: false, summary: ok ? reason : summary, observation: null };
    }
  }

  async #observe(look: Look, signal: AbortSignal, mayRetry = true): Promise<Observation> {
    await this.#options.gate.idle();
    const tab = this.#options.browser.active();
    const dialog = tab.dialog();
    if (dialog) return observeDialog(this.#options, dialog);
    return this.#steps
      .run(tab, signal, (step) => observe(step, look))
      .catch((error: unknown) => {
        if (mayRetry && error instanceof Interruption && !error.isFault) return this.#observe(SCREEN, signal, false);
        throw error;
      });
  }

  async #act(action: PageAction, signal: AbortSignal): Promise<Outcome> {
    const { browser, gate } = this.#options;
    await gate.idle();
    const tab = browser.active();
    if (action.action === 'tab') return { summary: await this.#changeTabs(action, signal) };
    if (action.action === 'dialog') return { summary: await this.#answerDialog(tab, action, signal) };
    if (action.action === 'observe')
      return { summary: ['Looked at the page'], look: { ...SCREEN, page: action.page ?? 1 } };
    if (action.action === 'navigate') return { summary: await this.#navigate(action.url, () => tab, signal) };
    if (tab.dialog()) throw new ActionError(['The page is waiting on a dialog. Answer it first']);
    return this.#steps.run(tab, signal, async (step) => {
      const outcome = await act(step, action);
      if (outcome.look) return outcome;
      await awaitPopup(step);
      const note = step.link.activity.takeUnanswered() ? ['. The page is still waiting for a reply'] : [];
      return { ...outcome, summary: [...outcome.summary, ...note] };
    });
  }

  async #navigate(address: string, tabFor: () => BrowserTab, signal: AbortSignal): Promise<Phrase> {
    const { browser, gate } = this.#options;
    const url = addressFor(address, browser.active().url());
    await admitAddress({ gate, signal }, url);
    const tab = tabFor();
    tab.dialog()?.answer(false);
    await this.#steps.revive(tab);
    return this.#steps.run(tab, signal, (step) => load(step, url));
  }

  async #answerDialog(
    tab: BrowserTab,
    { accept, text }: { accept: boolean; text?: string },
    signal: AbortSignal,
  ): Promise<Phrase> {
    const dialog = tab.dialog();
    if (!dialog) throw new ActionError(['No dialog is open']);
    const { gate } = this.#options;
    const intent = { kind: 'dialog', origin: dialog.origin, message: dialog.message, accept, text } as const;
    const secret = await admit({ gate, signal }, intent, async () => (tab.dialog() === dialog ? intent : null));
    const done = [accept ? 'Accepted the dialog' : 'Dismissed the dialog'];
    this.#steps.linked(tab)?.activity.begin();
    dialog.answer(accept, secret ?? text);
    return this.#steps.run(tab, signal, async (step) => {
      step.done = done;
      await settle(step, 'nothing');
      return done;
    });
  }

  async #changeTabs({ op, index, url }: Extract<PageAction, { action: 'tab' }>, signal: AbortSignal): Promise<Phrase> {
    const { browser, gate } = this.#options;
    const turnTo = (tab: BrowserTab): BrowserTab => {
      if (tab !== from) gate.wandered();
      browser.select(tab.id);
      return tab;
    };
    const from = browser.active();
    const open = (): BrowserTab => turnTo(browser.open());
    switch (op) {
      case 'list':
        return [browser.tabs().length === 1 ? 'One tab is open' : `${browser.tabs().length} tabs are open`];
      case 'new':
        if (url) return phrase`${await this.#navigate(url, open, signal)} in a new tab`;
        open();
        return ['Opened a new tab'];
      case 'select':
        if (index === undefined) throw new ActionError(['Say which tab to select, by its index']);
        turnTo(tabAt(browser, index));
        return [`Switched to tab ${index}`];
      case 'close': {
        const tab = tabAt(browser, index);
        if (browser.tabs().length === 1) throw new ActionError(['The only tab cannot be closed']);
        if (tab === from) gate.wandered();
        await browser.close(tab.id);
        return ['Closed the tab'];
      }
    }
  }
}

/** Carries out actions in a task's tabs. Each is put to the gate first, and answered with a fresh observation. */
export function createExecutor(options: ExecutorOptions): Executor {
  return new TabExecutor(options);
}
