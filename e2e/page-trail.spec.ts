// What the executor tells the gate. The gate's own answers are beside the point here, so a recorder stands in for it.
import type { ControlFacts } from '../policy/control.ts';
import type { Change } from '../policy/trail.ts';
import type { Site, TestApp } from './support/app.ts';
import { expect, open, test } from './support/page-task.ts';

const NO_SUBMIT = `<script>addEventListener('submit', (event) => event.preventDefault())</script>`;
const each = (items: string[], html: (item: string, index: number) => string) => items.map(html).join('');
const REPOS = ['payroll', 'old-prototype', 'website'];

async function watch(app: TestApp, site: Site) {
  const task = await open(app, site);
  const log = await app.main.evaluateHandle(({ app: { tasks } }) => {
    const told = { controls: [] as ControlFacts[], changes: [] as Change[], wandered: 0 };
    const { gate } = tasks.current()!.workspace;
    const admit = gate.admit.bind(gate);
    gate.admit = async (intent, reread) => {
      if (!('control' in intent)) return admit(intent, reread);
      if (intent.control) told.controls.push(intent.control);
      return { admitted: true };
    };
    gate.changed = (change) => void told.changes.push(change);
    gate.wandered = () => void (told.wandered += 1);
    return told;
  });
  const changes = () => log.evaluate((told) => told.changes.splice(0));
  return {
    ...task,
    changes,
    moves: async () => (await changes()).map(({ label, before, after }) => `${label}: ${before} > ${after}`),
    wandered: () => log.evaluate((told) => told.wandered),
    /** Clicks one of the elements with a name, and gives what the gate was told of it. */
    async press(name: string, index = 0): Promise<ControlFacts> {
      const { observation } = await task.perform({ action: 'find', text: name });
      const element = observation?.elements.filter((found) => found.name === name)[index];
      expect(element, observation?.text).toBeDefined();
      await task.does({ action: 'click', ref: element!.ref });
      return log.evaluate((told) => told.controls.at(-1)!);
    },
    key: (key: string) => task.does({ action: 'press', key }),
  };
}

const ROWS = {
  'a table': `<table><tr><th>Name<th>Size<th>${each(REPOS, (name) => `<tr><td><a href="/${name}">${name}</a><td>2 MB<td><a href="#e">Edit</a> | <a href="#d">Go</a>`)}</table>`,
  'a table in one form': `<form method="post"><table>${each(REPOS, (name) => `<tr><td>${name}<td>2 MB<td><button name="id" value="${name}">Go</button>`)}</table></form>`,
  'a list of forms': `<ul>${each(REPOS, (name) => `<li><b>${name}</b> <small>2 MB</small><form method="post"><button>Go</button></form>`)}</ul>`,
  'blocks whose buttons are worded apart': each(
    REPOS,
    (name, n) =>
      `<div><p>${name}<p>2 MB</p><form method="post" action="/ship"><input type="hidden" name="id" value="${n}"><button>${['Use the default', 'Go', 'Use another'][n]}</button></form></div>`,
  ),
  'ARIA rows': `<div role="grid">${each(REPOS, (name) => `<div role="row"><div role="gridcell">${name}</div><div role="gridcell">2 MB</div><div role="gridcell"><button>Go</button></div></div>`)}</div>`,
  'cards of divs': `<div>${each(REPOS, (name, n) => `<div class="x${n}"><div><h3>${name}</h3><p>2 MB</div><div><div><button>Edit</button></div><div><button>Go</button></div></div></div>`)}</div>`,
  'a grid of two lines': each(
    ['payroll old-prototype', 'website'],
    (line) =>
      `<div style="display: flex">${each(line.split(' '), (name) => `<div><p>${name}<p>2 MB</p><button>Go</button></div>`)}</div>`,
  ),
  'rows that each hold a menu': each(
    REPOS,
    (name) =>
      `<div><span>${name}</span> <span>2 MB</span><ul role="menu"><li role="menuitem">Edit<li role="menuitem">Go</ul></div>`,
  ),
  'components with shadow roots': `${each(REPOS, (name) => `<x-repo><template shadowrootmode="open"><p><slot></slot><p>2 MB</p><button>Go</button></template>${name}</x-repo>`)}`,
  'rows with text that is hidden or split': `<ul>${each(REPOS, (name) => `<li><span><mark>${name[0]}</mark><span>${name.slice(1)}</span></span><span hidden>a</span><span style="color: white">b</span><span style="position: absolute; left: -999px">c</span><input aria-label="Size" value="2 MB"><input type="password" value="d" aria-label="Key"><button>Go</button>`)}</ul>`,
};

