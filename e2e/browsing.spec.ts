import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { launchApp } from './support/app.ts';
import { button, shortcut, visit } from './support/chrome.ts';
import { makeFolder, removeFolder } from './support/commands.ts';
import { activeTab, address, browse, expect, test } from './support/own-tabs.ts';

test('the address bar takes the keys after +, and shows what the user is loading but not what a page is', async ({
  own,
  serve,
}) => {
  let answer = () => {};
  const site = await serve({
    '/': (response) => (answer = () => response.end('<title>Home</title><a href=/never>On</a>')),
    '/never': () => {},
  });
  await button(own, 'New tab').click();
  await expect(address(own)).toBeFocused();
  await own.chrome.keyboard.type(`${site.url()}\n`);
  await expect.poll(() => site.requests).toHaveLength(1);
  await expect(address(own)).toHaveValue(site.url());
  await expect(activeTab(own)).toHaveText(site.url());
  await expect(own.chrome.getByLabel('The connection is not encrypted')).toHaveCount(0);

  answer();
  await (await own.page(site.url())).getByRole('link').click({ noWaitAfter: true });
  await expect.poll(() => site.requests.at(-1)?.path).toBe('/never');
  await expect(button(own, 'Stop loading')).toBeVisible();
  await expect(address(own)).toHaveValue(site.url());

  await visit(own, 'site:example.com');
  await expect(address(own)).toHaveValue('https://duckduckgo.com/?q=site%3Aexample.com');
});

test('suggests the user’s visits and bookmarks, never a task’s, until they are cleared', async ({ own, serve }) => {
  const site = await serve({
    '/a': '<title>Kettle shop</title>',
    '/b': '<title>Kettle reviews</title>',
    '/task': '<title>Kettle errand</title>',
  });
  const task = await own.start({ text: `Read ${site.url('/task')}`, startUrl: site.url('/task') });
  await expect(activeTab(own)).toContainText('Kettle errand');
  await task.finish();
  await browse(own, site.url('/a'));
  await button(own, 'Bookmark this page').click();
  await expect(button(own, 'Bookmark this page')).toHaveAttribute('aria-pressed', 'true');
  await browse(own, site.url('/b'));
  await expect(activeTab(own)).toHaveText('Kettle reviews');

  const options = own.chrome.getByRole('listbox', { name: 'Suggestions' }).getByRole('option');
  const pageInView = () =>
    own.main.evaluate(({ app }) => app.window.tabs.active()!.contents.executeJavaScript('document.title'));
  await address(own).fill('kettle');
  await expect(options).toHaveText([/Kettle shop/, /Kettle reviews/]);
  await address(own).press('ArrowDown');
  await address(own).press('Enter');
  await expect.poll(pageInView).toBe('Kettle shop');

  const file = path.join(own.dataDir, 'visits.json');
  await expect
    .poll(() => existsSync(file) && JSON.parse(readFileSync(file, 'utf8')))
    .toMatchObject({ version: 1, data: [{ count: 2 }, { count: 1 }] });
  await button(own, 'Bookmarks and visits').click();
  await button(own, 'Clear visits').click();
  await button(own, 'Yes, remove').click();
  await expect.poll(() => readFileSync(file, 'utf8')).not.toContain('localhost');
  await address(own).fill('kettle');
  await expect(options).toHaveText([/Kettle shop/]);
});

