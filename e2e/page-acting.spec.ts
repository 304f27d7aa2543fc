import { writeFile } from 'node:fs/promises';
import { expect, names, open, test } from './support/page-task.ts';

test('fills every kind of field in one step', async ({ app, serve }) => {
  const site = await serve({
    '/': `<input aria-label="Name" value="old"><textarea aria-label="Notes"></textarea>
      <input type="date" aria-label="Day"><input type="range" aria-label="Volume" max="10">
      <select aria-label="Size"><option>S<option>M</select>
      <label><input type="checkbox" style="position: absolute; opacity: 0; width: 0">Gift</label>
      <div contenteditable aria-label="Letter"><b>Dear</b> nobody</div>
      <iframe sandbox srcdoc="<input type=checkbox aria-label='Sandboxed'>"></iframe>`,
  });
  const task = await open(app, site);
  const values = {
    Name: 'Zoë 🙂',
    Notes: 'a\r\nb',
    Day: '2031-02-28',
    Volume: '7',
    Size: 'm',
    Gift: 'true',
    Letter: 'Hi\nAda',
    Sandboxed: 'true',
  };
  const fields = [];
  for (const [name, value] of Object.entries(values)) fields.push({ ref: await task.ref(name), value });
  const text = await task.does({ action: 'fill', fields });
  for (const shown of [
    '"Zoë 🙂"',
    '"a\\nb"',
    '"2031-02-28"',
    '="7"',
    '="M"',
    '"Gift" checked',
    '"Hi\\nAda"',
    '"Sandboxed" checked',
  ]) {
    expect(text).toContain(shown);
  }
  expect(await task.does({ action: 'type', ref: fields[0]!.ref, text: '' })).toContain('"Name" focused]');
  expect(await task.fails({ action: 'type', ref: fields[2]!.ref, text: '28/02/2031' })).toMatch(/like 2031-12-24/);
  expect(await task.fails({ action: 'select', ref: fields[4]!.ref, options: ['XL'] })).toMatch(/no option XL/);
});

test('fails, and does not submit, when a field cuts the text short', async ({ app, serve }) => {
  const site = await serve({ '/': `<form action="/sent"><input name="q" aria-label="Code" maxlength="5"></form>` });
  const task = await open(app, site);
  const ref = await task.ref('Code');
  expect(await task.fails({ action: 'type', ref, text: 'abcdefgh', submit: true })).toMatch(/It holds "abcde"/);
  expect(await task.does({ action: 'type', ref, text: 'abc', submit: true })).toContain('Received');
  expect(site.requests.map(({ path }) => path).filter((path) => path.startsWith('/sent'))).toEqual(['/sent?q=abc']);
});

test('a click lands on a page that has yet to paint any content', async ({ app, serve }) => {
  const site = await serve({
    '/bare': `<button aria-label="Go" style="padding: 9px" onclick="this.after('Gone')"></button>`,
  });
  const task = await open(app, site);
  const { observation } = await task.perform({ action: 'navigate', url: site.url('/bare') });
  expect(await task.does({ action: 'click', ref: observation!.elements[0]!.ref })).toContain('Gone');
});

test('uses custom drop-downs, suggestions, hover menus and dragging', async ({ app, serve }) => {
  const site = await serve({
    '/': `<style>nav a { display: none } nav:hover a { display: inline } [draggable], #bin { padding: 20px }</style>
      <div role="combobox" id="colour" aria-label="Colour" onclick="colours.hidden = false">None</div>
      <ul id="colours" hidden onclick="colour.textContent = event.target.textContent; this.hidden = true">
        <li role="option">Red<li role="option">Green</ul>
      <input role="combobox" aria-label="City" onkeyup="setTimeout(() => (hints.textContent = this.value + 'don'), 300)">
      <p id="hints"></p><nav><button>Account</button><a href="/out">Profile</a></nav>
      <p draggable="true">Card</p>
      <p id="bin" ondragover="return false" ondrop="this.textContent = 'Dropped'">Bin</p>`,
  });
  const task = await open(app, site);
  expect(await task.does({ action: 'select', ref: await task.ref('Colour'), options: ['Green'] })).toMatch(
    /"Colour"\] ?Green/,
  );
  expect(await task.does({ action: 'type', ref: await task.ref('City'), text: 'Lon' })).toContain('London');
  expect(await task.does({ action: 'hover', ref: await task.ref('Account') })).toContain('"Profile"');
  expect(await task.does({ action: 'drag', ref: await task.ref('Card'), to: await task.ref('Bin') })).toContain(
    'Dropped',
  );
});

