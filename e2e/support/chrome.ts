// The browser's own controls, handled as the user would.
import type { Locator } from '@playwright/test';
import { expect, type TestApp } from './app.ts';

export function button(app: TestApp, name: string | RegExp): Locator {
  return app.chrome.getByRole('button', { name, exact: true });
}

export async function visit(app: TestApp, url: string): Promise<void> {
  await button(app, 'New tab').click();
  await expect(app.chrome.getByRole('tab', { selected: true })).toHaveText('New tab');
  await app.chrome.getByRole('textbox', { name: 'Address' }).fill(url);
  await app.chrome.keyboard.press('Enter');
}

export async function closeTab(app: TestApp): Promise<void> {
  const count = await app.chrome.getByRole('tab').count();
  await app.chrome.getByRole('tab', { selected: true }).press('Delete');
  await expect(app.chrome.getByRole('tab')).toHaveCount(count - 1);
}

/** A new task or tab closes settings and history, and the chrome hears of one a moment after it has happened. */
export function caughtUp(app: TestApp): Promise<void> {
  return app.main.evaluate(async ({ app: { window } }) => {
    await new Promise((published) => setTimeout(published, 100));
    await window.browserWindow.webContents.executeJavaScript('new Promise((next) => setTimeout(next))');
  });
}

export async function openSettings(app: TestApp, section: string): Promise<void> {
  await caughtUp(app);
  // The button closes settings if an earlier test has left them open.
  if ((await button(app, 'Settings').getAttribute('aria-pressed')) !== 'true') await button(app, 'Settings').click();
  await button(app, section).click();
}

/** Runs the menu item that has this shortcut. Keys sent by a test never reach the menus. */
export function shortcut({ electron }: Pick<TestApp, 'electron'>, keys: string): Promise<void> {
  return electron.evaluate(
    ({ Menu }, wanted) => {
      const items = Menu.getApplicationMenu()!.items.flatMap(({ submenu }) => submenu?.items ?? []);
      items.find(({ accelerator }) => accelerator === wanted)!.click();
    },
    keys.replace('Ctrl', 'CmdOrCtrl'),
  );
}
