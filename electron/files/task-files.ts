import { closeSync, openSync, readSync } from 'node:fs';
import type { DownloadItem, Event, Session } from 'electron';
import { safeName } from '../../agent/files/file-name.ts';
import { FileStore } from '../../agent/files/file-store.ts';
import { judgeContent } from '../../agent/files/judge.ts';
import { scanForViruses } from '../../agent/files/virus-scan.ts';
import type { TaskFile } from '../../agent/task-session.ts';
import { originOf } from '../../policy/address.ts';
import type { Finding } from '../../policy/finding.ts';
import { formatSize, MAX_DOWNLOADS } from '../../policy/limits.ts';
import { phrase, type Phrase } from '../../policy/phrase.ts';
import { consultPolicy, downloadLimit, type Policies } from '../../policy/site-policy.ts';
import { downloadSources, receiveDownload, type Ending } from '../guards/downloads.ts';
import { inspectInSandbox } from './inspector.ts';

export interface FileEvent {
  readonly type: 'download' | 'refusal';
  readonly url: string;
  readonly rule: string;
  readonly text: Phrase;
  readonly file?: TaskFile;
}

export interface FileReport {
  readonly file: TaskFile;
  readonly origin: string;
  /** By its content, not by what the site declared. */
  readonly type: string;
  /** Each is `ask` or `elevate`: a download with a refusal is deleted and never listed. */
  readonly findings: Finding[];
}

export interface TaskFilesOptions {
  /** A folder for this task alone. It is made on first use and removed by `dispose`. */
  readonly dir: string;
  /** As they are now. It throws if a file is broken, and the download is then refused. */
  readonly policies: () => Policies;
  readonly onChange: () => void;
  readonly onEvent: (event: FileEvent) => void;
}

interface Download {
  readonly name: string;
  readonly declaredType: string;
  /** Where the bytes came from, after any redirects. */
  readonly url: string;
  readonly origins: readonly string[];
}

const IN_QUARANTINE: Finding = {
  rule: 'download.quarantined',
  verdict: 'ask',
  text: ['A download stays in quarantine until you choose to keep it.'],
};

function refusal(rule: string, text: Phrase): Finding {
  return { rule: `download.${rule}`, verdict: 'refuse', text };
}

function isRefusal({ verdict }: Finding): boolean {
  return verdict === 'refuse';
}

function endingRefusal(ending: Exclude<Ending, 'complete'>, limit: number): Finding {
  if (ending === 'too-large') return refusal('size', [`It is larger than ${formatSize(limit)}.`]);
  return refusal('incomplete', [
    ending === 'too-slow' ? 'It took too long to arrive.' : 'It broke off before its end.',
  ]);
}

/** A task's attached files and its quarantine. */
export class TaskFiles {
  readonly #options: TaskFilesOptions;
  readonly #store: FileStore;
  readonly #reports = new Map<string, Omit<FileReport, 'file'>>();
  readonly #pending = new Set<Promise<void>>();
  readonly #disposal = new AbortController();
  #started = 0;

  constructor(options: TaskFilesOptions) {
    this.#options = options;
    this.#store = new FileStore(options.dir);
  }

  /** Takes a private copy of a file that the user chose. */
  async attach(path: string): Promise<TaskFile> {
    const file = await this.#store.attach(path);
    this.#options.onChange();
    return file;
  }

  list(): TaskFile[] {
    return this.#store.list();
  }

  /** Throws a plain error unless the file was attached or promoted. */
  uploadable(id: string): TaskFile & { path: string } {
    return this.#store.uploadable(id);
  }

  /** Up to `length` bytes of an uploadable file, to compare with a piece that a page sends. */
  read(sha256: string, start: number, length: number): Uint8Array {
    const file = this.list().find((one) => one.sha256 === sha256 && one.state !== 'quarantined');
    const descriptor = openSync(this.uploadable(file?.id ?? '').path, 'r');
    try {
      const bytes = Buffer.alloc(length);
      return bytes.subarray(0, readSync(descriptor, bytes, 0, length, start));
    } finally {
      closeSync(descriptor);
    }
  }

  /** Whether a path is that of an uploadable file. */
  owns(path: string): boolean {
    return this.#store.owns(path);
  }

  /** What a card says about a download. Throws a plain error unless the file is in quarantine. */
  report(id: string): FileReport {
    const file = this.#store.get(id);
    const report = this.#reports.get(id);
    if (!report || file.state !== 'quarantined') throw new Error('That file is not in quarantine.');
    return { file, ...report };
  }

