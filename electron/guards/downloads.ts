import { statSync } from 'node:fs';
import type { DownloadItem, WebContents } from 'electron';
import { originOf } from '../../policy/address.ts';
import { DOWNLOAD_DEADLINE_MS, DOWNLOAD_STALL_MS } from '../../policy/limits.ts';

/** Chromium reports progress only twice a second, in which a fast server sends hundreds of megabytes. */
const WATCH_INTERVAL_MS = 10;

export type Ending = 'complete' | 'too-large' | 'too-slow' | 'broken';

/** The address of every hop. Data that a page made itself has no server, and stands under that page's origin. */
export function downloadSources(item: DownloadItem, contents: WebContents | undefined): string[] {
  return item.getURLChain().map((url) => {
    if (/^https?:/.test(url)) return url;
    const own = originOf(url);
    return own === 'null' ? originOf(contents?.getURL() ?? '') : own;
  });
}

/** Writes a download to `path`, and stops it as soon as it passes `limit` bytes. Call it during `will-download`. */
export function receiveDownload(item: DownloadItem, path: string, limit: number, signal: AbortSignal): Promise<Ending> {
  item.setSavePath(path);
  const sizeOnDisk = (): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  const startedAt = performance.now();
  let progress = { size: 0, at: startedAt };
  let ending: Ending = 'broken';
  const stop = (reason: Ending): void => {
    ending = reason;
    item.cancel();
  };

  const watch = setInterval(() => {
    const [size, now] = [sizeOnDisk(), performance.now()];
    if (size > progress.size) progress = { size, at: now };
    if (size > limit) stop('too-large');
    else if (now - progress.at > DOWNLOAD_STALL_MS || now - startedAt > DOWNLOAD_DEADLINE_MS) stop('too-slow');
    // An interrupted download that could be resumed is never reported as done.
    else if (signal.aborted || item.getState() === 'interrupted') stop('broken');
  }, WATCH_INTERVAL_MS);

  return new Promise((resolve) => {
    item.once('done', (_event, state) => {
      clearInterval(watch);
      if (state !== 'completed') resolve(ending);
      else resolve(sizeOnDisk() > limit ? 'too-large' : 'complete');
    });
  });
}