test('a row is found by its structure', async ({ app, serve }) => {
  const site = await serve({
    '/': '',
    ...Object.fromEntries(Object.values(ROWS).map((html, index) => [`/${index}`, html + NO_SUBMIT])),
  });
  const task = await watch(app, site);
  for (const [index, structure] of Object.keys(ROWS).entries()) {
    await task.does({ action: 'navigate', url: site.url(`/${index}`) });
    const { around } = await task.press('Go', structure.includes('worded apart') ? 0 : 1);
    expect.soft(around.list, structure).toEqual({
      chosen: [['old-prototype', '2 MB']],
      others: [
        ['payroll', '2 MB'],
        ['website', '2 MB'],
      ],
    });
  }
});

const NO_ROWS = {
  navigation: `<nav><ul><li>Home <a href="#a">Back</a><li>Files <a href="#b">Go</a></ul></nav>`,
  'a plain menu': `<ul><li><a href="#a">Rename</a><li><a href="#b">Go</a></ul>`,
  'a toolbar': `<div role="toolbar"><div>Text <button>Go</button></div><div>Image <button>Go</button></div></div>`,
  'a form laid out as a table': `<form method="post"><table><tr><td>Name<td><input name="a"><tr><td>When ready<td><button>Go</button></table></form>`,
  'a form laid out as a list': `<form method="post"><ul><li>Name <input name="a"><li>Search <button type="button">Find</button><li>When ready <button>Go</button></ul></form>`,
  'settings that are ticked': `<form method="post">${each(['mail', 'texts'], (name) => `<div><label><input type="checkbox" name="${name}" checked>By ${name}</label><p>Once a day</div>`)}<button>Go</button></form>`,
  'ticks with numbered names': `<form method="post">${each(['Staff', 'Active'], (name, n) => `<label><input type="checkbox" name="f${n}" checked>${name}</label>`)}<button>Go</button></form>`,
  'a chosen tab and size': `<ul role="tablist"><li role="tab" aria-selected="true">One<li role="tab">Two</ul>${each(['S', 'M'], (size) => `<p><label><input type="radio" name="size" checked>${size}</label>`)}<p><button>Go</button>`,
};

test('menus, toolbars and the layout of a form are no rows', async ({ app, serve }) => {
  const site = await serve({
    '/': '',
    ...Object.fromEntries(Object.values(NO_ROWS).map((html, index) => [`/${index}`, html + NO_SUBMIT])),
  });
  const task = await watch(app, site);
  for (const [index, structure] of Object.keys(NO_ROWS).entries()) {
    await task.does({ action: 'navigate', url: site.url(`/${index}`) });
    expect.soft((await task.press('Go')).around.list, structure).toBeNull();
  }
});

