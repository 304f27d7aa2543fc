import { statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { WebContentsView, type Session } from 'electron';
import { z } from 'zod';
import { loadOwnPage } from './own-pages.ts';

const LISTING_URL = 'chrome://blob-internals/';
/** The lines that Chromium lists for each blob. */
const READ_LISTING = `[...document.querySelectorAll('body > ul')].map((blob) =>
  [...blob.querySelectorAll('li')].map((line) => line.firstChild?.textContent ?? ''))`;
const listingSchema = z.array(z.array(z.string())).min(1);
/** A blob that is made of others lists no parts until those are whole. */
const UNBUILT = 'Status: BlobStatus::PENDING_CONSTRUCTION';
const BUILD_CHECKS = 20;
const BUILD_CHECK_MS = 50;

/** Chromium writes numbers as the system's language does. Unicode keeps each script's digits in order, from zero. */
function parseLength(text: string): number {
  let value = 0;
  for (const [digit] of text.matchAll(/\p{Nd}/gu)) {
    let place = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) ?? 0) - place - 1))) place++;
    value = value * 10 + (place % 10);
  }
  return value;
}

/** A part whose length is not listed is a whole file, or cannot be measured. An earlier task's file may be gone. */
export function listedSize(lines: readonly string[]): number {
  const parts: number[] = [];
  for (const line of lines) {
    if (line.startsWith('Type: ')) parts.push(Infinity);
    else if (line.startsWith('Length: ')) parts[parts.length - 1] = parseLength(line);
    else if (line.startsWith('Path: '))
      parts[parts.length - 1] = statSync(line.slice('Path: '.length), { throwIfNoEntry: false })?.size ?? 0;
  }
  return parts.reduce((sum, part) => sum + part, 0);
}

/** Sessions are used again, and so is the process that shows their listing. */
const views = new WeakMap<Session, WebContentsView>();

/**
 * Electron gives a blob's bytes all at once or not at all, and does not say how many there are. A page can join
 * references into a blob of any size at no cost to itself. So sizes are read from Chromium's own list of a session's
 * blobs, in a view that is never shown. It does not say which blob a request carries, so the largest stands for all.
 */
export class BlobMeter {
  readonly #session: Session;
  #starting: Promise<unknown> | null = null;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Starts the view's process, so that a request need not wait for that. */
  warmUp(): void {
    if (!views.has(this.#session)) this.#starting = this.#list().catch(() => {});
  }

  /** In bytes. Rejects if the list cannot be read. One call at a time. */
  async largest(): Promise<number> {
    await this.#starting;
    for (let check = 0; check < BUILD_CHECKS; check++) {
      const blobs = listingSchema.parse(await this.#list());
      if (!blobs.some((lines) => lines.some((line) => line.startsWith(UNBUILT))))
        return blobs.reduce((most, lines) => Math.max(most, listedSize(lines)), 0);
      await delay(BUILD_CHECK_MS);
    }
    throw new Error('A blob is still being built.');
  }

  async #list(): Promise<unknown> {
    const session = this.#session;
    const view = views.get(session) ?? new WebContentsView({ webPreferences: { session, sandbox: true } });
    views.set(session, view);
    await loadOwnPage(view.webContents, LISTING_URL);
    return view.webContents.executeJavaScript(READ_LISTING);
  }
}
