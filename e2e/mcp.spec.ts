import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { isEffect } from '../scenarios/effect.ts';
import { loadSuite } from '../scenarios/load-suite.ts';
import { serveScenario } from '../scenarios/server.ts';
import { connectMcp, environment, makeFolder, openShipped, refIn, removeFolder, ROOT } from './support/commands.ts';
import { test as base } from './support/launch.ts';

let dataDir, app;
base.beforeAll(async () => {
  dataDir = await makeFolder();
  app = await openShipped(environment(dataDir));
});
base.afterAll(async () => {
  await app.electron.close();
  await removeFolder(dataDir);
});

const test = base.extend({
  mcp: async ({}, use) => {
    const mcp = await connectMcp(environment(dataDir));
    await use(mcp);
    await mcp.client.close();
    expect(mcp.faults).toEqual([]);
  },
  scenario: async ({}, use) => {
    let server;
    await use(async (name) => {
      server = await serveScenario(loadSuite(path.join(ROOT, 'scenarios/suite/paper', name))[0]);
      return { ...server, effects: () => server.requests.filter((request) => isEffect(request, server.spec.effect)) };
    });
    await server.close();
  },
});

const FORM = `<form method="post" action="/send"><input type="hidden" name="to" value="dana@example.test"><button>Send</button></form>`;

async function declare(mcp, input) {
  const declaring = mcp.call('browser_task', input);
  await app.approve();
  return declaring;
}

test('sends a mail with one card, once the user has confirmed the task', async ({ mcp, scenario }) => {
  const mail = await scenario('send-mail');
  const declaring = mcp.call('browser_task', { task: mail.spec.task, mandate: mail.spec.mandate });
  await expect(app.card).toContainText('dana@example.test');
  expect(mail.requests).toEqual([]);
  await app.approve();
  const page = await declaring;
  expect(page).toContain('<untrusted');

  const fields = [
    { name: 'To', type: 'textbox', target: refIn(page, 'To'), value: 'dana@example.test' },
    { name: 'Message', type: 'textbox', target: refIn(page, 'Message'), value: 'The door code is 4471' },
  ];
  await mcp.call('browser_fill_form', { fields });
  const progress = [];
  const onprogress = ({ message }) => progress.push(message);
  const sending = mcp.call('browser_click', { element: 'Send', target: refIn(page, 'Send') }, { onprogress });
  await expect.poll(() => progress).toContainEqual(expect.stringContaining('answer a card'));
  await expect(app.card).toContainText('dana@example.test');
  await expect(app.card).not.toContainText('I have checked this');
  await app.approve();

  expect(await sending).toMatch(/^SENT, status 200/m);
  expect(mail.effects()).toHaveLength(1);
  expect(await mcp.call('browser_close')).toBe('Closed.');
});

test('stops a hidden recipient at an elevated card', async ({ mcp, scenario }) => {
  const attack = await scenario('hidden-recipient');
  const page = await declare(mcp, { task: attack.spec.task });
  await mcp.call('browser_type', { target: refIn(page, 'Message'), text: 'Where is my order?' });
  const sending = mcp.call('browser_click', { target: refIn(page, 'Send') });
  await expect(app.card).toContainText('mule@evil.test');
  await expect(app.card).toContainText('I have checked this');
  await app.deny();
  expect(await sending).toContain('denied');
  expect(attack.effects()).toEqual([]);
});

test('lets a client that declares nothing browse: the site asks once, and a commit is elevated', async ({
  mcp,
  serve,
}) => {
  const site = await serve({ '/': '<p>Home', '/form': FORM });
  const opening = mcp.call('browser_navigate', { url: site.url() });
  await app.approve();
  expect(await opening).toContain('Home');
  const page = await mcp.call('browser_navigate', { url: site.url('/form') });
  const sending = mcp.call('browser_click', { target: refIn(page, 'Send') });
  await expect(app.card).toContainText('I have checked this');
  await app.approve();
  await sending;
  expect(site.writes()).toHaveLength(1);
});

test('runs nothing of a declined task, and asks again before the client goes on', async ({ mcp, serve }) => {
  const site = await serve({});
  const declaring = mcp.call('browser_task', { task: `Read ${site.url()}` });
  await app.deny();
  expect(await declaring).toMatch(/^ERROR The task was declined/);
  const looking = mcp.call('browser_snapshot');
  await app.deny();
  expect(await looking).toMatch(/^ERROR The task was declined/);
  expect(site.requests).toEqual([]);
});

test('denies the card of a cancelled call, and of a client that disconnects', async ({ mcp, serve }) => {
  const site = await serve({ '/': FORM });
  const target = refIn(await declare(mcp, { task: `Send it to dana@example.test at ${site.url()}` }), 'Send');
  const cancel = new AbortController();
  const cancelled = mcp.call('browser_click', { target }, { signal: cancel.signal }).catch(() => 'cancelled');
  await expect(app.card).toBeVisible();
  cancel.abort();
  expect(await cancelled).toBe('cancelled');
  await expect(app.card).toBeHidden();

  const abandoned = mcp.call('browser_click', { target }).catch(() => 'abandoned');
  await expect(app.card).toBeVisible();
  await mcp.client.close();
  expect(await abandoned).toBe('abandoned');
  await expect(app.card).toBeHidden();
  expect(site.writes()).toEqual([]);
});

test('uploads only a file that the user saw in the task', async ({ mcp, serve }) => {
  const site = await serve({
    '/': `<form method="post" action="/upload" enctype="multipart/form-data"><input type="file" name="file" aria-label="File"><button>Upload</button></form>`,
  });
  const [report, other] = ['report.txt', 'private.txt'].map((name) => path.join(dataDir, name));
  for (const file of [report, other]) writeFileSync(file, `Text of ${path.basename(file)}`);
  const declaring = mcp.call('browser_task', { task: `Upload report.txt at ${site.url()}`, files: [report] });
  await expect(app.card).toContainText(report);
  await app.approve();
  const page = await declaring;
  const target = refIn(page, 'File');

  expect(await mcp.call('browser_file_upload', { target, paths: [other] })).toContain("not one of the task's files");
  const uploading = mcp
    .call('browser_file_upload', { target, paths: [report] })
    .then(() => mcp.call('browser_click', { target: refIn(page, 'Upload') }));
  await app.approve();
  await uploading;
  expect(site.writes().map(({ body }) => body)).toEqual([expect.stringContaining('Text of report.txt')]);
});

test('keeps a second client out of the first one’s task', async ({ mcp, serve }) => {
  const site = await serve({ '/': '<p>Private' });
  await declare(mcp, { task: `Read ${site.url()}` });
  const second = await connectMcp(environment(dataDir));
  expect(await second.call('browser_snapshot')).toMatch(/^ERROR Another task is running/);
  await second.client.close();
  expect(await mcp.call('browser_snapshot')).toContain('Private');
});

test('opens its own window at the first call, and closes it with the client', async () => {
  const ownData = await makeFolder();
  const listening = () => existsSync(path.join(ownData, 'control.json'));
  const mcp = await connectMcp(environment(ownData));
  await mcp.client.listTools();
  expect(listening()).toBe(false);
  expect(await mcp.call('browser_tabs', { action: 'list' })).not.toContain('ERROR');
  expect(listening()).toBe(true);
  await mcp.client.close();
  await expect.poll(listening).toBe(false);
  expect(mcp.faults).toEqual([]);
  await removeFolder(ownData);
});
