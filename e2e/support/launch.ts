import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test as base, type ElectronApplication, type Page } from '@playwright/test';
import { authority } from './certificates.ts';
import { startElectron } from './electron.ts';
import { startSite, type Site } from './server.ts';

export interface LaunchSettings {
  readonly dataDir: string;
  readonly authority: string;
  readonly cardLifetimeMs?: number;
  /** False is a computer with no keyring. */
  readonly keyring?: boolean;
  /** Heeds the self-test as the shipped app does. A string names a bundle in dist/dev that stands in for the test. */
  readonly selfTest?: true | string;
  /** Takes proxies and authorities, the tests' own included, from the environment alone. */
  readonly systemNetwork?: boolean;
}

export interface LaunchOptions extends Partial<Omit<LaunchSettings, 'authority'>> {
  readonly env?: Record<string, string>;
  readonly switches?: readonly string[];
}

export interface Launched {
  readonly electron: ElectronApplication;
  readonly chrome: Page;
  readonly dataDir: string;
  /** The newest tab whose address starts so, to handle as the user or the page's own script would. */
  page(url: string): Promise<Page>;
  /** Also removes the data folder, unless the test supplied it. */
  close(): Promise<void>;
}

/** Starts a bundle of dist/dev in Electron. */
export async function launch(entry: string, { env, switches = [], ...options }: LaunchOptions = {}): Promise<Launched> {
  const dataDir = options.dataDir ?? (await mkdtemp(path.join(tmpdir(), 'countersign-test-')));
  const settings: LaunchSettings = { ...options, dataDir, authority: (await authority).cert };
  const bundle = fileURLToPath(new URL(`../../dist/dev/${entry}.cjs`, import.meta.url));
  const electron = await startElectron({
    args: [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), ...switches, bundle],
    env: { ...(process.env as Record<string, string>), ...env, COUNTERSIGN_TEST: JSON.stringify(settings) },
    // The app's own guard handles downloads, and its own setting the theme.
    acceptDownloads: 'internal-browser-default' as never,
    colorScheme: null,
  });
  electron.process().stderr?.on('data', (text: Buffer) => {
    if (process.env.DEBUG_APP || /Uncaught in|UnhandledPromise|Fatal error|FATAL/.test(text.toString()))
      process.stderr.write(text);
  });
  // Without a listener, this Playwright would dismiss dialogs before the app could.
  electron.context().on('dialog', () => {});

  async function page(url: string): Promise<Page> {
    const find = (): Page | undefined => electron.windows().findLast((open) => open.url().startsWith(url));
    await expect
      .poll(() => find()?.url(), { intervals: [20], timeout: 20_000, message: `a tab at ${url}` })
      .toBeDefined();
    return find()!;
  }

  return {
    electron,
    chrome: await page('countersign:'),
    dataDir,
    page,
    async close() {
      await electron.close();
      if (!options.dataDir) await rm(dataDir, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

/** `serve` starts a site that lasts until the test ends. */
export const test = base.extend<{ serve: typeof startSite }>({
  serve: async ({}, use) => {
    const sites: Site[] = [];
    await use(async (routes, options) => {
      const site = await startSite(routes, options);
      sites.push(site);
      return site;
    });
    await Promise.all(sites.map((site) => site.close()));
  },
});
