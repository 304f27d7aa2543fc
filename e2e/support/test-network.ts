import type { NetworkOptions } from '../../electron/network.ts';
import { classifyHost, type AddressClass } from '../../policy/address.ts';

function classify(hostname: string): AddressClass {
  return hostname.endsWith('.private.test') ? 'private' : classifyHost(hostname);
}

/**
 * A web that exists on loopback alone. `*.test` is public and `*.private.test` private; `*.inward.test` looks public
 * but its address counts as private. `*.remote.test` is not found, and nor is any other name.
 */
export function testNetwork(authority: string): NetworkOptions {
  return {
    classify,
    loopbackOnly: false,
    authority,
    async resolve(hostname) {
      if (hostname.endsWith('.remote.test') || (!hostname.endsWith('.test') && classify(hostname) !== 'loopback')) {
        throw Object.assign(new Error(`${hostname} is not a test site.`), { code: 'ENOTFOUND' });
      }
      return [{ address: '127.0.0.1', class: hostname.endsWith('.inward.test') ? 'private' : classify(hostname) }];
    },
  };
}
