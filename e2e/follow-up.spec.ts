import { readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, type TestApp } from './support/app.ts';
import { button, closeTab, visit } from './support/chrome.ts';
import { ended, startTyped, taskBox, test } from './support/planning.ts';

const MAIL = `<title>Compose</title><form method="post" action="/send">
  <input type="hidden" name="to" value="dana@example.test"><label>Message <textarea name="message"></textarea></label>
  <button>Send</button></form><a href="/report">Report</a>`;
const PAY = `<form method="post" action="/pay"><input type="hidden" name="to" value="dana@example.test">
  <label>Amount <input name="amount" value="$500.00"></label><button>Pay</button></form>`;
const SIGN_IN = `<form method="post" action="/in"><input type="password" name="password" aria-label="Password"></form>`;
const UPLOAD = `<form method="post" action="/upload" enctype="multipart/form-data">
  <label>Document <input type="file" name="file"></label><button>Upload</button></form>`;

const invoke = (app: TestApp, ...call) => app.chrome.evaluate((given) => window.countersign.invoke(...given), call);
const messages = (site) => site.writes().map(({ body }) => new URLSearchParams(body).get('message'));
const lastPrompt = (model) => model.received.at(-1).body;

/** The files of the data folder that hold this text. Chromium's own are no record of tasks. */
function holding(app: TestApp, text: string): string[] {
  return readdirSync(app.dataDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.includes('chromium'))
    .map((entry) => path.join(entry.parentPath, entry.name))
    .filter((file) => readFileSync(file, 'latin1').toLowerCase().includes(text.toLowerCase()));
}

async function runAgain(app: TestApp, name: RegExp): Promise<void> {
  await button(app, 'History').click();
  await app.chrome.getByRole('button', { name }).first().click();
  await button(app, 'Run again').click();
}

test('a cap, a block and a broken policy hold from the next action', async ({ app, model, serve }) => {
  const bank = await serve({ '/': PAY });
  const file = path.join(app.dataDir, 'policy.yaml');
  try {
    await startTyped(app, `Look at ${bank.url()}`);
    await ended(app);
    writeFileSync(file, 'version: 1\ndefaults:\n  spendingCap: 100 USD\n');
    model.plan.push({ action: 'click', on: 'Pay' });
    await startTyped(app, 'Pay $500 to dana@example.test');
    expect((await ended(app)).cards).toEqual([]);
    await expect(app.chrome.getByRole('region', { name: 'Notices' })).toContainText('caps');
    expect(bank.writes()).toEqual([]);

    const task = await app.start({ text: 'Look', startUrl: bank.url() });
    for (const policy of [`version: 1\nsites:\n  - origin: ${bank.origin}\n    blocked: true\n`, 'version: [']) {
      writeFileSync(file, policy);
      expect(await task.perform({ action: 'navigate', url: bank.url('/later') })).toMatchObject({ ok: false });
      await (await app.page(bank.url())).evaluate(() => fetch('/later').catch(() => {}));
    }
    expect(bank.requests.filter((request) => request.path === '/later')).toEqual([]);
  } finally {
    rmSync(file);
  }
});

test('a deleted secret is not entered, and a new one is', async ({ app, serve }) => {
  const site = await serve({ '/': SIGN_IN });
  const secret = { origin: site.origin, kind: 'password' };
  await invoke(app, 'secrets.add', { ...secret, name: 'old', value: 'old-value-1' });
  const task = await app.start({ text: 'Sign in', startUrl: site.url() });
  await invoke(app, 'secrets.remove', { name: 'old' });
  await invoke(app, 'secrets.add', { ...secret, name: 'new', value: 'new-value-2' });

  expect(await task.type('Password', '{{secret:old}}')).toMatchObject({ ok: false });
  expect(await task.type('Password', '[secret]')).toMatchObject({ ok: false });
  const ref = await task.ref('Password');
  const entering = task.perform({ action: 'type', ref, text: '{{secret:new}}', submit: true });
  await app.approve();
  await entering;
  expect(site.writes().map(({ body }) => body)).toEqual(['password=new-value-2']);
  await invoke(app, 'secrets.remove', { name: 'new' });
});

test('a follow-up keeps the draft, whatever it quotes and whichever tab is in view, and knows what was sent', async ({
  app,
  model,
  serve,
}) => {
  const [mail, other] = [await serve({ '/': MAIL }), await serve({}, { host: 'other.localhost' })];
  model.plan.push({ action: 'type', on: 'Message', text: 'The draft' });
  await startTyped(app, `Write "The draft" to dana@example.test at ${mail.url()}`);
  await ended(app);
  await startTyped(app, `Does it mention ${other.url('/quoted')} yet?`);
  await ended(app);
  await visit(app, other.url());
  await app.page(other.url());

  model.plan.push({ action: 'click', on: 'Send' });
  await startTyped(app, 'Send it to dana@example.test');
  await app.approve();
  await ended(app);
  expect(messages(mail)).toEqual(['The draft']);

  await startTyped(app, 'Did that go?');
  await ended(app);
  expect(lastPrompt(model)).toMatch(/Already SENT, status 200: .*dana@example\.test/);
  await expect(app.chrome.getByRole('region', { name: 'Sent before this follow-up' })).toContainText('status 200');
  await expect(app.chrome.getByText('No commit was sent.')).toBeHidden();

  await runAgain(app, /Send it to dana/);
  await expect.poll(() => mail.requests.filter((request) => request.path === '/')).toHaveLength(2);
  await ended(app);
  await button(app, 'New task').click();
  await closeTab(app);
});

