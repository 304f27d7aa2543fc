import { readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, launchApp, test } from './support/app.ts';
import { makeFolder, mockModel, removeFolder } from './support/commands.ts';

const STORED = 'stored+Secret/7731';
const TYPED = 'typed&Secret 4410';
const COOKIE = 'cookie-Secret-9052';
const KEY = 'key-Secret-6628';

const invoke = (app, name, argument?) =>
  app.chrome.evaluate(([command, given]) => window.countersign.invoke(command, given), [name, argument]);

function spellings(secret) {
  const encoded = [encodeURIComponent(secret), new URLSearchParams({ s: secret }).toString().slice(2)];
  const texts = [secret, ...encoded, btoa(secret).replace(/.=+$/, ''), Buffer.from(secret).toString('hex')];
  return [...texts.map((text) => Buffer.from(text)), Buffer.from(secret, 'utf16le')];
}

function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return entries.map(({ parentPath, name }) => path.join(parentPath, name)).map((file) => [file, readFileSync(file)]);
}

/** The names of the places that hold a planted secret, in any spelling. */
function leaks(places) {
  const needles = [STORED, TYPED, COOKIE, KEY].flatMap(spellings);
  return places
    .filter(([, content]) => needles.some((needle) => Buffer.from(content).includes(needle)))
    .map(([name]) => name);
}

test('a planted secret is absent from every prompt, log and file', async ({ serve }) => {
  const site = await serve({
    '/': `<form method="post" action="/sign-in"><input type="password" name="password" aria-label="Password">
      <input type="password" name="pin" aria-label="PIN"><button>Sign in</button></form>`,
    // A careless site, which repeats both secrets in its address, title and text.
    'POST /sign-in': (response, { body }) =>
      response.writeHead(303, { location: `/home?${body}`, 'set-cookie': `id=${COOKIE}; Max-Age=999` }).end(),
    '/home': `<title>${STORED}</title><p>Welcome. You used ${STORED} and ${TYPED.replace('&', '&amp;')}.`,
  });
  const [dataDir, model] = await Promise.all([makeFolder(), mockModel()]);
  const app = await launchApp({ dataDir, env: { ...model.env, COUNTERSIGN_API_KEY: KEY } });
  let output = '';
  for (const stream of app.electron.process().stdio.slice(1, 3)) stream.on('data', (chunk) => (output += chunk));
  await invoke(app, 'secrets.add', { name: 'mail', origin: site.origin, kind: 'password', value: STORED });
  await app.main.evaluate(({ app: main }, key) => main.stores.keys.set('openai', key), KEY);

  model.plan.push(
    { action: 'ask', question: 'Please type your PIN.' },
    { action: 'type', on: 'Password', text: '{{secret:mail}}' },
    { action: 'click', on: 'Sign in' },
    { action: 'read' },
  );
  await invoke(app, 'task.start', { text: `Sign in at ${site.url()}`, role: 'full', attachments: [] });
  await expect(app.chrome.getByText('Please type your PIN.')).toBeVisible();
  await (await app.page(site.url())).getByLabel('PIN').fill(TYPED);
  await invoke(app, 'task.answer', { text: 'I have.' });
  await expect(async () => {
    if (await app.card.isVisible()) await app.approve();
    expect(await app.main.evaluate(({ app: main }) => main.tasks.current().record().status)).toBe('done');
  }).toPass({ intervals: [100], timeout: 30_000 });
  const settings = await invoke(app, 'signIns.keep');
  await app.close();
  await model.close();

  expect(Object.fromEntries(new URLSearchParams(site.writes()[0].body))).toEqual({ password: STORED, pin: TYPED });
  expect(model.received.at(-1).body).toContain('Welcome');
  const files = filesIn(dataDir);
  expect(files.map(([file]) => path.basename(file))).toEqual(
    expect.arrayContaining(['secrets.json', 'model-keys.json', 'sign-ins.json', 'log.jsonl', 'index.jsonl']),
  );
  const prompts = model.received.map(({ body }, index) => [`prompt ${index}`, body]);
  expect(leaks([...prompts, ...files, ['output', output], ['settings', JSON.stringify(settings)]])).toEqual([]);
  await removeFolder(dataDir);
});

test('a kept sign-in outlasts a restart, and reaches only a task whose mandate names its site', async ({ serve }) => {
  const setsCookie = (response) => response.setHeader('set-cookie', `id=${COOKIE}; HttpOnly`).end('Signed in');
  const mail = await serve({ '/sign-in': setsCookie }, { host: 'mail.test' });
  const news = await serve({}, { host: 'news.test' });
  const dataDir = await makeFolder();
  const first = await launchApp({ dataDir });
  await first.start({ text: 'Look at the mail', startUrl: mail.url('/sign-in') });
  expect((await invoke(first, 'signIns.keep')).signIns).toMatchObject([{ site: 'mail.test' }]);
  await first.close();

  const app = await launchApp({ dataDir });
  const cookieAt = (page) => mail.requests.find((request) => request.path === page).headers.cookie;
  await (await app.start({ text: 'Look at the mail', startUrl: mail.url('/named') })).finish();
  expect(cookieAt('/named')).toBe(`id=${COOKIE}`);
  const elsewhere = await app.start({ text: 'Read the news', startUrl: news.url() });
  await elsewhere.perform({ action: 'navigate', url: mail.url('/unnamed') });
  expect(cookieAt('/unnamed')).toBeUndefined();
  await app.close();
  await removeFolder(dataDir);
});

test('without a keyring no secret is written, and without an audit log nothing is released', async ({ serve }) => {
  const site = await serve({
    '/': `<form method="post" action="/send"><input type="hidden" name="to" value="dana@example.test"><button>Send</button></form>`,
  });
  const app = await launchApp({ keyring: false });
  const view = await invoke(app, 'secrets.add', { name: 'mail', origin: site.origin, kind: 'password', value: STORED });
  expect(view).toMatchObject({ keyring: false, secrets: [{ name: 'mail' }] });
  expect(readdirSync(app.dataDir)).not.toContain('secrets.json');

  const task = await app.start({
    text: 'Send it to dana@example.test',
    startUrl: site.url(),
    steps: [{ click: 'Send' }],
  });
  await expect(app.card).toBeVisible();
  rmSync(path.join(app.dataDir, 'audit/log.jsonl'));
  await app.approve();
  await task.finish();
  expect(site.writes()).toEqual([]);
  await app.close();
});
