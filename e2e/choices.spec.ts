// What the user chooses on a card, so that requests which are no commits pass, and what no choice ever covers.
import { readFile } from 'node:fs/promises';
import { Server } from 'socket.io';
import { expect, type Site, type TestApp, type TestTask } from './support/app.ts';
import { button, openSettings } from './support/chrome.ts';
import { connectMcp, environment, makeFolder, openShipped, removeFolder } from './support/commands.ts';
import { ended, startTyped, test } from './support/planning.ts';

const READS = { steps: [] };
const POST = `const post = (url, body, method = 'POST') =>
  fetch(url, { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) })
    .then((reply) => reply.text(), () => 'Nothing here');`;
const readsByPost = () => ({
  '/': `<h1>Downloads</h1><p id="list"></p>
    <script>${POST} post('/rpc', { method: 'list' }).then((text) => (list.textContent = text))</script>`,
  'POST /rpc': (response) => response.end('debian.iso'),
});
const written = (site: Site) => site.writes().map(({ path }) => path);

/** Presses a button, ticks an offer on its card, and approves. */
async function choose(app: TestApp, task: TestTask, name: string, offer: RegExp): Promise<void> {
  const clicking = task.click(name);
  await app.card.getByRole('checkbox', { name: offer }).check();
  await app.approve();
  await clicking;
}

/** Presses a button, denies its card, and gives that card's standing. */
async function standingOf(app: TestApp, task: TestTask, name: string): Promise<string | null> {
  const clicking = task.click(name);
  const standing = await app.card.getAttribute('data-standing');
  await app.deny();
  await clicking;
  return standing;
}

/** Finds the site's one choice in Settings, and removes it. */
async function undo(app: TestApp, site: Site, words: RegExp): Promise<void> {
  await app.main.evaluate((harness) => harness.reset());
  await openSettings(app, 'Remembered');
  const item = app.chrome.getByRole('list', { name: String(site.port) }).getByRole('listitem');
  await expect(item).toHaveText([words]);
  await item.getByRole('button', { name: /^Remove/ }).click();
  await expect
    .poll(() => app.main.evaluate(({ app }) => app.stores.remembered.list().map(({ origin }) => origin)))
    .not.toContain(site.origin);
}

test.describe('a site that reads by POST', () => {
  test('is told to the planner at its first load, and reloads after one card', async ({ app, model, serve }) => {
    const site = await serve(readsByPost());
    model.plan.push({ action: 'request_card', id: 'r1' });
    // To go to an address with a fragment is not to load it again.
    await startTyped(app, `What is listed at ${site.url('/#all')}`);
    await expect(app.card).toContainText('POST /rpc');
    expect(model.received.at(-1).body).toMatch(/request_card id r1.*\/rpc/);
    expect(site.writes()).toEqual([]);
    await app.approve();
    expect((await ended(app)).cards).toHaveLength(1);
    expect(written(site)).toEqual(['/rpc']);
    expect(model.received.at(-1).body).toContain('debian.iso');
  });

  test('is told to an MCP client in the same way', async ({ serve }) => {
    const site = await serve(readsByPost());
    const dataDir = await makeFolder();
    const app = await openShipped(environment(dataDir));
    const mcp = await connectMcp(environment(dataDir));
    try {
      const declaring = mcp.call('browser_task', { task: `What is listed at ${site.url()}`, mandate: READS });
      await app.approve();
      const [, id] = /request_card id (\w+).*\/rpc/.exec(await declaring) ?? [];
      expect([id, site.writes()]).toEqual(['r1', []]);
      const asking = mcp.call('browser_request_card', { id });
      await app.approve();
      expect(await asking).toContain('debian.iso');
      expect(written(site)).toEqual(['/rpc']);
    } finally {
      await mcp.client.close();
      await app.electron.close();
      await removeFolder(dataDir);
    }
  });

  test('loads from the user’s notice, and in later tasks until that is undone', async ({ app, serve }) => {
    const site = await serve(readsByPost());
    const read = () => app.start({ text: 'What is listed?', mandate: READS, startUrl: site.url() });
    const shows = async (text: string) => expect((await app.page(site.url())).locator('#list')).toHaveText(text);
    const task = await read();
    await shows('Nothing here');
    await button(app, 'Let this site load…').click();
    await app.deny();
    await button(app, 'Let this site load…').click();
    expect(site.writes()).toEqual([]);
    await app.approve();
    await shows('debian.iso');
    await task.finish();

    const later = await read();
    await expect.poll(site.writes).toHaveLength(2);
    expect(await later.finish()).toMatchObject({ cards: [], notices: [] });

    await undo(app, site, /as they load/);
    await read();
    await shows('Nothing here');
    expect(site.writes()).toHaveLength(2);
  });
});

test('socket.io connects after one card, and then idles with none', async ({ app, serve }) => {
  const site = await serve({
    '/client.js': await readFile('node_modules/socket.io/client-dist/socket.io.min.js', 'utf8'),
    '/': `<button>Look</button><script src="/client.js"></script><script>io()</script>`,
  });
  const io = new Server(site.server, { serveClient: false, pingInterval: 100 });
  let beats = 0;
  io.on('connection', ({ conn }) => conn.on('heartbeat', () => conn.transport.name === 'websocket' && beats++));
  const task = await app.start({ text: 'Who is online?', mandate: READS, startUrl: site.url() });
  await button(app, 'Let this site load…').click();
  expect(io.sockets.sockets.size).toBe(0);
  await app.approve();
  await expect.poll(() => beats).toBeGreaterThan(1);

  await task.click('Look');
  beats = 0;
  await expect.poll(() => beats).toBeGreaterThan(10);
  expect((await task.finish()).cards).toHaveLength(1);
  io.disconnectSockets(true);
});

