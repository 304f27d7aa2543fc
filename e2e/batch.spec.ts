import { expect } from '@playwright/test';
import { connectMcp, environment, makeFolder, openShipped, refIn, removeFolder } from './support/commands.ts';
import { test } from './support/launch.ts';

const NOTES = `<label>Note <input></label>
  <button onclick="fetch('/save', { method: 'POST', body: document.querySelector('input').value })">Save</button>
  <a href="/tools">Tools</a>`;
const TOOLS = `<p></p><script>
  const say = (words) => document.querySelector('p').append(words + '; ');
  const context = document.modelContext;
  const tool = { name: 'add', description: 'Adds', execute: ({ a, b }, { signal }) => ({ sum: a + b, aborted: signal.aborted }) };
  const withdraw = new AbortController();
  context.addEventListener('toolactivated', ({ toolName }) => say('activated ' + toolName));
  context.ontoolchange = () => (document.title = 'Changed');
  context.ontoolcancel = ({ toolName }) => say('cancelled ' + toolName);
  context.registerTool(tool).then(async () => {
    await context.registerTool(tool).catch(({ name }) => say(name));
    const hang = { name: 'hang', description: 'Hangs', execute: (_, { signal }) => new Promise(() => (signal.onabort = () => say('told'))) };
    await context.registerTool(hang, { signal: withdraw.signal });
    const running = context.executeTool((await context.getTools())[1], {}, { signal: withdraw.signal });
    withdraw.abort();
    await running.catch(({ name }) => say(name));
  });
</script>`;

test('gates each action of a batch, stops at a denial and at a new page, and calls WebMCP tools', async ({ serve }) => {
  const site = await serve({ '/': NOTES, '/tools': TOOLS, '/save': 'Saved' });
  const dataDir = await makeFolder();
  const app = await openShipped(environment(dataDir));
  const mcp = await connectMcp(environment(dataDir));
  const batch = (...calls) =>
    mcp.call('browser_batch', { calls: calls.map(([name, input]) => ({ name: `browser_${name}`, arguments: input })) });
  try {
    const declaring = mcp.call('browser_task', { task: 'Save my notes', url: site.url() });
    await app.approve();
    const page = await declaring;
    const save = (text) => [
      ['type', { target: refIn(page, 'Note'), text }],
      ['click', { target: refIn(page, 'Save') }],
    ];

    const saving = batch(...save('first'), ...save('second'), ...save('third'));
    await expect(app.card).toContainText('first');
    expect(site.writes()).toEqual([]);
    await app.approve();
    await expect(app.card).toContainText('second');
    await app.deny();
    expect(await saving).toMatch(/^SENT, status 200.*^NOT SENT, the user denied it.*^Stopped after action 4 of 6/ms);
    expect(site.writes().map(({ body }) => body)).toEqual(['first']);

    const moved = await batch(['click', { target: refIn(page, 'Tools') }], ['press_key', { key: 'Enter' }]);
    expect(moved).toContain('Stopped after action 1 of 2: the page changed');
    expect(moved).toContain('Page: Changed');
    expect(moved).toContain('InvalidStateError; activated hang; told; cancelled hang; AbortError;');
    expect(moved).not.toContain('Tool hang');

    const add = (a) => ['page_tool', { name: 'add', arguments: JSON.stringify({ a, b: 1 }) }];
    expect(await batch(add(1), add(5))).toMatch(/\{"sum":2,"aborted":false\}.*activated add.*\{"sum":6,/s);
  } finally {
    await mcp.client.close();
    await app.electron.close();
    await removeFolder(dataDir);
  }
});
