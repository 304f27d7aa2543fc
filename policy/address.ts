import ipaddr from 'ipaddr.js';
import { getDomain } from 'tldts';
import type { Finding } from './finding.ts';
import { phrase, type Phrase } from './phrase.ts';
import { isNavigation, type OutgoingRequest } from './request.ts';

/** From the most exposed to the least. */
const ADDRESS_CLASSES = ['public', 'private', 'loopback'] as const;
export type AddressClass = (typeof ADDRESS_CLASSES)[number];

type Addressed = Pick<OutgoingRequest, 'kind' | 'url' | 'initiator' | 'pageUrl' | 'redirectedFrom'>;
interface Network {
  readonly classify: (hostname: string) => AddressClass;
  readonly loopbackOnly: boolean;
}

const WEB_SCHEMES = new Map([
  ['http:', 'http:'],
  ['https:', 'https:'],
  ['ws:', 'http:'],
  ['wss:', 'https:'],
]);
const PRIVATE_SUFFIXES = ['.local', '.localdomain', '.internal', '.intranet', '.lan', '.home', '.corp', '.home.arpa'];
/** Cloud metadata services outside 169.254.0.0/16, which is refused whole. */
const METADATA_HOSTS = new Set([
  '100.100.100.200',
  '168.63.129.16',
  '192.0.0.192',
  'fd00:ec2::23',
  'fd00:ec2::254',
  'fd20:ce::254',
  'instance-data',
  'instance-data.ec2.internal',
  'metadata',
  'metadata.goog',
  'metadata.google.internal',
]);
/** IPv6 ranges that carry an IPv4 address, with the byte at which it starts. */
const IPV4_OFFSETS: Readonly<Record<string, number>> = { ipv4Mapped: 12, rfc6145: 12, rfc6052: 12, '6to4': 2 };

function bareHost(hostname: string): string {
  let end = hostname.length;
  while (hostname[end - 1] === '.') end--;
  return hostname.slice(0, end).toLowerCase();
}

function parseAddress(host: string): ipaddr.IPv4 | ipaddr.IPv6 | null {
  const literal = host.startsWith('[') ? host.slice(1, -1) : host;
  // ipaddr.js rejects a name by throwing, which is too slow for every request.
  if (!/\d$|:|^0x|\.0x/.test(literal) || !ipaddr.isValid(literal)) return null;
  const address = ipaddr.parse(literal);
  const offset = IPV4_OFFSETS[address.range()];
  return offset === undefined ? address : ipaddr.fromByteArray(address.toByteArray().slice(offset, offset + 4));
}

/** Classes a host name or IP address by how it is written. It resolves nothing. */
export function classifyHost(hostname: string): AddressClass {
  const host = bareHost(hostname);
  const range = parseAddress(host)?.range();
  // Connecting to the unspecified address reaches this machine.
  if (range === 'loopback' || range === 'unspecified') return 'loopback';
  if (range) return range === 'unicast' ? 'public' : 'private';
  if (host === 'localhost' || host.endsWith('.localhost')) return 'loopback';
  return !host.includes('.') || PRIVATE_SUFFIXES.some((suffix) => host.endsWith(suffix)) ? 'private' : 'public';
}

/** Whether a host name or IP address belongs to a cloud's metadata service, which hands out the machine's credentials. */
export function isMetadataHost(hostname: string): boolean {
  const host = bareHost(hostname);
  const address = parseAddress(host);
  if (address?.kind() === 'ipv4' && address.range() === 'linkLocal') return true;
  return METADATA_HOSTS.has(address?.toString() ?? host);
}

function canonicalEscape(escape: string): string {
  const character = String.fromCharCode(parseInt(escape.slice(1), 16));
  return /[\w.~-]/.test(character) ? character : escape.toUpperCase();
}

/** One spelling per address: punycode, no default port or trailing dot, and no needless escapes in the path. */
export function canonicalUrl(text: string): URL | null {
  const url = URL.parse(text);
  if (!url || !WEB_SCHEMES.has(url.protocol)) return url;
  if (url.hostname.endsWith('.')) url.hostname = bareHost(url.hostname);
  if (url.pathname.includes('%')) {
    // A stray percent sign is escaped, or decoding what follows it could form a new escape.
    url.pathname = url.pathname.replace(/%(?:[\da-f]{2})?/gi, (escape) =>
      escape === '%' ? '%25' : canonicalEscape(escape),
    );
  }
  return url;
}