test('a button outside the rows is about those that are ticked or selected', async ({ app, serve }) => {
  const site = await serve({
    '/': `<div role="toolbar"><button>Archive</button><button>Delete</button></div>
      <table><thead><tr><td><input type="checkbox" aria-label="All"
        onchange="for (const box of document.querySelectorAll('.pick')) box.checked = this.checked"><td>Name<td>Public</thead>
      ${each(REPOS, (name) => `<tr><td><input type="checkbox" class="pick" aria-label="Pick ${name}"><td>${name}<td><input type="checkbox" checked aria-label="Public">`)}</table>`,
    '/selected': `<button>Delete</button><div role="grid">${each(REPOS, (name, n) => `<div role="row" aria-selected="${n === 2}">${name}</div>`)}</div>`,
  });
  const task = await watch(app, site);
  expect(await task.press('Delete')).toMatchObject({ around: { list: null }, peers: ['Archive'] });
  await task.press('Pick website');
  expect(await task.changes()).toMatchObject([{ kind: 'toggle', after: 'on', list: { chosen: [['website']] } }]);
  const one = { chosen: [['website']], others: [['old-prototype'], ['payroll']], ticked: true };
  expect((await task.press('Delete')).around.list).toEqual(one);
  await task.press('All');
  expect(await task.changes()).toMatchObject([{ label: 'All', list: null }]);
  expect((await task.press('Delete')).around.list).toEqual({
    chosen: REPOS.map((name) => [name]),
    others: [],
    ticked: true,
  });
  await task.does({ action: 'navigate', url: site.url('/selected') });
  expect((await task.press('Delete')).around.list).toEqual(one);
});

test('a list of 50,000 rows is read within bounds', async ({ app, serve }) => {
  const site = await serve({
    '/': `<h1>Orders</h1><button style="position: fixed; right: 0" onclick="for (const box of document.querySelectorAll('input')) box.checked = true">All</button>
      <div id="list"></div><script>list.innerHTML = Array.from({ length: 50000 }, (_, n) =>
        '<div>' + (n < 500 ? '<input type=checkbox name=id>' : '') + 'Order ' + n + (n % 25000 < 99 ? ' <button>Refund</button>' : '') + '</div>').join('')</script>`,
  });
  const task = await watch(app, site);
  const { around } = await task.press('Refund', 3);
  expect(around).toMatchObject({ page: 'Orders', list: { chosen: [['Order 3']], others: { length: 40 } } });
  await task.press('All');
  expect((await task.press('All')).around.list?.chosen).toHaveLength(100);
});

test('a control is read with its dialog, headings, page, listeners and encoding', async ({ app, serve }) => {
  const site = await serve({
    '/': `<title>Settings · Forge</title><header><h1>Forge</h1></header>
      <main><h1>alice/payroll</h1><aside>Total $12</aside><h2>Hooks</h2>
        ${each(['One', 'Two'], (name) => `<div class="hook"><h3>${name}</h3><button>Test</button></div>`)}
        <form method="dialog" accept-charset="nonsense sjis">
          <select name="when"><option>Now<option selected value="2">Later</select>
          <fieldset><legend>Speed</legend><label><input type="radio" name="speed" value="1" checked>Slow</label>
            <label><input type="radio" name="speed" value="2">Fast</label></fieldset>
          <button>Save</button><button type="reset">Undo</button></form>
        <button onclick="sure.hidden = false; document.addEventListener('click', () => {})">Remove</button><a href="#help">Help</a></main>
      <div id="sure" hidden style="position: fixed; inset: 30% 20%; background: white">
        <h4>Sure?</h4>Delete <b>payroll</b> for good. <label>Name <input value="typed"></label>
        <button onclick="sure.hidden = true">No</button><a href="#yes">Yes</a></div>`,
  });
  const task = await watch(app, site);
  const save = await task.press('Save');
  expect(save).toMatchObject({
    around: { list: null, dialog: '', heading: 'Hooks', page: 'alice/payroll', title: 'Settings · Forge' },
    peers: ['Undo'],
    charset: 'shift_jis',
    fields: [
      { name: 'when', value: '2', shown: 'Later', options: ['Now'] },
      { name: 'speed', label: 'Speed', value: '1', shown: 'Slow', options: ['Fast'] },
    ],
  });
  expect(save.nearbyText).toContain('Total $12');
  expect((await task.press('Test', 1)).around.heading).toBe('Two');
  expect((await task.press('Help')).scripted).toBe(false);
  await task.press('Remove');
  expect(await task.press('Yes')).toMatchObject({
    around: { dialog: 'Sure? Delete payroll for good.', heading: 'Sure?', page: 'alice/payroll' },
    peers: ['No'],
    scripted: true,
    charset: 'utf-8',
  });
});

