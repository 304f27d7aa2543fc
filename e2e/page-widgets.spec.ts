// Each page is a small likeness of a kind of widget. What a widget holds is judged by what it tells the server.
import type { Change } from '../policy/trail.ts';
import type { Site } from './support/app.ts';
import { expect, names, open, test } from './support/page-task.ts';

const TELL = `<script>const tell = (value) => fetch('/told?' + encodeURIComponent(value))</script>`;
const told = ({ requests }: Site): string[] =>
  requests.filter(({ path }) => path.startsWith('/told?')).map(({ path }) => decodeURIComponent(path.slice(6)));
const CONCEALED = 'position: absolute; opacity: 0; width: 0; height: 0; padding: 0; border: 0';

test('types into masks and terminals key by key, and fails when the text does not show', async ({ app, serve }) => {
  const terminal = (name: string, keys: string) => `<div style="font-family: monospace; position: relative">
    <div style="position: absolute; inset: 0; background: black"></div><pre style="position: relative; color: white">$ </pre>
    <textarea aria-label="${name}" style="${CONCEALED}" onkeydown="event.preventDefault(); ${keys}"></textarea></div>`;
  const site = await serve({
    '/': `${TELL}<input aria-label="Birthday" oninput="if (event.data?.length > 1) this.value = '0' + this.value;
        else if (event.data && /^(..|.....)$/.test(this.value)) this.value += '/'">
      <input aria-label="Search" onkeydown="if (event.key.length === 1) heard.append(event.key)"><p id="heard"></p>
      ${terminal('Console', `const out = this.previousElementSibling; event.key === 'Backspace' ? out.lastChild.remove() : event.key === 'Enter' ? out.append('\\n  ran it') : event.key.length === 1 && out.append(event.key)`)}
      ${terminal('Deaf', '')}`,
  });
  const task = await open(app, site);
  expect(await task.does({ action: 'type', ref: await task.ref('Birthday'), text: '12241990' })).toContain(
    '="12/24/1990"',
  );
  expect(await task.does({ action: 'type', ref: await task.ref('Search'), text: 'tea', slowly: true })).toMatch(
    /^tea$/m,
  );
  const ref = await task.ref('Console');
  expect(await task.fails({ action: 'type', ref, text: 'ls\nrm' })).toMatch(/one line at a time/);
  expect(await task.does({ action: 'type', ref, text: 'git status', submit: true })).toContain(
    '$ git status\n  ran it',
  );
  expect(await task.fails({ action: 'type', ref: await task.ref('Deaf'), text: 'ls' })).toMatch(/does not show/);
});

test('keys stop when the page takes the keyboard part of the way through', async ({ app, serve }) => {
  const site = await serve({
    '/': `<input aria-label="Note" oninput="thief.focus()"><input id="thief" aria-label="Thief">`,
  });
  const task = await open(app, site);
  expect(await task.fails({ action: 'type', ref: await task.ref('Note'), text: 'xyz', slowly: true })).toMatch(
    /not all/,
  );
  expect(await task.does({ action: 'observe' })).not.toContain('"Thief" =');
});

test('a code across several boxes is admitted once, and is one change', async ({ app, serve }) => {
  const boxes = [1, 2, 3, 4].map(
    (n) => `<span><input aria-label="Digit ${n}" maxlength="1" size="1" autocomplete="one-time-code"></span>`,
  );
  const site = await serve({
    '/': `${TELL}<div oninput="const next = event.target.parentNode.nextSibling; next ? next.firstChild.focus()
      : tell([...this.querySelectorAll('input')].map((box) => box.value).join('').split('').join('x'))">${boxes.join('')}</div>`,
  });
  const task = await open(app, site);
  const log = await app.main.evaluateHandle(({ app: { tasks } }) => {
    const heard = { typed: [] as string[], changes: [] as Change[] };
    const { gate } = tasks.current()!.workspace;
    gate.admit = async (intent) => (intent.kind === 'type' && heard.typed.push(intent.text), { admitted: true });
    gate.changed = (change) => void heard.changes.push(change);
    return heard;
  });
  const refs: string[] = [];
  for (const n of [1, 2, 3, 4]) refs.push(await task.ref(`Digit ${n}`));
  await task.does({ action: 'type', ref: refs[0]!, text: '4938' });
  await task.does({ action: 'fill', fields: refs.map((ref, index) => ({ ref, value: '7152'[index]! })) });
  const { typed, changes } = await log.jsonValue();
  expect(typed).toEqual(['4938', '7152']);
  expect(changes).toMatchObject([
    { kind: 'secret', after: '' },
    { kind: 'secret', after: '' },
  ]);
  expect(await task.fails({ action: 'type', ref: refs[0]!, text: '123456' })).toMatch(/only 4 characters/);
  expect(told(site)).toEqual(['4x9x3x8', '7x1x5x2']);
});

