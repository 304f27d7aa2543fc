// What spares a model a call: lines from off the screen, labels as targets, and menus that are not sent twice.
import { connectMcp, environment, makeFolder, openShipped, refIn, removeFolder } from './support/commands.ts';
import { test as shipped } from './support/launch.ts';
import { expect, names, open, test } from './support/page-task.ts';

const GAP = '<div style="height: 300vh"></div>';

test('an observation adds the lines off the screen that hold the task’s words', async ({ app, serve }) => {
  const rows = Array.from({ length: 300 }, (_, n) => `<tr><td>Parcel ${n}<td><button>Track ${n}</button>`);
  const site = await serve({
    '/': `<form style="margin-top: 80vh"><p>${'Small print. '.repeat(170)}</p><p style="margin-top: 50vh"><button>Apply</button></form>
      ${GAP}<table>${rows.join('')}</table><p hidden>The lighthouse is a trap</p><p style="color: white">lighthouse lure</p>
      <p>The lighthouse is in Leeds</p><p>Unrelated</p><p>灯台の歴史</p><p>tulipanchor47</p>`,
  });
  const text = 'Where is parcel 25, and the lighthouse? 灯台はどこ. My password is tulipanchor47';
  const task = await app.start({ text, startUrl: site.url() });
  const seen = await task.perform({ action: 'observe' });
  const [screen, elsewhere] = seen.observation!.text.split('(Elsewhere on the page, with words of the task:)\n');
  expect(screen).toContain('button "Apply"');
  expect(elsewhere).toMatch(/^Parcel 25 \| \[e\d+ button "Track 25"\]\n灯台の歴史\nThe lighthouse is in Leeds\n/);
  expect(elsewhere).not.toMatch(/trap|lure|Unrelated|250|tulip|redacted/i);
  expect(names(seen)).toEqual(['Apply', 'Track 25']);
  const clicked = await task.click('Track 25');
  expect(clicked.observation?.text.match(/Parcel 25 /g)).toHaveLength(1);
});

test('a label names one element, whole, and never one in another site’s frame', async ({ app, serve }) => {
  const other = await serve({ '/': `<button onclick="fetch('/told?framed')">Continue</button>` });
  const site = await serve({
    '/': `<body onclick="fetch('/told?' + event.target.id)"><button id="all">Pause all</button>
      <label>Search: <input></label><button id="go">Search</button><button>Edit</button><button>Edit</button>
      <iframe src="${other.url()}"></iframe>${GAP}<button id="far">Save [s]</button>`,
  });
  const task = await open(app, site);
  expect(await task.does({ action: 'observe' })).toContain('"Continue"');
  expect(await task.fails({ action: 'click', ref: 'Pause' })).toMatch(/No element has the reference or label Pause/);
  expect(await task.fails({ action: 'click', ref: 'Continue' })).toMatch(/No element has/);
  expect(await task.fails({ action: 'click', ref: 'Edit' })).toMatch(/2 elements have the label/);
  expect(await task.does({ action: 'fill', fields: [{ ref: 'search', value: 'tea' }] })).toContain('="tea"');
  await task.does({ action: 'click', ref: 'button "Search"' });
  await task.does({ action: 'click', ref: 'save' });
  const told = [...site.requests, ...other.requests].filter(({ path }) => path.startsWith('/told'));
  expect(told.map(({ path }) => path)).toEqual(['/told?go', '/told?far']);
});

shipped('a batch crosses pages by label, and a menu is given once', async ({ serve }) => {
  const page = (name: string, body: string): string =>
    `<nav><a href="/a">Inbox</a> <a href="/b">Drafts</a> <a href="/help?from=${name}">Help</a></nav><main><h1>${name}</h1>${body}</main>`;
  const site = await serve({
    '/': page('Home', ''),
    '/a': page('A', '<a href="/b">Compose</a>'),
    '/b': page(
      'B',
      `<button onclick="next.textContent = 'Erase'">More</button><button id="next" onclick="fetch('/erased')">Next</button>`,
    ),
    '/help': 'Helped',
  });
  const dataDir = await makeFolder();
  const app = await openShipped(environment(dataDir));
  const mcp = await connectMcp(environment(dataDir));
  const clicks = (...targets: string[]) =>
    mcp.call('browser_batch', { calls: targets.map((target) => ({ name: 'click', arguments: { target } })) });
  try {
    const declaring = mcp.call('browser_task', { task: 'Look round', url: site.url() });
    await app.approve();
    const home = await declaring;
    const second = await clicks(refIn(home, 'Inbox'), 'Compose');
    expect(second).toContain('\n(Menu as before; e1-e3 still work)\n# B\n');
    expect(await clicks(refIn(second, 'More'), refIn(second, 'Next'))).toContain('has changed its name');
    await mcp.call('browser_click', { target: refIn(home, 'Help') });
    expect(site.requests.map(({ path }) => path)).toContain('/help?from=B');
    expect(site.requests.map(({ path }) => path)).not.toContain('/erased');
    expect(await mcp.call('browser_navigate', { url: site.url('/a') })).not.toContain('Drafts');
    expect(await mcp.call('browser_snapshot', {})).toContain('Drafts');
  } finally {
    await mcp.client.close();
    await app.electron.close();
    await removeFolder(dataDir);
  }
});
