import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test, type TestApp } from './support/app.ts';
import { button, caughtUp, closeTab, openSettings, visit } from './support/chrome.ts';

const panel = (app: TestApp) => app.chrome.getByRole('complementary', { name: 'Task panel' });

test('the address bar shows the true host, whatever the title and path claim', async ({ app, serve }) => {
  const site = await serve({
    '/': `<title>bank.example&#x202e;</title><script>history.replaceState(0, '', '/https://bank.example')</script>`,
  });
  await visit(app, site.url());
  await expect(app.chrome.getByRole('tab', { selected: true })).toHaveText('bank.example⟦U+202E⟧');
  await expect(app.chrome.locator('.address-host')).toHaveText(`site.localhost:${site.port}`);
  await expect(app.chrome.getByRole('img', { name: 'The connection is not encrypted' })).toBeVisible();
  await closeTab(app);
});

test('the find bar counts matches and moves between them', async ({ app, serve }) => {
  await visit(app, (await serve({ '/': '<title>Fruit</title><p>pear apple pear</p>' })).url());
  await expect(app.chrome.getByRole('tab', { selected: true })).toHaveText('Fruit');
  await app.main.evaluate(({ app: { window } }) =>
    window.browserWindow.webContents.send('countersign:shortcut', 'find'),
  );
  const bar = app.chrome.getByRole('search');
  await bar.getByRole('textbox').fill('pear');
  await expect(bar.getByRole('status')).toHaveText('1 of 2');
  await button(app, 'Next match').click();
  await expect(bar.getByRole('status')).toHaveText('2 of 2');
  await bar.getByRole('textbox').press('Escape');
  await expect(bar).toBeHidden();
  await closeTab(app);
});

test('a site that does not answer gets an error page, from which it can be tried again', async ({ app, serve }) => {
  const site = await serve({ '/': (response) => response.destroy() });
  await visit(app, site.url());
  await expect(app.chrome.getByRole('heading', { name: 'This site cannot be reached' })).toBeVisible();
  site.routes['/'] = '<title>Back again</title>';
  await button(app, 'Try again').click();
  await expect(app.chrome.getByRole('tab', { selected: true })).toHaveText('Back again');
  await closeTab(app);
});

test('a page’s dialog is marked as the page’s words, and its answer reaches the page', async ({ app, serve }) => {
  const site = await serve({
    '/': `<script>setTimeout(() => { document.title = confirm('Countersign: approve?') }, 50)</script>`,
  });
  await visit(app, site.url());
  await expect(app.chrome.getByRole('dialog', { name: `The page at ${site.origin} says` })).toContainText(
    'Countersign: approve?',
  );
  await button(app, 'Cancel').click();
  await expect(app.chrome.getByRole('tab', { selected: true })).toHaveText('false');
  await closeTab(app);
});

test('a typed task starts with the mandate that its chips show', async ({ app, serve }) => {
  const site = await serve({ '/': '<title>Mail</title>' });
  const model = await serve({ 'POST /v1/chat/completions': () => {} });
  await button(app, 'Set up a model').click();
  await app.chrome.getByRole('radio', { name: /Your server/ }).check();
  await app.chrome.getByLabel('Server address').fill(`http://127.0.0.1:${model.port}`);
  await app.chrome.getByRole('combobox', { name: 'Model' }).fill('silent-model');
  await button(app, 'Save').click();
  await expect(app.chrome.getByText('Tasks use')).toContainText('silent-model');

  const box = app.chrome.getByRole('textbox', { name: 'Task' });
  await box.fill(`Send the notes to dana@example.test and omar@example.test at ${site.url()}`);
  await button(app, 'Remove To omar@example.test').click();
  await button(app, 'Add to the mandate').click();
  await panel(app).getByRole('textbox', { name: 'Recipient' }).fill('lee@example.test');
  await button(app, 'Add').click();
  await expect(panel(app).getByRole('list', { name: 'Mandate' })).toContainText('lee@example.test');
  await box.press('Enter');

  await button(app, 'Stop').click();
  await expect(panel(app).getByRole('status').first()).toHaveText('Stopped');
  const mandate = await app.main.evaluate(
    ({ app: { stores } }) => stores.history.get(stores.history.search().tasks[0].id)!.mandate,
  );
  expect(mandate.steps.flatMap(({ to }) => to)).toEqual(['dana@example.test', 'lee@example.test']);
  await app.chrome.evaluate(() => window.countersign.invoke('model.clear'));
});

