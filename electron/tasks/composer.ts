import { isDeepStrictEqual } from 'node:util';
import { dialog } from 'electron';
import { FileStore } from '../../agent/files/file-store.ts';
import type { TaskRecord } from '../../agent/task-record.ts';
import type { TaskFile } from '../../agent/task-session.ts';
import type { Mandate, Role } from '../../policy/mandate.ts';
import { partialMandate } from '../../policy/mandate/build.ts';
import { REDACTED } from '../../policy/secrets.ts';
import type { Models } from '../models/models.ts';
import type { Stores } from '../storage/stores.ts';
import type { AppWindow } from '../app-window.ts';
import type { Draft } from './draft.ts';
import type { MandateEdit } from './mandate-edits.ts';
import { messageOf } from './task-steps.ts';
import type { TaskRequest, Tasks } from './tasks.ts';

interface TaskDraft {
  readonly text: string;
  readonly role: Role;
  readonly edits?: readonly MandateEdit[];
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

  preview(draft: TaskDraft): Pick<Draft, 'mandate' | 'problem'> {
    const { mandate, problem } = this.#tasks.preview(this.#request(draft));
    if (!draft.text.includes(REDACTED)) return { mandate, problem };
    return {
      mandate,
      problem: `History keeps no passwords. Write it in place of ${REDACTED}, or save it under Secrets and remove that word.`,
    };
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
    const { problem } = this.preview(draft);
    if (problem) throw new Error(problem);
    const files = draft.attachments.map((id) => this.#attached.uploadable(id).path);
    await this.#tasks.start({ ...this.#request(draft), files, driver: await this.#models.driver() });
  }

  /** Runs a past task through the gate again, or says what it lacks. Nothing that was approved then counts now. */
  async rerun(id: string): Promise<Unfinished | null> {
    const past = this.#stores.history.get(id);
    if (!past) throw new Error('That task is no longer in the history.');
    const { text, role } = past;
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
    await this.#tasks.start({ text, kept: keptOf(past), role, startUrl, files, driver: await this.#models.driver() });
    return null;
  }

  /** Takes up a task whose model failed, in its tabs as they are, with the model that is set up now. */
  async retry(): Promise<void> {
    const driver = await this.#models.driver();
    const run = this.#tasks.current();
    if (run?.model !== 'failed') throw new Error('There is no failed task to try again.');
    const { text, role } = run.plan;
    await this.#tasks.start({ text, role, driver, followUp: true, resumes: true });
  }

  dispose(): Promise<void> {
    return this.#attached.dispose();
  }

  #request(draft: TaskDraft): Omit<TaskRequest, 'driver'> {
    const { text, role, edits, followUp } = draft;
    const inView = this.#window.tabs.current()?.url ?? '';
    const pageInView = /^https?:/.test(inView) ? inView : undefined;
    return { text, role, edits, followUp, pageInView, startUrl: this.#pageToGoOn(draft) ?? undefined };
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

/** A repeat keeps the mandate as the user left it. Steps are drafted afresh if it had none of its own. */
function keptOf({ text, mandate, followUp, chips }: TaskRecord): Partial<Mandate> {
  const { sites, limit, steps, partial } = mandate;
  const undrafted = partial && isDeepStrictEqual(steps, partialMandate(text).steps);
  // A follow-up's steps include those of the tasks before it.
  return undrafted || followUp || chips ? { sites, ...(limit !== null && { limit }) } : mandate;
}
