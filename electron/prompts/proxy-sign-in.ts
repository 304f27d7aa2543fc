import { unescape } from 'node:querystring';
import { isDeepStrictEqual } from 'node:util';
import type { Credentials, Proxies } from '../network.ts';
import type { SignInPrompts } from './sign-in-prompts.ts';

const PROXY_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'all_proxy', 'ALL_PROXY'];
/** A page's other connections are on their way when the user cancels, and must not each ask again. */
const QUIET_MS = 2000;

/** Chromium takes a proxy from these variables, and drops the sign-in that they often hold. */
function fromEnvironment(proxy: string): Credentials | null {
  for (const name of PROXY_VARIABLES) {
    const [, username, password = '', address] =
      /^(?:\w+:\/\/)?([^:@/]+)(?::(.*))?@([^@/]+)\/?$/.exec(process.env[name] ?? '') ?? [];
    if (username && address === proxy) return { username: unescape(username), password: unescape(password) };
  }
  return null;
}

/** One sign-in to a proxy serves every tab and the model, until the app closes. */
export function proxySignIn(prompts: SignInPrompts, onEntered: () => void): Proxies['signIn'] {
  const known = new Map<string, Credentials>();
  let cancelledAt = -Infinity;
  return async (server, challenge) => {
    const current = known.get(server) ?? prompts.saved({ kind: 'proxy', server }) ?? fromEnvironment(server);
    if (!challenge || !isDeepStrictEqual(current, challenge.rejected)) return current;
    if (performance.now() - cancelledAt < QUIET_MS) return null;
    const { realm, rejected } = challenge;
    const entered = await prompts.ask({
      kind: 'proxy',
      server,
      realm,
      tabId: null,
      inTask: false,
      rejected: !!rejected,
    });
    if (!entered) cancelledAt = performance.now();
    else if (known.get(server) !== entered) {
      known.set(server, entered);
      onEntered();
    }
    return entered;
  };
}
