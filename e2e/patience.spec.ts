import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { Server } from 'socket.io';
import { expect, test } from './support/app.ts';

// One minute serves both: the socket has no card of its own while the form's card waits.
test('a socket.io app that may load idles for a minute with no card, and an approval given after that minute still sends', async ({
  app,
  serve,
}) => {
  test.setTimeout(120_000);
  const site = await serve({
    '/client.js': await readFile('node_modules/socket.io/client-dist/socket.io.min.js', 'utf8'),
    '/': `<label>To <input id="to"></label><button id="send">Send</button><script src="/client.js"></script>
      <script>io(); send.onclick = () => fetch('/send', { method: 'POST', body: new URLSearchParams({ to: to.value }) })</script>`,
  });
  const io = new Server(site.server, { serveClient: false });
  const events: string[] = [];
  io.on('connection', (socket) => {
    socket.conn.on('upgrade', () => events.push('upgrade'));
    socket.on('disconnect', () => events.push('disconnect'));
  });
  const text = `Send a greeting to dana@example.test at ${site.url()}`;
  await app.main.evaluate(
    ({ app }, origin) => app.stores.remembered.add({ origin, kind: 'load', value: '' }, 'Loads'),
    site.origin,
  );
  const task = await app.start({ text, mandate: { steps: [{ verb: 'send', to: ['dana@example.test'] }] } });
  await expect.poll(() => events).toEqual(['upgrade']);
  await task.type('To', 'dana@example.test');

  const sending = task.click('Send');
  await expect(app.card).toBeVisible();
  await sleep(61_000);
  expect(site.writes()).toEqual([]);
  await app.approve();

  expect(await sending).toMatchObject({ ok: true, effects: [{ kind: 'sent', status: 200 }] });
  expect(site.writes().map(({ body }) => body)).toEqual(['to=dana%40example.test']);
  expect(events).toEqual(['upgrade']);
  expect(await task.record()).toMatchObject({ cards: [{ outcome: 'approved' }], notices: [] });
  io.disconnectSockets(true);
});