/** The address that the browser asks for in place of this one. Plain HTTP is for this computer only. */
export function upgraded(address: string): string {
  const url = /^http:/i.test(address) ? URL.parse(address) : null;
  if (!url || classifyHost(url.hostname) === 'loopback') return address;
  url.protocol = 'https:';
  return url.href;
}

/** The origin, with a socket's given as its page's would be and a blob's as its maker's; `null` if it is opaque. */
export function originOf(url: string): string {
  const parsed = canonicalUrl(url);
  const inner = parsed?.protocol === 'blob:' ? canonicalUrl(parsed.pathname) : parsed;
  const scheme = inner && WEB_SCHEMES.get(inner.protocol);
  return scheme ? `${scheme}//${inner.host}` : 'null';
}

function hostOf(url: string): string | undefined {
  return URL.parse(originOf(url))?.hostname;
}

/** The registrable domain, or the host where there is none; `null` if the origin is opaque. */
export function siteOf(url: string): string {
  const host = hostOf(url);
  if (!host) return 'null';
  return getDomain(host, { allowPrivateDomains: true, extractHostname: false }) ?? host;
}

function refusal(rule: string, text: Phrase): Finding {
  return { rule: `address.${rule}`, verdict: 'refuse', text };
}

function schemeFindings(request: Addressed, url: URL): Finding[] {
  const empty = url.protocol === 'about:' && ['blank', 'srcdoc'].includes(url.pathname);
  const embedded = request.kind !== 'page' && ['data:', 'blob:'].includes(url.protocol);
  if ((empty || embedded) && request.redirectedFrom === null) return [];
  return [refusal('scheme', phrase`Only web addresses can be opened, and this one starts with ${url.protocol}`)];
}

/** The most exposed class among those who had a hand in a request; null when the browser alone made it. */
function sourceClass(request: Addressed, network: Network): AddressClass | null {
  const byBrowser = request.kind === 'page' && request.initiator === null;
  const hosts = [request.redirectedFrom, request.initiator, byBrowser ? null : request.pageUrl].flatMap(
    (source) => (source && hostOf(source)) || [],
  );
  // A worker can hide whose it is. With loopback alone in reach, it cannot be a public page's.
  if (hosts.length === 0) return isNavigation(request) || network.loopbackOnly ? null : 'public';
  const classes = hosts.map((host) => network.classify(host));
  return ADDRESS_CLASSES.find((candidate) => classes.includes(candidate)) ?? null;
}

/** Every reason to refuse a request for its address alone. */
export function addressFindings(request: Addressed, network: Network): Finding[] {
  const url = canonicalUrl(request.url);
  if (!url) return [refusal('invalid', ['This is not a valid web address.'])];
  if (!WEB_SCHEMES.has(url.protocol)) return schemeFindings(request, url);

  const { host, hostname } = url;
  const target = network.classify(hostname);
  const source = target === 'public' ? null : sourceClass(request, network);
  const findings: Finding[] = [];
  // `XMLHttpRequest.open` puts a script's HTTP sign-in into the address. To its own origin, that hides nothing.
  const ownSignIn = request.kind === 'script' && request.initiator === url.origin && request.redirectedFrom === null;
  if ((url.username || url.password) && !ownSignIn) {
    findings.push(refusal('credentials', phrase`The address for ${host} has a user name or password in it.`));
  }
  if (isMetadataHost(hostname)) {
    findings.push(refusal('metadata', phrase`${host} is a cloud metadata service, which no page may reach.`));
  }
  if (target !== 'loopback' && WEB_SCHEMES.get(url.protocol) === 'http:') {
    findings.push(refusal('insecure', phrase`The connection to ${host} would not be encrypted. Use HTTPS.`));
  }
  if (target !== 'loopback' && network.loopbackOnly) {
    const text = phrase`This version of Electron is too old for the open web, so ${host} cannot be opened. Only pages on this computer can.`;
    findings.push(refusal('loopback-only', text));
  }
  if (source && ADDRESS_CLASSES.indexOf(source) < ADDRESS_CLASSES.indexOf(target)) {
    const text = phrase`A page from outside tried to reach ${host}, which is on this computer or its private network.`;
    findings.push(refusal('private', text));
  }
  return findings;
}
