import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, redirect, test } from './support/shell.ts';

test('holds a form with its body, and reports the status once it is released', async ({ shell, serve }) => {
  const site = await serve({ '/': '<form method=post action=/hold><input name=to value=dana><button>Send</button>' });
  const page = await shell.open(site.url());
  await page.getByRole('button').click({ noWaitAfter: true });
  await expect
    .poll(() => shell.asked('/hold'))
    .toMatchObject([{ kind: 'page', method: 'POST', body: 'to=dana', initiator: site.origin, pageUrl: site.url() }]);
  expect(site.writes()).toEqual([]);

  await shell.rule(true);
  await expect.poll(() => shell.asked('/hold')).toMatchObject([{ outcome: { status: 200 } }]);
  expect(site.writes()).toMatchObject([{ body: 'to=dana' }]);
  expect(await shell.asked(site.url())).toContainEqual(expect.objectContaining({ url: site.url(), initiator: null }));
});

for (const word of ['hold', 'refuse', 'throw']) {
  test(`keeps the page and its form when the gate's answer is to ${word} and not release`, async ({ shell, serve }) => {
    const site = await serve({ '/': `<form method=post action=/${word}><input name=note><button>Send</button>` });
    const page = await shell.open(site.url());
    await page.getByRole('textbox').fill('half written');
    await page.getByRole('button').click({ noWaitAfter: true });
    if (word === 'hold') await shell.rule(false);
    await expect.poll(() => shell.asked(word)).toHaveLength(1);
    await expect.poll(shell.tabs).toMatchObject([{ url: site.url(), loading: false, failure: null }]);
    await expect(page.getByRole('textbox')).toHaveValue('half written');
    expect(site.writes()).toEqual([]);
  });
}

test('shows the gate every way a page can send', async ({ shell, serve }) => {
  const frame = await serve(
    { '/': `<script>fetch('/refuse', { method: 'POST', body: 'frame' })</script>` },
    { host: 'other.localhost' },
  );
  const site = await serve({
    '/': `<iframe src="${frame.url()}"></iframe><script>
      const post = (body) => fetch('/refuse', { method: 'POST', body, keepalive: true });
      post(new Blob(['bl', 'ob']));
      navigator.sendBeacon('/refuse', 'beacon');
      new Worker('/worker.js?dedicated');
      new SharedWorker('/worker.js?shared');
      addEventListener('pagehide', () => { navigator.sendBeacon('/refuse', 'last beacon'); post('last fetch'); });
    </script>`,
    '/worker.js': `fetch('/refuse', { method: 'POST', body: location.search })`,
  });
  const bodies = async () => (await shell.asked('/refuse')).map(({ body }) => String(body)).sort();
  await shell.load(site.url());
  await expect.poll(bodies).toEqual(['?dedicated', '?shared', 'beacon', 'blob', 'frame']);
  expect(await shell.asked(frame.url('/refuse'))).toMatchObject([{ initiator: frame.origin, pageUrl: site.url() }]);

  await shell.load('about:blank');
  await expect.poll(bodies).toEqual(expect.arrayContaining(['last beacon', 'last fetch']));
  expect([...site.writes(), ...frame.writes()]).toEqual([]);
});

test('sends nothing that a page saves for when its tab closes', async ({ shell, serve }) => {
  const site = await serve({
    '/': `<script>
      fetch('/hold', { method: 'POST', keepalive: true });
      addEventListener('pagehide', () => {
        for (const end = Date.now() + 400; Date.now() < end; ) navigator.sendBeacon('/last', 'words') && spin(20);
      });
      function spin(ms) { for (const end = Date.now() + ms; Date.now() < end; ); }
    </script>`,
    '/next': (response) => setTimeout(() => response.end('Next'), 600),
  });
  await shell.load(site.url());
  await expect.poll(() => shell.asked('/hold')).toHaveLength(1);
  await shell.main.evaluate(({ group }) => group.dispose());
  await shell.rule(true);
  expect(await shell.asked('/hold')).toMatchObject([{ outcome: { error: 'net::ERR_ABORTED' } }]);
  await shell.main.evaluate((main) => main.renew());
  await shell.load(site.url('/next'));
  expect(site.writes()).toEqual([]);
});

test('tells the gate when a page gives up on a held request', async ({ shell, serve }) => {
  const site = await serve({
    '/': `<script>const sending = new AbortController(); fetch('/hold', { method: 'POST', signal: sending.signal })</script>`,
  });
  const page = await shell.open(site.url());
  await expect.poll(() => shell.asked('/hold')).toHaveLength(1);
  await page.evaluate('sending.abort()');
  await expect.poll(() => shell.asked('/hold')).toMatchObject([{ outcome: { error: 'net::ERR_ABORTED' } }]);
});