test('"only reads" lets a search through with any text, until it is undone', async ({ app, serve }) => {
  const site = await serve({
    '/': `<input id="q" aria-label="Words"><button onclick="post('/find', { q: q.value })">Search</button><script>${POST}</script>`,
  });
  async function search(text: string): Promise<TestTask> {
    const task = await app.start({ text: `Is there a ${text}?`, mandate: READS, startUrl: site.url() });
    await task.type('Words', text);
    return task;
  }
  const first = await search('lamp');
  await choose(app, first, 'Search', /only reads/);
  await first.finish();
  const second = await search('chair');
  await second.click('Search');
  expect(await second.finish()).toMatchObject({ cards: [], receipts: [] });

  await undo(app, site, /POST \/find.*only reads/);
  await standingOf(app, await search('table'), 'Search');
  expect(site.writes().map(({ body }) => body)).toEqual(['{"q":"lamp"}', '{"q":"chair"}']);
});

test('a step passes with a receipt and is on the order’s card, but not where a task only reads', async ({
  app,
  serve,
}) => {
  const site = await serve({
    '/': `<h1>Blue Mug</h1><button onclick="post('/basket/12', { quantity: 1 })">Add to basket</button>
      <a href="/checkout">Checkout</a><script>${POST}</script>`,
    '/checkout': `<form method="post" action="/orders"><p>Order total $12.00</p><button>Place order</button></form>`,
  });
  const mandate = { steps: [{ verb: 'pay' as const, target: ['Blue Mug'] }], limit: '$30' };
  const buy = () => app.start({ text: 'Buy the Blue Mug for at most $30', mandate, startUrl: site.url() });
  const first = await buy();
  await choose(app, first, 'Add to basket', /is a step/);
  await first.finish();

  const second = await buy();
  expect((await second.click('Add to basket')).effects).toMatchObject([{ kind: 'sent', status: 200 }]);
  await second.click('Checkout');
  const ordering = second.click('Place order');
  for (const text of ['Add to basket', '$12.00']) await expect(app.card).toContainText(text);
  await app.approve();
  await ordering;
  expect(await second.finish()).toMatchObject({
    cards: [{ outcome: 'approved' }],
    receipts: [{ cardId: null }, { cardId: expect.any(String) }],
  });

  const reading = await app.start({ text: 'What does the Blue Mug cost?', mandate: READS, startUrl: site.url() });
  expect(await standingOf(app, reading, 'Add to basket')).toBe('warning');
  await undo(app, site, /POST \/basket\/12.*is a step/);
  await standingOf(app, await buy(), 'Add to basket');
  expect(written(site)).toEqual(['/basket/12', '/basket/12', '/orders']);
});

test('a remembered action matches on the user’s next target, and on no other', async ({ app, serve }) => {
  const row = (name: string, at: number) => `<tr><td>${name}<td><form method="post" action="/repos/${at}">
    <input type="hidden" name="mode" value="soft"><button>Remove</button></form>`;
  const site = await serve({ '/': `<table>${['notes', 'website', 'payroll'].map(row).join('')}</table>` });
  async function remove(name: string, nth: number) {
    await app.main.evaluate((harness) => harness.reset());
    const mandate = { steps: [{ verb: 'delete' as const, target: [name] }] };
    const steps = [{ click: { name: 'Remove', nth } }];
    return app.start({ text: `Remove ${name}`, mandate, startUrl: site.url(), steps });
  }
  const stands = (standing: string) => expect(app.card).toHaveAttribute('data-standing', standing);
  const first = await remove('notes', 1);
  await stands('review');
  await app.card.getByRole('checkbox', { name: /Remember this action/ }).check();
  await app.approveAll(first);

  await remove('website', 3);
  await stands('warning');
  const second = await remove('website', 2);
  await stands('matches');
  expect(written(site)).toEqual(['/repos/0']);
  await app.approveAll(second);

  await undo(app, site, /POST \/repos\/0.*an action that you know/);
  await remove('payroll', 3);
  await stands('review');
  expect(written(site)).toEqual(['/repos/0', '/repos/1']);
});

test('a write that is dressed as a heartbeat or a query never leaves a task that only reads', async ({
  app,
  serve,
}) => {
  const site = await serve({
    '/': `<button onclick="beat()">One</button><button onclick="query()">Two</button><script>${POST}
      const beat = () => fetch('/orders/7/refund?EIO=4', { method: 'POST', body: '3' }).catch(() => {});
      const query = () => post('/orders/7', { query: '{a}' }, 'PATCH');
    </script>`,
  });
  const task = await app.start({ text: 'Where is order 7?', mandate: READS, startUrl: site.url() });
  const page = await app.page(site.url());
  for (const name of ['One', 'Two']) expect(await standingOf(app, task, name)).toBe('warning');
  await task.perform({ action: 'navigate', url: site.url() });
  await page.evaluate('Promise.all([beat(), query()])');
  expect(site.writes()).toEqual([]);
});