test('replaces the text of code editors, old and new, and reads spacing as it is drawn', async ({ app, serve }) => {
  const site = await serve({
    '/': `${TELL}<div><textarea id="old" aria-label="Shell" style="${CONCEALED}"></textarea><pre>first()</pre></div>
      <div><div id="modern" role="textbox" aria-label="New" style="${CONCEALED}"></div><pre>first()</pre></div>
      <div><textarea id="lossy" aria-label="Lossy" style="${CONCEALED}"></textarea><pre>first()</pre></div>
      <textarea aria-label="Config">a:\n  b: 1\n\n  c: 2</textarea><pre><b>if</b> <b>x</b>\n    <b>go</b></pre>
      <script>
        modern.editContext = new EditContext();
        for (const keys of [old, modern, lossy]) {
          const drawing = keys.nextElementSibling;
          let all = false;
          keys.onkeydown = ({ key, ctrlKey, metaKey }) => {
            all = key === 'a' && (ctrlKey || metaKey);
            if (key === 's' && ctrlKey) tell('saved');
            return false;
          };
          keys.oncopy = (event) => (event.clipboardData.setData('text/plain', all ? drawing.textContent : ''), false);
          keys.onpaste = ({ clipboardData }) => {
            const text = clipboardData.getData('text/plain');
            drawing.textContent = (all ? '' : drawing.textContent) + (keys === lossy ? text.replace(/^ +/gm, '') : text);
            return false;
          };
        }
      </script>`,
  });
  const task = await open(app, site);
  for (const name of ['Shell', 'New']) {
    const text = `if (${name}) {\n    go();\n}`;
    expect(await task.does({ action: 'type', ref: await task.ref(name), text })).toContain(`\n${text}\n`);
  }
  await task.does({ action: 'press', key: 'Control+s' });
  expect(told(site)).toEqual(['saved']);
  expect(await task.fails({ action: 'type', ref: await task.ref('Lossy'), text: 'a\n  b' })).toMatch(/did not keep/);
  expect(await task.does({ action: 'read', ref: await task.ref('Config') })).toContain('\na:\n  b: 1\n\n  c: 2');
  expect(await task.does({ action: 'read' })).toContain('\nif x\n    go');
});

const VIRTUAL = `<script>function virtual(box, row) {
  box.innerHTML = '<div style="position: relative; height: 1800px"></div>';
  (box.onscroll = () => {
    const first = Math.floor(box.scrollTop / 30), rows = box.firstChild;
    for (const old of [...rows.children]) if (old.n < first || old.n > first + 6) old.remove();
    for (let n = first; n <= Math.min(59, first + 6); n++) {
      if ([...rows.children].some((old) => old.n === n)) continue;
      rows.insertAdjacentHTML('afterbegin', '<div style="position: absolute; top: ' + n * 30 + 'px">' + row(n + 1) + '</div>');
      rows.firstChild.n = n;
    }
  })();
}</script>`;

