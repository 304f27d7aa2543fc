import type { Session } from 'electron';
import { CookieLink } from './cookie-link.ts';
import { cookiesOf, putCookies } from './cookies.ts';
import { copyStorage, type StorageCopy } from './storage-copy.ts';

/** What the user's profile and one task's session have in common. */
export class Loan {
  readonly #cookies: CookieLink;
  readonly #storage = new Map<string, StorageCopy>();
  readonly #copying = new Set<Promise<unknown>>();
  #ended = false;

  constructor(profile: Session, task: Session) {
    this.#cookies = new CookieLink(profile.cookies, task.cookies);
  }

  /** Copies a site's cookies, and the storage of these origins of it. Returns whether `to` may now hold anything. */
  async copy(site: string, origins: readonly string[], from: Session, to: Session): Promise<boolean> {
    if (this.#ended) return false;
    const copying = Promise.all([
      this.#copyCookies(site, from, to),
      ...origins.map((one) => this.#copyStorage(one, from, to)),
    ]);
    this.#copying.add(copying);
    return (await copying.finally(() => this.#copying.delete(copying))).includes(true);
  }

  /** A copy that went on would fill a session that has been cleared, or has since gone to another task. */
  async idle(): Promise<void> {
    await Promise.allSettled(this.#copying);
  }

  async end(): Promise<void> {
    this.#ended = true;
    await this.idle();
    await this.#cookies.end();
    for (const copy of this.#storage.values()) copy.close();
  }

  async #copyCookies(site: string, from: Session, to: Session): Promise<boolean> {
    const copied = await putCookies(to.cookies, await cookiesOf(from.cookies, site));
    this.#cookies.share(copied);
    return copied.length > 0;
  }

  async #copyStorage(origin: string, from: Session, to: Session): Promise<boolean> {
    this.#storage.get(origin)?.close();
    const copy = await copyStorage(origin, from, to);
    this.#storage.set(origin, copy);
    // A copy that failed may have got part of the way.
    return copy.report !== 'nothing';
  }
}
