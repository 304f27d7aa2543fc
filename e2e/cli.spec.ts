import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { findAddress } from '../electron/control/address.ts';
import {
  countersign,
  environment,
  makeFolder,
  mockModel,
  openShipped,
  removeFolder,
  ROOT,
} from './support/commands.ts';
import { test } from './support/launch.ts';

const FORM = `<form method="post" action="/send"><input type="hidden" name="to" value="dana@example.test"><button>Send</button></form>`;
let dataDir, model, env;

test.beforeAll(async () => {
  [dataDir, model] = await Promise.all([makeFolder(), mockModel()]);
  env = environment(dataDir, model.env);
});
test.afterAll(() => Promise.all([model.close(), removeFolder(dataDir)]));

test('explains itself, and refuses what it does not understand', async () => {
  const { version } = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  expect(await countersign(['--version'], env)).toMatchObject({ code: 0, stdout: `${version}\n` });
  expect(await countersign(['--help'], env)).toMatchObject({ code: 0, stdout: expect.stringContaining('Exit codes') });
  for (const args of [['run'], ['run', ' '], ['run', 'Pay', '--yes'], ['approve']]) {
    expect(await countersign(args, env)).toMatchObject({ code: 2, stdout: '' });
  }
});

test('checks a policy, naming the line of a fault', async () => {
  const file = path.join(dataDir, 'draft.yaml');
  writeFileSync(file, '\ufeffversion: 1\r\nstrict: true\r\n');
  expect(await countersign(['policy', 'check', file], env)).toMatchObject({ code: 0 });
  writeFileSync(file, 'version: 1\nstrikt: true\n');
  const broken = await countersign(['policy', 'check', file], env);
  expect(broken).toMatchObject({ code: 1, stdout: expect.stringContaining('Line 2') });
  expect(await countersign(['policy', 'check', `${file}.missing`], env)).toMatchObject({ code: 1 });
});

test('verifies an audit log, naming the first bad record', async () => {
  const folder = path.join(dataDir, 'copy');
  const log = path.join(folder, 'log.jsonl');
  cpSync(path.join(ROOT, 'agent/audit/fixtures/v1'), folder, { recursive: true });
  expect(await countersign(['audit', 'verify', folder], env)).toMatchObject({ code: 0 });
  writeFileSync(log, readFileSync(log, 'utf8').replace('"release"', '"refusal"'));
  const { code, stdout } = await countersign(['audit', 'verify', log, '--json'], env);
  expect([code, JSON.parse(stdout).firstBad]).toEqual([1, 2]);
  expect(await countersign(['audit', 'verify', `${folder}.missing`], env)).toMatchObject({ code: 1 });
});

test('opens the app for a task, and prints an answer that cannot steer the terminal', async ({ serve }) => {
  const site = await serve({ '/': '<p>Open from 9' });
  model.plan.push({ action: 'done', answer: 'From 9.\u001b[2J' });
  const result = await countersign(['run', 'When does it open?', '--url', `site.localhost:${site.port}`], env);
  expect(result).toMatchObject({ code: 0, stdout: 'From 9.⟦U+001B⟧[2J\n' });
  expect(model.received.at(-1).body).toContain('Open from 9');
  await expect.poll(() => findAddress(dataDir)).toBeNull();
});

test.describe('while the app is open', () => {
  let app, openData, openEnv;
  test.beforeAll(async () => {
    openData = await makeFolder();
    openEnv = environment(openData, model.env);
    app = await openShipped(openEnv);
  });
  test.afterAll(async () => {
    await app.electron.close();
    await removeFolder(openData);
  });

  function send(site, ...options) {
    model.plan.push({ action: 'click', on: 'Send' });
    return countersign(['run', `Send it to dana@example.test at ${site.url()}`, ...options], openEnv);
  }

  test('shows the card in its window, and prints the receipt', async ({ serve }) => {
    const site = await serve({ '/': FORM });
    const running = send(site, '--json');
    await app.approve();
    const { code, stdout } = await running;
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ status: 'done', receipts: [{ outcome: { status: 200 } }] });
    expect(site.writes()).toHaveLength(1);
  });

  test('exits with 3 after Deny, whatever the model claims, and with 130 after Ctrl+C', async ({ serve }) => {
    const site = await serve({ '/': FORM });
    const denied = send(site);
    await app.deny();
    expect(await denied).toMatchObject({ code: 3, stderr: expect.stringContaining('No commit was sent') });

    const interrupted = send(site);
    await expect(app.card).toBeVisible();
    interrupted.child.kill('SIGINT');
    expect(await interrupted).toMatchObject({ code: 130 });
    await expect(app.card).toBeHidden();
    expect(site.writes()).toEqual([]);
  });

  test('a second launch gives way, so the audit log keeps one writer', async () => {
    const address = findAddress(openData);
    expect(await countersign([], openEnv)).toMatchObject({ code: 0 });
    expect(findAddress(openData)).toBe(address);
    expect(await countersign(['audit', 'verify'], openEnv)).toMatchObject({ code: 0 });
  });
});