test('edits and scrolls a virtual grid, and chooses in a virtual list that has a value', async ({ app, serve }) => {
  const site = await serve({
    '/': `${TELL}${VIRTUAL}<div id="grid" role="grid" style="height: 180px; overflow: auto"></div>
      <div style="width: 200px; cursor: pointer" onclick="popup.hidden = false; depot.ariaExpanded = true; list.scrollTop = 1500">
        <span id="shown">Depot 52</span><input id="depot" role="combobox" aria-label="Depot" aria-controls="stub" readonly style="${CONCEALED}"></div>
      <div id="popup" hidden><div id="stub" role="listbox"></div><div id="list" style="height: 180px; overflow: hidden"></div></div>
      <p style="cursor: pointer" onclick="tell('stray')">Depot 30</p>
      <script>
        virtual(grid, (n) => 'Part ' + n + ' <span role="gridcell" tabindex="-1">' + (999 + n) + '</span>');
        virtual(list, (n) => '<span style="cursor: pointer">Depot ' + n + '</span>');
        popup.onclick = ({ target }) => { tell(shown.textContent = target.textContent); popup.hidden = true; depot.ariaExpanded = false; };
        grid.ondblclick = ({ target }) => {
          target.innerHTML = '<input>';
          target.firstChild.focus();
          target.onkeydown = (event) => void (event.key === 'Enter' && tell(target.textContent = event.target.value));
        };
      </script>`,
  });
  const task = await open(app, site);
  const seen = await task.perform({ action: 'observe' });
  expect(seen.observation?.text).toMatch(/Part 1 [^]*Part 2 [^]*Part 3 /);
  expect(names(seen)).not.toContain('Depot 52');
  const ref = await task.ref('1002');
  await task.does({ action: 'type', ref, text: '77' });
  expect(await task.does({ action: 'scroll', direction: 'down', ref, text: 'Part 40' })).toContain('Part 40 ');
  const box = seen.observation?.elements.find(({ role }) => role === 'scrollable')?.ref;
  await task.does({ action: 'scroll', direction: 'up', ref: box, text: 'Part 20' });
  expect(await task.does({ action: 'observe' })).toMatch(/Part 19 [^]*Part 20 |Part 20 [^]*Part 21 /);
  await task.does({ action: 'select', ref: await task.ref('Depot'), options: ['Depot 30'] });
  expect(told(site)).toEqual(['77', 'Depot 30']);
});

test('sets a drawn slider, and clicks and draws at points', async ({ app, serve }) => {
  const site = await serve({
    '/': `${TELL}<div role="slider" tabindex="0" aria-label="Price" aria-valuenow="20" aria-valuemax="200" onkeydown="this.ariaValueNow =
        +this.ariaValueNow + ({ ArrowRight: 2, ArrowLeft: -2, PageUp: 20, PageDown: -20 }[event.key] ?? 0)">o</div>
      <p style="position: relative">Volume<input type="range" aria-label="Volume" style="position: absolute; clip: rect(0, 0, 0, 0)"></p>
      <div style="position: relative"><canvas aria-label="Plan" width="400" height="100" style="display: block"></canvas>
        <button style="position: absolute; left: 0; top: 0" onmouseup="tell('stray')">Erase</button></div>
      <div role="button" aria-label="Panel" style="height: 40px"><span style="cursor: pointer" onclick="tell('stray')">Erase all</span></div>
      <input aria-label="Day" readonly onfocus="calendar.hidden = false"><p id="calendar" hidden style="position: fixed; inset: 0; margin: 0">March</p>
      <script>onmousedown = onmouseup = ({ target, type, offsetX, offsetY, shiftKey }) =>
        void (target.width === 400 && tell([type, Math.round(offsetX / 10), Math.round(offsetY / 10), shiftKey]))</script>`,
  });
  const task = await open(app, site);
  const price = await task.ref('Price');
  expect(await task.does({ action: 'type', ref: price, text: '136' })).toContain('="136" 0..200');
  expect(await task.fails({ action: 'type', ref: price, text: '139' })).toMatch(/It is at/);
  expect(await task.fails({ action: 'type', ref: price, text: '300' })).toMatch(/from any to 200/);
  expect(await task.does({ action: 'type', ref: await task.ref('Volume'), text: '7' })).toContain('"Volume" ="7"');
  const ref = await task.ref('Plan');
  await task.does({ action: 'click', ref, x: 350, y: 50, modifiers: ['Shift'] });
  await task.does({
    action: 'drag',
    ref,
    path: [
      { x: 100, y: 50 },
      { x: 200, y: 80 },
    ],
  });
  expect(told(site).sort()).toEqual([
    'mousedown,10,5,false',
    'mousedown,35,5,true',
    'mouseup,20,8,false',
    'mouseup,35,5,true',
  ]);
  expect(await task.fails({ action: 'click', ref, x: 450, y: 50 })).toMatch(/measures 400x100/);
  expect(await task.fails({ action: 'click', ref, x: 10, y: 10 })).toMatch(/covered by Erase/);
  expect(await task.fails({ action: 'click', ref: await task.ref('Panel'), x: 10, y: 10 })).toMatch(
    /covered by Erase all/,
  );
  expect(
    await task.fails({
      action: 'drag',
      ref,
      path: [
        { x: 100, y: 50 },
        { x: 10, y: 10 },
      ],
    }),
  ).toMatch(/another control/);
  expect(await task.does({ action: 'click', ref: await task.ref('Day') })).toContain('March');
  expect(told(site)).not.toContain('stray');
});

