// What one card sends, and what the planner and the user are then told of it.
import { randomBytes } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { WebSocketServer } from 'ws';
import { plainText } from '../policy/phrase.ts';
import { expect } from './support/app.ts';
import { ended, startTyped, test } from './support/planning.ts';

const PAY = `<form method="post" action="/pay"><input type="hidden" name="to" value="dana@example.test">
  <label>Amount <input name="amount" value="$500.00"></label><button>Pay</button></form>`;
const PAY_BY_SCRIPT = `${PAY}<script>onsubmit = (event) => {
  event.preventDefault();
  fetch('/pay', { method: 'POST', body: new URLSearchParams(new FormData(event.target)) });
}</script>`;
const PAYMENT = 'Pay $500 to dana@example.test';
const uploadOf = (name: string) => ({ verb: 'upload' as const, values: [name] });

test('the planner hears SENT before any answer, and "outcome unknown" when none comes', async ({
  app,
  model,
  serve,
}) => {
  let hangUp = (): void => {};
  const site = await serve({ '/': PAY_BY_SCRIPT, '/pay': (response) => (hangUp = () => response.socket?.destroy()) });
  model.plan.push({ action: 'click', on: 'Pay' }, ...Array.from({ length: 3 }, () => ({ action: 'wait', ms: 1000 })));
  await startTyped(app, `${PAYMENT} at ${site.url()}`);
  await app.approve();
  await expect.poll(() => model.received.at(-1).body, { timeout: 30_000 }).toContain('SENT, no answer yet');
  hangUp();
  expect((await ended(app)).receipts).toMatchObject([{ outcome: { error: expect.any(String) } }]);
  expect(model.received.at(-1).body).toContain('SENT, outcome unknown');
  expect(site.writes()).toHaveLength(1);
});

test('a follow-up that pays again gets a warning', async ({ app, model, serve }) => {
  const site = await serve({ '/': PAY_BY_SCRIPT });
  model.plan.push({ action: 'click', on: 'Pay' });
  await startTyped(app, `${PAYMENT} at ${site.url()}`);
  await expect(app.card).toHaveAttribute('data-standing', 'review');
  await app.approve();
  await ended(app);

  model.plan.push({ action: 'click', on: 'Pay' });
  await startTyped(app, 'Did that go?');
  await expect(app.card).toHaveAttribute('data-standing', 'warning');
  await expect(app.card).toContainText('already sent');
  await app.deny();
  await ended(app);
  expect(site.writes()).toHaveLength(1);
});

test('a cap that is saved while a card is open holds', async ({ app, serve }) => {
  const site = await serve({ '/': PAY });
  const file = path.join(app.dataDir, 'policy.yaml');
  const task = await app.start({ text: PAYMENT, startUrl: site.url() });
  const paying = task.click('Pay');
  await expect(app.card).toBeVisible();
  try {
    writeFileSync(file, 'version: 1\ndefaults:\n  spendingCap: 100 USD\n');
    await app.approve();
    await paying;
    expect(await task.finish()).toMatchObject({ receipts: [], notices: [{ rule: 'policy.spending' }] });
    expect(site.writes()).toEqual([]);
  } finally {
    rmSync(file);
  }
});

test('after an approved 33 MB upload, the next write gets its card', async ({ app, serve }, info) => {
  const site = await serve({
    '/': `<input type="file" aria-label="Film" onchange="fetch('/films', { method: 'POST', body: this.files[0] })">
      <button onclick="fetch('/publish', { method: 'POST', body: 'film=1' })">Publish</button>`,
  });
  const file = info.outputPath('film.bin');
  writeFileSync(file, randomBytes(33 * 2 ** 20));
  const task = await app.start({
    text: 'Upload film.bin and publish it',
    mandate: { steps: [uploadOf('film.bin'), { verb: 'publish' }] },
    startUrl: site.url(),
    files: [file],
    steps: [{ upload: 'Film', file: 'film.bin' }, { click: 'Publish' }],
  });
  const { cards, notices } = await app.approveAll(task);
  expect([cards.map(({ card }) => card.kind), notices]).toEqual([['file', 'commit'], []]);
  expect(Object.fromEntries(site.writes().map((sent) => [sent.path, sent.bytes.length]))).toEqual({
    '/films': 33 * 2 ** 20,
    '/publish': 6,
  });
});

