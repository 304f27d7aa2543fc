import type { ServerResponse } from 'node:http';
import { WebSocketServer } from 'ws';
import { expect, redirect, test, type TestApp } from './support/app.ts';
import type { Received } from './support/server.ts';

const visit = (app: TestApp, url: string) =>
  app.main.evaluate(({ app: { window } }, to) => (window.tabs.openUserTab(), window.tabs.navigate(to)), url);
const closeTab = (app: TestApp) => app.main.evaluate(({ app: { window } }) => window.tabs.active()?.close());
const basic = (signIn: string) => `Basic ${btoa(signIn)}`;

/** A page behind an HTTP sign-in, which shows the password that it was given. */
const guarded = (signIn: string) => (response: ServerResponse, request: Received) =>
  request.headers.authorization === basic(signIn)
    ? response.end(`<title>Inside</title><p>You came in as ${signIn.replace(':', ' with ')}</p>`)
    : response.writeHead(401, { 'www-authenticate': 'Basic realm="Staff <b>only</b>"' }).end('<title>Outside</title>');

test('asks for an HTTP sign-in in the chrome, and remembers it as a secret', async ({ app, serve }) => {
  const stranger = await serve({ '/': guarded('no:one') }, { host: 'stranger.test' });
  const site = await serve({ '/': guarded('ann:open sesame') }, { host: 'wiki.test' });
  const sockets: (string | undefined)[] = [];
  new WebSocketServer({ server: site.server }).on('connection', (_, { headers }) =>
    sockets.push(headers.authorization),
  );
  const dialog = app.chrome.getByRole('dialog', { name: /Sign in to/ });
  async function enter(password: string) {
    await dialog.getByLabel('User name').fill('ann');
    await dialog.getByLabel('Password', { exact: true }).fill(password);
    await dialog.getByLabel('Password', { exact: true }).press('Enter');
  }
  await visit(app, site.url());
  await expect(dialog).toContainText(`wiki.test:${site.port}`);
  await expect(dialog).toContainText('Staff <b>only</b>');
  await expect(dialog.getByLabel('User name')).toBeFocused();
  await enter('wrong');
  await expect(dialog).toContainText('not accepted');
  await dialog.getByLabel(/Remember/).check();
  await enter('open sesame');
  const page = await app.page(site.url());
  await expect(page).toHaveTitle('Inside');
  await page.evaluate(`void new WebSocket('wss://' + location.host)`);
  await expect.poll(() => sockets).toEqual([basic('ann:open sesame')]);

  // Another site's frame may not ask.
  await page.evaluate(
    `new Promise((onload) => document.body.append(Object.assign(document.createElement('iframe'), { src: '${stranger.url()}', onload })))`,
  );
  await expect(dialog).toHaveCount(0);

  await app.main.evaluate(({ app: { window } }) => window.tabs.active()?.contents.session.clearAuthCache());
  site.routes['/again'] = site.routes['/']!;
  await page.evaluate(`location = '/again'`);
  await expect(await app.page(site.url('/again'))).toHaveTitle('Inside');
  expect(site.requests.filter(({ path }) => path === '/again').map(({ headers }) => !!headers.authorization)).toEqual([
    false,
    true,
  ]);

  await page.evaluate(`location = '${stranger.url()}'`);
  await dialog.getByLabel('User name').press('Escape');
  await expect(await app.page(stranger.url())).toHaveTitle('Outside');
  await closeTab(app);
});

test('signs a task in with a stored secret, which the model never sees', async ({ app, serve }) => {
  const site = await serve(
    { '/': '<a href=/staff>Staff</a>', '/staff': guarded('ann:walnut-7731') },
    { host: 'rota.test' },
  );
  await app.main.evaluate(
    ({ app: { stores } }, origin) =>
      stores.secrets.add({ name: 'rota', origin, kind: 'password', value: 'walnut-7731' }),
    site.origin,
  );
  site.routes['/typed'] = guarded('bea:harbour-5512');
  const task = await app.start({ text: 'Read the rota', startUrl: site.url() });
  const dialog = app.chrome.getByRole('dialog', { name: /Sign in to/ });
  const clicking = task.click('Staff');
  await dialog.getByLabel('Sign in with').selectOption('rota');
  await dialog.getByLabel('User name').fill('ann');
  await dialog.getByRole('button', { name: 'Sign in' }).click();
  const first = await clicking;
  expect(first.observation?.text).toContain('You came in as ann');

  const opening = task.perform({ action: 'navigate', url: site.url('/typed') });
  await expect(dialog).toBeVisible();
  await app.main.evaluate(({ app: { window } }) => window.tabs.openUserTab());
  await app.chrome.locator('.notice-bar').getByRole('button', { name: 'Show' }).click();
  await dialog.getByLabel('User name').fill('bea');
  await dialog.getByLabel('Password', { exact: true }).fill('harbour-5512');
  await dialog.getByRole('button', { name: 'Sign in' }).click();
  const second = await opening;
  expect(second.observation?.text).toContain('You came in as bea');
  expect(JSON.stringify([first, second, await task.finish()])).not.toMatch(/walnut-7731|harbour-5512/);
});

