import { canonicalUrl } from './address.ts';
import { percentDecode } from './decode/form.ts';
import type { LIFTABLE, Policy, PolicySite, SiteRules } from './policy-file-schema.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

/** One policy file as it applies to one origin at one moment. */
export interface Scope {
  readonly policy: Policy;
  readonly listed: boolean;
  readonly blocked: boolean;
  /** Whether a live exception lifts this key. */
  lifted(key: (typeof LIFTABLE)[number] | keyof SiteRules): boolean;
  /** What each matching site sets a key to, or else the file's default. Every one of them must be satisfied. */
  values<Key extends keyof SiteRules>(key: Key): NonNullable<SiteRules[Key]>[];
}

function covers({ origin, subdomains }: Pick<PolicySite, 'origin' | 'subdomains'>, target: string): boolean {
  if (origin === target) return true;
  const host = origin.indexOf('//') + 2;
  return subdomains && target.startsWith(origin.slice(0, host)) && target.endsWith(`.${origin.slice(host)}`);
}

const withoutWww = (host: string): string => host.replace(/^www\./, '');

/** Origins are canonical here, and a policy may block thousands, so no URL is parsed. */
function hostAndPort(origin: string): [host: string, port: string] {
  const [, host = '', port = ''] = /\/\/(.*?)(?::(\d+))?$/.exec(origin) ?? [];
  return [host, port];
}

/**
 * A block or a cap holds under both schemes, with and without `www.`, and on every port unless it names one. Otherwise
 * the same site could be reached round it.
 */
function reaches(site: PolicySite, target: string): boolean {
  const [siteHost, sitePort] = hostAndPort(site.origin);
  const [host, port] = hostAndPort(target);
  const samePort = !sitePort || sitePort === (port || (target.startsWith('https:') ? '443' : '80'));
  const below = site.subdomains && host.endsWith(`.${siteHost}`);
  return samePort && (below || withoutWww(host) === withoutWww(siteHost));
}

export function scopeOf(policy: Policy, origin: string, now: number): Scope {
  const sites = policy.sites.filter((site) => covers(site, origin));
  const lifts = new Set<string>(
    policy.exceptions
      .filter((exception) => covers(exception, origin) && now < Date.parse(exception.expires) + DAY_MS)
      .flatMap((exception) => exception.lifts),
  );
  return {
    policy,
    listed: sites.some((site) => !site.blocked),
    blocked: !lifts.has('blocked') && policy.sites.some((site) => site.blocked && reaches(site, origin)),
    lifted: (key) => lifts.has(key),
    values(key) {
      const setBy = (sources: readonly SiteRules[]): NonNullable<SiteRules[typeof key]>[] =>
        sources.map((source) => source[key]).filter((value) => value !== undefined && value !== null);
      if (lifts.has(key)) return [];
      const own = setBy(sites);
      if (own.length > 0) return own;
      // Beside the default, so that a generous cap loosens nothing at an address which it does not name.
      const capped = key === 'spendingCap' ? policy.sites.filter((site) => site[key] && reaches(site, origin)) : [];
      return setBy([policy.defaults, ...capped]);
    },
  };
}

function segmentsOf(path: string): string[] {
  return path
    .split('/')
    .filter(Boolean)
    .map((segment) => percentDecode(segment).normalize());
}

/** Whether a URL's path is one of `paths` or below one. */
export function underPaths(url: string, paths: readonly string[]): boolean {
  const segments = segmentsOf(canonicalUrl(url)?.pathname ?? '');
  // Some servers resolve "..;", or ".." beside an escaped slash, and so leave the folder that the path seems to be in.
  const climbs = segments.some((segment) => /(?:^|[/\\])\.\.(?:$|[/\\;\s\0])/.test(percentDecode(segment)));
  return paths.map(segmentsOf).some((prefix) => {
    if (climbs) return prefix.length === 0;
    return prefix.length <= segments.length && prefix.every((part, at) => part === '*' || part === segments[at]);
  });
}