test('marks a streamed body as unreadable', async ({ shell, serve }) => {
  const site = await serve({
    '/': `<script>fetch('/refuse', { method: 'POST', duplex: 'half', body: new Blob(['x']).stream() })</script>`,
  });
  await shell.load(site.url());
  await expect.poll(() => shell.asked('/refuse')).toMatchObject([{ body: 'unreadable' }]);
});

test('reads an attached file into the body, and refuses any other', async ({ shell, serve }) => {
  const site = await serve({
    '/': `<form method=post action=/upload enctype=multipart/form-data target=sink><input type=file name=f>
      <button>Submit</button><button type=button onclick="fetch('/upload', { method: 'POST', body: new FormData(form) })">Fetch</button>
      <button type=button onclick="fetch('/upload', { method: 'POST', body: f.files[0] })">Raw</button>
      </form><iframe name=sink></iframe>`,
  });
  const page = await shell.open(site.url());
  async function send(name: string, buttons: string[]) {
    await writeFile(path.join(shell.dataDir, name), `contents of ${name}`);
    await page.locator('input').setInputFiles(path.join(shell.dataDir, name));
    for (const button of buttons) await page.getByRole('button', { name: button }).click();
  }
  await send('attached.txt', ['Submit', 'Fetch', 'Raw']);
  await expect.poll(site.writes).toHaveLength(3);
  const sent = site
    .writes()
    .map(({ body }) => body)
    .sort();
  expect(sent).toEqual(Array(3).fill(expect.stringContaining('contents of attached.txt')));
  expect((await shell.asked('/upload')).map(({ body }) => String(body)).sort()).toEqual(sent);

  await send('private.txt', ['Submit']);
  await expect.poll(shell.refusals).toEqual(['guard.file']);
  expect(site.writes()).toHaveLength(3);
});

test('asks about each hop of a redirect, with the body that it would resend', async ({ shell, serve }) => {
  const other = await serve({}, { host: 'other.test' });
  const site = await serve(
    {
      '/': '<form method=post action=/hold><input name=a value=1><button>Go</button>',
      '/hold': redirect(other.url('/refuse'), 307),
    },
    { host: 'shop.test' },
  );
  const page = await shell.open(site.url());
  await page.getByRole('button').click({ noWaitAfter: true });
  await shell.rule(true);
  await expect.poll(() => shell.asked('/refuse')).toMatchObject([{ body: 'a=1', redirectedFrom: site.url('/hold') }]);
  expect(await shell.asked('/hold')).toMatchObject([{ outcome: { status: 307 } }]);
  await expect.poll(shell.tabs).toMatchObject([{ url: site.url(), loading: false }]);
  expect(other.requests).toEqual([]);
});

test('leaves the cookies off a request that is released without its sign-in', async ({ shell, serve }) => {
  const site = await serve({
    '/': `<script>document.cookie = 'id=1'; fetch('/signed').then(() => fetch('/anonymous'))</script>`,
  });
  await shell.load(site.url());
  await expect.poll(() => site.requests.map((request) => request.path)).toContain('/anonymous');
  const cookies = Object.fromEntries(site.requests.map((request) => [request.path, request.headers.cookie]));
  expect([cookies['/signed'], cookies['/anonymous']]).toEqual(['id=1', undefined]);
});

test('opens nothing but web addresses, whoever asks', async ({ shell, serve }) => {
  const site = await serve({ '/': '<title>Home</title>', '/away': redirect('other-app://open') });
  const page = await shell.open(site.url());
  for (const url of [
    `file://${shell.dataDir}/`,
    'data:text/html,x',
    'javascript:1',
    'countersign://chrome/index.html',
    'mailto:a@b.test',
  ]) {
    await expect(shell.load(url)).rejects.toThrow('Only web addresses');
  }
  const attempts = [
    `location = 'mailto:a@b.test'`,
    `location = '/away'`,
    `open('other-app://open')`,
    `document.body.append(Object.assign(document.createElement('iframe'), { src: 'other-app://open' }))`,
  ];
  for (const attempt of attempts) {
    const before = (await shell.refusals()).length;
    await page.evaluate(`void (${attempt})`);
    await expect.poll(async () => (await shell.refusals()).slice(before), attempt).toEqual(['guard.scheme']);
  }
  expect(await shell.tabs()).toMatchObject([{ url: site.url(), title: 'Home' }]);
});

test('refuses a certificate that nobody has signed', async ({ shell, serve }) => {
  const site = await serve({}, { host: 'impostor.test', trusted: false });
  await expect(shell.load(site.url())).rejects.toThrow('certificate');
  expect(await shell.tabs()).toMatchObject([{ origin: null, failure: { kind: 'certificate' } }]);
  expect(await shell.refusals()).toContain('guard.certificate');
  expect(site.requests).toEqual([]);
});

