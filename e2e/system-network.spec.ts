import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { WebSocketServer } from 'ws';
import { events } from '../electron/models/testing/mock-server.ts';
import { chatCompletionStream } from '../electron/models/testing/streams.ts';
import { expect, launchApp, test } from './support/app.ts';
import { authority } from './support/certificates.ts';
import { startProxy } from './support/proxy.ts';

test('follows the system’s proxy and authorities for pages, sockets, downloads and the model', async ({ serve }) => {
  const folder = await mkdtemp(path.join(tmpdir(), 'countersign-system-'));
  await writeFile(path.join(folder, 'office.pem'), (await authority).cert);
  const proxy = await startProxy('ann:s3cret');
  const env = {
    XDG_CURRENT_DESKTOP: '',
    https_proxy: `http://${proxy.address}`,
    no_proxy: 'direct.test',
    SSL_CERT_FILE: path.join(folder, 'office.pem'),
  };
  // Only the proxy finds these names.
  const [site, chat, files, model] = await Promise.all(
    ['www', 'chat', 'files', 'model'].map((name) => serve({}, { host: `${name}.remote.test` })),
  );
  const messages: string[] = [];
  new WebSocketServer({ server: chat!.server }).on('connection', (socket) =>
    socket.on('message', (data: Buffer) => messages.push(data.toString())),
  );
  site!.routes['/'] = `<title>Out</title><a href=${files!.url('/report.txt')}>Report</a>
    <script>new WebSocket('${chat!.origin.replace('http', 'ws')}').onopen = ({ target }) => target.send('hello')</script>`;
  files!.routes['/report.txt'] = (response) =>
    response.writeHead(200, { 'content-disposition': 'attachment' }).end('figures');
  const reply = events(chatCompletionStream(['{"action":"done",', '"answer":"ready"}']));
  model!.routes['/v1/chat/completions'] = (response, request) => reply(response, request as never);

  const app = await launchApp({ systemNetwork: true, env });
  try {
    const go = (url: string) =>
      app.main.evaluate(
        ({ app: { window } }, to) =>
          void window.tabs
            .active()
            ?.load(to)
            .catch(() => {}),
        url,
      );
    const dialog = app.chrome.getByRole('dialog', { name: /Sign in to the proxy/ });
    await go(site!.url());
    for (const password of ['wrong', 's3cret']) {
      await expect(dialog).toContainText(password === 'wrong' ? proxy.address : 'not accepted');
      await dialog.getByLabel('User name').fill('ann');
      await dialog.getByLabel('Password', { exact: true }).fill(password);
      await dialog.getByRole('button', { name: 'Sign in' }).click();
    }
    const page = await app.page(site!.url());
    await expect(page).toHaveTitle('Out');
    await expect.poll(() => messages).toEqual(['hello']);

    await app.main.evaluate(
      ({ app: { stores } }, downloadsFolder) => stores.settings.update({ downloadsFolder }),
      folder,
    );
    await page.getByRole('link').click();
    await expect.poll(() => readFile(path.join(folder, 'report.txt'), 'utf8').catch(String)).toBe('figures');

    const tested = await app.chrome.evaluate(
      (url) => window.countersign.invoke('model.test', { settings: { provider: 'compatible', url, model: 'office' } }),
      model!.url('/v1'),
    );
    expect(tested).toContain('valid action');
    expect(new Set(proxy.tunnels)).toEqual(
      new Set(['www', 'chat', 'files', 'model'].map((name) => `${name}.remote.test`)),
    );

    const [direct, inward, banned, impostor] = await Promise.all([
      serve({ '/': '<title>Direct</title>' }, { host: 'direct.test' }),
      serve({}, { host: 'wiki.inward.test' }),
      serve({}, { host: 'banned.test' }),
      serve({}, { host: 'impostor.test', trusted: false }),
    ]);
    await go(direct.url());
    await expect(await app.page(direct.url())).toHaveTitle('Direct');
    for (const [refused, why] of [
      [inward, 'private network'],
      [banned, 'proxy would not connect'],
      [impostor, 'certificate is not valid'],
    ] as const) {
      await go(refused.url());
      await expect(app.chrome.getByRole('alert')).toContainText(why);
    }
    expect(
      await app.electron.evaluate(
        (_, url) =>
          fetch(url).then(
            () => 'answered',
            () => 'refused',
          ),
        impostor.url(),
      ),
    ).toBe('refused');
    expect([inward, banned, impostor].flatMap(({ requests }) => requests)).toEqual([]);
    expect(proxy.tunnels.filter((host) => /direct|inward/.test(host))).toEqual([]);
  } finally {
    await app.close();
    proxy.close();
    await rm(folder, { recursive: true });
  }
});