test('one control has one reference and one name, menus are named and ticks show', async ({ app, serve }) => {
  const site = await serve({
    '/': `<button><svg width="9" height="9"><title>Print</title></svg> Print</button><button><b>Bora</b> <b>Bora</b></button>
      <ul role="menu" aria-label="View"><li role="menuitem" aria-checked="true">Ruler
      <li role="menuitem"><a href="/help" style="display: block">Help</a></ul>`,
  });
  const task = await open(app, site);
  const seen = await task.perform({ action: 'observe' });
  expect(names(seen).filter((name) => name !== 'View')).toEqual(['Print', 'Bora Bora', 'Ruler', 'Help']);
  expect(seen.observation?.text).toMatch(/Menu: View[^]*"Ruler" checked/);
  expect(await task.does({ action: 'click', ref: await task.ref('Help') })).toContain('Received');
});

test('the parts of a control are not offered beside it, and its name is said once', async ({ app, serve }) => {
  const site = await serve({
    '/': `<div role="switch" aria-label="Agree" aria-checked="true"><input type="checkbox" tabindex="-1" checked></div>
      <label><input type="checkbox"><span onclick="" style="padding: 6px"></span> <span onclick="">Remember</span></label>
      <p style="position: relative"><input readonly tabindex="-1" style="position: absolute"><input aria-label="Account"></p>
      <button aria-label="Close"><span onclick="">×</span></button><button><i role="img" aria-label="Save">💾</i> Save</button>
      <a href="/cart">Cart <span style="position: absolute; width: 1px; overflow: hidden">Cart</span></a>
      <button aria-controls="sorts">Sort</button><ul id="sorts" role="menu"><li role="menuitem">Date</ul>
      <div role="dialog" aria-label="Hello" onclick=""><button>OK</button></div>
      <style>b::before { content: 'Code'; visibility: hidden }</style><form onclick=""><button><b>Code</b></button></form>
      <p>${'<i onclick="" class="day" style="padding: 4px"></i> '.repeat(40)}</p>`,
  });
  const seen = await (await open(app, site)).perform({ action: 'observe' });
  expect(names(seen).join(' ').trim()).toBe('Agree Remember Account Close Save Cart Sort Date OK Code');
  expect(seen.observation?.text).toMatch(/\n\[e11 clickable ~day\] \(and 39 alike: e12-e50\)$/);
  expect(seen.observation?.text).toContain('Menu: Sort');
});

test('a choice or a date that the page does not take is a failure, and a tick is not undone', async ({
  app,
  serve,
}) => {
  const site = await serve({
    '/': `${TELL}<div role="listbox" aria-label="Tags" aria-multiselectable="true" onclick="event.target.ariaSelected = true;
        tell(event.target.firstChild.data)"><div role="option" aria-selected="true">Red</div><div role="option" aria-selected="false">Blue</div></div>
      <div role="listbox" aria-label="Dead"><div role="option" aria-selected="false">Fast</div></div>
      <ul role="listbox" aria-label="Plan"><li role="option" onclick="tell('Pro plus')">Pro plus<div>£19</div>
        <li role="option" onclick="tell('Pro')">Pro<div>£9 a month</div></ul>
      <input type="date" aria-label="Day" onchange="this.value = '2031-01-01'">`,
  });
  const task = await open(app, site);
  await task.does({ action: 'select', ref: 'Tags', options: ['Red', 'Blue'] });
  await task.does({ action: 'select', ref: 'Plan', options: ['Pro'] });
  expect(told(site)).toEqual(['Blue', 'Pro']);
  expect(await task.fails({ action: 'select', ref: 'Dead', options: ['Fast'] })).toMatch(/is not chosen/);
  expect(await task.fails({ action: 'type', ref: 'Day', text: '2031-12-24' })).toMatch(/holds "2031-01-01"/);
});

test('a chord that the page leaves alone does not reach the browser', async ({ app, serve }) => {
  const site = await serve({
    '/': `<body onkeydown="if (event.key === 'f') document.body.append('Heard')"><input aria-label="Note">`,
  });
  const task = await open(app, site);
  await task.click('Note');
  const zoom = () =>
    app.electron.evaluate(({ webContents }) => webContents.getAllWebContents().map((tab) => tab.getZoomLevel()));
  const before = await zoom();
  await task.does({ action: 'press', key: 'ControlOrMeta+-' });
  expect(await task.does({ action: 'press', key: 'ControlOrMeta+f' })).toContain('Heard');
  expect(await zoom()).toEqual(before);
  await expect(app.chrome.getByRole('search')).toHaveCount(0);
});
