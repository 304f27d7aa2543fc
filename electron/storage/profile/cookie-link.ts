import { allCookies, putCookies, type Cookie } from './cookies.ts';

const idOf = ({ name, domain, path }: Cookie): string => JSON.stringify([name, domain, path]);
const byId = async (jar: Electron.Cookies): Promise<Map<string, Cookie>> =>
  new Map((await allCookies(jar)).map((cookie) => [idOf(cookie), cookie]));

/**
 * A site that rotates a cookie signs out whoever still has the old value. So a new value of a cookie that two sessions
 * share goes to the other one. A new cookie does not, nor does a removal, nor a value for a cookie that the other
 * session has itself changed or lost: that would undo a sign-out.
 */
export class CookieLink {
  readonly #jars: readonly [Electron.Cookies, Electron.Cookies];
  /** The last value that both had. */
  readonly #agreed = new Map<string, string>();
  #work: Promise<void> = Promise.resolve();
  #waiting = false;

  constructor(one: Electron.Cookies, other: Electron.Cookies) {
    this.#jars = [one, other];
    for (const jar of this.#jars) jar.on('changed', this.#changed);
  }

  /** Both sessions have been given these. */
  share(cookies: readonly Cookie[]): void {
    for (const cookie of cookies) this.#agreed.set(idOf(cookie), cookie.value);
    this.#reconcileSoon();
  }

  /** Passes on what has changed, for the last time. */
  async end(): Promise<void> {
    for (const jar of this.#jars) jar.off('changed', this.#changed);
    this.#reconcileSoon();
    await this.#work;
  }

  readonly #changed = (_event: Electron.Event, cookie: Electron.Cookie): void => {
    if (this.#agreed.has(idOf(cookie as Cookie))) this.#reconcileSoon();
  };

  /** One pass at a time, on the values as they then are: the events of our own writes arrive late. */
  #reconcileSoon(): void {
    if (this.#waiting || this.#agreed.size === 0) return;
    this.#waiting = true;
    this.#work = this.#work
      .then(() => this.#reconcile())
      .catch((error: unknown) => console.error('A rotated cookie could not be passed on:', error));
  }

  async #reconcile(): Promise<void> {
    this.#waiting = false;
    const [first, second] = this.#jars;
    const shared = [...this.#agreed];
    const [inFirst, inSecond] = await Promise.all([byId(first), byId(second)]);
    const writes = shared.flatMap(([id, agreed]) => {
      const [one, other] = [inFirst.get(id), inSecond.get(id)];
      // An empty value is how many sites sign out.
      if (!one?.value || !other?.value || (one.value === agreed) === (other.value === agreed)) return [];
      const [jar, cookie] = one.value === agreed ? [first, other] : [second, one];
      this.#agreed.set(id, cookie.value);
      return putCookies(jar, [cookie]);
    });
    await Promise.all(writes);
  }
}