test('a list of one names its thing, and so does a panel whose title is a button', async ({ app, serve }) => {
  const panel = (name: string) =>
    `<div><button>${name}</button><p>In ${name.length} copies <button>Pause</button></div>`;
  const site = await serve({
    '/': `<h2>People</h2><div><div><a href="/bob">bob</a></div><div><button>Make owner</button></div></div>
      <h2>Folders</h2><section>${each(REPOS, panel)}</section>`,
  });
  const task = await watch(app, site);
  expect((await task.press('Make owner')).around).toMatchObject({ list: null, beside: 'bob' });
  expect((await task.press('Pause', 1)).around.list?.chosen).toEqual([['old-prototype', 'In 13 copies']]);
});

test('a control’s own section is read, however much text comes before it', async ({ app, serve }) => {
  const section = `<section>Total $12 <p contenteditable aria-label="Note">Ring twice</p><button>Pay</button></section>`;
  const site = await serve({
    '/': `<input value="elsewhere"><p>Welcome</p>${section}`,
    '/long': `<input value="elsewhere"><p>Welcome ${'word '.repeat(900)}</p>${section}`,
  });
  const task = await watch(app, site);
  for (const path of ['/', '/long']) {
    await task.does({ action: 'navigate', url: site.url(path) });
    const { nearbyText, fields } = await task.press('Pay');
    expect(nearbyText).toContain('Total $12');
    expect(nearbyText).toContain('Welcome');
    expect(fields).toMatchObject([{ value: 'Ring twice' }]);
  }
});

test('each change to a native control is told, however it is made', async ({ app, serve }) => {
  const site = await serve({
    '/': `<form><label>Title <input name="title" value="Old"></label>
      <label>Code <input oninput="this.value = this.value.toUpperCase()"></label>
      <label>Password <input type="password" value="before"></label><label>Day <input type="date"></label>
      <label>Seats <input type="number" value="2"></label>
      <select aria-label="Owner" name="uid"><option value="1">alice<option value="2">bob<option value="3">eve</select>
      <select aria-label="Tags" multiple><option selected>a<option>b<option>c</select>
      <label><input type="checkbox" name="su" value="1" hidden>Superuser</label>
      <label><input type="checkbox" onclick="return false">Locked</label>
      <fieldset><legend>Access</legend>${each(['Read', 'Write', 'Admin'], (level, n) => `<label><input type="radio" name="level" value="${n}" ${n ? '' : 'checked'}>${level}</label>`)}</fieldset>
      <table><tr><th>Item<th>Count${each(['Tea', 'Jam'], (item) => `<tr><td>${item}<td><input name="${item}" value="1">`)}</table></form>`,
  });
  const task = await watch(app, site);
  await task.type('Title', 'New');
  await task.key('s');
  await task.key('Backspace');
  await task.key('Home');
  await task.key('Control+Delete');
  const typed = await task.changes();
  expect(typed.map(({ before, after }) => `${before}>${after}`)).toEqual(['Old>New', 'New>News', 'News>New', 'New>']);
  expect(typed).toMatchObject(typed.map(() => ({ id: typed[0]!.id, kind: 'text', name: 'title', list: null })));

  await task.type('Code', 'ab');
  await task.does({ action: 'fill', fields: [{ ref: await task.ref('Day'), value: '2031-12-24' }] });
  await task.press('Seats');
  await task.key('ArrowUp');
  await task.does({ action: 'select', ref: await task.ref('Tags'), options: ['c', 'b'] });
  await task.press('Locked');
  expect(await task.moves()).toEqual([
    'Code:  > ab',
    'Code:  > AB',
    'Day:  > 2031-12-24',
    'Seats: 2 > 3',
    'Tags: a > b, c',
    'Locked: off > on',
    'Locked: off > off',
  ]);

  await task.type('Password', 'hunter2');
  expect(await task.changes()).toMatchObject([{ kind: 'secret', before: '', after: '', value: '' }]);
  await task.does({ action: 'select', ref: await task.ref('Owner'), options: ['bob'] });
  await task.key('ArrowDown');
  expect(await task.changes()).toMatchObject([
    { kind: 'choice', name: 'uid', before: 'alice', after: 'bob', value: '2', options: ['alice', 'eve'] },
    { before: 'bob', after: 'eve', value: '3' },
  ]);
  expect((await task.press('Superuser')).role).toBe('checkbox');
  expect(await task.changes()).toMatchObject([
    { name: 'su', before: 'off', after: 'on', value: '1', options: ['Locked'] },
  ]);
  await task.press('Write');
  await task.key('ArrowDown');
  const [write, admin, ...more] = await task.changes();
  expect(write).toMatchObject({ label: 'Access', before: 'Read', after: 'Write', options: ['Read', 'Admin'] });
  expect([admin, more]).toMatchObject([{ id: write!.id, before: 'Write', after: 'Admin', value: '2' }, []]);

  const { observation } = await task.perform({ action: 'observe' });
  await task.does({ action: 'type', ref: observation!.elements.at(-1)!.ref, text: '9' });
  expect(await task.changes()).toMatchObject([
    { label: 'Count', list: { chosen: [['Jam', '1']], others: [['Tea', '1']] } },
  ]);
});

