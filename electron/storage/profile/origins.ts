import { app, webContents, type Session, type WebContents } from 'electron';
import { z } from 'zod';
import { originOf, siteOf } from '../../../policy/address.ts';
import { plainDocument } from '../document.ts';
import { writeLater } from '../write-later.ts';

/** The origins that may have storage in a session. Electron cannot list them, so they are noted as they are visited. */
export interface Origins {
  /** The most recently visited is last. */
  all(): string[];
  note(url: string): void;
  /** A page that was open when its site was cleared may have stored something since. */
  noteOpenPages(): void;
  forget(origins: readonly string[]): void;
  problem(): string | null;
  close(): Promise<void>;
}

export function trackOrigins(file: string, session: Session): Origins {
  const document = plainDocument({ file, schema: z.array(z.string()), empty: [] });
  const origins = new Set(document.get());
  const writer = writeLater('The list of sites with storage', () => document.set([...origins]));

  function note(url: string): void {
    const origin = originOf(url);
    if (!/^https?:/.test(url) || [...origins].at(-1) === origin) return;
    origins.delete(origin);
    origins.add(origin);
    writer.soon();
  }

  function watch(_event: Electron.Event, contents: WebContents): void {
    if (contents.session !== session) return;
    contents.on('did-frame-navigate', (_navigation, url, _status, _statusText, isMainFrame) => {
      // The storage of another site's frame is kept under the page's site, and cleared with it.
      if (isMainFrame || siteOf(url) === siteOf(contents.getURL())) note(url);
    });
  }
  app.on('web-contents-created', watch);

  return {
    all: () => [...origins],
    note,
    noteOpenPages(): void {
      for (const page of webContents.getAllWebContents()) if (page.session === session) note(page.getURL());
    },
    forget(forgotten): void {
      for (const origin of forgotten) origins.delete(origin);
      writer.soon();
    },
    problem: () => document.problem(),
    close(): Promise<void> {
      app.off('web-contents-created', watch);
      return writer.flush();
    },
  };
}
