// Settings take effect and lose nothing, judged by the servers and the disk.
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, launchApp, test, type TestApp } from './support/app.ts';
import { button, openSettings } from './support/chrome.ts';
import { removeFolder } from './support/commands.ts';
import { copyReleasedData } from './support/released-data.ts';

let app: TestApp;
const stored = (name: string) => readFileSync(path.join(app.dataDir, name), 'utf8');

async function restart(): Promise<void> {
  await app.close();
  app = await launchApp({ dataDir: app.dataDir });
}

test.beforeAll(async () => {
  app = await launchApp({ dataDir: await copyReleasedData() });
});
test.afterAll(async () => {
  await app.close();
  await removeFolder(app.dataDir);
});

test('a block holds under both schemes and on www', async ({ serve }) => {
  const router = await serve({}, { host: 'nas.localhost' });
  const casino = await serve({}, { host: 'www.casino.test' });
  const open = await serve({}, { host: 'nas.localhost' });
  await openSettings(app, 'Policy');
  for (const typed of [`nas.localhost:${router.port}`, 'casino.test']) {
    await button(app, 'Add a site').click();
    await app.chrome.getByRole('textbox', { name: 'Site' }).fill(typed);
    await app.chrome.getByLabel('Block this site').check();
    await button(app, 'Save').click();
    await expect(button(app, `Remove https://${typed}`)).toBeVisible();
  }
  const task = await app.start({ text: `Read ${open.url()}, ${router.url()} and ${casino.url()}` });
  for (const site of [router, casino]) await task.perform({ action: 'navigate', url: site.url() });
  await app.main.evaluate((harness) => harness.reset());
  expect([open, router, casino].map(({ requests }) => requests.length > 0)).toEqual([true, false, false]);
});

test('a double click on a bin removes one thing, and Undo puts it back', async () => {
  const secrets = () => app.main.evaluate(({ app: { stores } }) => stores.secrets.list().map(({ name }) => name));
  await openSettings(app, 'Secrets');
  await button(app, 'Remove bank-password').dblclick({ delay: 120 });
  await expect(button(app, 'Undo removing bank-password')).toBeVisible();
  expect(await secrets()).toEqual(['visa', 'mail-code']);
  await button(app, 'Undo removing bank-password').click();
  await expect(button(app, 'Remove bank-password')).toBeVisible();

  await openSettings(app, 'Remembered');
  await button(app, /^Remove Treat zoe/).dblclick({ delay: 120 });
  await openSettings(app, 'Policy');
  expect(JSON.parse(stored('remembered.json')).data).toHaveLength(3);
  await button(app, 'Remove https://casino.example').dblclick({ delay: 120 });
  await expect.poll(() => stored('policy.yaml')).not.toContain('casino.example');
  expect(stored('policy.yaml')).toContain('router.localhost');
  await button(app, 'Undo removing https://casino.example').click();
  await expect.poll(() => stored('policy.yaml')).toMatch(/casino.example\s+blocked: true/);
});

test('a choice that the policy forbids is listed as not in force, and a broken policy hides none', async () => {
  const items = app.chrome.getByRole('group', { name: 'Remembered items' }).getByRole('listitem');
  const all = await app.main.evaluate(({ app: { stores } }) => stores.remembered.list().length);
  expect(all).toBeGreaterThan(0);
  const cases = { 'defaults: { choices: [] }': all, 'defaults: { choices: nonsense': 0 };
  for (const [policy, forbidden] of Object.entries(cases)) {
    writeFileSync(path.join(app.dataDir, 'policy.yaml'), `version: 1\n${policy}\n`);
    await openSettings(app, 'General');
    await openSettings(app, 'Remembered');
    await expect(items).toHaveCount(all);
    await expect(items.filter({ hasText: 'Not in force' })).toHaveCount(forbidden);
  }
});

test('policy text being edited is never lost, and a tick keeps comments and hand edits', async () => {
  const file = path.join(app.dataDir, 'policy.yaml');
  const text = () => app.chrome.getByRole('textbox', { name: 'Policy text' });
  writeFileSync(file, '# Mine\nversion: 1\n');
  await openSettings(app, 'General');
  await openSettings(app, 'Policy');
  await expect(app.chrome.getByLabel('Strict mode')).toBeVisible();
  appendFileSync(file, 'unlistedSites: refuse # by hand\n');
  await app.chrome.getByLabel('Strict mode').click();
  await expect
    .poll(() => stored('policy.yaml'))
    .toBe('# Mine\nversion: 1\nunlistedSites: refuse # by hand\nstrict: true\n');

  await app.chrome.getByText('Edit as text').click();
  await expect(text()).toHaveValue(stored('policy.yaml'));
  await text().fill(`# Unsaved\n${stored('policy.yaml')}`);
  await app.chrome.getByLabel('Strict mode').click();
  await expect(text()).toHaveValue(/^# Unsaved\n[^]*strict: false/);
  expect(stored('policy.yaml')).not.toContain('Unsaved');
  await openSettings(app, 'Secrets');
  await expect(() => expect(stored('policy-draft.json')).toContain('strict: false')).toPass();
  await restart();
  await openSettings(app, 'Policy');
  await expect(text()).toHaveValue(/^# Unsaved\n/);

  appendFileSync(file, '# Later, by hand\n');
  await button(app, 'Save the text').click();
  await expect(button(app, 'Replace the file')).toBeVisible();
  expect(stored('policy.yaml')).toContain('Later, by hand');
  await button(app, 'Replace the file').click();
  await expect.poll(() => stored('policy.yaml')).toContain('Unsaved');
  const copies = readdirSync(app.dataDir).filter((name) => name.endsWith('.bak'));
  expect(copies.map(stored)).toEqual([expect.stringContaining('Later, by hand')]);
});

test('a hosted key is removed, and a test that hangs can be cancelled or saved over', async ({ serve }) => {
  let hungUp = 0;
  const server = await serve({ '/v1/chat/completions': (response) => response.on('close', () => (hungUp += 1)) });
  await openSettings(app, 'Model');
  await button(app, 'Remove the key').click();
  await expect(app.chrome.getByText('The key is removed.')).toBeVisible();
  await expect(app.chrome.getByText('Tasks use')).toBeHidden();
  expect(await app.main.evaluate(({ app: { stores } }) => stores.keys.get('https://api.anthropic.com/v1'))).toBeNull();

  await app.chrome.getByRole('radio', { name: /Your server/ }).check();
  await app.chrome.getByLabel('Server address').fill(`http://127.0.0.1:${server.port}/v1`);
  await app.chrome.getByRole('combobox', { name: 'Model' }).fill('slow-model');
  for (const [index, way] of ['Cancel', 'Save'].entries()) {
    await button(app, 'Test the connection').click();
    await expect.poll(() => server.writes().length).toBe(index + 1);
    await button(app, way).click();
    await expect.poll(() => hungUp).toBe(index + 1);
  }
  await expect.poll(() => stored('settings.json')).toContain('slow-model');
  await expect(app.chrome.getByRole('alert')).toHaveCount(0);
});
