// What `countersign run` and an MCP client may do unasked, and what they are told.
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { findAddress } from '../electron/control/address.ts';
import {
  connectMcp,
  countersign,
  environment,
  makeFolder,
  mockModel,
  openShipped,
  refIn,
  removeFolder,
} from './support/commands.ts';
import { test } from './support/launch.ts';

const MAIL = `<form method="post" action="/send"><input type="hidden" name="to" value="dana@example.test">
  <label>Message <textarea name="message"></textarea></label><button>Send</button></form>`;
let dataDir, model, env, app;

test.beforeAll(async () => {
  [dataDir, model] = await Promise.all([makeFolder(), mockModel()]);
  env = environment(dataDir, model.env);
  app = await openShipped(env);
});
test.afterEach(() => rmSync(path.join(dataDir, 'policy.yaml'), { force: true }));
test.afterAll(async () => {
  await app.electron.close();
  await Promise.all([model.close(), removeFolder(dataDir)]);
});

const setRule = (site, rule) =>
  writeFileSync(path.join(dataDir, 'policy.yaml'), `version: 1\nsites:\n  - origin: ${site.origin}\n    ${rule}\n`);
const press = (name) => app.chrome.getByRole('button', { name, exact: true }).click();

async function declare(mcp, task) {
  const declaring = mcp.call('browser_task', { task });
  await app.approve();
  return declaring;
}

test('run borrows a sign-in only after a card, or where the policy says so', async ({ serve }) => {
  const signIn = (response) => response.setHeader('set-cookie', 'id=7').end('<title>Signed in</title>');
  const site = await serve({ '/in': signIn }, { host: 'inbox.localhost' });
  await app.chrome.evaluate((text) => window.countersign.invoke('tab.navigate', { text }), site.url('/in'));
  await expect(app.chrome.getByRole('tab', { selected: true })).toContainText('Signed in');
  const run = (page) => countersign(['run', `Read ${site.url(page)}`], env);
  const cookieAt = (page) =>
    site.requests.filter((request) => request.path === page).map(({ headers }) => headers.cookie);

  const denied = run('/denied');
  await expect(app.card).toContainText(`signed in as you at ${site.origin}`);
  await app.deny();
  expect(await denied).toMatchObject({ code: 3 });
  const confirmed = run('/confirmed');
  await app.approve();
  expect(await confirmed).toMatchObject({ code: 0 });
  setRule(site, 'unconfirmedRun: true');
  expect(await run('/waived')).toMatchObject({ code: 0 });
  expect(['/denied', '/confirmed', '/waived'].map(cookieAt)).toEqual([[], ['id=7'], ['id=7']]);
});

test('run fails when its commit is refused, and reports one that left before Ctrl+C', async ({ serve }) => {
  const site = await serve({ '/': MAIL, 'POST /send': () => {} });
  const send = () => {
    model.plan.push({ action: 'click', on: 'Send' });
    return countersign(['run', `Send it to dana@example.test at ${site.url()}`], env);
  };
  setRule(site, 'methods: GET');
  expect(await send()).toMatchObject({ code: 3, stderr: expect.stringContaining('does not allow POST') });
  expect(site.writes()).toEqual([]);

  setRule(site, 'methods: [GET, POST]');
  const interrupted = send();
  await app.approve();
  await expect.poll(() => site.writes()).toHaveLength(1);
  interrupted.child.kill('SIGINT');
  expect(await interrupted).toMatchObject({ code: 4, stderr: expect.stringMatching(/^Sent: .*dana@example/m) });
});

test('run prints JSON for an empty task, and gives 130 for Ctrl+C while the app starts', async () => {
  const empty = await countersign(['run', ' ', '--json'], env);
  expect([empty.code, JSON.parse(empty.stdout)]).toEqual([2, { error: expect.stringContaining('empty') }]);

  const folder = await makeFolder();
  const ownData = path.join(folder, 'data');
  // Stands in for Electron, and sends the command its Ctrl+C before it starts the real one.
  const launcher = path.join(folder, 'electron');
  const script = `#!/bin/sh\ncase "$*" in *--for-command*) kill -INT $PPID;; esac\nexec "${process.env.COUNTERSIGN_ELECTRON}" "$@"\n`;
  writeFileSync(launcher, script, { mode: 0o700 });
  const early = await countersign(
    ['run', 'Look', '--json'],
    environment(ownData, { ...model.env, COUNTERSIGN_ELECTRON: launcher }),
  );
  expect([early.code, JSON.parse(early.stdout)]).toEqual([130, { error: 'Stopped.' }]);
  await expect.poll(() => findAddress(ownData)).toBeNull();
  await removeFolder(folder);
});

test('an MCP client’s stale action is dropped, and it hears of a commit whose call it cancelled', async ({ serve }) => {
  let answer;
  const site = await serve({ '/': MAIL, 'POST /send': (response) => (answer = () => response.end('Sent')) });
  const mcp = await connectMcp(env);
  const page = await declare(mcp, `Write to dana@example.test at ${site.url()}`);
  await press('Take over');
  await expect(app.chrome.getByRole('button', { name: 'Hand back' })).toBeVisible();
  const typing = mcp.call('browser_type', { target: refIn(page, 'Message'), text: 'Stale' });
  await app.electron
    .windows()
    .findLast((tab) => tab.url() === site.url())
    .getByLabel('Message')
    .fill('Mine');
  await press('Hand back');
  expect(await typing).toMatch(/^ERROR .*That was not done.*Mine/s);

  const cancel = new AbortController();
  const sending = mcp.call('browser_click', { target: refIn(page, 'Send') }, { signal: cancel.signal }).catch(() => {});
  await app.approve();
  await expect.poll(() => site.writes()).toHaveLength(1);
  cancel.abort();
  await sending;
  answer();
  expect(await mcp.call('browser_snapshot')).toMatch(/^SENT/m);
  expect(new URLSearchParams(site.writes()[0].body).get('message')).toBe('Mine');

  await press('Stop');
  expect(await mcp.call('browser_snapshot')).toMatch(/^ERROR .*stopped.*Already SENT, status 200/s);
  const declaring = mcp.call('browser_task', { task: `Log in at ${site.url()} with password hunter2-x` });
  await expect(app.card).toContainText('with password [secret]');
  await expect(app.chrome.locator('body')).not.toContainText('hunter2');
  await app.approve();
  expect(await declaring).toMatch(/Before this task:\nAlready SENT/);
  await mcp.client.close();
});

test('an app that run started closes after it, once the command has named the download that goes too', async ({
  serve,
}) => {
  const site = await serve({
    '/': '<a href="/report">Report</a>',
    '/report': (response) =>
      response.setHeader('content-disposition', 'attachment; filename=report.txt').end('Figures'),
  });
  const ownData = await makeFolder();
  model.plan.push({ action: 'click', on: 'Report' });
  const { stderr } = await countersign(
    ['run', `Download the report at ${site.url()}`],
    environment(ownData, model.env),
  );
  expect(stderr).toContain('report.txt');
  await expect.poll(() => findAddress(ownData)).toBeNull();
  await removeFolder(ownData);
});
