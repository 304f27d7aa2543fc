import type { BrowserWindow } from 'electron';
import { CHANNELS } from './ipc/contract.ts';
import type { ChromeServer } from './ipc/serve.ts';
import { tabCommands } from './ipc/tab-commands.ts';
import type { Shortcut } from './ipc/tab-state.ts';
import { installMenus } from './menus.ts';
import type { NetworkOptions } from './network.ts';
import { Tabs } from './tabs/tabs.ts';
import { openShell, type Shell } from './window.ts';

export interface AppWindow extends ChromeServer {
  readonly browserWindow: BrowserWindow;
  readonly tabs: Tabs;
  /** Calls back whenever something in the chrome may newly be under the user's pointer or keys. */
  onUncovered(listener: () => void): void;
}

export async function createAppWindow(options: { network: NetworkOptions; shell?: Shell }): Promise<AppWindow> {
  const { browserWindow, server } = options.shell ?? (await openShell());
  const chrome = browserWindow.webContents;
  const tabs = new Tabs(browserWindow, options.network, server.publish);
  server.serve(tabCommands(tabs));

  installMenus(browserWindow, tabs, (shortcut: Shortcut): void => {
    chrome.focus();
    // After any state that the same menu item has changed.
    setImmediate(() => chrome.isDestroyed() || chrome.send(CHANNELS.shortcut, shortcut));
  });

  return {
    ...server,
    browserWindow,
    tabs,
    onUncovered(listener): void {
      const uncovered = (): void => listener();
      browserWindow.on('focus', uncovered).on('show', uncovered).on('restore', uncovered);
      browserWindow.on('move', uncovered).on('resize', uncovered);
      chrome.on('did-finish-load', uncovered);
    },
  };
}
