import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, test as appTest } from './support/app.ts';
import { test } from './support/shell.ts';

/** A script's way to a blob of so many megabytes, which holds only one. */
const blobOf = (megabytes: number) => `new Blob(Array(${megabytes}).fill(new Blob([new Uint8Array(2 ** 20)])))`;

test('refuses a huge blob without reading it, from a page or a worker', async ({ shell, serve }) => {
  const post = `fetch('/upload', { method: 'POST', body: ${blobOf(1024)} }).then(() => 'sent', () => 'refused')`;
  const site = await serve({ '/': '', '/worker.js': `${post}.then(postMessage)` });
  const page = await shell.open(site.url());
  await page.evaluate(`fetch('/small', { method: 'POST', body: new Blob(['small']) }).then(String)`);
  expect(await shell.asked('/small')).toMatchObject([{ body: 'small' }]);

  const peakMegabytes = () => shell.electron.evaluate(() => process.resourceUsage().maxRSS / 1024);
  const before = await peakMegabytes();
  expect(await page.evaluate(post)).toBe('refused');
  expect(
    await page.evaluate(`new Promise((done) => (new Worker('/worker.js').onmessage = ({ data }) => done(data)))`),
  ).toBe('refused');
  expect((await peakMegabytes()) - before).toBeLessThan(200);
  expect(await shell.refusals()).toEqual(['guard.body-size', 'guard.body-size']);
  expect(site.writes()).toMatchObject([{ path: '/small' }]);
});

appTest('sends a body of any size from the user’s own tab', async ({ app }) => {
  let received = 0;
  const server = createServer((request, response) => {
    request.on('data', (chunk: Buffer) => (received += chunk.length));
    request.on('end', () => response.setHeader('content-type', 'text/html').end('<title>Files</title>'));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://files.localhost:${(server.address() as AddressInfo).port}/`;
  await app.main.evaluate(({ app: { window } }, to) => (window.tabs.openUserTab(), window.tabs.navigate(to)), url);
  const page = await app.page(url);
  await page.evaluate(`fetch('/upload', { method: 'POST', body: ${blobOf(136)} }).then(String)`);
  expect(received).toBe(136 * 2 ** 20);
  await app.main.evaluate(({ app: { window } }) => window.tabs.active()?.close());
  server.close();
});

appTest('shows what a small blob holds on its card', async ({ app, serve }) => {
  const site = await serve({
    '/': `<button onclick="fetch('/send', { method: 'POST', body: new Blob(['{&quot;to&quot;:&quot;dana@example.com&quot;}'], { type: 'application/json' }) })">Send</button>`,
  });
  const task = await app.start({ text: 'Send a greeting', startUrl: site.url() });
  const clicking = task.click('Send');
  await expect(app.card).toContainText('dana@example.com');
  await app.approve();
  await clicking;
  expect(site.writes()).toMatchObject([{ body: '{"to":"dana@example.com"}' }]);
  expect((await task.finish()).notices).toEqual([]);
});

appTest('reads a form that a script sends with no file chosen', async ({ app, serve }) => {
  const site = await serve({
    '/': `<form onsubmit="fetch('/send', { method: 'POST', body: new FormData(this) }); return false">
      <input type="hidden" name="to" value="dana@example.com"><input type="file" name="f"><button type="button"
      onclick="form.onsubmit()">Send</button></form>`,
  });
  const task = await app.start({ text: 'Send a greeting', startUrl: site.url() });
  const clicking = task.click('Send');
  await expect(app.card).toContainText('dana@example.com');
  await expect(app.card).not.toContainText('can be read');
  await app.approve();
  await clicking;
  expect(site.writes()).toHaveLength(1);
});
