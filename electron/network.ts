import { lookup } from 'node:dns/promises';
import manifest from '../package.json' with { type: 'json' };
import { classifyHost, type AddressClass } from '../policy/address.ts';

export interface ResolvedAddress {
  readonly address: string;
  readonly class: AddressClass;
}

export interface NetworkOptions {
  readonly classify: (hostname: string) => AddressClass;
  readonly loopbackOnly: boolean;
  /** Where a host name leads. The default is the system's resolver. */
  readonly resolve?: (hostname: string) => Promise<ResolvedAddress[]>;
  /** A certificate authority, in PEM, to trust as well as the usual ones. */
  readonly authority?: string;
}

export async function resolveHost(hostname: string): Promise<ResolvedAddress[]> {
  // As in Chromium, every name under localhost is this machine, whatever a resolver says.
  const name = /\.localhost\.?$/.test(hostname) ? 'localhost' : hostname;
  const found = await lookup(name, { all: true });
  return found.map(({ address }) => ({ address, class: classifyHost(address) }));
}

/** An Electron older than the pinned major has known holes, so it stays off the open web. */
export function defaultNetwork(version: string = process.versions.electron): NetworkOptions {
  const current = parseInt(version, 10) >= parseInt(manifest.devDependencies.electron, 10);
  return { classify: classifyHost, loopbackOnly: !current };
}
