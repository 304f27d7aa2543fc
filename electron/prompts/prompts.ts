import { followSystem } from '../guards/system-network.ts';
import { promptCommands } from '../ipc/prompt-commands.ts';
import type { NetworkOptions } from '../network.ts';
import type { Secrets } from '../storage/secrets.ts';
import type { AppWindow } from '../app-window.ts';
import { PageNotices } from './page-notices.ts';
import { proxySignIn } from './proxy-sign-in.ts';
import { SignInPrompts } from './sign-in-prompts.ts';
import { SiteSignIn } from './site-sign-in.ts';

export interface Prompts {
  /** The network that was given, behind the system's proxies if it asks for them. */
  readonly network: NetworkOptions;
  showIn(window: AppWindow): { notices: PageNotices; sites: SiteSignIn };
}

/** What the network needs from the user, and has to tell them. The network is needed before there is a window. */
export function createPrompts(given: NetworkOptions, secrets: Secrets): Prompts {
  const prompts = new SignInPrompts(secrets);
  let retryPage = (): void => {};
  return {
    network: followSystem(
      given,
      proxySignIn(prompts, () => retryPage()),
    ),
    showIn(window) {
      const notices = new PageNotices(window.tabs, (pageNotice) => window.publish({ pageNotice }));
      prompts.subscribe(() => window.publish({ signInPrompts: prompts.list() }));
      window.serve(promptCommands(prompts, notices));
      // Chromium gives a connection half a minute, and finding a password can take longer.
      retryPage = (): void => {
        const tab = window.tabs.active();
        if (tab?.navigator.failure?.kind === 'unreachable' && window.tabs.isUsers(tab.id)) tab.reload();
      };
      return { notices, sites: new SiteSignIn(prompts, ({ id }) => window.tabs.isUsers(id)) };
    },
  };
}
