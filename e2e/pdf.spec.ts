import { existsSync, readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import type { Frame, Page } from '@playwright/test';
import { activeTab, browse, expect, test } from './support/own-tabs.ts';
import { open } from './support/page-task.ts';
import { pdfOf } from './support/pdf.ts';

const INVOICE = pdfOf(['Invoice 1042', 'Total due: $87.20'], ['Thank you for your custom']);
const pdf =
  (headers = {}, body = INVOICE) =>
  (response: ServerResponse) =>
    response.writeHead(200, { 'content-type': 'application/pdf', ...headers }).end(body);

const ROUTES = {
  '/': (response: ServerResponse) =>
    response.setHeader('content-security-policy', "default-src 'self' 'unsafe-inline'").end(`<!doctype html>
    <a href=/march.pdf>March</a> <a href=/framed>Framed</a> <button onclick="show()">Statement</button>
    <form method=post action=/made.pdf><button>Make</button></form>
    <script>function show() {
      const url = URL.createObjectURL(new Blob([atob('${INVOICE.toString('base64')}')], { type: 'application/pdf' }));
      open(url);
      URL.revokeObjectURL(url);
    }</script>`),
  '/framed': '<iframe src=/march.pdf width=700 height=500></iframe>',
  '/embedded': '<embed src=/march.pdf type=application/pdf width=700 height=500>',
  '/march.pdf': pdf({ 'content-security-policy': "default-src 'none'; sandbox", 'cache-control': 'no-store' }),
  '/damaged.pdf': pdf({}, Buffer.from('%PDF-1.4 and nothing more')),
  'POST /made.pdf': pdf({ 'content-disposition': 'inline; filename=made.pdf' }),
};

async function expectDrawn(frame: Page | Frame) {
  await expect(frame.getByText('Total due: $87.20')).toBeVisible();
  const inked = () =>
    frame.evaluate(() => {
      const canvas = document.querySelector('canvas')!;
      const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width || 1, 400);
      return data.filter((value, index) => index % 4 === 0 && value < 100 && data[index + 3] === 255).length;
    });
  await expect.poll(inked).toBeGreaterThan(500);
}

test('the user sees and saves a PDF from a link, a frame, a blob and a form', async ({ own, serve }) => {
  test.slow();
  const site = await serve(ROUTES, { host: 'bank.test' });
  const saved = (name: string) => {
    const file = test.info().outputPath('downloads', name);
    return expect.poll(() => existsSync(file) && readFileSync(file).equals(INVOICE), name).toBe(true);
  };
  const linked = await browse(own, site.url('/march.pdf'));
  await expectDrawn(linked);
  await expect(activeTab(own)).toHaveText('march.pdf');
  await linked.getByText('Invoice 1042').click({ clickCount: 3 });
  expect(await linked.evaluate('getSelection().toString().trim()')).toBe('Invoice 1042');
  await linked.getByRole('link', { name: 'Save' }).click();
  await saved('march.pdf');

  for (const path of ['/framed', '/embedded']) {
    const outer = await browse(own, site.url(path));
    await expect.poll(() => outer.frame({ url: /march/ }), path).not.toBeNull();
    await expectDrawn(outer.frame({ url: /march/ })!);
  }
  await expect((await browse(own, site.url('/damaged.pdf'))).getByRole('status')).toContainText('cannot be shown');

  const home = await browse(own, site.url('/?home'));
  await home.getByRole('button', { name: 'Make' }).click({ noWaitAfter: true });
  await saved('made.pdf');
  expect(site.requests.filter(({ path }) => path === '/made.pdf')).toHaveLength(1);
  await home.getByRole('button', { name: 'Statement' }).click();
  const made = await own.page('blob:');
  await expectDrawn(made);
  await made.getByRole('link', { name: 'Save' }).click();
  await saved('document.pdf');
});

test('the agent reads a PDF as the site’s text, and saves it only into quarantine', async ({ app, serve }) => {
  const site = await serve(ROUTES, { host: 'bank.test' });
  const task = await open(app, site);
  await task.click('March');
  expect(await task.does({ action: 'read' })).toMatch(/Invoice 1042\nTotal due: \$87\.20\n.*Page 2\nThank you/);
  await task.click('Save');
  await expect
    .poll(async () => (await task.record()).files)
    .toMatchObject([{ name: 'march.pdf', state: 'quarantined' }]);

  await task.does({ action: 'navigate', url: site.url('/framed') });
  await task.does({ action: 'wait', text: 'Total due: $87.20' });
  await task.does({ action: 'navigate', url: site.url() });
  expect((await task.click('Statement')).observation?.text).toContain('Total due: $87.20');
  expect(await task.record()).toMatchObject({ cards: [], notices: [] });
});