test('follows a public name to a private address only if the user typed it', async ({ shell, serve }) => {
  const site = await serve({ '/': '<title>Intranet</title>' }, { host: 'wiki.inward.test' });
  await expect(shell.load(site.url())).rejects.toThrow('private network');
  expect(await shell.refusals()).toContain('guard.resolves-private');
  expect(site.requests).toEqual([]);

  await shell.main.evaluate(({ window }, url) => window.tabs.navigate(url), site.url());
  await expect.poll(shell.tabs).toMatchObject([{ title: 'Intranet' }]);
});

test('opens a popup as a tab that can answer its opener', async ({ shell, serve }) => {
  const provider = await serve(
    { '/': `<button onclick="opener.postMessage('signed in', '*'); window.close()">Allow</button>` },
    { host: 'id.test' },
  );
  const site = await serve(
    {
      '/': `<script>onmessage = ({ data }) => (document.title = data)</script><button onclick="window.open('${provider.url()}', 'id', 'width=400')">Sign in</button>`,
    },
    { host: 'app.test' },
  );
  const page = await shell.open(site.url());
  await page.getByRole('button').click();
  await shell.page(provider.url());
  expect(await shell.asked(provider.url())).toContainEqual(
    expect.objectContaining({ kind: 'page', initiator: site.origin }),
  );
  await shell.main.evaluate(async ({ group }) =>
    (await group.active().page())
      .getByRole('button')
      .click()
      .catch(() => {}),
  );
  await expect.poll(shell.tabs).toMatchObject([{ title: 'signed in' }]);
});

test('keeps a popup that is opened empty and filled in later', async ({ shell, serve }) => {
  const site = await serve({ '/': '' });
  const page = await shell.open(site.url());
  await page.evaluate(`window.popup = open(''); popup.document.write('<title>Wait</title>'); popup.document.close()`);
  await expect.poll(shell.tabs).toMatchObject([{}, { loading: false }]);
  await page.evaluate(`popup.location = '/next'`);
  await expect.poll(shell.tabs).toMatchObject([{}, { url: site.url('/next') }]);
});

test('shows the gate the requests that links make on the side', async ({ shell, serve }) => {
  const site = await serve({
    '/': '<a download href=/refuse-download>Save</a> <a href=#top ping=/refuse-ping>Top</a>',
  });
  const page = await shell.open(site.url());
  for (const link of await page.getByRole('link').all()) await link.click();
  await expect.poll(() => shell.asked('/refuse-download')).toMatchObject([{ initiator: site.origin }]);
  await expect.poll(() => shell.asked('/refuse-ping')).toMatchObject([{ kind: 'beacon' }]);
  expect(site.requests.filter((request) => request.path.includes('refuse'))).toEqual([]);
});

test('leaves no tab for a popup that the gate refuses', async ({ shell, serve }) => {
  const site = await serve({ '/': '' });
  const page = await shell.open(site.url());
  expect(await page.evaluate(`open('/unwanted') === null`)).toBe(true);
  await page.evaluate(`void open('/refuse')`);
  await expect.poll(() => shell.asked('/refuse')).toHaveLength(1);
  await expect.poll(shell.tabs).toHaveLength(1);
  expect(site.requests.map((request) => request.path)).not.toContain('/refuse');
});

test('counts a link opened in a new tab as the page’s request, not the browser’s', async ({ shell, serve }) => {
  const site = await serve({ '/': '<a href=/next>Next</a>' });
  const page = await shell.open(site.url());
  await page.getByRole('link').click({ button: 'middle' });
  await expect.poll(shell.tabs).toMatchObject([{}, { url: site.url('/next') }]);
  expect(await shell.asked('/next')).toMatchObject([{ initiator: site.origin }]);
});

test('gives each group a session with nothing of the one before', async ({ shell, serve }) => {
  const site = await serve({
    '/': '',
    '/cached': (response) => response.writeHead(200, { 'cache-control': 'max-age=600' }).end(),
  });
  const survey = `(async () => [document.cookie, localStorage.length, (await indexedDB.databases()).length, (await caches.keys()).length])()`;
  const first = await shell.open(site.url());
  await first.evaluate(`(async () => {
    document.cookie = 'id=1'; localStorage.id = 1; await caches.open('c'); await (await fetch('/cached')).text();
    await new Promise((done) => (indexedDB.open('d').onsuccess = done));
  })()`);
  expect(await first.evaluate(survey)).toEqual(['id=1', 1, 1, 1]);
  await shell.main.evaluate(({ group }) => group.active().zoom('in'));

  await shell.main.evaluate((main) => main.renew());
  const second = await shell.open(site.url());
  expect(await second.evaluate(survey)).toEqual(['', 0, 0, 0]);
  await second.evaluate(`fetch('/cached').then(() => {})`);
  expect(site.requests.filter((request) => request.path === '/cached')).toHaveLength(2);
  expect(await shell.tabs()).toMatchObject([{ zoom: 1 }]);
});