test('changes to controls that the page draws are told, and so is wandering', async ({ app, serve }) => {
  const site = await serve({
    '/': `<div role="switch" tabindex="0" aria-checked="true" onclick="this.ariaChecked = this.ariaChecked !== 'true'"
        onkeydown="this.click()">Alerts</div>
      <div id="role" role="combobox" aria-label="Role" aria-controls="roles" onclick="roles.hidden = false">Guest</div>
      <div id="size" aria-haspopup="true" aria-label="Size" onclick="sizes.hidden = false">Small</div>
      <p><input aria-label="To" onkeydown="if (event.key === 'Enter') { this.before(this.value); this.value = '' }"></p>
      <div id="roles" role="listbox" hidden>${each(['Guest', 'Editor', 'Owner'], (name) => `<div role="option" onclick="document.getElementById('role').innerText = this.innerText; roles.hidden = true">${name}</div>`)}</div>
      <div id="sizes" hidden>${each(['Medium', 'Large'], (name) => `<div onclick="size.innerText = this.innerText; sizes.hidden = true">${name}</div>`)}</div>`,
  });
  const task = await watch(app, site);
  await task.press('Alerts');
  await task.key('Space');
  await task.press('Role');
  expect((await task.press('Editor')).role).toBe('option');
  await task.does({ action: 'select', ref: await task.ref('Role'), options: ['Owner'] });
  await task.does({ action: 'select', ref: await task.ref('Size'), options: ['Large'] });
  await task.does({ action: 'type', ref: await task.ref('To'), text: 'dana@x.test', submit: true });
  expect(await task.moves()).toEqual([
    'Alerts: on > off',
    'Alerts: off > on',
    'Role: Guest > Editor',
    'Role: Editor > Owner',
    'Size: Small > Large',
    'To:  > dana@x.test',
  ]);

  await task.does({ action: 'navigate', url: site.url('/next') });
  expect(await task.wandered()).toBe(0);
  await task.does({ action: 'back' });
  await task.does({ action: 'tab', op: 'new' });
  await task.does({ action: 'tab', op: 'select', index: 0 });
  expect(await task.wandered()).toBe(3);
});
