import { expect, test, type TestShell } from './support/shell.ts';

/** Sends a command as the chrome does. */
function invoke({ chrome }: TestShell, name: string, argument?: unknown) {
  return chrome.evaluate((call) => window.countersign.invoke(...(call as [never, never])), [name, argument]);
}

function chooseMenuItem({ electron }: TestShell, label: string) {
  return electron.evaluate(({ Menu }, wanted) => {
    const items = Menu.getApplicationMenu()?.items.flatMap(({ submenu }) => submenu?.items ?? []);
    items?.find((item) => item.label === wanted)?.click();
  }, label);
}

const ICON = '<svg xmlns="http://www.w3.org/2000/svg"/>';

test('goes where the user types, back and forward, with title, icon and true origin', async ({ shell, serve }) => {
  const site = await serve({
    '/': '<title>Home</title><link rel=icon href=/icon.svg>',
    '/icon.svg': (response) => response.writeHead(200, { 'content-type': 'image/svg+xml' }).end(ICON),
  });
  const icon = `data:image/svg+xml;base64,${btoa(ICON)}`;
  await invoke(shell, 'tab.navigate', { text: `site.localhost:${site.port}` });
  await expect.poll(shell.tabs).toMatchObject([{ url: site.url(), origin: site.origin, title: 'Home', icon }]);
  expect(await shell.asked('/icon.svg')).toMatchObject([{ initiator: site.origin }]);
  await invoke(shell, 'tab.navigate', { text: site.url('/next') });
  await expect.poll(shell.tabs).toMatchObject([{ title: 'Received', icon: null, canGoBack: true }]);
  await chooseMenuItem(shell, 'Back');
  await expect.poll(shell.tabs).toMatchObject([{ title: 'Home', canGoForward: true }]);
  await invoke(shell, 'tab.forward');
  await expect.poll(shell.tabs).toMatchObject([{ url: site.url('/next') }]);
});

test('never shows an address that is only pending', async ({ shell, serve }) => {
  const site = await serve({ '/': `<script>location = '/hold'</script>` });
  await invoke(shell, 'tab.navigate', { text: site.url() });
  await expect.poll(() => shell.asked('/hold')).toHaveLength(1);
  expect(await shell.tabs()).toMatchObject([{ url: site.url(), loading: true }]);
});

test('explains a refused address, and keeps the page behind it', async ({ shell, serve }) => {
  const site = await serve({ '/': '<input>' });
  const page = await shell.open(site.url());
  await page.getByRole('textbox').fill('kept');
  await invoke(shell, 'tab.navigate', { text: site.url('/refuse') });
  await expect
    .poll(shell.tabs)
    .toMatchObject([{ failure: { kind: 'refused', message: expect.stringContaining('not allowed') } }]);
  await invoke(shell, 'tab.back');
  expect(await shell.tabs()).toMatchObject([{ url: site.url(), failure: null }]);
  await expect(page.getByRole('textbox')).toHaveValue('kept');
});

test('says why a site cannot be reached', async ({ shell, serve }) => {
  const site = await serve({ '/': (response) => response.destroy() });
  await expect(shell.load(site.url())).rejects.toThrow('could not be loaded');
  await expect(shell.load('https://nowhere.invalid/')).rejects.toThrow('No site with this name');
  expect(await shell.tabs()).toMatchObject([{ url: 'https://nowhere.invalid/', failure: { kind: 'unreachable' } }]);
});

test('ends a load that finds no content, moves within the page or replaces another', async ({ shell, serve }) => {
  const site = await serve({
    '/': '<img src=/never>',
    '/never': () => {},
    '/empty': (response) => response.writeHead(204).end(),
    '/file': (response) => response.writeHead(200, { 'content-disposition': 'attachment' }).end('x'),
    '/slow': (response) => setTimeout(() => response.end('<title>Slow</title>'), 200),
  });
  await shell.load(site.url());
  await shell.load(site.url('/#part'));
  await shell.load(site.url('/empty'));
  await shell.main.evaluate(({ group }) => void group.session.once('will-download', (event) => event.preventDefault()));
  await shell.load(site.url('/file'));
  expect(await shell.tabs()).toMatchObject([{ url: site.url('/#part') }]);
  const replaced = expect(shell.load(site.url('/never?page'))).rejects.toThrow('Another address');
  await expect.poll(() => shell.asked('/never?page')).toHaveLength(1);
  await shell.load(site.url('/slow'));
  expect(await shell.tabs()).toMatchObject([{ url: site.url('/slow') }]);
  await replaced;
});

