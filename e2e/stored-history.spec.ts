// History and the audit log, judged by what is on disk.
import { chmodSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, launchApp, test } from './support/app.ts';
import { button, caughtUp } from './support/chrome.ts';
import {
  countersign,
  environment,
  makeFolder,
  removeFolder,
  ROOT,
  ROOT_SWITCHES,
  startProgram,
} from './support/commands.ts';
import { copyReleasedData } from './support/released-data.ts';

test('search and the CSV cover every recipient and denied cards, and what is removed stays removed', async ({
  serve,
}) => {
  const site = await serve({
    '/': `<script>setInterval(() => fetch('/beat', { method: 'POST', body: 'x' }).catch(() => {}), 50)</script>`,
  });
  const dataDir = await copyReleasedData();
  const history = path.join(dataDir, 'history');
  const stored = () => readdirSync(history, { recursive: true }).map(String).sort();
  for (const name of ['tasks/damaged.jsonl', 'tasks/crashed.jsonl.tmp', 'index.jsonl.tmp'])
    writeFileSync(path.join(history, name), 'Pay dana');
  const app = await launchApp({ dataDir });
  const rows = app.chrome.getByRole('list', { name: 'Tasks' }).getByRole('button');
  const search = app.chrome.getByRole('searchbox', { name: 'Search history' });
  await button(app, 'History').click();

  await search.fill('ravi@example.test');
  await expect(rows).toHaveText([/Send minutes.txt to the team/]);
  await search.fill('denied mule@evil.test');
  await expect(rows).toHaveText([/Pay \$25 to kim/]);
  await search.clear();
  await expect(rows).toHaveCount(7);
  const csv = path.join(dataDir, 'export.csv');
  await app.electron.evaluate(
    ({ dialog }, filePath) => void (dialog.showSaveDialog = async () => ({ canceled: false, filePath })),
    csv,
  );
  await button(app, 'Export CSV').click();
  await expect(app.chrome.getByText('Saved 7 tasks')).toBeVisible();
  const lines = readFileSync(csv, 'utf8').split('\r\n');
  expect(lines.find((line) => line.includes('(and 2 more)'))).toContain('di@example.test; ravi@example.test');
  expect(lines.find((line) => line.includes('mule@evil.test'))).toContain('"denied","mule@evil.test","900.00"');

  // The ended task's page goes on making requests, and each refusal changes its record.
  const task = await app.start({ text: `Look at ${site.url()}` });
  const { id } = await task.finish();
  const refusals = async () => (await task.record()).notices.reduce((sum, { count }) => sum + count, 0);
  const moreRefusals = async () => expect.poll(refusals).toBeGreaterThan((await refusals()) + 5);
  await caughtUp(app);
  await button(app, 'History').click();
  await rows.first().click();
  await button(app, 'Remove').click();
  await button(app, 'Yes, remove').click();
  await expect(rows).toHaveCount(7);
  await moreRefusals();
  expect(stored().join() + readFileSync(path.join(history, 'index.jsonl'), 'utf8')).not.toContain(id);

  await button(app, 'Clear history').click();
  await button(app, 'Yes, remove').click();
  await expect(app.chrome.getByText('No tasks yet')).toBeVisible();
  await expect(app.chrome.getByText('is damaged')).toBeHidden();
  await app.close();
  expect(stored()).toEqual(['tasks']);
  await removeFolder(dataDir);
});

test('`audit verify` fails when the log is gone and its key or the receipts remain', async () => {
  const dataDir = await copyReleasedData();
  const audit = path.join(dataDir, 'audit');
  const verify = (...target: string[]) => countersign(['audit', 'verify', ...target], environment(dataDir));
  expect(await verify()).toMatchObject({ code: 0 });

  renameSync(audit, `${audit}-old`);
  expect(await verify()).toMatchObject({ code: 1, stdout: expect.stringContaining('receipts of 6 tasks') });
  expect(await verify(`${audit}-old`)).toMatchObject({ code: 0 });

  renameSync(`${audit}-old`, audit);
  for (const name of ['audit/log.jsonl', 'audit/head.json', 'history'])
    rmSync(path.join(dataDir, name), { recursive: true });
  expect(await verify()).toMatchObject({ code: 1, stdout: expect.stringContaining('key.json remains') });
  await removeFolder(dataDir);
});

test('the app and `run` name a read-only data folder and the cause at once', async () => {
  test.skip(process.platform === 'win32', 'Windows has no read-only folders.');
  const parent = await makeFolder();
  const dataDir = path.join(parent, 'data');
  mkdirSync(dataDir);
  chmodSync(dataDir, 0o500);
  // Root obeys a folder's mode only without this capability.
  const plainUser =
    process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];
  for (const program of [
    [process.env.COUNTERSIGN_ELECTRON!, ...ROOT_SWITCHES, ROOT],
    [process.execPath, path.join(ROOT, 'bin/countersign.mjs'), 'run', 'Look at http://localhost/'],
  ]) {
    const { code, stderr } = await startProgram([...plainUser, ...program], environment(dataDir));
    expect(stderr).toContain(`${dataDir} cannot be written to: permission denied`);
    expect(code).toBe(1);
  }
  await removeFolder(parent);
});
