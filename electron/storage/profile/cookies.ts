import { z } from 'zod';
import { siteOf } from '../../../policy/address.ts';

export const cookieSchema = z.object({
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
export type Cookie = z.infer<typeof cookieSchema>;
export type CookieJar = Pick<Electron.Cookies, 'get' | 'set'>;

const hostOf = (domain: string): string => domain.replace(/^\./, '');
/** From a site, a cookie's domain, an origin or a URL. */
export const asSite = (text: string): string => siteOf(text.includes('://') ? text : `https://${hostOf(text)}`);
const isLive = ({ expirationDate = Infinity }: Cookie): boolean => expirationDate * 1000 > Date.now();

function details({ hostOnly, domain, ...cookie }: Cookie): Electron.CookiesSetDetails {
  const url = `${cookie.secure ? 'https' : 'http'}://${hostOf(domain)}/`;
  // Naming a domain would widen a host-only cookie to every subdomain.
  return hostOnly ? { ...cookie, url } : { ...cookie, url, domain };
}

export async function allCookies(jar: CookieJar): Promise<Cookie[]> {
  return (await jar.get({})).flatMap((cookie) => cookieSchema.safeParse(cookie).data ?? []);
}

export async function cookiesOf(jar: CookieJar, site: string): Promise<Cookie[]> {
  return (await allCookies(jar)).filter(({ domain }) => domain.endsWith(site) && asSite(domain) === site);
}

/** Returns those that were set. One that this Chromium no longer accepts must not cost the user the others. */
export async function putCookies(jar: CookieJar, cookies: readonly Cookie[]): Promise<Cookie[]> {
  const live = cookies.filter(isLive);
  const results = await Promise.allSettled(live.map((cookie) => jar.set(details(cookie))));
  return live.filter((_, index) => results[index]?.status === 'fulfilled');
}
