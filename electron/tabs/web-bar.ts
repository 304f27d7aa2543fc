import type { Boundary, Ruling } from '../../agent/gate/contract.ts';
import type { Finding } from '../../policy/finding.ts';
import type { NetworkOptions } from '../network.ts';

/** Why tasks may not reach beyond this computer; null if they may, and a promise while that is not known. */
export type WebBar = Finding | null | Promise<Finding | null>;

export function heedingBar(boundary: Boundary, bar: () => WebBar, network: NetworkOptions): Boundary {
  return {
    ...boundary,
    request(id, request) {
      const rule = (reason: Finding | null): Ruling | Promise<Ruling> => {
        if (!reason) return boundary.request(id, request);
        boundary.refused(reason, request.url);
        return { release: false };
      };
      const now = bar();
      if (!now || network.classify(URL.parse(request.url)?.hostname ?? '') === 'loopback') return rule(null);
      return now instanceof Promise ? now.then(rule) : rule(now);
    },
  };
}
