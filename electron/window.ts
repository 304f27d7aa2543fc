import { once } from 'node:events';
import { app, BrowserWindow, Menu, nativeTheme } from 'electron';
import { proxyScriptHosts } from './guards/proxy-script.ts';
import { CHANNELS } from './ipc/contract.ts';
import { serveChrome, type ChromeServer } from './ipc/serve.ts';
import { latch } from './latch.ts';
import { CHROME_URL, chromePreferences, confineChrome, registerChromeScheme } from './window-chrome.ts';

/** A window that is not yet shown, and whose chrome's commands wait. */
export interface HeldWindow {
  readonly browserWindow: BrowserWindow;
  readonly server: ChromeServer;
  /** The chrome is running its script, and can go on while this process is busy. */
  readonly fed: Promise<unknown>;
  /** Every command must be served before the event loop next turns. */
  reveal(): void;
}

/** As patterns. No name ends in a digit, so the last ones match only addresses. */
const LOOPBACK_HOSTS = [
  ...['localhost', '*.localhost'].flatMap((name) => [name, `${name}.`]),
  '::1',
  ...Array.from({ length: 10 }, (_, digit) => `127.*.*.*${digit}`),
];

/** Chromium would obey these on the command line. */
const UNSAFE_SWITCHES = [
  'allow-insecure-localhost',
  'disable-site-isolation-trials',
  'disable-web-security',
  'ignore-certificate-errors',
  'ignore-certificate-errors-spki-list',
  'use-fake-ui-for-media-stream',
];

const DISABLED_FEATURES = [
  // Chromium uploads these reports itself, past every request listener.
  'Reporting',
  'NetworkErrorLogging',
  // It holds a page's timers back until the frame after an input, and an action waits for those timers.
  'DeferRendererTasksAfterInput',
];

/** What must happen before Electron is ready. */
export function prepareElectron(): void {
  registerChromeScheme();
  // Otherwise Electron spends part of the launch building a menu that ours replaces.
  Menu.setApplicationMenu(null);
  for (const name of UNSAFE_SWITCHES) app.commandLine.removeSwitch(name);
  // A picture-in-picture window floats above everything, the card included.
  app.commandLine.appendSwitch('blink-settings', 'pictureInPictureEnabled=false');
  // Chromium drops input until a new document first paints some content, and the agent is often quicker than that.
  app.commandLine.appendSwitch('allow-pre-commit-input');
  app.commandLine.appendSwitch('disable-features', DISABLED_FEATURES.join());
  // A name that is looked up carries data to whoever serves it. The connection guard looks up those that are released.
  const exclusions = [...LOOPBACK_HOSTS, ...proxyScriptHosts(app.commandLine.getSwitchValue('proxy-pac-url'))].map(
    (host) => `EXCLUDE ${host}`,
  );
  app.commandLine.appendSwitch('host-resolver-rules', ['MAP * ~NOTFOUND', ...exclusions].join());
  // Sites turn away browsers that name Electron, and have no need to know that an agent may be driving.
  app.userAgentFallback = app.userAgentFallback.replace(/(?<=Gecko\) ).*(?=Chrome\/)|Electron\/\S+ /g, '');
  // Chromium gives only its major version.
  app.userAgentFallback = app.userAgentFallback.replace(/(?<=Chrome\/\d+)\.[\d.]+/, '.0.0.0');
  // Left alone, Electron presents the first client certificate to any site that asks.
  app.on('select-client-certificate', (event, _contents, _url, _certificates, choose) => {
    event.preventDefault();
    choose();
  });
}

export async function openWindow(): Promise<HeldWindow> {
  await app.whenReady();
  const revealed = latch();
  const browserWindow = new BrowserWindow({
    title: 'Countersign',
    width: 1280,
    height: 820,
    minWidth: 640,
    minHeight: 480,
    autoHideMenuBar: true,
    show: false,
    webPreferences: chromePreferences(),
  });
  const chrome = browserWindow.webContents;
  confineChrome(chrome);
  const server = serveChrome(chrome, revealed.opened);
  // The only failure that leaves a window to report in is a broken build, which Electron itself logs.
  const loaded = chrome.loadURL(CHROME_URL).catch(() => {});
  return {
    browserWindow,
    server,
    fed: Promise.race([once(chrome.ipc, CHANNELS.state), loaded]),
    reveal(): void {
      browserWindow.setBackgroundColor(nativeTheme.shouldUseDarkColors ? '#16181d' : '#f6f7f9');
      browserWindow.show();
      revealed.open();
    },
  };
}