  /** Copies a download into `folder`, never over another file, and makes it uploadable. Only for an approved card. */
  async promote(id: string, folder: string): Promise<string> {
    const path = await this.#store.promote(id, folder);
    this.#options.onChange();
    return path;
  }

  /** Sends the session's downloads to quarantine. `allowed` says whether the task may fetch from an address. */
  guard(session: Session, allowed: (url: string) => boolean): void {
    session.on('will-download', (event, item, contents) => {
      try {
        this.#begin(event, item, downloadSources(item, contents), allowed);
      } catch (error) {
        // Left alone, Electron would open a save dialog.
        event.preventDefault();
        console.error('A download could not be started:', error);
      }
    });
  }

  /** Resolves once every download has been listed or refused. */
  async idle(): Promise<void> {
    while (this.#pending.size > 0) await Promise.all(this.#pending);
  }

  async dispose(): Promise<void> {
    this.#disposal.abort();
    await this.idle();
    await this.#store.dispose();
  }

  #begin(event: Event, item: DownloadItem, sources: string[], allowed: (url: string) => boolean): void {
    if (this.#disposal.signal.aborted) return event.preventDefault();
    const download: Download = {
      name: safeName(item.getFilename()),
      declaredType: item.getMimeType(),
      url: sources.at(-1) ?? 'null',
      origins: sources.map(originOf),
    };
    const refused = this.#refusalAtStart(download, sources, allowed, item.getTotalBytes());
    if (refused) {
      event.preventDefault();
      return this.#refuse(download, refused);
    }
    const reserved = this.#store.reserve();
    const limit = Math.min(
      ...download.origins.map((origin) => downloadLimit(this.#options.policies(), origin, Date.now())),
    );
    const work = receiveDownload(item, reserved, limit, this.#disposal.signal)
      .then((ending) => (ending === 'complete' ? this.#admit(download, reserved) : endingRefusal(ending, limit)))
      .catch(() => refusal('unchecked', ['It could not be checked.']))
      .then(async (finding) => {
        if (!finding) return;
        await this.#store.discard(reserved);
        this.#refuse(download, finding);
      })
      .catch((error: unknown) => console.error('A refused download could not be cleared away:', error))
      .finally(() => this.#pending.delete(work));
    this.#pending.add(work);
  }

  #refusalAtStart(
    download: Download,
    sources: string[],
    allowed: (url: string) => boolean,
    size: number,
  ): Finding | undefined {
    if (++this.#started > MAX_DOWNLOADS) return refusal('count', [`A task may start only ${MAX_DOWNLOADS} downloads.`]);
    const stranger = sources.find((url) => originOf(url) === 'null' || !allowed(url));
    if (stranger !== undefined)
      return refusal('origin', phrase`It comes from ${originOf(stranger)}, which is not one of the task's sites.`);
    return this.#policyRefusal(download, { size });
  }

  #policyRefusal({ origins }: Download, facts: { size?: number; type?: string }): Finding | undefined {
    return origins
      .flatMap((origin) => consultPolicy(this.#options.policies(), { kind: 'download', origin, ...facts }, Date.now()))
      .find(isRefusal);
  }

  /** Lists a complete download as quarantined, or returns why it is refused. */
  async #admit(download: Download, reserved: string): Promise<Finding | undefined> {
    const { signal } = this.#disposal;
    const { name, declaredType, url } = download;
    const { type, findings } = judgeContent(name, declaredType, await inspectInSandbox(reserved, signal));
    const refused = findings.find(isRefusal) ?? this.#policyRefusal(download, { type });
    if (refused) return refused;
    const scan = await scanForViruses(reserved, signal);
    if (scan.some(isRefusal)) return scan.find(isRefusal);

    const file = await this.#store.add(reserved, name, 'quarantined');
    this.#reports.set(file.id, { origin: originOf(url), type, findings: [IN_QUARANTINE, ...findings, ...scan] });
    const text = phrase`Downloaded ${name} into quarantine, as file ${[file.id]}.`;
    this.#options.onEvent({ type: 'download', url, rule: IN_QUARANTINE.rule, text, file });
    this.#options.onChange();
    return undefined;
  }

  #refuse({ name, url }: Download, { rule, text }: Finding): void {
    if (this.#disposal.signal.aborted) return;
    this.#options.onEvent({ type: 'refusal', url, rule, text: phrase`The download of ${name} was refused. ${text}` });
  }
}

export function createTaskFiles(options: TaskFilesOptions): TaskFiles {
  return new TaskFiles(options);
}
