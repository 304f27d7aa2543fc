// A data folder that the released version wrote opens whole, and is shown as it was.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, launchApp, test, type TestApp } from './support/app.ts';
import { button, openSettings } from './support/chrome.ts';
import { removeFolder } from './support/commands.ts';
import { copyReleasedData, RELEASED_DATA } from './support/released-data.ts';

const stored = (file: string) => readFileSync(path.join(RELEASED_DATA, file), 'utf8');
const words = (phrase) => phrase.map((part) => part.value ?? part).join('');

/** Read without the product's code, which is what is being tested. */
function storedTask(name: string) {
  const [{ set: task }, ...changes] = stored(`history/tasks/${name}`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  for (const { set, lists } of changes) {
    Object.assign(task, set);
    for (const [key, { keep, add }] of Object.entries<{ keep: number; add: unknown[] }>(lists))
      task[key] = [...task[key].slice(0, keep), ...add];
  }
  return task;
}

let app: TestApp;
test.beforeAll(async () => {
  app = await launchApp({ dataDir: await copyReleasedData() });
});
test.afterAll(async () => {
  await app.close();
  await removeFolder(app.dataDir);
});

test('history shows every task with its mandate, cards, receipts and steps', async () => {
  const tasks = readdirSync(path.join(RELEASED_DATA, 'history/tasks')).map(storedTask);
  const rows = app.chrome.getByRole('list', { name: 'Tasks' }).getByRole('button');
  const screen = app.chrome.locator('.screen');
  await button(app, 'History').click();
  await expect(rows).toHaveCount(7);
  await expect(rows.first()).toContainText(/Interrupted.*Outcome unknown/);

  for (const { text, mandate, cards, receipts, steps, files, notices } of tasks) {
    await rows.filter({ hasText: text }).click();
    await expect(screen.getByRole('list', { name: 'Mandate' })).toBeVisible();
    const { recipients, excluded, amounts, limit, sites } = mandate;
    const terms = [...recipients, ...excluded, ...amounts.map(({ money }) => money), limit ?? []].flat();
    const chips = await screen.getByRole('list', { name: 'Mandate' }).textContent();
    for (const term of [...terms.map(({ value }) => value), ...sites.map((site) => new URL(site).host)])
      expect(chips, text).toContain(term);

    const past = await screen.getByRole('region', { name: 'Cards' }).locator('li.receipt').allTextContents();
    expect(past, text).toHaveLength(cards.length);
    for (const [index, { card, outcome }] of cards.entries()) {
      const facts = [
        words(card.title),
        outcome === 'approved' ? 'Approved' : 'Denied',
        ...card.reasons.map((reason) => words(reason.text)),
        ...card.rows.map(({ value }) => value),
        ...card.claims.map((claim) => claim.text),
        ...(card.changes?.items.flatMap(({ before, after }) => [before ?? '', after ?? '']) ?? []),
      ];
      for (const fact of facts) expect(past[index], text).toContain(fact);
    }

    const shown = await screen.textContent();
    const rest = [
      ...receipts.flatMap(({ title, digest }) => [words(title), digest]),
      ...steps.map(({ summary }) => words(summary)),
      ...notices.map((notice) => words(notice.text)),
      ...files.map(({ name }) => name),
    ];
    for (const fact of rest) expect(shown, text).toContain(fact);
    await expect(screen.getByRole('alert').filter({ hasText: /damaged|cannot|went wrong/ })).toHaveCount(0);
    await button(app, 'All tasks').click();
  }

  await button(app, 'Verify the log').click();
  await expect(screen).toContainText('The audit log is intact');
  expect(readFileSync(path.join(app.dataDir, 'audit/log.jsonl'), 'utf8')).toContain(stored('audit/log.jsonl'));
});

test('settings shows the model, policy, secrets, sign-ins, remembered items and preferences', async () => {
  const screen = app.chrome.locator('.screen');
  const sections = {
    Model: ['example-model', 'Remove the key'],
    Policy: ['1000 USD', 'casino.example', 'router.localhost:8080', '/orders/*/cancel', 'Photos for a return'],
    Secrets: ['bank-password', 'visa', 'mail-code'],
    'Sign-ins': ['bank.test', 'mail.localhost'],
    Remembered: JSON.parse(stored('remembered.json')).data.map(({ label }) => label),
    General: ['/home/alex/Kept'],
  };
  for (const [section, facts] of Object.entries<string[]>(sections)) {
    await openSettings(app, section);
    for (const fact of facts) await expect(screen).toContainText(fact);
    await expect(screen.getByRole('alert')).toHaveCount(0);
  }
  await expect(screen.getByLabel('Theme')).toHaveValue('dark');
  expect(readFileSync(path.join(app.dataDir, 'policy.yaml'), 'utf8')).toBe(stored('policy.yaml'));
  expect(
    await app.main.evaluate(({ app: { stores } }) => [
      ...['bank-password', 'visa', 'mail-code'].map((name) => stores.secrets.reveal(name)),
      ...['http://localhost:11434/v1', 'https://api.anthropic.com/v1'].map((server) => stores.keys.get(server)),
    ]),
  ).toEqual(['plum-tree-77', '4242424242424242', '481516', 'local-key-1', 'hosted-key-1']);
});

test('its sign-ins still sign a task in', async ({ serve }) => {
  for (const [host, cookie] of [
    ['bank.test', 'session=bank-session-1'],
    ['mail.localhost', 'id=mail-session-1'],
  ]) {
    const site = await serve({}, { host });
    await (await app.start({ text: `Look at ${site.url('/inbox')}` })).finish();
    expect(site.requests.find((request) => request.path === '/inbox')?.headers.cookie).toContain(cookie);
    await app.main.evaluate((harness) => harness.reset());
  }
});
