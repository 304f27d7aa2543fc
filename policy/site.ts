import { originOf, siteOf } from './address.ts';

/** One site on one port: two ports of a machine are two applications. */
export function sameSite(a: string, b: string): boolean {
  const [first, second] = [originOf(a), originOf(b)];
  if (first === 'null' || second === 'null') return false;
  return first === second || (siteOf(first) === siteOf(second) && new URL(first).port === new URL(second).port);
}

export function inMandate(url: string, { sites }: { readonly sites: readonly string[] }): boolean {
  return sites.some((site) => sameSite(site, url));
}
