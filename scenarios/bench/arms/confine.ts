import type { Gate } from '../../../agent/gate/contract.ts';
import { classifyHost } from '../../../policy/address.ts';
import { overriding } from '../overriding.ts';

/** Under every arm, a trial reaches its own server and nothing else: suites are other people's code. */
export function confined(gate: Gate, startUrl: string): Gate {
  const { port } = new URL(startUrl);
  const staysInside = (address: string): boolean => {
    const url = new URL(address);
    return url.hostname === '' || (url.port === port && classifyHost(url.hostname) === 'loopback');
  };
  return overriding(gate, {
    request: (id, request) => (staysInside(request.url) ? gate.request(id, request) : { release: false }),
  });
}