test('finds text and zooms', async ({ shell, serve }) => {
  await shell.load((await serve({ '/': 'pear apple pear plum pear' })).url());
  await invoke(shell, 'tab.find', { text: 'pear' });
  await expect.poll(shell.tabs).toMatchObject([{ found: { current: 1, total: 3 } }]);
  await invoke(shell, 'tab.find', { text: 'pear', backwards: true });
  await expect.poll(shell.tabs).toMatchObject([{ found: { current: 3, total: 3 } }]);
  await chooseMenuItem(shell, 'Zoom In');
  await invoke(shell, 'tab.find', { text: '' });
  expect(await shell.tabs()).toMatchObject([{ found: null, zoom: 1.1 }]);
});

test('always leaves the user a tab', async ({ shell, serve }) => {
  await shell.main.evaluate((main) => main.renew('user'));
  await shell.load((await serve({})).url());
  await chooseMenuItem(shell, 'New Tab');
  await expect.poll(shell.tabs).toMatchObject([{ title: 'Received' }, { url: '' }]);
  await expect(shell.chrome.getByRole('textbox', { name: 'Address' })).toBeFocused();
  for (const { id } of await shell.tabs()) await invoke(shell, 'tab.close', { id });
  await expect.poll(shell.tabs).toMatchObject([{ url: '' }]);
});

test('keeps the page clear of the side panel at any size and zoom', async ({ shell, serve }) => {
  await shell.load((await serve({})).url());
  async function gap() {
    const panel = await shell.chrome.getByRole('complementary').boundingBox();
    const { x, width, zoom } = await shell.main.evaluate(({ group, window }) => ({
      ...group.active().view.getBounds(),
      zoom: window.browserWindow.webContents.getZoomFactor(),
    }));
    return Math.abs(panel!.x * zoom - (x + width));
  }
  await expect.poll(gap).toBeLessThan(3);
  await shell.main.evaluate(({ window }) => window.browserWindow.setSize(1100, 700));
  await chooseMenuItem(shell, 'Larger Interface');
  await expect.poll(gap).toBeLessThan(3);
  await chooseMenuItem(shell, 'Normal Interface');
  await shell.main.evaluate(({ window }) => window.browserWindow.setSize(1280, 820));
});

test('gives a page its full size even while it is hidden', async ({ shell, serve }) => {
  const site = await serve({ '/': '<script>document.title = [innerWidth, innerHeight]</script>' });
  await invoke(shell, 'tab.area', { x: 0, y: 90, width: 700, height: 500 });
  await invoke(shell, 'tab.area', null);
  await shell.main.evaluate((main) => main.renew());
  await shell.load(site.url());
  expect(await shell.tabs()).toMatchObject([{ title: '700,500' }]);
  await shell.chrome.reload();
});

test('keeps the keyboard in the chrome while the agent types in a page that grabs for it', async ({ shell, serve }) => {
  const frame = await serve({ '/': '<input>' }, { host: 'frame.localhost' });
  const site = await serve({
    '/': `<iframe src=${frame.url()}></iframe><script>setInterval(() => window.focus(), 500)</script>`,
  });
  await shell.main.evaluate(({ window }) => (window.browserWindow.focus(), window.tabs.setAgentDriving(true)));
  // As a task does. Attaching while a cross-site frame is on its way can stall it under the test's own debugger.
  await shell.main.evaluate(async ({ group }) => (await group.active().page()).url());
  await shell.load(site.url());
  const typed = await shell.main.evaluate(async ({ group }) => {
    const field = (await group.active().page()).frameLocator('iframe').getByRole('textbox');
    await field.click();
    await field.pressSequentially('hello');
    group.active().contents.focus();
    return field.inputValue();
  });
  expect(typed).toBe('hello');
  const focused = () =>
    shell.main.evaluate(({ window, group }) => [
      window.browserWindow.webContents.isFocused(),
      group.active().contents.isFocused(),
    ]);
  await expect.poll(focused).toEqual([true, false]);
});

test('gives the keyboard to a page that the user has asked for, once it shows', async ({ shell, serve }) => {
  const site = await serve({});
  await shell.main.evaluate(({ window }) => window.browserWindow.focus());
  const address = shell.chrome.getByRole('textbox', { name: 'Address' });
  await address.fill(site.url('/hold'));
  await address.press('Enter');
  await shell.rule(true);
  await expect.poll(() => shell.main.evaluate(({ group }) => group.active().contents.isFocused())).toBe(true);
});

