import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, launchApp, test } from './support/app.ts';
import { makeFolder, removeFolder } from './support/commands.ts';

const FORM = `<form method="post" action="/send"><input type="hidden" name="to" value="dana@example.test"><button>Send</button></form>`;

async function kill(app) {
  const child = app.electron.process();
  const pid = await app.electron.evaluate(() => process.pid);
  process.kill(pid, 'SIGKILL');
  await once(child, 'exit');
}

test('kill -9 during a card, then during a release, loses no history and sends nothing twice', async ({ serve }) => {
  const site = await serve({ '/': FORM, 'POST /send': () => 'never answered' });
  const dataDir = await makeFolder();
  const send = (app, what) =>
    app.start({ text: `Send ${what} to dana@example.test`, startUrl: site.url(), steps: [{ click: 'Send' }] });

  const first = await launchApp({ dataDir });
  await (await first.start({ text: 'Read the page', startUrl: site.url() })).finish('A form.');
  await send(first, 'the draft');
  await expect(first.card).toBeVisible();
  await kill(first);
  expect(site.writes()).toEqual([]);

  const second = await launchApp({ dataDir });
  await send(second, 'the contract');
  await second.approve();
  await expect.poll(() => site.writes().length).toBe(1);
  await kill(second);

  const third = await launchApp({ dataDir });
  expect(await third.main.evaluate(({ app }) => app.stores.history.search().tasks)).toMatchObject([
    { text: expect.stringContaining('the contract'), status: 'interrupted', receipts: 1, unknown: 1 },
    { text: expect.stringContaining('the draft'), status: 'interrupted', receipts: 0 },
    { text: 'Read the page', status: 'done' },
  ]);
  await third.chrome.getByRole('button', { name: 'History' }).click();
  await expect(third.chrome.getByText('Interrupted')).toHaveCount(2);
  await expect(third.chrome.getByText('Outcome unknown')).toBeVisible();
  await expect(third.card).toBeHidden();
  expect(await third.main.evaluate(({ app }) => app.stores.verifyAudit())).toMatchObject({ ok: true });
  await third.close();

  expect(site.writes()).toHaveLength(1);
  expect(readFileSync(path.join(dataDir, 'audit/log.jsonl'), 'utf8').match(/"type":"release"/g)).toHaveLength(1);
  await removeFolder(dataDir);
});