test('a middle click opens behind, Ctrl+number switches, and twenty tabs stay readable', async ({ own, serve }) => {
  const site = await serve({ '/': '<title>Home</title><a href=/next>Next</a>', '/next': '<title>Next</title>' });
  const tabs = own.chrome.getByRole('tab');
  await (await browse(own, site.url())).getByRole('link').click({ button: 'middle' });
  await expect(tabs).toHaveText(['New tab', 'Home', 'Next']);
  await expect(activeTab(own)).toHaveText('Home');
  await shortcut(own, 'Ctrl+3');
  await expect(activeTab(own)).toHaveText('Next');

  await button(own, 'Settings').click();
  await shortcut(own, 'Ctrl+W');
  await expect(button(own, 'Settings')).toHaveAttribute('aria-pressed', 'false');
  await expect(tabs).toHaveCount(3);
  await shortcut(own, 'Ctrl+W');
  await expect(tabs).toHaveText(['New tab', 'Home']);
  await shortcut(own, 'Ctrl+Shift+T');
  await expect(tabs).toHaveText(['New tab', 'Home', 'Next']);
  await expect(address(own)).toHaveValue(site.url('/next'));

  for (let count = 3; count < 20; count++) await shortcut(own, 'Ctrl+T');
  await expect(tabs).toHaveCount(20);
  for (const [keys, tab] of [
    ['Ctrl+2', tabs.nth(1)],
    ['Ctrl+9', tabs.last()],
  ] as const) {
    await shortcut(own, keys);
    await expect(tab).toHaveAttribute('aria-selected', 'true');
    await expect(tab).toBeInViewport({ ratio: 0.95 });
  }
  expect((await tabs.nth(2).locator('.clip').boundingBox())!.width).toBeGreaterThan(70);
  await shortcut(own, 'Ctrl+2');
  await own.electron
    .windows()
    .find((page) => page.url() === site.url())!
    .getByRole('link')
    .click({ button: 'middle' });
  await expect(tabs).toHaveCount(21);
});

test('reloading a form’s result asks first, and Enter answers a page’s dialog', async ({ own, serve }) => {
  const site = await serve({
    '/': `<form method=post action=/pay onsubmit="return confirm('Pay?')"><button name=sum value=5>Pay</button></form>`,
  });
  const page = await browse(own, site.url());
  await expect.poll(() => own.main.evaluate(({ app }) => app.window.tabs.active()!.contents.isFocused())).toBe(true);
  await button(own, 'Reload').focus();
  void page
    .getByRole('button')
    .click()
    .catch(() => {});
  await expect(own.chrome.getByRole('dialog')).toBeFocused();
  await own.chrome.keyboard.press('Enter');
  await expect(activeTab(own)).toHaveText('Received');

  const question = own.chrome.getByRole('dialog', { name: 'Send the form again?' });
  await button(own, 'Reload').click();
  await expect(question.getByRole('button', { name: 'Cancel' })).toBeFocused();
  await own.chrome.keyboard.press('Enter');
  await expect(question).toBeHidden();
  expect(site.writes()).toHaveLength(1);
  await shortcut(own, 'Ctrl+R');
  await button(own, 'Send again').click();
  await expect.poll(() => site.writes().map(({ body }) => body)).toEqual(['sum=5', 'sum=5']);
});

test('tabs come back after a restart, each loading when it is shown, and a task’s do not', async ({ serve }) => {
  test.slow();
  const site = await serve({ '/a': '<title>A</title>', '/b': '<title>B</title>', '/c': '<title>C</title>' });
  const loads = () => site.requests.map(({ path: asked }) => asked).filter((asked) => asked !== '/favicon.ico');
  const dataDir = await makeFolder();
  const first = await launchApp({ dataDir });
  for (const page of ['/a', '/b']) await browse(first, site.url(page));
  await expect(activeTab(first)).toHaveText('B');
  await first.start({ text: `Read ${site.url('/c')}`, startUrl: site.url('/c') });
  await first.close();

  // Twice, since a tab that was never shown must come back too.
  for (const show of [false, true]) {
    site.requests.length = 0;
    const again = await launchApp({ dataDir });
    await expect(again.chrome.getByRole('tab')).toHaveText(['A', 'B']);
    await again.page(site.url('/b'));
    expect(loads()).toEqual(['/b']);
    if (show) {
      await again.chrome.getByRole('tab', { name: 'A' }).click();
      await expect.poll(loads).toEqual(['/b', '/a']);
    }
    await again.close();
  }
  await removeFolder(dataDir);
});
