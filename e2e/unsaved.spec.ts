import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import path from 'node:path';
import { button, shortcut } from './support/chrome.ts';
import { activeTab, address, browse, expect, saveDownloadsIn, test } from './support/own-tabs.ts';

const DRAFT = `<title>Draft</title><textarea></textarea><a href=/away>Away</a>
  <script>onbeforeunload = (event) => void (document.querySelector('textarea').value && event.preventDefault())</script>`;

test('unsaved text is kept until the user agrees to reload, leave, close or quit', async ({ own, serve }) => {
  const site = await serve({ '/': DRAFT });
  const page = await browse(own, site.url());
  const text = page.getByRole('textbox');
  const write = () => text.click().then(() => text.fill('Dear Dana'));
  const question = (name: string) => own.chrome.getByRole('dialog', { name });
  const followLink = () => page.getByRole('link').click({ noWaitAfter: true });
  const typeAddress = () =>
    address(own)
      .fill(site.url('/away'))
      .then(() => address(own).press('Enter'));

  await write();
  for (const [name, act] of [
    ['Reload this page?', () => button(own, 'Reload').click()],
    ['Leave this page?', typeAddress],
    ['Leave this page?', followLink],
    ['Close this tab?', () => shortcut(own, 'Ctrl+W')],
    ['Quit Countersign?', () => own.electron.evaluate(({ app }) => app.quit())],
  ] as const) {
    await act();
    await question(name).getByRole('button', { name: 'Cancel' }).click();
    await expect(question(name)).toBeHidden();
    await expect(address(own)).toHaveValue(site.url());
    expect(await page.evaluate(`document.querySelector('textarea').value`), name).toBe('Dear Dana');
  }
  expect(site.requests.filter((request) => request.path !== '/favicon.ico')).toHaveLength(1);

  await button(own, 'Reload').click();
  await question('Reload this page?').getByRole('button', { name: 'Reload' }).click();
  await expect(text).toHaveValue('');
  for (const leave of [followLink, typeAddress]) {
    await write();
    await leave();
    await button(own, 'Leave').click();
    await expect(activeTab(own)).toHaveText('Received');
    await button(own, 'Back').click();
  }
  await write();
  await shortcut(own, 'Ctrl+W');
  await button(own, 'Close the tab').click();
  await expect(own.chrome.getByRole('tab')).toHaveText(['New tab']);
});

test('a download shows its progress, is named only when whole, and holds up quitting', async ({ own, serve }) => {
  const held: ServerResponse[] = [];
  const site = await serve({
    '/': '<a href=/file>Get</a>',
    '/file': (response) => {
      response.writeHead(200, { 'content-disposition': 'attachment; filename=report.txt', 'content-length': 4000 });
      response.write('a'.repeat(2000));
      held.push(response);
    },
  });
  const folder = test.info().outputPath('downloads');
  const files = () => (existsSync(folder) ? readdirSync(folder).toSorted() : []);
  const rows = own.chrome.getByRole('list', { name: 'Downloads' }).getByRole('listitem');
  const page = await browse(own, site.url());
  const download = () => page.evaluate(`document.querySelector('a').click()`);

  await download();
  await expect(own.chrome.getByRole('progressbar')).toHaveAttribute('value', '0.5');
  await button(own, 'Downloads').click();
  await expect(rows).toHaveText([/report\.txt.*2 kB of 4 kB/]);
  expect(files()).toEqual(['report.txt.part']);
  writeFileSync(path.join(folder, 'report.txt'), 'mine');
  held[0]!.end('b'.repeat(2000));
  await expect(rows).toHaveText([/report \(2\)\.txt.*saved in/]);
  expect(files().map((name) => readFileSync(path.join(folder, name)).length)).toEqual([4000, 4]);

  await download();
  await expect(rows).toHaveCount(2);
  await button(own, 'Cancel report (3).txt').click();
  await expect(rows.first()).toContainText('Cancelled');

  await saveDownloadsIn(own, path.join(folder, 'report.txt', 'inside'));
  await download();
  await expect(rows.first()).toContainText(/could not be saved in .*inside \(ENOTDIR\)/);
  await saveDownloadsIn(own, folder);

  await download();
  await expect(rows).toHaveCount(4);
  await own.main.evaluate(({ app }) => app.window.browserWindow.close());
  await expect(own.chrome.getByRole('dialog')).toContainText('1 unfinished download will be cancelled');
  const closed = own.electron.waitForEvent('close');
  await button(own, 'Quit')
    .click()
    .catch(() => {});
  await expect.poll(files).toEqual(['report (2).txt', 'report.txt']);
  await closed;
});

test('a download that breaks off leaves no file, and a page cannot fill the folder', async ({ own, serve }) => {
  const site = await serve({
    '/': '',
    '/broken': (response) => {
      response.writeHead(200, { 'content-disposition': 'attachment', 'content-length': 9000 });
      response.write('a'.repeat(2000), () => response.socket?.end());
    },
  });
  const folder = test.info().outputPath('downloads');
  const page = await browse(own, site.url());
  const rows = own.chrome.getByRole('list', { name: 'Downloads' }).getByRole('listitem');
  await page.evaluate(`location = '/broken'`);
  await button(own, 'Downloads').click();
  await expect(rows).toHaveText([/broke off/]);
  expect(readdirSync(folder)).toEqual([]);

  for (let count = 2; count <= 11; count++) {
    await page.evaluate(`Object.assign(document.createElement('a'), { href: 'data:,x', download: 'x.txt' }).click()`);
    await expect(rows).toHaveCount(count);
  }
  await expect(rows.first()).toContainText('too many downloads');
  await expect.poll(() => readdirSync(folder)).toHaveLength(9);
});
