import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { resolveHost, type NetworkOptions, type ResolvedAddress } from '../network.ts';
import { secure } from './certificates.ts';

/** How long one address has to itself before the next is tried as well. */
const HEAD_START_MS = 250;
/** Behind a proxy, this computer's own look-ups may never be answered. */
const PROXIED_LOOKUP_MS = 2000;
/** As Chromium does for its own, so that a router does not forget a quiet connection. */
const KEEP_ALIVE_MS = 45_000;
const DIRECT = 'DIRECT';

/** An error whose code names the cause for the page that explains it. */
export function failure(code: string, message: string): Error {
  return Object.assign(new Error(message), { code });
}

const bare = (hostname: string): string => hostname.replace(/^\[|\]$/g, '');
const isEncrypted = ({ protocol }: URL): boolean => protocol === 'https:' || protocol === 'wss:';

/** IPv6 and IPv4 by turns, in the resolver's order otherwise. */
function interleaved(addresses: readonly string[]): string[] {
  const family = net.isIP(addresses[0] ?? '');
  const first = addresses.filter((address) => net.isIP(address) === family);
  const second = addresses.filter((address) => net.isIP(address) !== family);
  return addresses.flatMap((_, index) => [first[index], second[index]]).filter((address) => address !== undefined);
}

/**
 * Connects to whichever address answers first. Node.js would give up on each address as it tried the next, so that on a
 * slow link only the last could succeed.
 */
export async function connectFirst(
  addresses: readonly string[],
  connect: (address: string) => net.Socket,
): Promise<net.Socket> {
  const sockets: net.Socket[] = [];
  const attempts: Promise<net.Socket>[] = [];
  let winner: net.Socket | undefined;
  try {
    for (const address of interleaved(addresses)) {
      const socket = connect(address).on('error', () => {});
      sockets.push(socket);
      attempts.push(once(socket, 'connect').then(() => socket));
      winner = await Promise.race([Promise.any(attempts), delay(HEAD_START_MS, undefined)]).catch(() => undefined);
      if (winner) break;
    }
    return (winner ??= await Promise.any(attempts));
  } catch (error) {
    throw (error as AggregateError).errors?.[0] ?? error;
  } finally {
    for (const socket of sockets) if (socket !== winner) socket.destroy();
  }
}

function connectTo(addresses: readonly ResolvedAddress[], port: number): Promise<net.Socket> {
  return connectFirst(
    addresses.map(({ address }) => address),
    (host) => net.connect({ host, port, noDelay: true, keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MS }),
  );
}

/**
 * Connects to the host of a web or socket address, through the system's proxy if there is one for it. The name is looked
 * up once, and `vet` may throw at what was found. A direct connection goes to those very addresses.
 */
export async function dial(
  url: URL,
  network: NetworkOptions,
  vet: (addresses: readonly ResolvedAddress[]) => void = () => {},
): Promise<net.Socket> {
  const { proxies, resolve = resolveHost } = network;
  const target = { host: bare(url.hostname), port: Number(url.port) || (isEncrypted(url) ? 443 : 80) };
  const proxied = proxies && isEncrypted(url) && network.classify(url.hostname) !== 'loopback';
  const routes = proxied ? await proxies.routesTo(`https://${url.host}/`) : [DIRECT];
  const lookUp = resolve(target.host);
  const vetted = async (): Promise<ResolvedAddress[]> => {
    const addresses = await lookUp;
    vet(addresses);
    return addresses;
  };

  async function follow(route: string): Promise<net.Socket> {
    if (!proxies || route === DIRECT) return connectTo(await vetted(), target.port);
    // A name that only the proxy can look up is left to it.
    vet(await Promise.race([lookUp.catch(() => []), delay(PROXIED_LOOKUP_MS, [])]));
    const [scheme = '', address = ''] = route.split(' ');
    const { hostname } = new URL(`http://${address}`);
    const { tunnelThrough } = await import('./proxy-tunnel.entry.ts');
    return tunnelThrough({ scheme, address, signIn: proxies.signIn }, target, async () => {
      try {
        const socket = await connectTo(await resolve(bare(hostname)), Number(address.split(':').at(-1)));
        if (scheme !== 'HTTPS') return socket;
        const encrypted = secure(socket, hostname, network.authority);
        await once(encrypted, 'secureConnect');
        return encrypted;
      } catch {
        throw failure('PROXY_UNREACHABLE', `The proxy at ${address} cannot be reached.`);
      }
    });
  }

  lookUp.catch(() => {});
  for (const route of routes.slice(0, -1)) {
    try {
      return await follow(route);
    } catch (error) {
      // A proxy that has refused is not gone round.
      if (route !== DIRECT && (error as NodeJS.ErrnoException).code !== 'PROXY_UNREACHABLE') throw error;
    }
  }
  return follow(routes.at(-1) ?? DIRECT);
}
