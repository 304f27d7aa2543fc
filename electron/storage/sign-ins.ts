import { z } from 'zod';
import { siteOf } from '../../policy/address.ts';
import { sealedDocument } from './document.ts';
import type { Vault } from './vault.ts';

const cookieSchema = z.object({
  name: z.string(),
  value: z.string(),
  domain: z.string(),
  hostOnly: z.boolean().default(false),
  path: z.string().default('/'),
  secure: z.boolean().default(false),
  httpOnly: z.boolean().default(false),
  sameSite: z.enum(['unspecified', 'no_restriction', 'lax', 'strict']),
  /** Seconds since the epoch; absent for a session cookie. */
  expirationDate: z.number().optional(),
});
type KeptCookie = z.infer<typeof cookieSchema>;
const schema = z.array(z.object({ site: z.string(), keptAt: z.number(), cookies: z.array(cookieSchema) }));

type CookieSession = { readonly cookies: Pick<Electron.Cookies, 'get' | 'set'> };

export interface KeptSignIn {
  readonly site: string;
  readonly keptAt: number;
}

/** A site may be given as a site, an origin or a URL. */
export interface SignIns {
  /** Stores the session's cookies for this site, in place of any kept before. */
  keep(session: CookieSession, site: string): Promise<void>;
  /** Puts kept cookies into the session, for these sites or for all, and returns the sites that got any. */
  load(session: CookieSession, sites?: readonly string[]): Promise<string[]>;
  /** Like `load`, and then adds these sites' cookies from the user's own tabs, which are newer. */
  lend(from: CookieSession, to: CookieSession, sites: readonly string[]): Promise<string[]>;
  list(): KeptSignIn[];
  remove(site: string): void;
  problem(): string | null;
}

const asSite = (text: string): string => siteOf(text.includes('://') ? text : `https://${text}`);
const hostOf = (domain: string): string => domain.replace(/^\./, '');
const isLive = ({ expirationDate = Infinity }: KeptCookie): boolean => expirationDate * 1000 > Date.now();

function cookieDetails({ hostOnly, domain, ...cookie }: KeptCookie): Electron.CookiesSetDetails {
  const url = `${cookie.secure ? 'https' : 'http'}://${hostOf(domain)}/`;
  // Naming a domain would widen a host-only cookie to every subdomain.
  return hostOnly ? { ...cookie, url } : { ...cookie, url, domain };
}

async function cookiesOf(session: CookieSession, site: string): Promise<KeptCookie[]> {
  return (await session.cookies.get({}))
    .filter(({ domain }) => domain && asSite(hostOf(domain)) === site)
    .map((cookie) => cookieSchema.parse(cookie));
}

/** Returns whether any was set. One cookie that this Chromium no longer accepts must not cost the user the others. */
async function put(session: CookieSession, cookies: readonly KeptCookie[]): Promise<boolean> {
  const results = await Promise.allSettled(
    cookies.filter(isLive).map((cookie) => session.cookies.set(cookieDetails(cookie))),
  );
  return results.some(({ status }) => status === 'fulfilled');
}

export function openSignIns(file: string, vault: Vault): SignIns {
  const document = sealedDocument({ file, schema, empty: [] }, vault);
  const without = (site: string): z.infer<typeof schema> => document.get().filter((kept) => kept.site !== site);
  const load: SignIns['load'] = async (session, sites) => {
    const wanted = sites?.map(asSite);
    const loaded: string[] = [];
    for (const { site, cookies } of document.get()) {
      if ((!wanted || wanted.includes(site)) && (await put(session, cookies))) loaded.push(site);
    }
    return loaded;
  };
  return {
    async keep(session, address): Promise<void> {
      const site = asSite(address);
      const cookies = await cookiesOf(session, site);
      if (cookies.length === 0) throw new Error(`${site} has set no cookie, so there is no sign-in to keep.`);
      document.set([...without(site), { site, keptAt: Date.now(), cookies }]);
    },
    load,
    async lend(from, to, sites): Promise<string[]> {
      const loaded = await load(to, sites);
      for (const site of new Set(sites.map(asSite))) {
        if (await put(to, await cookiesOf(from, site))) loaded.push(site);
      }
      return loaded;
    },
    list: () => document.get().map(({ site, keptAt }) => ({ site, keptAt })),
    remove: (site) => document.set(without(asSite(site))),
    problem: () => document.problem(),
  };
}
