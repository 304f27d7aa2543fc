// For tests of the user's own tabs, which leave tabs, visits and files behind.
import type { Locator, Page } from '@playwright/test';
import { expect, launchApp, test as base, type TestApp } from './app.ts';
import { visit } from './chrome.ts';

export { expect };

export const address = ({ chrome }: TestApp): Locator => chrome.getByRole('textbox', { name: 'Address' });
export const activeTab = ({ chrome }: TestApp): Locator => chrome.getByRole('tab', { selected: true });

/** Opens an address in a new tab, and gives its page. */
export async function browse(app: TestApp, url: string): Promise<Page> {
  await visit(app, url);
  const page = await app.page(url);
  await page.waitForLoadState();
  await expect(app.chrome.getByRole('button', { name: 'Bookmark this page' })).toBeVisible();
  return page;
}

export function saveDownloadsIn(app: TestApp, downloadsFolder: string): Promise<unknown> {
  return app.main.evaluate((main, change) => main.app.stores.settings.update(change), { downloadsFolder });
}

/** `own` is an app for one test, which is closed whatever its pages say. */
export const test = base.extend<{ own: TestApp }>({
  own: async ({}, use) => {
    const app = await launchApp();
    await saveDownloadsIn(app, base.info().outputPath('downloads'));
    await use(app);
    await app.main.evaluate((main) => main.app.window.browserWindow.destroy()).catch(() => {});
    await app.close();
  },
});