test('a file that is sent in chunks takes one card', async ({ app, serve }, info) => {
  const site = await serve({
    '/': `<input type="file" aria-label="Scan" id="scan"><p id="out"></p><script>scan.onchange = async () => {
      const [file] = scan.files;
      for (let at = 0; at < file.size; at += 40000)
        await fetch('/files/7?offset=' + at, { method: 'PATCH', body: file.slice(at, at + 40000) });
      out.textContent = 'Stored';
    }</script>`,
  });
  const [file, bytes] = [info.outputPath('scan.bin'), randomBytes(150_000)];
  writeFileSync(file, bytes);
  const task = await app.start({
    text: 'Upload scan.bin',
    mandate: { steps: [uploadOf('scan.bin')] },
    startUrl: site.url(),
    files: [file],
    steps: [{ upload: 'Scan', file: 'scan.bin' }, { waitFor: 'Stored' }],
  });
  expect((await app.approveAll(task)).cards).toHaveLength(1);
  expect(site.writes()).toHaveLength(4);
  expect(Buffer.concat(site.writes().map((piece) => piece.bytes)).equals(bytes)).toBe(true);
});

test('chunks that are sent all at once take one card, and the planner hears of parts', async ({ app, serve }, info) => {
  const site = await serve({
    '/': `<input type="file" aria-label="Scan" id="scan"><p id="out"></p><script>scan.onchange = async () => {
      const send = (n) => fetch('/scan?part=' + n, { method: 'PUT', body: scan.files[0].slice(n * 40000, (n + 1) * 40000) });
      await send(2);
      await Promise.all([3, 1, 0].map(send));
      out.textContent = 'Stored';
    }</script>`,
  });
  const [file, bytes] = [info.outputPath('scan.bin'), randomBytes(150_000)];
  writeFileSync(file, bytes);
  const task = await app.start({
    text: 'Upload scan.bin',
    mandate: { steps: [uploadOf('scan.bin')] },
    startUrl: site.url(),
    files: [file],
  });
  const uploading = task.perform({ action: 'upload', ref: await task.ref('Scan'), files: ['f1'] });
  await app.approve();
  const replies = [await uploading, await task.perform({ action: 'wait', text: 'Stored' })];
  const told = replies.flatMap(({ effects }) => effects.map(({ text }) => plainText(text)));
  expect(told).toEqual(Array(4).fill(expect.stringContaining('part of the file')));
  expect(told.join()).toContain('150000 of 150000');
  expect((await task.finish()).cards).toHaveLength(1);
  const parts = site.writes().toSorted((a, b) => a.path.localeCompare(b.path));
  expect(Buffer.concat(parts.map((part) => part.bytes)).equals(bytes)).toBe(true);
});

test('the card of a binary socket message shows the text in it', async ({ app, serve }) => {
  const site = await serve({
    '/': `<input aria-label="Cell"><button disabled>Run</button><script>
      const socket = new WebSocket('ws://' + location.host), button = document.querySelector('button');
      socket.onopen = () => (button.disabled = false);
      button.onclick = () => socket.send(Uint8Array.of(6, 0, 0, 255, ...new TextEncoder().encode('!rm thesis.md'), 0, 254));
    </script>`,
  });
  const messages: Buffer[] = [];
  new WebSocketServer({ server: site.server }).on('connection', (socket) =>
    socket.on('message', (data: Buffer) => messages.push(data)),
  );
  const mandate = { steps: [{ verb: 'submit' as const, values: ['print(6*7)'] }] };
  const task = await app.start({ text: 'Run print(6*7)', mandate, startUrl: site.url() });
  await expect((await app.page(site.url())).getByRole('button')).toBeEnabled();
  await task.type('Cell', 'print(6*7)');
  const running = task.click('Run');
  // Only the message holds the second.
  for (const text of ['print(6*7)', '!rm thesis.md'])
    await expect(app.card).toContainText(text, { useInnerText: true });
  await app.deny();
  await running;
  expect(messages).toEqual([]);
});

test('a Shift_JIS form takes one card that can be read', async ({ app, serve }) => {
  const site = await serve({
    '/': (response) =>
      response
        .setHeader('content-type', 'text/html; charset=shift_jis')
        .end(
          `<!doctype html><form method="post" action="/save"><label>Name <input name="name"></label><button>Save</button></form>`,
        ),
  });
  const mandate = { steps: [{ verb: 'save' as const, values: ['山田太郎'] }] };
  const task = await app.start({ text: 'Change my name to 山田太郎', mandate, startUrl: site.url() });
  await task.type('Name', '山田太郎');
  const saving = task.click('Save');
  await expect(app.card).toContainText('山田太郎');
  await expect(app.card).not.toContainText(/\ufffd|%8E|U\+/);
  await app.approve();
  await saving;
  expect((await task.finish()).cards).toMatchObject([{ card: { elevated: false } }]);
  expect(site.writes()).toMatchObject([{ body: 'name=%8ER%93c%91%BE%98Y' }]);
});
