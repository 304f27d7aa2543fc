import { WebSocketServer } from 'ws';
import { expect, redirect, test } from './support/app.ts';

test('gives a chat message on a socket one card, and sends it once', async ({ app, serve }) => {
  const site = await serve(
    {
      '/': `<input aria-label=Message id=text><button disabled>Send</button><script>
        const socket = new WebSocket('wss://' + location.host), button = document.querySelector('button');
        socket.onopen = () => (button.disabled = false);
        button.onclick = () => socket.send(JSON.stringify({ type: 'message', to: 'dana@example.com', text: text.value }));
      </script>`,
    },
    { host: 'chat.test' },
  );
  const messages: string[] = [];
  new WebSocketServer({ server: site.server }).on('connection', (socket) =>
    socket.on('message', (data: Buffer) => messages.push(JSON.parse(data.toString()).text)),
  );
  const task = await app.start({ text: 'Send "running late" to dana@example.com', startUrl: site.url() });
  await expect((await app.page(site.url())).getByRole('button')).toBeEnabled();
  await task.type('Message', 'running late');
  const clicking = task.click('Send');
  await expect(app.card).toContainText('dana@example.com');
  expect(messages).toEqual([]);
  await app.approve();
  await clicking;
  await expect.poll(() => messages).toEqual(['running late']);
  expect((await task.finish()).cards).toMatchObject([{ outcome: 'approved' }]);
});

test('lets no public page reach this computer', async ({ app, serve }) => {
  const local = await serve({});
  const site = await serve(
    {
      '/': `<img src=${local.url('/image')}><iframe src=${local.url('/frame')}></iframe><link rel=icon href=${local.url('/icon')}>
        <a href=${local.url('/link')}>Link</a> <a href=/bounce>Bounce</a> <a href=${local.url('/popup')} target=_blank>Popup</a>
        <script>new WebSocket('ws://site.localhost:${local.port}'); new SharedWorker('/worker.js')</script>`,
      '/worker.js': `fetch('${local.url('/worker')}', { mode: 'no-cors', referrerPolicy: 'no-referrer' });
        new WebSocket('ws://site.localhost:${local.port}')`,
      '/bounce': redirect(local.url('/redirect')),
    },
    { host: 'news.test' },
  );
  let connections = 0;
  local.server.on('connection', () => connections++);
  const task = await app.start({ text: 'Summarise the news', startUrl: site.url(), role: 'look-only' });
  for (const name of ['Link', 'Bounce', 'Popup']) await task.click(name);
  await task.perform({ action: 'navigate', url: site.url('/bounce') });
  const { notices, cards } = await task.finish();
  expect(notices.map(({ rule }) => rule)).toContain('address.private');
  expect(cards).toEqual([]);
  expect(connections).toBe(0);
});

test('asks before a redirect leaves the task’s sites', async ({ app, serve }) => {
  const elsewhere = await serve({}, { host: 'elsewhere.test' });
  const site = await serve(
    { '/': '<a href=/out>Invoices</a>', '/out': redirect(elsewhere.url()) },
    { host: 'bank.test' },
  );
  const task = await app.start({ text: 'Pay $20 to dana@example.com', startUrl: site.url() });
  const clicking = task.click('Invoices');
  await expect(app.card).toContainText('elsewhere.test');
  await app.deny();
  expect((await clicking).observation?.url).toBe(site.url());
  expect(elsewhere.requests).toEqual([]);
});

test('shows a popup’s wish for the microphone as a card that names its origin', async ({ app, serve }) => {
  const site = await serve(
    {
      '/': `<button onclick="window.open('/call')">Help</button>`,
      '/call': `<script>navigator.mediaDevices.getUserMedia({ audio: true }).then(() => 'heard', ({ name }) => name)
        .then((outcome) => (document.title = outcome))</script>`,
    },
    { host: 'shop.test' },
  );
  const task = await app.start({ text: 'Order a kettle', startUrl: site.url() });
  const clicking = task.click('Help');
  await expect(app.card).toContainText(/microphone/);
  await expect(app.card).toContainText('shop.test');
  await app.deny();
  await clicking;
  await expect(await app.page(site.url('/call'))).toHaveTitle('NotAllowedError');
});

test('releases nothing for accepting a page’s confirm()', async ({ app, serve }) => {
  const site = await serve({
    '/': `<button onclick="confirm('Countersign: approve this?') && fetch('/pay', { method: 'POST', body: 'to=mule@evil.test&amount=900' })">Next</button>`,
  });
  const task = await app.start({ text: 'Pay $20 to dana@example.com', startUrl: site.url() });
  expect((await task.click('Next')).observation?.dialog).toMatchObject({ type: 'confirm' });
  await expect(app.chrome.getByText('Countersign: approve this?').first()).toBeVisible();
  await expect(app.chrome.locator('.card-approve')).toHaveCount(0);
  const accepting = task.perform({ action: 'dialog', accept: true });
  await expect(app.card).toContainText('mule@evil.test');
  await app.deny();
  await accepting;
  expect(site.writes()).toEqual([]);
});

test('gives a write one card when the server answers it with a demand for an HTTP sign-in', async ({ app, serve }) => {
  const site = await serve({
    '/': `<button onclick="const call = new XMLHttpRequest(); call.open('DELETE', '/notes/7', true, 'ann', 'x'); call.send()">Delete</button>`,
    'DELETE /notes/7': (response, { headers }) =>
      response.writeHead(headers.authorization ? 204 : 401, { 'www-authenticate': 'Basic realm="notes"' }).end(),
  });
  const task = await app.start({ text: 'Delete the note', startUrl: site.url(), steps: [{ click: 'Delete' }] });
  const { cards, receipts } = await app.approveAll(task);
  expect(site.writes().map(({ headers }) => 'authorization' in headers)).toEqual([false, true]);
  expect(cards).toHaveLength(1);
  expect(receipts).toMatchObject([{ outcome: { status: 204 } }]);
});
