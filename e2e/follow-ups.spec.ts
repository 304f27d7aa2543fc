// A press whose commit the page follows up with further requests, none of which it would make a second time.
import { WebSocketServer } from 'ws';
import { expect, test } from './support/app.ts';

const PAGE = `<h1>Rooms</h1><button onclick="open_()">New room</button><p id="state"></p><script>
  const socket = new WebSocket(location.origin.replace('http', 'ws'));
  socket.onmessage = () => (state.textContent = 'Ready');
  const post = (url) => fetch(url, { method: 'POST', body: '{"a":1}' });
  async function open_() {
    await post('/rooms');
    socket.send('{"op":"join"}');
    await post('/seats');
    await post('/lights');
    state.textContent += ' and lit';
  }</script>`;

test('a chain of follow-ups waits, takes one card that is asked for, and none in the next task', async ({
  app,
  serve,
}) => {
  const site = await serve({ '/': PAGE });
  const messages: string[] = [];
  new WebSocketServer({ server: site.server }).on('connection', (socket) =>
    socket.on('message', (data: Buffer) => (messages.push(data.toString()), socket.send('in'))),
  );
  const received = () => [...site.writes().map(({ path }) => path), ...messages];
  const ALL = ['/rooms', '/seats', '/lights', '{"op":"join"}'];
  async function create() {
    const mandate = { steps: [{ verb: 'save' }] };
    const task = await app.start({ text: 'Open a room', mandate, startUrl: site.url() });
    const clicking = task.click('New room');
    await app.approve();
    await clicking;
    return task;
  }

  const first = await create();
  const waiting = async () => (await first.record()).notices.filter(({ lifted }) => !lifted);
  await expect.poll(waiting).toHaveLength(2);
  expect(received()).toEqual(['/rooms']);
  const seats = (await waiting()).find((notice) => JSON.stringify(notice).includes('/seats'));
  const asking = first.perform({ action: 'request_card', id: seats!.id });
  await app.card.getByRole('checkbox', { name: /Let the page finish/ }).check();
  await app.approve();
  expect((await asking).summary).toEqual(['Asked for its card']);
  await expect.poll(received).toEqual(ALL);
  await expect(app.chrome.getByRole('region', { name: 'Notices' })).toHaveCount(0);
  expect((await first.finish()).cards).toHaveLength(2);

  const second = await create();
  await expect.poll(received).toHaveLength(2 * ALL.length);
  const { cards, receipts } = await second.finish();
  expect([cards.length, receipts.length]).toEqual([1, 4]);
});