test('opens http:// links, forms and redirects over HTTPS', async ({ app, serve }) => {
  const site = await serve({}, { host: 'old.test' });
  const plain = site.origin.replace('https', 'http');
  site.routes['/'] = `<a href=${plain}/bounce>Link</a>`;
  site.routes['/bounce'] = redirect(`${plain}/form`);
  site.routes['/form'] = `<form method=post action=${plain}/sent><input name=a value=1><button>Send</button></form>`;
  let unencrypted = 0;
  site.server.on('tlsClientError', ({ code }) => (unencrypted += Number(code === 'ERR_SSL_HTTP_REQUEST')));
  await visit(app, plain);
  const page = await app.page(site.url());
  await page.getByRole('link').click();
  await page.getByRole('button').click();
  await expect.poll(site.writes).toMatchObject([{ path: '/sent', body: 'a=1' }]);
  await closeTab(app);

  const task = await app.start({ text: 'Read the notice', startUrl: site.url() });
  expect((await task.click('Link')).observation?.url).toBe(site.url('/form'));
  expect((await task.perform({ action: 'navigate', url: `${plain}/` })).observation?.url).toBe(site.url());
  expect(await task.finish()).toMatchObject({ cards: [], notices: [] });
  expect(unencrypted).toBe(0);
});

test('says why a passkey, a call or a mail link does nothing, and what to do', async ({ app, serve }) => {
  const site = await serve(
    {
      '/': `<script>const report = (attempt) => (async () => attempt())().catch(({ name }) => (document.title = name))</script>
        <button onclick="report(() => navigator.credentials.get({ publicKey: { challenge: new Uint8Array(32) } }))">Passkey</button>
        <button onclick="report(() => new RTCPeerConnection())">Call</button>
        <a href="mailto:help@shop.test?subject=Hello&attach=/etc/passwd">Mail</a>`,
    },
    { host: 'shop.test' },
  );
  const notice = app.chrome.locator('.notice-bar');
  await visit(app, site.url());
  const page = await app.page(site.url());
  await page.getByText('Passkey').click();
  await expect(page).toHaveTitle('NotAllowedError');
  await expect(notice).toContainText('Choose another way to sign in');
  await page.getByText('Call').click();
  await expect(page).toHaveTitle('NotSupportedError');
  await expect(notice).toContainText('another browser');

  const opened = await app.electron.evaluateHandle(({ shell }) => {
    const addresses: string[] = [];
    shell.openExternal = async (url) => void addresses.push(url);
    return addresses;
  });
  await page.getByText('Mail').click({ noWaitAfter: true });
  await expect(notice).toContainText('help@shop.test');
  expect(await opened.jsonValue()).toEqual([]);
  await notice.getByRole('button', { name: /mail program/ }).click();
  await expect.poll(() => opened.jsonValue()).toEqual(['mailto:help@shop.test?subject=Hello']);
  await closeTab(app);
  await expect(notice).toHaveCount(0);

  const task = await app.start({ text: 'Sign in to the shop', startUrl: site.url() });
  await task.click('Passkey');
  await expect.poll(async () => (await task.record()).notices).toMatchObject([{ rule: 'guard.unavailable.passkey' }]);
});

const OUR_GLOBALS = `Object.getOwnPropertyNames(window).filter((name) => /^_|bridge|countersign|electron/i.test(name))`;

test('looks to a page like any Chromium', async ({ app, serve }) => {
  const site = await serve(
    {
      '/': `<img src=/image><iframe></iframe><script>
        const { brands, platform } = navigator.userAgentData;
        const changed = [alert, confirm, prompt, print, WebSocket, RTCPeerConnection, navigator.credentials.get, document.execCommand];
        fetch('/seen', { method: 'POST', body: JSON.stringify({
          brands: brands.map(({ brand, version }) => '"' + brand + '";v="' + version + '"').join(', '),
          platform: '"' + platform + '"',
          agent: navigator.userAgent,
          globals: ${OUR_GLOBALS},
          scripted: changed.filter((builtIn) => !String(builtIn).includes('[native code]')).map(({ name }) => name),
        }) });
      </script>`,
    },
    { host: 'checks.test' },
  );
  // Its own tab, to which the test's Playwright has added nothing by the time that the script runs.
  await visit(app, site.url());
  await expect.poll(site.writes).toHaveLength(1);
  await expect.poll(() => site.requests.map(({ path }) => path)).toContain('/image');
  const seen = JSON.parse(site.writes()[0]!.body);
  expect(seen).toMatchObject({ globals: [], scripted: [] });
  expect(seen.agent).toMatch(/Gecko\) Chrome\/\d+\.0\.0\.0 Safari\/537\.36$/);
  for (const { path, headers } of site.requests.filter((request) => request.path !== '/favicon.ico')) {
    const hints = { 'sec-ch-ua': seen.brands, 'sec-ch-ua-mobile': '?0', 'sec-ch-ua-platform': seen.platform };
    expect(headers, path).toMatchObject({ ...hints, 'user-agent': seen.agent });
  }
  await closeTab(app);

  const task = await app.start({ text: 'Read the checks', startUrl: site.url('/quiet') });
  await task.perform({ action: 'navigate', url: site.url() });
  await expect.poll(async () => (await app.page(site.url())).evaluate(OUR_GLOBALS)).toEqual([]);
});
