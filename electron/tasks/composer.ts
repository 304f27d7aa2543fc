import { randomUUID } from 'node:crypto';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { dialog } from 'electron';
import { canonicalUrl, originOf } from '../../policy/address.ts';
import type { Mandate, Role } from '../../policy/mandate.ts';
import { MAX_TASK_LENGTH, taskUrls } from '../../policy/mandate/parse.ts';
import { findMoney, type Money, readAmount } from '../../policy/money.ts';
import { readRecipients } from '../../policy/recipients.ts';
import { inMandate } from '../../policy/situation.ts';
import type { Models } from '../models/models.ts';
import type { Stores } from '../storage/stores.ts';
import type { AppWindow } from '../window.ts';
import { type Draft, draftTask } from './draft.ts';
import type { Tasks } from './tasks.ts';

interface TaskDraft {
  readonly text: string;
  readonly role: Role;
  readonly mandate?: Mandate;
}

export interface Attachment {
  readonly id: string;
  readonly name: string;
  readonly size: number;
}

/** Turns what the user writes in the task box into a task. */
export class Composer {
  readonly #window: AppWindow;
  readonly #tasks: Tasks;
  readonly #models: Models;
  readonly #stores: Stores;
  /** The chrome knows attachments by id, so no path ever comes from it. */
  readonly #paths = new Map<string, string>();

  constructor(window: AppWindow, tasks: Tasks, models: Models, stores: Stores) {
    this.#window = window;
    this.#tasks = tasks;
    this.#models = models;
    this.#stores = stores;
  }

  /** A task that names no address starts on the page in view, unless the user has removed that site's chip. */
  preview(draft: TaskDraft): Draft {
    const named = taskUrls(draft.text.slice(0, MAX_TASK_LENGTH))[0];
    const inView = this.#window.tabs.current()?.url ?? '';
    const start = named ?? (/^https?:/.test(inView) ? inView : null);
    const { mandate } = draft;
    const kept = !mandate || (start !== null && inMandate(start, { mandate }));
    return draftTask({ ...draft, startUrl: kept ? start : (mandate.sites[0] ?? null) });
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

  async attach(): Promise<Attachment[]> {
    const { filePaths } = await dialog.showOpenDialog(this.#window.browserWindow, {
      properties: ['openFile', 'multiSelections'],
    });
    return Promise.all(
      filePaths.map(async (file) => {
        const id = randomUUID();
        this.#paths.set(id, file);
        return { id, name: path.basename(file), size: (await stat(file)).size };
      }),
    );
  }

  async start(
    draft: TaskDraft & { readonly attachments: readonly string[]; readonly followUp?: boolean },
  ): Promise<void> {
    const { text, role } = draft;
    const { mandate, startUrl, problem } = this.preview(draft);
    if (problem) throw new Error(problem);
    const files = draft.attachments.map((id) => {
      const file = this.#paths.get(id);
      if (!file) throw new Error('An attached file is no longer known. Attach it again.');
      return file;
    });
    // A follow-up stays on the page as it is, with whatever has been filled in. Naming an address begins a fresh session.
    const followUp =
      draft.followUp === true && this.#window.tabs.current()?.group.kind === 'task' && taskUrls(text).length === 0;
    const driver = await this.#models.driver();
    await this.#tasks.start({ text, role, mandate, startUrl: followUp ? null : startUrl, files, followUp, driver });
  }

  /** Runs a past task through the gate again. Nothing that was approved then counts now. */
  async rerun(id: string): Promise<void> {
    const past = this.#stores.history.get(id);
    if (!past) throw new Error('That task is no longer in the history.');
    const { text, mandate, role, startUrl } = past;
    await this.#tasks.start({ text, mandate, role, startUrl, driver: await this.#models.driver() });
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