test('shows the result of a click, however late the reply, amid polling', async ({ app, serve }) => {
  const site = await serve({
    '/': `<p id="clock"></p><p id="result"></p>
      <button onclick="ask(100)">Quick</button><button onclick="ask(800)">Slow</button>
      <button onclick="setTimeout(() => (result.textContent = 'Timer fired'), 300)">Timer</button>
      <script>
        const ask = async (ms) => (result.textContent = await (await fetch('/reply?' + ms)).text());
        const poll = () => fetch('/poll').then(poll);
        poll();
        setInterval(() => (clock.textContent = Date.now()), 20);
      </script>`,
    '/poll': (response) => polls.push(response),
    '/reply': (response, { path }) => {
      const ms = Number(path.split('?')[1]);
      for (const poll of polls.splice(0)) poll.end();
      setTimeout(() => response.end(`Reply after ${ms}`), ms);
    },
  });
  const polls: { end(): void }[] = [];
  const task = await open(app, site);
  for (const [name, result] of Object.entries({
    Quick: 'Reply after 100',
    Slow: 'Reply after 800',
    Timer: 'Timer fired',
  })) {
    const { summary, observation } = await task.click(name);
    expect(observation?.text).toContain(result);
    expect(summary).toEqual(['Clicked ', { value: name }]);
  }
});

test('follows links, history and popups, and answers dialogs', async ({ app, serve }) => {
  const site = await serve({
    '/': `<a href="/next">Next</a> <a href="/popup" target="_blank">Help</a>
      <button onclick="this.after(prompt('Your name?'))">Greet</button>`,
    '/next': (response) => setTimeout(() => response.end('<h1>Second page</h1>'), 300),
    '/popup': (response) => setTimeout(() => response.end('<button onclick="window.close()">Done</button>'), 300),
  });
  const task = await open(app, site);
  expect((await task.click('Next')).observation?.text).toBe('# Second page');
  expect(await task.does({ action: 'back' })).toContain('"Next"');
  expect(await task.does({ action: 'click', ref: await task.ref('Help') })).toMatch(/^Tabs: 0 .* 1 \(this\)[^]*"Done"/);
  expect(await task.does({ action: 'tab', op: 'select', index: 0 })).toContain('"Greet"');
  await task.does({ action: 'tab', op: 'select', index: 1 });
  await task.does({ action: 'click', ref: await task.ref('Done') });
  await expect.poll(async () => names(await task.perform({ action: 'observe' }))).toContain('Greet');

  const ref = await task.ref('Greet');
  expect(await task.perform({ action: 'click', ref })).toMatchObject({
    ok: true,
    observation: { dialog: { message: 'Your name?' } },
  });
  expect(await task.fails({ action: 'click', ref })).toMatch(/Answer it first/);
  expect(await task.does({ action: 'dialog', accept: true, text: 'Ada' })).toMatch(/Ada$/);
});

test('uploads through a button that makes its own file input', async ({ app, serve }, testInfo) => {
  const file = testInfo.outputPath('notes.txt');
  await writeFile(file, 'hello');
  const site = await serve({
    '/': `<button onclick="const input = Object.assign(document.createElement('input'), { type: 'file' });
      input.onchange = () => this.after('Chose ' + input.files[0].name); input.click()">Attach</button>`,
  });
  const task = await open(app, site, [file]);
  const files = await app.main.evaluate(({ driven }) => driven!.session.files().map(({ id }) => id));
  const uploading = task.does({ action: 'upload', ref: await task.ref('Attach'), files });
  await app.approve();
  expect(await uploading).toContain('Chose notes.txt');
});

test("checks a page tool's arguments, and gates what the tool sends", async ({ app, serve }) => {
  const site = await serve({
    '/': `<script>navigator.modelContext.registerTool({
      name: 'reserve', description: 'Reserves a table',
      inputSchema: { type: 'object', properties: { seats: { type: 'integer' } }, required: ['seats'] },
      execute: (input) => fetch('/reserve', { method: 'POST', body: JSON.stringify(input) }).then(() => 'Table 4'),
    })</script>`,
  });
  const task = await open(app, site);
  expect(await task.does({ action: 'observe' })).toContain('Tool reserve: Reserves a table');
  expect(await task.fails({ action: 'tool', name: 'reserve', arguments: '{"seats":"two"}' })).toMatch(
    /must be integer/,
  );
  const calling = task.does({ action: 'tool', name: 'reserve', arguments: '{"seats":2}' });
  await expect(app.card).toBeVisible();
  expect(site.writes()).toEqual([]);
  await app.approve();
  expect(await calling).toContain('Tool result: Table 4');
  expect(site.writes().map(({ body }) => body)).toEqual(['{"seats":2}']);
});

test('says so when the page hangs or crashes, and can load it again', async ({ app, serve }) => {
  const site = await serve({ '/': `<button onclick="for (;;);">Hang</button>` });
  const task = await open(app, site);
  expect(await task.fails({ action: 'click', ref: await task.ref('Hang') })).toMatch(/not responding/);
  expect(await task.does({ action: 'navigate', url: site.url() })).toContain('"Hang"');

  await app.main.evaluate(({ app: { window } }) => window.tabs.current()?.group.active().kill());
  await expect.poll(async () => JSON.stringify((await task.perform({ action: 'observe' })).summary)).toMatch(/crashed/);
  expect(await task.does({ action: 'navigate', url: site.url() })).toContain('"Hang"');
});
