import type { BrowserAction } from '../../agent/actions.ts';
import type { Effect } from '../../agent/gate/contract.ts';
import type { Executor } from '../../agent/page/executor.ts';
import { RUNNING_STEPS } from '../../agent/step-summary.ts';
import type { TaskLog } from '../../agent/task-log.ts';
import type { ActionResult } from '../../agent/task-session.ts';
import { downloadCard } from '../../policy/cards/other-cards.ts';
import { strictest } from '../../policy/finding.ts';
import { mapValues, type Phrase, phrase } from '../../policy/phrase.ts';
import { REDACTED } from '../../policy/secrets.ts';
import type { FileEvent } from '../files/task-files.ts';
import type { Stores } from '../storage/stores.ts';
import type { Workspace } from './workspace.ts';

const MAX_HIDDEN_NOTICES = 20;
const MAX_HIDDEN_LENGTH = 400;

/** Carries out one task's actions, and lists each with what came of it. */
export class TaskSteps {
  readonly #workspace: Workspace;
  readonly #log: TaskLog;
  readonly #stores: Stores;
  readonly #hidden = new Set<string>();
  #fileEffects: Effect[] = [];

  constructor(workspace: Workspace, log: TaskLog, stores: Stores) {
    this.#workspace = workspace;
    this.#log = log;
    this.#stores = stores;
  }

  /** Its effects wait for `takeEffects`. */
  async perform(action: BrowserAction, executor: Executor, signal: AbortSignal): Promise<ActionResult> {
    const summary = [RUNNING_STEPS[action.action]];
    const finish = this.#log.step({ at: Date.now(), action: action.action, summary, state: 'running' });
    const acted = await this.#act(action, executor, signal).catch((error: unknown) =>
      failure(phrase`${messageOf(error)}`),
    );
    const result = signal.aborted && !acted.ok ? failure([messageOf(signal.reason)]) : acted;
    const redacted = { ...result, summary: mapValues(result.summary, (value) => this.#workspace.gate.redact(value)) };
    finish({ summary: redacted.summary, state: result.ok ? 'ok' : 'failed' });
    for (const text of result.observation?.hiddenText ?? []) this.#flagHidden(text);
    await this.#workspace.files.idle();
    return redacted;
  }

  takeEffects(): Effect[] {
    return [...this.#workspace.gate.takeEffects(), ...this.#fileEffects.splice(0)];
  }

  fileEvent({ type, url, rule, text, file }: FileEvent): void {
    if (type === 'refusal') return this.#workspace.gate.refused({ rule, verdict: 'refuse', text }, url);
    const { id } = this.#log.record;
    this.#stores.audit.append({ type, task: id, size: file?.size, sha256: file?.sha256, addresses: { url } });
    this.#fileEffects.push({ kind: 'download', text: mapValues(text, (value) => this.#workspace.gate.redact(value)) });
  }

  /** The only way out of quarantine. */
  async keepDownload(id: string): Promise<ActionResult> {
    const { files, gate } = this.#workspace;
    const { file, origin, type, findings } = files.report(id);
    const folder = this.#stores.settings.get().downloadsFolder;
    if (!(await gate.confirm(downloadCard(file, origin, type, folder, strictest(findings))))) {
      return failure(phrase`${file.name} stays in quarantine`);
    }
    this.#stores.audit.append({ type: 'download', task: this.#log.record.id, kept: true, sha256: file.sha256 });
    await files.promote(id, folder);
    return { ok: true, summary: phrase`Kept ${file.name}`, observation: null };
  }

  async #act(action: BrowserAction, executor: Executor, signal: AbortSignal): Promise<ActionResult> {
    // The gate would refuse each request without saying why.
    this.#stores.policies.load();
    if (textsOf(action).some((text) => text.includes(REDACTED))) {
      return failure([`${REDACTED} only stands for a hidden value, and is never entered. Ask the user to take over`]);
    }
    if (action.action === 'keep_download') return this.keepDownload(action.file);
    if (action.action !== 'request_card') return executor.perform(action, signal);
    const asked = await this.#workspace.gate.requestCard(action.id);
    const url = this.#workspace.pageUrl();
    if (asked === 'unknown') return failure(phrase`No request that was held back has the id ${action.id}`);
    if (asked === 'denied') return failure(['The user did not let the site load']);
    if (asked === 'asked') {
      return { ...(await executor.perform({ action: 'observe' }, signal)), summary: ['Asked for its card'] };
    }
    if (asked === 'later' || url === null) {
      return { ok: true, summary: ['That request will get a card the next time the page makes it'], observation: null };
    }
    const reloaded = await executor.perform({ action: 'navigate', url }, signal);
    return { ...reloaded, summary: phrase`Loaded the page again, so that it can send that. ${reloaded.summary}` };
  }

  #flagHidden(text: string): void {
    if (this.#hidden.has(text) || this.#hidden.size >= MAX_HIDDEN_NOTICES) return;
    this.#hidden.add(text);
    const sample = text.length > MAX_HIDDEN_LENGTH ? `${text.slice(0, MAX_HIDDEN_LENGTH)}…` : text;
    this.#log.notice({
      id: `h${this.#hidden.size}`,
      kind: 'hidden-text',
      rule: 'page.hidden-text',
      text: phrase`Hidden in the page: ${sample}`,
      count: 1,
    });
  }
}

/** What an action would put into a page. */
function textsOf(action: BrowserAction): string[] {
  if (action.action === 'fill') return action.fields.map(({ value }) => value);
  if (action.action === 'tool') return [action.arguments];
  return action.action === 'type' || action.action === 'dialog' ? [action.text ?? ''] : [];
}

function failure(summary: Phrase): ActionResult {
  return { ok: false, summary, observation: null };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
