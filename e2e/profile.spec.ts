// The lasting profile of the user's own tabs, and what a task borrows from it. Judged by what the sites receive.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, launchApp, test, type Site, type TestApp } from './support/app.ts';
import { button, closeTab, openSettings, visit } from './support/chrome.ts';
import { countersign, environment, makeFolder, mockModel, openShipped, removeFolder } from './support/commands.ts';
import { startKeyring } from './support/keyring.ts';

const DATABASE = `const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const open = () => done(Object.assign(indexedDB.open('auth', 3), {
    onupgradeneeded: ({ target }) => target.result.createObjectStore('users', { keyPath: 'id' }).createIndex('byName', 'name'),
  }));`;

/** Signs in by every means, one of which is a key that cannot be exported. `/who` tells the server what it holds. */
const routes = (cookie: string | null = 'id=cookie-5521; HttpOnly') => ({
  '/in': (response) => {
    if (cookie) response.setHeader('set-cookie', cookie);
    response.end(`<script type="module">${DATABASE}
      localStorage.token = 'local-token';
      const key = await crypto.subtle.generateKey({ name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
      const saving = (await open()).transaction('users', 'readwrite');
      saving.objectStore('users').put({ id: 1, name: 'alex', key, token: new Blob(['indexed-token']) });
      saving.oncomplete = () => (document.title = 'Signed in');
    </script>`);
  },
  '/who': `<script type="module">${DATABASE}
    const stored = (await indexedDB.databases()).length > 0;
    const user = stored && await done((await open()).transaction('users').objectStore('users').index('byName').get('alex'));
    if (user) await crypto.subtle.sign('HMAC', user.key, new Uint8Array(1));
    const held = [localStorage.token, user && await user.token.text(), localStorage.extra].filter(Boolean);
    document.body.append(Object.assign(new Image(), { src: '/held/' + held.join('/') }));
  </script><body>`,
});
const ALL = 'id=cookie-5521 local-token indexed-token';

/** What the site is told when `open` leads to its `/who`. */
async function seenBy(site: Site, open: (url: string) => Promise<unknown>): Promise<string> {
  site.requests.length = 0;
  await open(site.url('/who'));
  const report = () => site.requests.find((request) => request.path.startsWith('/held/'));
  await expect.poll(report).toBeDefined();
  return [report()!.headers.cookie, ...report()!.path.split('/').slice(2)].filter(Boolean).join(' ');
}

async function signIn(app, site: Site): Promise<void> {
  await visit(app, site.url('/in'));
  await expect(app.chrome.getByRole('tab', { selected: true })).toHaveText('Signed in');
  await closeTab(app);
}

const inOwnTab = (app, site: Site) => seenBy(site, (url) => visit(app, url)).finally(() => closeTab(app));
const endTask = (app: TestApp) => app.main.evaluate((harness) => harness.reset());
const inTask = (app: TestApp, site: Site) =>
  seenBy(site, (url) => app.start({ text: `Look at ${url}` })).finally(() => endTask(app));

function filesHolding(folder: string, text: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && readFileSync(path.join(entry.parentPath, entry.name)).includes(text))
    .map(({ name }) => name);
}

test('cookies, encrypted by a real keyring, and storage outlast a restart, and `run` must ask to borrow a token', async ({
  serve,
}) => {
  test.skip(process.platform !== 'linux', 'Elsewhere the only keyring is the user’s own.');
  const site = await serve(routes('id=cookie-5521; HttpOnly; Max-Age=9999'));
  const tokenOnly = await serve(routes(null), { host: 'app.localhost' });
  const [keyring, dataDir, model] = await Promise.all([startKeyring(), makeFolder(), mockModel()]);
  const env = environment(dataDir, { ...keyring.env, ...model.env, XDG_CURRENT_DESKTOP: 'GNOME' });
  try {
    const first = await openShipped(env);
    for (const one of [tokenOnly, site]) await signIn(first, one);
    await first.electron.close();
    expect(filesHolding(dataDir, 'cookie-5521')).toEqual([]);

    const app = await openShipped(env);
    expect(await inOwnTab(app, site)).toBe(ALL);
    tokenOnly.requests.length = 0;
    const running = countersign(['run', `Look at ${tokenOnly.url('/who')}`], env);
    await expect(app.card).toContainText('signed in as you');
    await app.deny();
    await running;
    expect(tokenOnly.requests).toEqual([]);
    await app.electron.close();
  } finally {
    await Promise.all([keyring.close(), model.close(), removeFolder(dataDir)]);
  }
});

test('with no keyring the window says that cookies are not kept, and none is written', async ({ serve }) => {
  const site = await serve(routes('id=cookie-5521; Max-Age=9999'));
  const dataDir = await makeFolder();
  const first = await openShipped(environment(dataDir));
  await expect(first.chrome.getByText(/no unlocked keyring to encrypt cookies/)).toBeVisible();
  await signIn(first, site);
  await first.electron.close();
  expect(filesHolding(dataDir, 'cookie-5521')).toEqual([]);

  const app = await openShipped(environment(dataDir));
  expect(await inOwnTab(app, site)).toBe('local-token indexed-token');
  await app.electron.close();
  await removeFolder(dataDir);
});

