import { app, BrowserWindow, Menu, nativeTheme } from 'electron';
import { proxyScriptHosts } from './guards/proxy-script.ts';
import { serveChrome, type ChromeServer } from './ipc/serve.ts';
import {
  CHROME_URL,
  chromePreferences,
  confineChrome,
  registerChromeScheme,
  scriptDelivered,
} from './window-chrome.ts';

/** A window with its chrome, and no tabs yet. */
export interface Shell {
  readonly browserWindow: BrowserWindow;
  readonly server: ChromeServer;
  /** The chrome has its files, and can render while this process is busy. */
  readonly fed: Promise<unknown>;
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

/** The chrome's commands wait for `wired`. Without it, serve every one of them before yielding to the event loop. */
export async function openShell(wired?: Promise<void>): Promise<Shell> {
  await app.whenReady();
  const browserWindow = new BrowserWindow({
    title: 'Countersign',
    width: 1280,
    height: 820,
    minWidth: 640,
    minHeight: 480,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181d' : '#f6f7f9',
    webPreferences: chromePreferences(),
  });
  const chrome = browserWindow.webContents;
  confineChrome(chrome);
  const server = serveChrome(chrome, wired);
  // The only failure that leaves a window to report in is a broken build, which Electron itself logs.
  const fed = Promise.race([scriptDelivered(chrome), chrome.loadURL(CHROME_URL).catch(() => {})]);
  return { browserWindow, server, fed };
}
