// What the user keeps, by the buttons that they would press: a download, an exception and a model.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from './support/app.ts';
import { button, openSettings } from './support/chrome.ts';

test('a download is kept, after its task has ended, in the folder that the user chose', async ({ app, serve }) => {
  const site = await serve({
    '/': '<a href="/report.csv" download>Report</a>',
    '/report.csv': (response) => response.writeHead(200, { 'content-type': 'text/csv' }).end('a,b\n1,2\n'),
  });
  const folder = path.join(app.dataDir, 'kept');
  await app.electron.evaluate(
    ({ dialog }, filePaths) => void (dialog.showOpenDialog = async () => ({ canceled: false, filePaths })),
    [folder],
  );
  await openSettings(app, 'General');
  await button(app, 'Change…').click();
  await expect(app.chrome.getByText(folder)).toBeVisible();

  const task = await app.start({ text: `Download the report at ${site.url()}`, steps: [{ click: 'Report' }] });
  await task.finish();
  await button(app, 'Keep…').click();
  await expect(app.card).toContainText(folder);
  await app.approve();
  await expect(app.chrome.getByRole('region', { name: 'Files' })).toContainText('downloaded and kept');
  expect(await readFile(path.join(folder, 'report.csv'), 'utf8')).toBe('a,b\n1,2\n');
});

test('an exception is refused in the form’s own words, then added and removed', async ({ app }) => {
  const exceptions = () => app.main.evaluate(({ app: { stores } }) => stores.policies.load()[0].exceptions);
  await openSettings(app, 'Policy');
  await button(app, 'Add an exception').click();
  const form = app.chrome.getByRole('form', { name: 'Add an exception' });
  const site = form.getByRole('textbox', { name: 'Site' });
  await form.getByLabel('Last day').fill('2999-12-31');
  for (const label of ['Owner', 'Reason', 'What protects you instead']) await form.getByLabel(label).fill('Alex');
  await form.getByLabel('Uploads').check();
  await site.fill('the shop');
  await site.press('Enter');
  await expect(form.getByRole('alert')).toHaveText('Site: must be a web address such as https://shop.example');
  await expect(form.getByRole('alert')).toBeInViewport();

  await site.fill('shop.example');
  await site.press('Enter');
  await expect.poll(exceptions).toMatchObject([{ origin: 'https://shop.example', lifts: ['uploads'] }]);
  await button(app, 'Remove https://shop.example').click();
  await expect.poll(exceptions).toEqual([]);
  await button(app, 'Settings').click();
});

test('the model’s download pauses, resumes and fails, and the model in use stays', async ({ app, serve }) => {
  const mirror = await serve({ '/': (response) => response.write(Buffer.alloc(6_000_000)) });
  // The model's address is pinned, so the main process's requests are turned to the local server.
  const realFetch = await app.electron.evaluateHandle((_, url) => {
    const real = fetch;
    globalThis.fetch = (_pinned, options) => real(url, options);
    return real;
  }, `http://127.0.0.1:${mirror.port}/`);
  try {
    await app.main.evaluate(({ app: { models } }) =>
      models.save({ provider: 'compatible', url: 'http://localhost/v1', model: 'working-model' }),
    );
    await openSettings(app, 'Model');
    await app.chrome.getByRole('radio', { name: /Built in/ }).check();
    await button(app, 'Download and use').click();
    await expect
      .poll(() => app.main.evaluate(({ app: { models } }) => models.defaultFile.state().received))
      .toBe(6_000_000);
    await button(app, 'Pause').click();
    await expect(app.chrome.getByText('Paused at 6 MB of')).toBeVisible();

    mirror.routes['/'] = (response) => response.writeHead(503).end();
    await button(app, 'Resume').click();
    await expect(app.chrome.getByRole('alert')).toContainText('status 503');
    expect(mirror.requests.at(-1)?.headers.range).toBe('bytes=6000000-');
    await expect(app.chrome.getByText('Tasks use')).toContainText('working-model');

    await button(app, 'Remove').click();
    await button(app, 'Yes, remove').click();
    await expect(button(app, 'Download and use')).toBeVisible();
    await button(app, 'Settings').click();
  } finally {
    await realFetch.evaluate((real) => void (globalThis.fetch = real));
    await app.main.evaluate(({ app: { models } }) => models.clear());
  }
});
