import { lookup } from 'node:dns/promises';
import { BlockList, isIPv6 } from 'node:net';
import manifest from '../package.json' with { type: 'json' };
import { classifyHost, type AddressClass } from '../policy/address.ts';

export interface ResolvedAddress {
  readonly address: string;
  readonly class: AddressClass;
}

export interface Credentials {
  readonly username: string;
  readonly password: string;
}

export interface Proxies {
  /** The ways to an address in the order to try them, as a proxy script gives them: `PROXY host:port`, `DIRECT`. */
  readonly routesTo: (url: string) => Promise<string[]>;
  /** With no challenge, the sign-in that is already known for a proxy. With one, another to try, or null to give up. */
  readonly signIn: (
    proxy: string,
    challenge: { readonly realm: string; readonly rejected: Credentials | null } | null,
  ) => Promise<Credentials | null>;
}

export interface NetworkOptions {
  readonly classify: (hostname: string) => AddressClass;
  readonly loopbackOnly: boolean;
  /** Where a host name leads. The default is the system's resolver. */
  readonly resolve?: (hostname: string) => Promise<ResolvedAddress[]>;
  /** Certificate authorities, in PEM, to trust as well as the usual ones. */
  readonly authority?: string;
  /** Whether the app is to fill in `proxies` and add to `authority` from this computer's settings. */
  readonly system?: boolean;
  /** Without it every connection is direct. */
  readonly proxies?: Proxies;
}

/** Proxies such as Clash, Surge and sing-box answer every name from these, and connect by the name. No network uses them. */
const STAND_INS = new BlockList();
STAND_INS.addSubnet('198.18.0.0', 15);
STAND_INS.addSubnet('fc00::', 18, 'ipv6');

/** The class of an address that a name has led to. */
export function classifyResolved(address: string): AddressClass {
  return STAND_INS.check(address, isIPv6(address) ? 'ipv6' : 'ipv4') ? 'public' : classifyHost(address);
}

export async function resolveHost(hostname: string): Promise<ResolvedAddress[]> {
  // As in Chromium, every name under localhost is this machine, whatever a resolver says.
  const name = /\.localhost\.?$/.test(hostname) ? 'localhost' : hostname;
  const found = await lookup(name, { all: true });
  return found.map(({ address }) => ({ address, class: classifyResolved(address) }));
}

/** An Electron older than the pinned major has known holes, so it stays off the open web. */
export function defaultNetwork(version: string = process.versions.electron): NetworkOptions {
  const current = parseInt(version, 10) >= parseInt(manifest.devDependencies.electron, 10);
  return { classify: classifyHost, loopbackOnly: !current, system: true };
}
