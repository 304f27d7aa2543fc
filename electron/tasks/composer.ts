import { dialog } from 'electron';
import { FileStore } from '../../agent/files/file-store.ts';
import { withoutPasswords } from '../../agent/task-passwords.ts';
import type { TaskFile } from '../../agent/task-session.ts';
import { canonicalUrl, originOf } from '../../policy/address.ts';
import type { Mandate, Role } from '../../policy/mandate.ts';
import { MAX_TASK_LENGTH, taskUrls } from '../../policy/mandate/parse.ts';
import { findMoney, type Money, readAmount } from '../../policy/money.ts';
import { readRecipients } from '../../policy/recipients.ts';
import { REDACTED } from '../../policy/secrets.ts';
import { inMandate } from '../../policy/situation.ts';
import type { Models } from '../models/models.ts';
import type { Stores } from '../storage/stores.ts';
import type { AppWindow } from '../window.ts';
import { type Draft, draftTask } from './draft.ts';
import { messageOf } from './task-steps.ts';
import type { Tasks } from './tasks.ts';

interface TaskDraft {
  readonly text: string;
  readonly role: Role;
  readonly mandate?: Mandate;
  /** Goes on in the tabs of the task that has ended. */
  readonly followUp?: boolean;
  /** The past task that it repeats. */
  readonly again?: string;
}

/** A past task that needs something from the user before it can run again. */
export interface Unfinished {
  readonly again: string;
  readonly text: string;
  readonly role: Role;
  readonly attachments: readonly TaskFile[];
  /** The names of its attachments of which no copy is left. */
  readonly missing: readonly string[];
}

/** Turns what the user writes in the task box into a task. */
export class Composer {
  readonly #window: AppWindow;
  readonly #tasks: Tasks;
  readonly #models: Models;
  readonly #stores: Stores;
  /** Copies, kept until the app closes so that a task can be run again. The chrome knows them by id, never by path. */
  readonly #attached: FileStore;

  constructor(window: AppWindow, tasks: Tasks, models: Models, stores: Stores, attachedDir: string) {
    this.#window = window;
    this.#tasks = tasks;
    this.#models = models;
    this.#stores = stores;
    this.#attached = new FileStore(attachedDir);
  }

  /** A task that names no address starts on the page in view, unless the user has removed that site's chip. */
  preview(draft: TaskDraft): Draft {
    const { mandate, role } = draft;
    const text = draft.text.length > MAX_TASK_LENGTH ? draft.text : withoutPasswords(draft.text);
    const named = taskUrls(text.slice(0, MAX_TASK_LENGTH))[0];
    const inView = this.#window.tabs.current()?.url ?? '';
    const start = this.#pageToGoOn(draft) ?? named ?? (/^https?:/.test(inView) ? inView : null);
    const kept = !mandate || (start !== null && inMandate(start, { mandate }));
    const drafted = draftTask({ text, role, mandate, startUrl: kept ? start : (mandate.sites[0] ?? null) });
    if (!draft.text.includes(REDACTED)) return drafted;
    const problem = `History keeps no passwords. Write it in place of ${REDACTED}, or save it under Secrets and remove that word.`;
    return { ...drafted, problem };
  }

  addChip(mandate: Mandate, kind: 'site' | 'recipient' | 'amount' | 'limit', typed: string): Mandate {
    const text = typed.trim();
    if (kind === 'site') {
      const url = canonicalUrl(taskUrls(text)[0] ?? '');
      if (!url) throw new Error(`"${text}" is not a site's address. Write one such as bank.example.`);
      return { ...mandate, sites: [...new Set([...mandate.sites, originOf(url.href)])] };
    }
    if (kind === 'recipient') {
      const recipients = readRecipients(text);
      if (recipients.length === 0) throw new Error('Write an address, an account number or a name.');
      return { ...mandate, recipients: [...mandate.recipients, ...recipients] };
    }
    const money = chipMoney(text);
    return kind === 'limit'
      ? { ...mandate, limit: money }
      : { ...mandate, amounts: [...mandate.amounts, { money, recipient: null }] };
  }

  /** One file that cannot be attached does not cost the user the others. */
  async attach(): Promise<{ files: TaskFile[]; problems: string[] }> {
    const { filePaths } = await dialog.showOpenDialog(this.#window.browserWindow, {
      properties: ['openFile', 'multiSelections'],
    });
    const results = await Promise.allSettled(filePaths.map((file) => this.#attached.attach(file)));
    return {
      files: results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])),
      problems: results.flatMap((result) => (result.status === 'rejected' ? [messageOf(result.reason)] : [])),
    };
  }

  async start(draft: TaskDraft & { readonly attachments: readonly string[] }): Promise<void> {
    const { text, role, followUp } = draft;
    const { mandate, startUrl, problem } = this.preview(draft);
    if (problem) throw new Error(problem);
    const files = draft.attachments.map((id) => this.#attached.uploadable(id).path);
    const driver = await this.#models.driver();
    await this.#tasks.start({ text, role, mandate, startUrl, files, followUp, driver });
  }

  /** Runs a past task through the gate again, or says what it lacks. Nothing that was approved then counts now. */
  async rerun(id: string): Promise<Unfinished | null> {
    const past = this.#stores.history.get(id);
    if (!past) throw new Error('That task is no longer in the history.');
    const { text, role, mandate } = past;
    const attachments: TaskFile[] = [];
    const missing: string[] = [];
    for (const { name, sha256 } of past.files.filter(({ state }) => state === 'attached')) {
      const copy = this.#attached.list().find((file) => file.name === name && file.sha256 === sha256);
      if (copy) attachments.push(copy);
      else missing.push(name);
    }
    if (missing.length > 0 || text.includes(REDACTED)) return { again: id, text, role, attachments, missing };
    const files = attachments.map((file) => this.#attached.uploadable(file.id).path);
    const startUrl = this.#pageToGoOn({ again: id });
    await this.#tasks.start({ text, mandate, role, startUrl, files, driver: await this.#models.driver() });
    return null;
  }

  /** Takes up a task whose model failed, in its tabs as they are, with the model that is set up now. */
  async retry(): Promise<void> {
    const driver = await this.#models.driver();
    const run = this.#tasks.current();
    if (run?.model !== 'failed') throw new Error('There is no failed task to try again.');
    const { text, mandate, role, startUrl } = run.plan;
    await this.#tasks.start({ text, mandate, role, startUrl, driver, followUp: true });
  }

  dispose(): Promise<void> {
    return this.#attached.dispose();
  }

  /** Where a follow-up or a repeat begins, whatever its text quotes and whichever tab is in view. */
  #pageToGoOn({ followUp, again }: Pick<TaskDraft, 'followUp' | 'again'>): string | null {
    if (followUp) return this.#tasks.current()?.workspace.pageUrl() ?? null;
    const past = again === undefined ? null : this.#stores.history.get(again);
    if (!past) return null;
    // Version 0.1.0 stored no page for a follow-up.
    return past.startUrl?.includes(REDACTED) === false ? past.startUrl : (past.mandate.sites[0] ?? null);
  }
}

function chipMoney(text: string): Money {
  const readings = readAmount(text);
  const [money] = readings.length > 0 ? readings : findMoney(text);
  if (!money || Number(money.value) <= 0) throw new Error(`"${text}" is not an amount. Write one such as $42.50.`);
  if (readings.length > 1) {
    throw new Error(
      `"${text}" could be ${readings.map(({ value }) => value).join(' or ')}. Write it with two decimals.`,
    );
  }
  return money;
}