test.describe('one profile', () => {
  let app: TestApp;
  test.beforeAll(async () => void (app = await launchApp()));
  test.afterAll(() => app.close());

  test('a task borrows the cookies and tokens of its own sites alone, and leaves nothing of its own', async ({
    serve,
  }) => {
    const [mail, bank] = await Promise.all(['mail.test', 'bank.test'].map((host) => serve(routes(), { host })));
    mail.routes['/litter'] =
      `<script>localStorage.extra = localStorage.token = 'x'; document.cookie = 'new=1'</script>`;
    for (const site of [mail, bank]) await signIn(app, site);
    expect(await inTask(app, mail)).toBe(ALL);
    expect(mail.requests.map((request) => request.path)).not.toContain('/');

    const task = await app.start({ text: `Look at ${mail.url('/litter')}` });
    const elsewhere = seenBy(bank, (url) => task.perform({ action: 'navigate', url }));
    await app.approve();
    expect(await elsewhere).toBe('');
    await endTask(app);
    expect(await inOwnTab(app, mail)).toBe(ALL);
  });

  test('a cookie or refresh token that rotates reaches the user’s tabs, the open task and the next one', async ({
    serve,
  }) => {
    let serial = 0;
    const site = await serve(
      {
        '/who': routes()['/who'],
        '/rotate': (response) =>
          response.setHeader('set-cookie', `id=${++serial}; HttpOnly`).end(`<title>Rotated</title>
            <script>localStorage.token = 'refresh_token-${serial}'</script>`),
        '/out': (response) => response.setHeader('set-cookie', 'id=; Max-Age=0').end('<title>Out</title>'),
      },
      { host: 'rotating.test' },
    );
    const inUsersTab = async (page: string, title: string) => {
      await visit(app, site.url(page));
      await expect(app.chrome.getByRole('tab', { selected: true })).toHaveText(title);
      await closeTab(app);
    };
    await inUsersTab('/rotate', 'Rotated');
    const task = await app.start({ text: `Look at ${site.url('/rotate')}` });
    await expect.poll(() => inOwnTab(app, site)).toBe('id=2 refresh_token-2');
    await inUsersTab('/rotate', 'Rotated');
    const inOpenTask = () => seenBy(site, (url) => task.perform({ action: 'navigate', url }));
    await expect.poll(inOpenTask).toBe('id=3 refresh_token-3');
    await task.perform({ action: 'navigate', url: site.url('/rotate') });
    await endTask(app);
    expect(await inTask(app, site)).toBe('id=4 refresh_token-4');

    // A rotation must not undo the user's sign-out.
    const late = await app.start({ text: `Look at ${site.url('/who')}` });
    await inUsersTab('/out', 'Out');
    await late.perform({ action: 'navigate', url: site.url('/rotate') });
    await endTask(app);
    expect(await inOwnTab(app, site)).not.toContain('id=');
  });

  test('a sign-in is kept from a task’s tab, and once removed signs in no tab and no task', async ({ serve }) => {
    const [shop, news] = await Promise.all(['www.shop.test', 'news.test'].map((host) => serve(routes(), { host })));
    await signIn(app, news);
    await app.start({ text: `Look at ${shop.url('/in')}` });
    await expect(app.chrome.getByRole('tab', { selected: true })).toContainText('Signed in');
    await openSettings(app, 'Sign-ins');
    await button(app, 'Keep this sign-in').click();
    await expect(button(app, 'Remove shop.test')).toBeVisible();
    await endTask(app);

    const task = await app.start({ text: `Look at ${shop.url()}` });
    const inOpenTask = () => seenBy(shop, (url) => task.perform({ action: 'navigate', url }));
    expect(await inOpenTask()).toBe(ALL);
    await openSettings(app, 'Sign-ins');
    await button(app, 'Remove shop.test').click();
    await button(app, 'Yes, remove').click();
    await expect(button(app, 'Remove shop.test')).toBeHidden();
    expect(await inOpenTask()).toBe('');
    await endTask(app);
    expect([await inTask(app, shop), await inOwnTab(app, shop), await inOwnTab(app, news)]).toEqual(['', '', ALL]);

    await openSettings(app, 'Sign-ins');
    await button(app, 'Clear all browsing data').click();
    await button(app, 'Yes, clear').click();
    await expect(app.chrome.getByText('No site has stored anything yet.')).toBeVisible();
    expect(readFileSync(path.join(app.dataDir, 'visits.json'), 'utf8')).not.toContain('news.test');
    expect(readdirSync(app.dataDir)).not.toContain('sign-ins.json');
    expect(await inOwnTab(app, news)).toBe('');
  });
});