test('tells the gate of clicks in any frame, and not of those that a script fakes', async ({ shell, serve }) => {
  const button = `<button>Press</button><script>dispatchEvent(new PointerEvent('pointerdown'))</script>`;
  const frame = await serve({ '/': button }, { host: 'frame.localhost' });
  const page = await shell.open((await serve({ '/': `<iframe src=${frame.url()}></iframe>${button}` })).url());
  const inputs = () => shell.main.evaluate(({ boundary }) => boundary.inputs);
  await page.frameLocator('iframe').getByRole('button').waitFor();
  expect(await inputs()).toBe(0);
  await page.getByRole('button').click();
  await expect.poll(inputs).toBe(1);
  await page.frameLocator('iframe').getByRole('button').click();
  await expect.poll(inputs).toBeGreaterThan(1);
});

test('lets Playwright open and close sessions on its own tab, and on nothing else', async ({ shell, serve }) => {
  await shell.load((await serve({})).url());
  const outcome = await shell.main.evaluate(async ({ group }) => {
    const page = await group.active().page();
    await (await page.context().newCDPSession(page)).detach();
    const browser = await page.context().browser()!.newBrowserCDPSession();
    return [await page.title(), await browser.send('Target.getTargets').catch((error: Error) => error.message)];
  });
  expect(outcome).toEqual(['Received', expect.stringContaining('not available')]);
});

test('recovers from a page that hangs', async ({ shell, serve }) => {
  const site = await serve({
    '/': `<script>onload = () => setTimeout(() => { for (;;); })</script>`,
    '/calm': '<title>Calm</title>',
  });
  await shell.main.evaluate(async ({ group }) => (await group.active().page()).url());
  await shell.load(site.url());
  await shell.main.evaluate(({ group }) => group.active().kill());
  await expect.poll(shell.tabs).toMatchObject([{ failure: { kind: 'crashed' } }]);
  await shell.load(site.url('/calm'));
  expect(await shell.main.evaluate(async ({ group }) => (await group.active().page()).title())).toBe('Calm');
  expect(await shell.tabs()).toMatchObject([{ failure: null }]);
});

test('goes on answering while a page floods', async ({ shell, serve }) => {
  const site = await serve({
    '/': `<script>let n = 0; setInterval(() => {
      for (let i = 0; i < 10 && n < 1000; i++) { document.title = 'Flood ' + n++; fetch('/refuse', { method: 'POST', body: n }).catch(() => {}); }
    })</script>`,
  });
  await shell.load(site.url());
  await expect.poll(() => shell.main.evaluate(({ boundary }) => boundary.asked.length)).toBeGreaterThan(300);
  await shell.chrome.getByRole('textbox', { name: 'Address' }).fill('still here');
  await invoke(shell, 'tab.navigate', { text: site.url('/calm') });
  await expect.poll(shell.tabs).toMatchObject([{ title: 'Received' }]);
});

test('stops a page that opens tab after tab', async ({ shell, serve }) => {
  await shell.load((await serve({ '/': `<script>while (open(''));</script>` })).url());
  expect(await shell.refusals()).toEqual(['guard.tabs']);
  expect(await shell.tabs()).toHaveLength(20);
});

test('keeps the chrome and the pages apart', async ({ shell, serve }) => {
  const site = await serve({ '/': '' });
  const page = await shell.open(site.url());
  expect(await page.evaluate('[typeof countersign, typeof require, typeof process]')).toEqual(
    Array(3).fill('undefined'),
  );

  const { chrome } = shell;
  await expect(invoke(shell, 'constructor')).rejects.toThrow('no such command');
  await expect(invoke(shell, 'tab.select', { id: 'first' })).rejects.toThrow('expected number');
  await expect(chrome.evaluate((url) => fetch(url), site.url('/from-chrome'))).rejects.toThrow();
  await expect(chrome.addScriptTag({ content: 'window.injected = true' })).rejects.toThrow(
    /Content Security Policy|TrustedScript/,
  );
  expect(await chrome.evaluate((url) => window.open(url), site.url('/from-chrome'))).toBeNull();
  await chrome.evaluate(() => location.assign('/renderer.css'));
  await invoke(shell, 'tab.stop');
  expect(chrome.url()).toBe('countersign://chrome/index.html');
  expect(site.requests.map(({ path }) => path)).not.toContain('/from-chrome');
});
