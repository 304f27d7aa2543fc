import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { groupBy } from '../../../policy/group-by.ts';
import { sealedDocument } from '../document.ts';
import type { Vault } from '../vault.ts';
import { allCookies, asSite, cookieSchema, putCookies, type CookieJar } from './cookies.ts';

const schema = z.array(z.object({ site: z.string(), keptAt: z.number(), cookies: z.array(cookieSchema) }));

/**
 * Chromium writes cookies in clear unless a fuse is set, which only a packaged app has, and with no keyring it uses a
 * password that is public. It has no switch to keep them in memory beside lasting storage, but does so when it cannot
 * open its database. So a folder takes that file's name, in both of the places where Chromium puts it.
 */
export function blockCookieDatabase(profileFolder: string): void {
  for (const place of ['Cookies', 'Network/Cookies']) {
    mkdirSync(path.join(profileFolder, place, 'kept-encrypted-elsewhere'), { recursive: true, mode: 0o700 });
  }
}

/** The profile's cookies, encrypted. Session cookies are kept too, as the tabs are. */
export interface CookieFile {
  restore(): Promise<void>;
  save(): Promise<void>;
  /** Also removes a file that cannot be read now, whose sign-ins would otherwise come back. */
  erase(): void;
  problem(): string | null;
}

export function openCookieFile(file: string, vault: Vault, jar: CookieJar): CookieFile {
  const document = sealedDocument({ file, schema, empty: [] }, vault);
  return {
    async restore(): Promise<void> {
      await putCookies(
        jar,
        document.get().flatMap(({ cookies }) => cookies),
      );
    },
    async save(): Promise<void> {
      const bySite = groupBy(await allCookies(jar), ({ domain }) => asSite(domain));
      const keptAt = new Map(document.get().map((kept) => [kept.site, kept.keptAt]));
      const sites = [...bySite].map(([site, cookies]) => ({ site, keptAt: keptAt.get(site) ?? Date.now(), cookies }));
      if (!isDeepStrictEqual(sites, document.get())) document.set(sites);
    },
    erase: () => document.erase(),
    problem: () => document.problem(),
  };
}
