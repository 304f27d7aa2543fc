import { session } from 'electron';
import type { NetworkOptions, Proxies } from '../network.ts';
import { addedAuthorities } from './authorities.ts';
import { secure } from './certificates.ts';
import { dial } from './dial.ts';

/**
 * The same network with this computer's proxies and authorities, if it asks for them.
 *
 * Node.js knows of neither, so the main process's own `fetch` is replaced too. Model calls, the downloads of models and
 * any later use of it then go the way that pages do.
 */
export function followSystem(given: NetworkOptions, signIn: Proxies['signIn']): NetworkOptions {
  if (!given.system) return given;
  const network: NetworkOptions = {
    ...given,
    authority: [given.authority, addedAuthorities()].join('\n').trim(),
    proxies: {
      signIn,
      // This session is left with the system's settings, and loads nothing.
      routesTo: async (url) => (await session.fromPartition('system-proxy').resolveProxy(url)).split(/;\s*/),
    },
  };
  let routed: Promise<typeof fetch> | undefined;
  globalThis.fetch = async (input, init): Promise<Response> => {
    routed ??= import('./own-fetch.entry.ts').then(({ fetchThrough }) =>
      fetchThrough({
        dial: (url) => dial(url, network),
        secure: (socket, hostname) => secure(socket, hostname, network.authority),
      }),
    );
    return (await routed)(input, init);
  };
  return network;
}
