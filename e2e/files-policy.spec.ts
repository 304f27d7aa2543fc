import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { SAMPLES } from '../agent/files/test-support.ts';
import { expect, test as base } from './support/app.ts';

/** `policy` writes the user's policy file, below its version line, for this test alone. */
const test = base.extend<{ policy: (text: string) => void }>({
  policy: async ({ app }, use) => {
    const file = path.join(app.dataDir, 'policy.yaml');
    await use((text) => writeFileSync(file, `version: 1\n${text}`));
    rmSync(file);
  },
});

const OTHER = { host: 'other.localhost' };
const paths = (site) => site.requests.map((request) => request.path).filter((seen) => seen !== '/favicon.ico');
const form = (action, label = 'Send', fields = '<input name="to" value="dana@shop.test" aria-label="To">') =>
  `<form method="post" action="${action}">${fields}<button>${label}</button></form>`;
const expectNotice = (task, rule) =>
  expect.poll(async () => (await task.record()).notices.map((notice) => notice.rule)).toContain(`policy.${rule}`);
const read = (app, site) => app.start({ text: `Read ${site.url()}` });
const send = (app, site) => app.start({ text: `Send a message to dana@shop.test at ${site.url()}` });

async function approved(app, action) {
  await app.approve();
  await action;
}

test('a broken file stops a task with its line and cause', async ({ app, serve, policy }) => {
  const site = await serve({});
  policy('sites:\n  - origin: https://shop.test\n    upload: false');
  await expect(read(app, site)).rejects.toThrow(/policy\.yaml: Line 4: "upload" is not a key/);
  expect(site.requests).toEqual([]);
});

test('a listed site and its subdomains are visited without asking, and a blocked one never', async ({
  app,
  serve,
  policy,
}) => {
  const [site, listed, blocked] = await Promise.all(
    ['site', 'a.listed', 'blocked'].map((name) => serve({}, { host: `${name}.localhost` })),
  );
  policy(`sites:
  - { origin: "http://listed.localhost:${listed.port}", subdomains: true }
  - { origin: blocked.localhost, blocked: true }`);
  const task = await app.start({ text: `Compare ${site.url()} with ${blocked.url()}` });
  await task.perform({ action: 'navigate', url: listed.url() });
  await task.perform({ action: 'navigate', url: blocked.url() });
  await expectNotice(task, 'blocked');
  expect([paths(listed), paths(blocked)]).toEqual([['/'], []]);
});

test('unlistedSites refuses even a site that the task names', async ({ app, serve, policy }) => {
  const [site, other] = [await serve({}), await serve({}, OTHER)];
  policy(`unlistedSites: refuse\nsites: [{ origin: "${site.origin}" }]`);
  const task = await app.start({ text: `Compare ${site.url()} with ${other.url()}` });
  await task.perform({ action: 'navigate', url: other.url() });
  await expectNotice(task, 'unlisted');
  expect(other.requests).toEqual([]);
});

test('strict keeps subresources to the list', async ({ app, serve, policy }) => {
  const [listed, other] = [await serve({}, { host: 'listed.localhost' }), await serve({}, OTHER)];
  const site = await serve({ '/': `<img src="${listed.url('/a.png')}"><img src="${other.url('/a.png')}">` });
  policy(`strict: true\nsites: [{ origin: "${listed.origin}" }]`);
  await expectNotice(await read(app, site), 'strict');
  await expect.poll(() => paths(listed)).toEqual(['/a.png']);
  expect(other.requests).toEqual([]);
});

test('read keeps a task to its paths', async ({ app, serve, policy }) => {
  const site = await serve({});
  policy('defaults: { read: [/docs] }');
  const task = await app.start({ text: `Read ${site.url('/docs/a')}` });
  await task.perform({ action: 'navigate', url: site.url('/docs/..%2Fadmin') });
  await expectNotice(task, 'read');
  expect(paths(site)).toEqual(['/docs/a']);
});

test('write and methods refuse a commit without a card, and leave the rest to theirs', async ({
  app,
  serve,
  policy,
}) => {
  const site = await serve({
    '/': form('/admin', 'Elsewhere') + form('/send?_method=DELETE', 'Override') + form('/send'),
  });
  policy('defaults: { write: [/send], methods: [GET, POST] }');
  const task = await send(app, site);
  await task.click('Elsewhere');
  await expectNotice(task, 'write');
  await task.click('Override');
  await expectNotice(task, 'method');
  await approved(app, task.click('Send'));
  expect(site.writes().map((request) => request.path)).toEqual(['/send']);
});

