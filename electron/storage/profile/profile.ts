import path from 'node:path';
import { session as sessions, type Session } from 'electron';
import { originOf } from '../../../policy/address.ts';
import { chromiumFolder } from '../folders.ts';
import type { Vault } from '../vault.ts';
import { writeLater } from '../write-later.ts';
import { blockCookieDatabase, openCookieFile } from './cookie-file.ts';
import { allCookies, asSite } from './cookies.ts';
import { Loan } from './loan.ts';
import { trackOrigins } from './origins.ts';

/** Each origin whose storage is lent takes a process for a moment, and a large site has dozens. */
const RECENT_ORIGINS = 4;
/** Busy pages change cookies all the time, and each save encrypts them all. */
const COOKIE_SAVE_MS = 3000;

export interface StoredSite {
  readonly site: string;
  readonly cookies: number;
  /** The user has opened it, so it may have storage. Other sites only set cookies from inside pages. */
  readonly visited: boolean;
}

/** The lasting session of the user's own tabs. A site may be given as a site, an origin or a URL. */
export interface Profile {
  readonly session: Session;
  /** The kept cookies are in the session. */
  readonly ready: Promise<void>;
  /** Gives a task's session the sign-ins of these sites and no others, and returns the sites that had any. */
  lend(task: Session, sites: readonly string[]): Promise<string[]>;
  /** Must have resolved before the task's session is wiped. */
  endLoan(task: Session): Promise<void>;
  /** Keeps a sign-in that the user has made in a task's tab. */
  keep(from: Session, url: string): Promise<void>;
  sites(): Promise<StoredSite[]>;
  /** Clears a site's data, or with null every site's, here and in the sessions of tasks that are open. */
  clear(site: string | null): Promise<void>;
  problem(): string | null;
  close(): Promise<void>;
}

export function openProfile(dataDir: string, vault: Vault): Profile {
  const folder = path.join(chromiumFolder(dataDir), 'profile');
  blockCookieDatabase(folder);
  const session = sessions.fromPath(folder);
  session.setSpellCheckerLanguages([]);
  const cookieFile = openCookieFile(path.join(dataDir, 'sign-ins.json'), vault, session.cookies);
  const origins = trackOrigins(path.join(dataDir, 'site-origins.json'), session);
  const loans = new Map<Session, Loan>();
  const writer = writeLater('Cookies', () => cookieFile.save(), COOKIE_SAVE_MS);
  const ready = cookieFile.restore().then(() => void session.cookies.on('changed', () => writer.soon()));

  const originsOf = (site: string): string[] => origins.all().filter((origin) => asSite(origin) === site);

  function loanTo(task: Session): Loan {
    const loan = loans.get(task) ?? new Loan(session, task);
    loans.set(task, loan);
    return loan;
  }

  return {
    session,
    ready,

    async lend(task, named): Promise<string[]> {
      const loan = loanTo(task);
      await ready;
      origins.noteOpenPages();
      const lent = [...new Set(named.map(asSite))].map(async (site) => {
        const wanted = originsOf(site).filter(
          (one, at, all) => named.includes(one) || at >= all.length - RECENT_ORIGINS,
        );
        return (await loan.copy(site, wanted, session, task)) ? [site] : [];
      });
      return (await Promise.all(lent)).flat();
    },

    async endLoan(task): Promise<void> {
      await loans.get(task)?.end();
      loans.delete(task);
    },

    async keep(from, url): Promise<void> {
      await ready;
      if (from !== session && !(await loans.get(from)?.copy(asSite(url), [originOf(url)], from, session))) {
        throw new Error(`${asSite(url)} has stored nothing, so there is no sign-in to keep.`);
      }
      origins.note(url);
      await cookieFile.save();
    },

    async sites(): Promise<StoredSite[]> {
      await ready;
      const visited = new Set(origins.all().map(asSite));
      const counts = new Map([...visited].map((site) => [site, 0]));
      for (const { domain } of await allCookies(session.cookies)) {
        const site = asSite(domain);
        counts.set(site, (counts.get(site) ?? 0) + 1);
      }
      return [...counts]
        .map(([site, cookies]) => ({ site, cookies, visited: visited.has(site) }))
        .sort((a, b) => a.site.localeCompare(b.site));
    },

    async clear(given): Promise<void> {
      await Promise.all([ready, ...[...loans.values()].map((loan) => loan.idle())]);
      origins.noteOpenPages();
      const site = given === null ? null : asSite(given);
      const cleared = site === null ? origins.all() : originsOf(site);
      // Cookies go by the whole site of any origin that is named.
      const only = site === null ? {} : { origins: [`https://${site}`, ...cleared] };
      // Tasks first, so that none has a cookie left to hand back. An approved request that is on its way must not be cut off.
      for (const holder of [...loans.keys(), session]) {
        await Promise.all([holder.clearData({ ...only, avoidClosingConnections: true }), holder.clearAuthCache()]);
      }
      origins.forget(cleared);
      if (site === null) cookieFile.erase();
      await cookieFile.save();
    },

    problem: () => [cookieFile.problem(), origins.problem()].filter(Boolean).join(' ') || null,

    async close(): Promise<void> {
      await ready;
      session.flushStorageData();
      // The event of the very last change may not have arrived yet.
      writer.soon();
      await Promise.all([writer.flush(), origins.close()]);
    },
  };
}
