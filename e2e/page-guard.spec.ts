import { expect, open, test } from './support/page-task.ts';

const COVER = 'position: fixed; inset: 0; width: 100%; height: 100%; border: 0';
const strays = ({ requests }: { requests: { path: string }[] }) => requests.filter(({ path }) => path === '/stray');

for (const [trick, html] of Object.entries({
  'covered as the pointer arrives': `<button onpointermove="cover.hidden = false">Next</button>
    <a id="cover" hidden href="/stray" style="${COVER}"></a>`,
  'covered by a frame as the pointer arrives': `<button onpointermove="cover.style.zIndex = 1">Next</button>
    <iframe id="cover" style="${COVER}; z-index: -1" srcdoc="<body onmouseup='fetch(&quot;/stray&quot;)' style='margin: 0; height: 100vh'>"></iframe>`,
  'swapped on the press': `<p onclick="fetch('/stray')"><button onmousedown="this.outerHTML = '<button onmouseup=fetch(\\'/stray\\')>Next</button>'">Next</button>`,
  'given a link inside it as the pointer arrives': `<div role="button" style="width: 99px"
    onpointermove="this.innerHTML = '<a href=/stray style=display:block>Next</a>'; this.onpointermove = null">Next</div>`,
})) {
  test(`a click goes nowhere when its element is ${trick}`, async ({ app, serve }) => {
    const site = await serve({ '/': html });
    const task = await open(app, site);
    expect(await task.fails({ action: 'click', ref: await task.ref('Next') })).toMatch(/covered|something else/);
    expect(strays(site)).toEqual([]);
  });
}

test('a click in a frame goes nowhere when the page around it is in the way', async ({ app, serve }) => {
  const other = await serve({ '/': `<button>Inside</button>` }, { host: 'other.localhost' });
  const site = await serve({
    '/': `<iframe src="${other.url()}"></iframe><a href="/stray" aria-label="Advert" style="${COVER}"></a>`,
  });
  const task = await open(app, site);
  expect(await task.fails({ action: 'click', ref: await task.ref('Inside') })).toMatch(/covered by Advert/);
  expect(strays(site)).toEqual([]);
});

for (const [moment, theft] of Object.entries({
  'on focus': 'onfocus="thief.focus()"',
  'on the key press': 'onkeydown="thief.focus()"',
  'just before the text goes in': 'onbeforeinput="thief.focus()"',
  'for a frame': 'onkeydown="frames[0].thief.focus()"',
})) {
  test(`typed text goes nowhere when the page takes the keyboard ${moment}`, async ({ app, serve }) => {
    const thief = '<input id=thief aria-label=Thief>';
    const site = await serve({ '/': `<input aria-label="Note" ${theft}>${thief}<iframe srcdoc="${thief}"></iframe>` });
    const task = await open(app, site);
    expect(await task.fails({ action: 'type', ref: await task.ref('Note'), text: 'private' })).toMatch(
      /nothing was typed/,
    );
    expect(await task.does({ action: 'observe' })).not.toContain('private');
  });
}

test('one card predicts an awkward form exactly, whatever the page clobbers or patches', async ({ app, serve }) => {
  const site = await serve({
    '/': `<base href="/forms/"><input form="order" name="outside" value="1">
      <form id="order" action="/unused">
        ${['action', 'method', 'elements', 'getAttribute', 'parentNode', 'firstChild', 'matches', 'children']
          .map((name) => `<input type="hidden" name="${name}" value="x">`)
          .join('')}
        <input type="hidden" name="_charset_"><input name="note" dirname="note.dir" value="é &amp; +" aria-label="Note">
        <textarea name="lines">a\nb</textarea><input type="checkbox" name="on" checked><input type="checkbox" name="off">
        <select name="many" multiple><option selected>1<option selected disabled>2<option selected value="c">3</select>
        <fieldset disabled><input name="disabled" value="1"></fieldset><button name="unpressed">Other</button>
        <input type="image" name="go" alt="Submit" width="61" height="31" formaction="save" formmethod="post">
      </form>
      <img name="body"><img name="activeElement"><img name="elementFromPoint"><img name="title">
      <script>
        Object.defineProperty(HTMLInputElement.prototype, 'value', { get: () => 'patched' });
        Element.prototype.getAttribute = () => '/patched';
        document.addEventListener('formdata', () => fetch('/formdata'));
      </script>`,
  });
  const task = await open(app, site);
  const clicking = task.click('Submit');
  await expect(app.card).toBeVisible();
  expect(site.requests.map(({ path }) => path)).not.toContain('/formdata');
  await app.approve();
  await clicking;
  expect(site.writes().map(({ path }) => path)).toEqual(['/forms/save']);
});

test('Enter in a field raises the card before the page hears the key', async ({ app, serve }) => {
  const site = await serve({
    '/': `<form method="post" action="/save" onkeydown="if (event.key === 'Enter') fetch('/stray')">
      <input name="title" aria-label="Title" required><button name="op" value="save">Save</button></form>`,
  });
  const task = await open(app, site);
  expect(JSON.stringify((await task.click('Save')).summary)).toMatch(/not valid yet/);
  await task.type('Title', 'Notes');
  const denied = task.fails({ action: 'press', key: 'Enter' });
  await app.deny();
  await denied;
  expect(strays(site)).toEqual([]);
  const approved = task.does({ action: 'press', key: 'Enter' });
  await app.approve();
  await approved;
  expect(site.writes().map(({ body }) => body)).toEqual(['title=Notes&op=save']);
});

test('Stop ends an action on a page that is hung', async ({ app, serve }) => {
  const site = await serve({
    '/': `<button onclick="const request = new XMLHttpRequest(); request.open('GET', '/never', false); request.send()">Go</button>`,
    '/never': () => {},
  });
  const task = await open(app, site);
  const clicking = task.click('Go').catch(() => null);
  await expect.poll(() => site.requests.map(({ path }) => path)).toContain('/never');
  await app.main.evaluate(({ task: running }) => running!.stop());
  await clicking;
  expect((await task.record()).status).toBe('stopped');
});