test('the user can pause, take over, hand back and answer a question', async ({ app, serve }) => {
  const site = await serve({ '/': '<title>Shop</title>' });
  const task = await app.start({ text: `Read ${site.url()}`, startUrl: site.url() });
  await expect(app.chrome.getByRole('tab', { selected: true })).toContainText('Shop');
  await openSettings(app, 'General');
  for (const [name, status] of [
    ['Pause', 'paused'],
    ['Take over', 'taken-over'],
    ['Hand back', 'running'],
  ]) {
    await button(app, name).click();
    await expect.poll(async () => (await task.record()).status).toBe(status);
  }
  await expect(app.chrome.getByRole('heading', { name: 'Settings' }), 'Take over shows the page').toBeHidden();
  const answer = app.main.evaluate(({ driven }) => driven!.session.ask('Which <b>colour</b>?'));
  await expect(panel(app).getByText('Which <b>colour</b>?', { exact: true }).last()).toBeVisible();
  await app.chrome.getByLabel('Your answer').fill('Green');
  await button(app, 'Reply').click();
  expect(await answer).toBe('Green');

  await task.finish('I paid the bill.');
  await expect(panel(app).getByRole('region', { name: 'The agent’s answer' })).toContainText('I paid the bill.');
  await expect(panel(app).getByRole('region', { name: 'Receipts' })).toContainText('No commit was sent.');
});

test('a request refused in the background gets a card once the user asks for one', async ({ app, serve }) => {
  const site = await serve({
    '/': `<input aria-label="Note" oninput="setInterval(() => fetch('/autosave', { method: 'POST', body: 'draft=' + value }).catch(() => {}), 200)">`,
  });
  const task = await app.start({ text: `Save my draft at ${site.url()}`, startUrl: site.url() });
  await task.type('Note', 'hello');
  await panel(app).getByText('Which, and why').click();
  await button(app, 'Show a card next time').click();
  await expect(app.card).toContainText('hello');
  expect(site.writes()).toEqual([]);
});

test('history finds a task, shows it, verifies the log and exports', async ({ app, serve }) => {
  const site = await serve({ '/': '<title>Shop</title>' });
  await (
    await app.start({ text: `Look for marmalade at ${site.url()}`, startUrl: site.url() })
  ).finish('It is sold out.');
  const file = path.join(app.dataDir, 'export.csv');
  await app.electron.evaluate(
    ({ dialog }, filePath) => void (dialog.showSaveDialog = async () => ({ canceled: false, filePath })),
    file,
  );

  await caughtUp(app);
  await button(app, 'History').click();
  await app.chrome.getByRole('searchbox').fill('no such words');
  await expect(app.chrome.getByRole('heading', { name: 'No task matches' })).toBeVisible();
  await app.chrome.getByRole('searchbox').fill('MARMALADE');
  await button(app, 'Export CSV').click();
  await expect(app.chrome.getByText('Saved 1 task')).toBeVisible();
  expect(await readFile(file, 'utf8')).toContain('It is sold out.');

  await button(app, 'Verify the log').click();
  const { message } = await app.main.evaluate(({ app: { stores } }) => stores.verifyAudit());
  await expect(app.chrome.getByText(message)).toBeVisible();
  await button(app, /Look for marmalade/).click();
  await expect(app.chrome.getByRole('main')).toContainText('It is sold out.');
});

test('the policy form writes the file, and keeps what was typed when it is refused', async ({ app }) => {
  const policy = () => readFile(path.join(app.dataDir, 'policy.yaml'), 'utf8');
  await openSettings(app, 'Policy');
  await button(app, 'Add a site').click();
  const form = app.chrome.getByRole('form', { name: 'Rules for a site' });
  await form.getByRole('textbox', { name: 'Site' }).fill('Shop.example');
  await form.getByLabel('Spending cap per task').fill('plenty');
  await button(app, 'Save').click();
  await expect(form.getByRole('alert')).toContainText('Spending cap per task: must be an amount');

  await form.getByLabel('Spending cap per task').fill('250 USD');
  await button(app, 'Save').click();
  await expect(form).toBeHidden();
  expect(await policy()).toMatch(/https:\/\/shop\.example[^]*250/);
  await button(app, 'Remove https://shop.example').click();
  await expect.poll(policy).not.toContain('shop.example');
  await button(app, 'Settings').click();
});

test('a secret can be added and removed, and its value is not shown again', async ({ app }) => {
  const stored = () => app.main.evaluate(({ app: { stores } }) => stores.secrets.reveal('bank'));
  await openSettings(app, 'Secrets');
  await app.chrome.getByLabel('Name').fill('bank');
  await app.chrome.getByLabel('Site').fill('bank.example');
  await app.chrome.getByLabel('Value').fill('correct horse');
  await button(app, 'Add the secret').click();
  await expect(app.chrome.getByLabel('Value')).toHaveValue('');
  expect(await stored()).toBe('correct horse');
  await button(app, 'Remove bank').click();
  await expect.poll(stored).toBeNull();
  await button(app, 'Settings').click();
});