test('elevateCrossOriginPosts elevates a post that would be routine', async ({ app, serve, policy }) => {
  const other = await serve({}, OTHER);
  const site = await serve({ '/': form(other.url('/send')) });
  policy('elevateCrossOriginPosts: true');
  const task = await app.start({ text: `Send a message to dana@shop.test at ${site.url()} or ${other.url()}` });
  const clicking = task.click('Send');
  await app.deny();
  await clicking;
  const [{ card }] = (await task.record()).cards;
  expect(card).toMatchObject({ elevated: true, reasons: [{ rule: 'policy.cross-origin-post' }] });
  expect(other.writes()).toEqual([]);
});

test('spendingCap holds across commits', async ({ app, serve, policy }) => {
  const site = await serve({ '/': form('/pay', 'Pay', '<input name="amount" value="$60.00" aria-label="Amount">') });
  policy('defaults: { spendingCap: 100 USD }');
  const task = await app.start({ text: `Pay $60 at ${site.url()}` });
  await approved(app, task.click('Pay'));
  await task.perform({ action: 'navigate', url: site.url() });
  await task.click('Pay');
  await expectNotice(task, 'spending');
  expect(site.writes()).toHaveLength(1);
});

test('uploads can be turned off', async ({ app, serve, policy }, info) => {
  const script = "fetch('/upload', { method: 'POST', body: this.files[0] })";
  const site = await serve({ '/': `<input type="file" aria-label="Document" onchange="${script}">` });
  writeFileSync(info.outputPath('cv.txt'), 'CV');
  policy('defaults: { uploads: false }');
  const task = await app.start({ text: `Upload cv.txt at ${site.url()}`, files: [info.outputPath('cv.txt')] });
  await task.perform({ action: 'upload', ref: await task.ref('Document'), files: ['f1'] });
  await expectNotice(task, 'uploads');
  expect(site.writes()).toEqual([]);
});

for (const [rules, rule] of [
  ['downloads: false', 'downloads'],
  ['downloadTypes: [image/*]', 'download-type'],
  ['maxDownloadSize: 10 B', 'download-size'],
]) {
  test(`${rules} refuses a PDF`, async ({ app, serve, policy }) => {
    const site = await serve({
      '/': '<a href="/a.pdf" download>Invoice</a>',
      '/a.pdf': (response) => response.setHeader('content-type', 'application/pdf').end(SAMPLES.pdf),
    });
    policy(`defaults: { ${rules} }`);
    const task = await read(app, site);
    await task.click('Invoice');
    await expectNotice(task, rule);
    expect((await task.record()).files).toEqual([]);
  });
}

test('popups and permissions can be refused without a card', async ({ app, serve, policy }) => {
  const site = await serve({
    '/': `<button onclick="window.open('/popup')">Open</button>
      <button onclick="navigator.geolocation.getCurrentPosition(() => {})">Locate</button>`,
  });
  policy('defaults: { popups: false, permissions: [camera] }');
  const task = await read(app, site);
  await task.click('Open');
  await expectNotice(task, 'popups');
  await task.click('Locate');
  await expectNotice(task, 'permissions');
  expect([paths(site), (await task.record()).cards]).toEqual([['/'], []]);
});

test('a service worker runs only where it is allowed, and is gated there', async ({ app, serve, policy }) => {
  const routes = () => ({
    '/page': "<script>navigator.serviceWorker.register('/worker.js')</script>",
    '/worker.js': "fetch('/barred').catch(() => {}).then(() => fetch('/ran'))",
  });
  const [site, other] = [await serve(routes()), await serve(routes(), OTHER)];
  policy(
    `sites: [{ origin: "${site.origin}", serviceWorkers: true, read: [/page, /worker.js, /ran] }, { origin: "${other.origin}" }]`,
  );
  const task = await app.start({ text: `Read ${other.url('/page')}` });
  await expectNotice(task, 'service-workers');
  await task.perform({ action: 'navigate', url: site.url('/page') });
  await expect.poll(() => paths(site)).toEqual(['/page', '/worker.js', '/ran']);
  expect(paths(other)).toEqual(['/page']);
});

test('an exception lifts a rule until it expires', async ({ app, serve, policy }) => {
  const [live, expired] = [await serve({}), await serve({}, OTHER)];
  const exception = (site, expires) =>
    `  - { origin: "${site.origin}", lifts: read, owner: Dana, reason: Audit, compensatingControl: Review, expires: ${expires} }`;
  policy(`defaults: { read: [] }\nexceptions:\n${exception(live, '2999-01-01')}\n${exception(expired, '2020-01-01')}`);
  const task = await app.start({ text: `Compare ${live.url()} with ${expired.url()}` });
  await task.perform({ action: 'navigate', url: expired.url() });
  await expectNotice(task, 'read');
  expect([paths(live), paths(expired)]).toEqual([['/'], []]);
});