test('a new task and quitting ask before they close the user’s writing or delete a download', async ({
  app,
  serve,
}) => {
  const report = (response) =>
    response
      .writeHead(200, { 'content-disposition': 'attachment; filename=report.txt', 'content-type': 'text/plain' })
      .end('Quarterly figures');
  const mail = await serve({ '/': MAIL, '/report': report });
  const task = await app.start({ text: 'Download the report', startUrl: mail.url() });
  await task.click('Report');
  await task.finish();
  const page = await app.page(mail.url());
  await page.getByLabel('Message').pressSequentially('Mine');

  const question = app.chrome.getByRole('dialog', { name: /Discard/ });
  await button(app, 'New task').click();
  await expect(question).toContainText(/Compose.*You wrote.*report\.txt.*not kept/);
  await button(app, 'Keep it').click();
  await expect(question).toBeHidden();
  const refused = expect(app.start({ text: 'Look', startUrl: mail.url() })).rejects.toThrow('was not started');
  await button(app, 'Keep it').click();
  await refused;
  await app.electron.evaluate((electron) => electron.app.quit());
  const quitting = app.chrome.getByRole('dialog', { name: 'Quit Countersign?' });
  await expect(quitting).toContainText(/may be lost in.*Compose.*not kept.*report\.txt/);
  await quitting.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByLabel('Message')).toHaveValue('Mine');
  expect(holding(app, 'Quarterly figures')).toHaveLength(1);

  await button(app, 'New task').click();
  await button(app, 'Discard').click();
  await expect.poll(() => page.isClosed()).toBe(true);
  await expect(() => expect(holding(app, 'Quarterly figures')).toEqual([])).toPass();
});

test('a file is copied when it is attached, and Run again keeps it or asks for it', async ({ app, model, serve }) => {
  const site = await serve({ '/': UPLOAD });
  const [file, large] = ['notes.txt', 'film.bin'].map((name) => path.join(app.dataDir, name));
  writeFileSync(file, 'As attached.');
  writeFileSync(large, '');
  truncateSync(large, 101 * 2 ** 20);
  await app.electron.evaluate(
    ({ dialog }, filePaths) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths });
    },
    [file, large],
  );
  await button(app, 'Attach files').click();
  await expect(app.chrome.getByRole('alert')).toContainText('film.bin cannot be attached: it is larger than 100 MB');
  rmSync(large);
  writeFileSync(file, 'Changed later.');

  for (const start of [
    () => startTyped(app, `Upload notes.txt at ${site.url()}`),
    () => runAgain(app, /Upload notes/),
  ]) {
    model.plan.push({ action: 'upload', on: 'Document', files: ['f1'] }, { action: 'click', on: 'Upload' });
    await start();
    await app.approve();
    await ended(app);
  }
  expect(site.writes().map(({ body }) => body.includes('As attached.'))).toEqual([true, true]);

  await (await app.start({ text: 'Hand in my notes', startUrl: site.url(), files: [file] })).finish();
  await runAgain(app, /Hand in my notes/);
  await expect(app.chrome.getByText('No copy of notes.txt is left')).toBeVisible();
  await button(app, 'Do not run it again').click();
  await button(app, 'History').click();
});

test('a password in a task’s text is stored nowhere, whether or not it is ever entered', async ({
  app,
  model,
  serve,
}) => {
  const site = await serve({ '/': SIGN_IN });
  model.plan.push({ action: 'ask', question: 'Is Tr0ub$77dor right?' });
  await startTyped(app, `Log in at ${site.url()} with password Tr0ub$77dor`);
  await expect(app.chrome.getByLabel('Your answer')).toBeVisible();
  expect(holding(app, 'Tr0ub')).toEqual([]);
  await button(app, 'Stop').click();
  expect(JSON.stringify((await ended(app)).mandate)).not.toContain('"77');

  // Nothing says that these are passwords, until one is entered and the other is saved.
  await startTyped(app, 'Remember zebra7crossing and also quietmeadow for later');
  await ended(app);
  await button(app, 'New task').click();
  model.plan.push({ action: 'type', on: 'Password', text: 'zebra7crossing', submit: true });
  await startTyped(app, `Put zebra7crossing in the box at ${site.url()}`);
  await app.approve();
  await ended(app);
  expect(holding(app, 'quietmeadow')).not.toEqual([]);
  await invoke(app, 'secrets.add', { name: 'late', origin: site.origin, kind: 'password', value: 'quietmeadow' });
  expect(['Tr0ub', 'zebra7', 'quietmeadow'].flatMap((password) => holding(app, password))).toEqual([]);
  await invoke(app, 'secrets.remove', { name: 'late' });

  await runAgain(app, /Log in at/);
  await expect(taskBox(app)).toHaveValue(/password \[secret\]/);
  await button(app, 'Start').click();
  await expect(app.chrome.getByRole('alert')).toContainText('History keeps no passwords');
  model.plan.push({ action: 'type', on: 'Password', text: 'again-1', submit: true });
  await startTyped(app, 'Log in with password again-1');
  await app.approve();
  await ended(app);
  expect(site.writes().map(({ body }) => body)).toEqual(['password=zebra7crossing', 'password=again-1']);
});

test('a task that is dismissed while its files are copied opens no session afterwards', async ({ app, serve }) => {
  const site = await serve({});
  const file = test.info().outputPath('notes.txt');
  writeFileSync(file, 'Notes');
  const opened = await app.main.evaluate(
    async ({ app: { tasks } }, request) => {
      const driver = { label: 'None', scripted: true, run: async () => '' };
      const { workspace } = await tasks.start({ ...request, driver });
      return new Promise((resolve) => {
        // The second file's copy ends just after the task has gone.
        workspace.files.attach = () => tasks.dismiss().finally(() => setImmediate(resolve, false));
        workspace.open = () => new Promise(() => resolve(true));
      });
    },
    { text: 'Hand in my notes', startUrl: site.url(), files: [file, file] },
  );
  expect(opened).toBe(false);
});
