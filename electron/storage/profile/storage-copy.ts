import { once } from 'node:events';
import { MessageChannelMain, WebContentsView, type MessagePortMain, type Session } from 'electron';
import { z } from 'zod';
import { asset } from '../../assets.ts';
import { loadOwnPage } from '../../guards/own-pages.ts';
import { STORAGE_CHANNEL, STORAGE_REPORTS, type StorageReport, type StorageRole } from './storage-protocol.ts';

const TIMEOUT_MS = 20_000;

export interface StorageCopy {
  readonly report: StorageReport;
  /** Until this is called, a token that rotates in either session goes to the other. */
  close(): void;
}

/** Copies an origin's localStorage and IndexedDB between sessions. It makes no request, and runs none of a site's code. */
export async function copyStorage(origin: string, from: Session, to: Session): Promise<StorageCopy> {
  const views: WebContentsView[] = [];
  const { port1, port2 } = new MessageChannelMain();
  const close = (): void => {
    for (const { webContents } of views.splice(0)) if (!webContents.isDestroyed()) webContents.close();
    port2.close();
  };

  async function play(role: StorageRole, session: Session, port: MessagePortMain): Promise<StorageReport> {
    const view = new WebContentsView({
      webPreferences: { session, sandbox: true, preload: asset('storage-preload.cjs'), backgroundThrottling: false },
    });
    views.push(view);
    const { webContents } = view;
    const [[, report]] = await Promise.all([
      once(webContents.ipc, STORAGE_CHANNEL, { signal: AbortSignal.timeout(TIMEOUT_MS) }),
      // A document that is given with a base address takes that address's origin.
      loadOwnPage(webContents, 'data:text/html,', { baseURLForDataURL: `${origin}/` }).then(() =>
        webContents.postMessage(STORAGE_CHANNEL, role, [port]),
      ),
    ]);
    return z.enum(STORAGE_REPORTS).parse(report);
  }

  const report = await play('give', from, port1)
    .then((given) => (given === 'data' || given === 'rotating' ? play('take', to, port2) : given))
    .catch((): StorageReport => 'failed');
  if (report === 'failed') console.error(`The storage of ${origin} could not be copied.`);
  if (report !== 'rotating') close();
  return { report, close };
}
