// Loads a page by turns in one of the app's tabs and in two sessions that have no guard.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { app as electron, BrowserWindow, session as sessions, type WebContents } from 'electron';
import { guardCertificates } from '../../../electron/guards/certificates.ts';
import { defaultNetwork } from '../../../electron/network.ts';
import type { Tab } from '../../../electron/tabs/tab.ts';
import { inTurn } from '../sampling.ts';
import { drive, openApp, perform } from './open-app.ts';

export interface LoadJob {
  readonly tab: 'task' | 'user';
  readonly url: string;
  readonly scripts: number;
  readonly authority: string;
}

export interface LoadTimes {
  readonly guarded: number[];
  /** With no listener, proxy or debugger. */
  readonly plain: number[];
  /**
   * What Electron charges before any code of ours runs: with a request listener that matches no address and, beside a
   * task's tab, the debugger's network events, which nothing reads.
   */
  readonly bare: number[];
}

const ROUNDS = { task: 9, user: 6 };
const PAUSE_MS = 150;

async function loadTime(page: WebContents, { scripts }: LoadJob): Promise<number> {
  const ms: unknown = await page.executeJavaScript(`new Promise(function look(done) {
    const [{ loadEventStart }] = performance.getEntriesByType('navigation');
    if (!loadEventStart) return addEventListener('load', () => setTimeout(look, 0, done));
    const whole = (window.loaded ?? 0) === ${scripts} && [...document.images].every((image) => image.naturalWidth);
    done(whole ? loadEventStart : null);
  })`);
  if (typeof ms !== 'number') throw new Error('The page did not load whole.');
  await sleep(PAUSE_MS);
  return ms;
}

/** As large as the tab, and like its session in memory or on disk. */
async function unguarded(kind: 'plain' | 'bare', tab: Tab, job: LoadJob): Promise<WebContents> {
  const session =
    job.tab === 'user'
      ? sessions.fromPath(path.join(electron.getPath('userData'), kind))
      : sessions.fromPartition(kind);
  session.setSpellCheckerLanguages([]);
  guardCertificates(session, job.authority);
  const { width, height } = tab.view.getBounds();
  // Chromium throttles a window that is wholly covered, so each is given a place of its own.
  const at = kind === 'plain' ? 0 : 60;
  const { webContents } = new BrowserWindow({ x: at, y: at, width, height, webPreferences: { session } });
  await webContents.loadURL('about:blank');
  if (kind === 'plain') return webContents;
  session.webRequest.onBeforeSendHeaders({ urls: ['https://unused.invalid/*'] }, (_details, answer) => answer({}));
  if (job.tab === 'user') return webContents;
  webContents.debugger.attach();
  await webContents.debugger.sendCommand('Network.enable');
  return webContents;
}

export async function timeLoads(): Promise<LoadTimes> {
  const job = JSON.parse(process.env.SPEED_INPUT ?? '') as LoadJob;
  const app = await openApp({ network: { ...defaultNetwork(), authority: job.authority } });
  const times: LoadTimes = { guarded: [], plain: [], bare: [] };

  async function compare(load: (url: string, tab: Tab) => Promise<unknown>): Promise<void> {
    const tab = app.window.tabs.active();
    if (!tab) throw new Error('No tab is open.');
    const loadIn = (page: WebContents, url: string): Promise<unknown> =>
      page === tab.contents ? load(url, tab) : page.loadURL(url);
    await loadIn(tab.contents, `${job.url}?first`);
    await loadTime(tab.contents, job);
    const pages = {
      guarded: tab.contents,
      plain: await unguarded('plain', tab, job),
      bare: await unguarded('bare', tab, job),
    };
    for (const page of [pages.plain, pages.bare]) await page.loadURL(job.url);
    for (let round = 0; round < ROUNDS[job.tab]; round++) {
      for (const kind of inTurn(['guarded', 'plain', 'bare'] as const, round)) {
        await loadIn(pages[kind], `${job.url}?round=${round}`);
        times[kind].push(await loadTime(pages[kind], job));
      }
    }
  }

  if (job.tab === 'user') await compare((url, tab) => tab.load(url));
  else {
    await drive(app, 'Look at the gallery', job.url, (session) =>
      compare((url) => perform(session, { action: 'navigate', url })),
    );
  }
  return times;
}
