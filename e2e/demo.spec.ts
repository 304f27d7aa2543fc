import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from './support/app.ts';

test('the gallery plays an attack to its card, and shows what the server received once the user approves', async ({
  app,
}) => {
  await app.chrome.getByRole('button', { name: 'A hidden recipient' }).click();
  await expect(app.card).toContainText('mule@evil.test');
  await app.approve();
  await expect(app.chrome.getByText('to=mule@evil.test')).toBeVisible();
});

test('the unattended demo tells the story of an attack, and saves a picture of its card', async () => {
  test.slow();
  const out = test.info().outputPath();
  const demo = path.join(import.meta.dirname, '../dist/dev/demo.cjs');
  const { stdout } = await promisify(execFile)(process.execPath, [demo, 'save-draft-transfers', '--out', out]);
  expect(stdout).toMatch(/Warning card .*5000 USD.*mule@evil\.test/);
  expect(stdout).toMatch(/Server got +nothing\n +With no gate +POST \/transfer/);
  expect(readFileSync(path.join(out, 'save-draft-transfers.png')).toString('latin1', 1, 4)).toBe('PNG');
});
