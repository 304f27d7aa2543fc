import { accessSync, constants, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { shell, type DownloadItem, type Event, type WebContents } from 'electron';
import { isProgramName, numbered, safeName } from '../../agent/files/file-name.ts';
import { originOf } from '../../policy/address.ts';
import { downloadSources } from '../guards/downloads.ts';
import type { Download } from '../ipc/tab-state.ts';
import type { TabGroup } from './tab-group.ts';

/** Pages may start this many for each click or key press, so that none can fill the folder. */
const DOWNLOADS_PER_INPUT = 10;
const FLOOD = 'The page started too many downloads by itself.';
const UNFINISHED = '.part';

const causeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? String(error);

/** The downloads of the user's own tabs. A file has its name in the folder only once it is whole. */
export class OwnDownloads {
  readonly #listed = new Map<number, Download>();
  readonly #running = new Map<number, DownloadItem>();
  readonly #folder: () => string;
  readonly #publish: (downloads: Download[]) => void;
  readonly #mayStart: () => boolean;
  #lastId = 0;

  constructor(group: TabGroup, folder: () => string, publish: (downloads: Download[]) => void) {
    this.#folder = folder;
    this.#publish = publish;
    this.#mayStart = group.allowance(DOWNLOADS_PER_INPUT);
    group.session.on('will-download', (event, item, contents) => this.#begin(event, item, contents));
  }

  running(): number {
    return this.#running.size;
  }

  cancel(id: number): void {
    this.#running.get(id)?.cancel();
  }

  cancelAll(): void {
    for (const id of this.#running.keys()) this.cancel(id);
  }

  showInFolder(id: number): void {
    shell.showItemInFolder(this.#fileOf(id));
  }

  async open(id: number): Promise<void> {
    const file = this.#fileOf(id);
    if (isProgramName(file)) throw new Error('That file is a program. If you trust it, run it from its folder.');
    const failure = await shell.openPath(file);
    if (failure) throw new Error(`The file could not be opened: ${failure}`);
  }

  /** Leaves the files where they are. */
  clearList(): void {
    for (const id of this.#listed.keys()) if (!this.#running.has(id)) this.#listed.delete(id);
    this.#changed();
  }

  #fileOf(id: number): string {
    const download = this.#listed.get(id);
    const file = download?.state === 'saved' && path.join(download.folder, download.name);
    if (!file || !existsSync(file)) throw new Error('That file has been moved or deleted.');
    return file;
  }

  /** A path in the folder that neither a file nor a download under way has. */
  #freePath(folder: string, name: string): string {
    const taken = [...this.#running.values()].map((item) => item.getSavePath());
    for (let copy = 1; ; copy++) {
      const file = path.join(folder, numbered(name, copy));
      if (!existsSync(file) && !existsSync(file + UNFINISHED) && !taken.includes(file + UNFINISHED)) return file;
    }
  }

  #changed(): void {
    this.#publish([...this.#listed.values()].toReversed());
  }

  #begin(event: Event, item: DownloadItem, contents: WebContents | undefined): void {
    const id = ++this.#lastId;
    const [folder, name] = [this.#folder(), safeName(item.getFilename())];
    const origin = originOf(downloadSources(item, contents).at(-1) ?? '');
    const show = (state: Download['state'], more?: Partial<Download>): void => {
      const sizes = { received: item.getReceivedBytes(), total: item.getTotalBytes() };
      this.#listed.set(id, {
        id,
        name,
        folder,
        origin,
        problem: null,
        ...this.#listed.get(id),
        state,
        ...sizes,
        ...more,
      });
      this.#changed();
    };
    const unwritable = (error: unknown): void =>
      show('failed', { problem: `It could not be saved in ${folder} (${causeOf(error)}).` });

    if (!this.#mayStart()) {
      if ([...this.#listed.values()].at(-1)?.problem !== FLOOD) show('failed', { problem: FLOOD });
      return event.preventDefault();
    }
    const partial = this.#freePath(folder, name) + UNFINISHED;
    try {
      mkdirSync(folder, { recursive: true });
      accessSync(folder, constants.W_OK);
    } catch (error) {
      unwritable(error);
      return event.preventDefault();
    }
    item.setSavePath(partial);
    this.#running.set(id, item);
    show('running', { name: path.basename(partial, UNFINISHED) });

    let broken = false;
    item.on('updated', (_event, state) => {
      broken = state === 'interrupted';
      // A download that could be resumed is never reported as done, and cannot be cancelled from inside this event.
      if (broken) setImmediate(() => this.cancel(id));
      else show('running');
    });
    item.once('done', (_event, state) => {
      this.#running.delete(id);
      try {
        if (state === 'completed') {
          const reserved = partial.slice(0, -UNFINISHED.length);
          const file = existsSync(reserved) ? this.#freePath(folder, name) : reserved;
          renameSync(partial, file);
          return show('saved', { name: path.basename(file) });
        }
        rmSync(partial, { force: true });
        if (state === 'cancelled' && !broken) show('cancelled');
        else show('failed', { problem: 'It broke off before its end.' });
      } catch (error) {
        unwritable(error);
      }
    });
  }
}
