import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { expect, test, type Site } from './support/shell.ts';

/** A UDP and a TCP listener on loopback, which count whatever reaches them. */
async function listen() {
  const heard: string[] = [];
  const udp = createSocket('udp4').on('message', () => heard.push('udp'));
  const tcp = createServer((socket) => (heard.push('tcp'), socket.destroy()));
  await Promise.all([once(udp.bind(0, '127.0.0.1'), 'listening'), once(tcp.listen(0, '127.0.0.1'), 'listening')]);
  udp.unref();
  tcp.unref();
  return { heard, udp: udp.address().port, tcp: (tcp.address() as AddressInfo).port };
}

const paths = (site: Site) => site.requests.map(({ path }) => path);

test('gives no frame or popup a peer connection', async ({ shell, serve }) => {
  const site = await serve({ '/': '<iframe srcdoc=x></iframe><iframe src=/other></iframe>' });
  const page = await shell.open(site.url());
  const found = await page.evaluate(`(() => {
    const frame = (attributes) => document.body.appendChild(Object.assign(document.createElement('iframe'), attributes)).contentWindow;
    const windows = { top: window, srcdoc: frames[0], loaded: frames[1], blank: frame({}), loading: frame({ src: '/other' }), popup: open('') };
    const makes = (Peer) => { try { return new Peer() } catch {} };
    const classesOf = ({ RTCPeerConnection: Peer, webkitRTCPeerConnection: Old }) => [Peer, Old, Peer.prototype.constructor];
    return Object.keys(windows).filter((name) => classesOf(windows[name]).some(makes));
  })()`);
  expect(found).toEqual([]);
});

test('sends no packet for a peer connection that a page gets hold of anyway', async ({ shell, serve }) => {
  const { heard, udp, tcp } = await listen();
  // Electron runs no preload in a popup until its first page has loaded.
  const site = await serve({ '/': '', '/never': () => {} }, { host: 'calls.test' });
  const { host } = new URL(site.origin);
  site.server.on('tlsClientError', () => heard.push('not HTTPS'));
  site.server.on('secureConnection', ({ alpnProtocol }) => alpnProtocol || heard.push('not HTTPS'));
  const page = await shell.open(site.url());
  const state = await page.evaluate(`(async () => {
    const peer = new (open('/never').RTCPeerConnection)({ iceServers: [
      { urls: 'stun:127.0.0.1:${udp}' },
      { urls: ['turn:127.0.0.1:${udp}', 'turn:127.0.0.1:${tcp}?transport=tcp', 'turns:127.0.0.1:${tcp}', 'turn:${host}?transport=tcp', 'turns:${host}'], username: 'a', credential: 'b' },
    ] });
    peer.createDataChannel('out');
    await peer.setLocalDescription();
    await new Promise((done) => (peer.onicecandidate = ({ candidate }) => candidate || done(), setTimeout(done, 3000)));
    return peer.iceGatheringState;
  })()`);
  expect(heard).toEqual([]);
  expect(state).toBe('complete');
});

test('sends no packet for WebTransport in a worker', async ({ shell, serve }) => {
  const { heard, udp } = await listen();
  const site = await serve({
    '/': `<script>new Worker('/worker.js').onmessage = ({ data }) => (document.title = data)</script>`,
    '/worker.js': `new WebTransport('https://127.0.0.1:${udp}/').ready.catch((error) => postMessage(error.name))`,
  });
  await expect(await shell.open(site.url())).toHaveTitle('WebTransportError');
  expect(heard).toEqual([]);
});

test('makes no connection for a hint, or for a request that was refused', async ({ shell, serve }) => {
  const { heard, tcp } = await listen();
  const target = `https://hinted.test:${tcp}`;
  const site = await serve({
    '/': (response) => {
      response.writeEarlyHints({ link: `<${target}>; rel=preconnect` });
      response.end(`<link rel=preconnect href=${target}><link rel=prefetch href=${target}/refuse>
        <script>fetch('${target}/refuse').catch(() => (document.title = 'refused'))</script>`);
    },
  });
  await expect(await shell.open(site.url())).toHaveTitle('refused');
  await expect.poll(() => shell.asked('/refuse')).toHaveLength(2);
  expect(heard).toEqual([]);
});

test('installs a service worker only where it is allowed, and then gates it', async ({ shell, serve }) => {
  const site = await serve({
    '/': '',
    '/sw.js': `onmessage = () => setTimeout(() => fetch('/refuse', { method: 'POST', body: 'later' }), 200)`,
  });
  const page = await shell.open(site.url());
  const register = `navigator.serviceWorker.register('/sw.js').then(() => navigator.serviceWorker.ready).then(({ active }) => active.postMessage(1))`;
  await expect(page.evaluate(register)).rejects.toThrow();
  expect(await shell.refusals()).toEqual(['guard.service-worker']);
  expect(paths(site)).not.toContain('/sw.js');

  await shell.main.evaluate(({ boundary }, origin) => boundary.granted.push(`${origin} service-worker`), site.origin);
  await page.evaluate(register);
  await expect.poll(() => shell.asked('/refuse')).toMatchObject([{ body: 'later', initiator: site.origin }]);
  expect(site.writes()).toEqual([]);

  await shell.main.evaluate((main) => main.renew());
  const later = await shell.open(site.url());
  expect(await later.evaluate(`navigator.serviceWorker.getRegistrations().then(({ length }) => length)`)).toBe(0);
});

test('asks for each permission under the origin that wants it', async ({ shell, serve }) => {
  const site = await serve({ '/': '' });
  const page = await shell.open(site.url());
  const notifications = 'Notification.requestPermission()';
  expect(await page.evaluate(notifications)).toBe('denied');
  await expect(page.evaluate('navigator.clipboard.readText()')).rejects.toThrow('denied');
  await expect(page.evaluate('navigator.mediaDevices.getUserMedia({ audio: true })')).rejects.toThrow('denied');
  expect(
    await page.evaluate(
      `new Promise((done) => navigator.geolocation.getCurrentPosition(done, ({ code }) => done(code)))`,
    ),
  ).toBe(1);
  expect(await shell.main.evaluate(({ boundary }) => boundary.permissions)).toEqual(
    ['notifications', 'clipboard', 'microphone', 'location'].map((name) => `${site.origin} ${name}`),
  );

  await shell.main.evaluate(({ boundary }, origin) => boundary.granted.push(`${origin} notifications`), site.origin);
  expect(await page.evaluate(notifications)).toBe('granted');
  const neighbour = await shell.open((await serve({ '/': '' })).url());
  expect(await neighbour.evaluate(notifications)).toBe('denied');
});

test('lets no page draw outside its rectangle, or take the pointer', async ({ shell, serve }) => {
  const site = await serve({ '/': '<video muted></video><canvas></canvas>' });
  const page = await shell.open(site.url());
  const bounds = () => shell.main.evaluate(({ window }) => window.browserWindow.getBounds());
  const before = await bounds();
  await page.evaluate(`void document.body.requestFullscreen().catch(() => {})`);
  await expect.poll(shell.refusals).toEqual(['guard.permission']);
  await page.evaluate(`void document.body.requestPointerLock().catch(() => {})`);
  await page.evaluate(`resizeTo(700, 500); moveTo(50, 50); print(); document.execCommand('PRINT')`);
  const floating = `(async () => {
    const [video, canvas] = document.body.children;
    video.srcObject = canvas.captureStream();
    canvas.getContext('2d').fillRect(0, 0, 9, 9);
    await video.play();
    await video.requestPictureInPicture();
  })()`;
  await expect(page.evaluate(floating)).rejects.toThrow(/not available|not a function/);
  await expect(page.evaluate('documentPictureInPicture.requestWindow()')).rejects.toThrow('not defined');
  expect(await page.evaluate('[document.fullscreenElement, document.pointerLockElement]')).toEqual([null, null]);
  expect(await bounds()).toEqual(before);
});

test('opens no file chooser while the agent drives', async ({ shell, serve }) => {
  await shell.load((await serve({ '/': '' })).url());
  const outcome = shell.main.evaluate(async ({ group, window }) => {
    const page = await group.active().page();
    window.tabs.setAgentDriving(true);
    await page.title();
    return page.evaluate('showOpenFilePicker()');
  });
  await expect(outcome).rejects.toThrow('Intercepted');
});

test('hands a page’s dialogs to the chrome, under the origin of the frame that asked', async ({ shell, serve }) => {
  const frame = await serve(
    {
      '/': `<script>parent.postMessage([alert('Hello'), confirm('Sure?'), confirm('Really?'), prompt('Name?', 'Ann')], '*')</script>`,
    },
    { host: 'frame.localhost' },
  );
  const site = await serve({
    '/': `<script>onmessage = ({ data }) => (document.title = JSON.stringify(data))</script><iframe src=${frame.url()}></iframe>`,
  });
  await shell.load(site.url());
  const answers = [
    ['alert', 'Hello', true],
    ['confirm', 'Sure?', true],
    ['confirm', 'Really?', false],
    ['prompt', 'Name?', true],
  ] as const;
  for (const [type, message, accept] of answers) {
    await expect.poll(shell.tabs).toMatchObject([{ dialog: { type, message, origin: frame.origin } }]);
    await shell.main.evaluate(({ group }, yes) => group.active().dialog()?.answer(yes, 'Bea'), accept);
  }
  await expect.poll(shell.tabs).toMatchObject([{ title: '[null,true,false,"Bea"]', dialog: null }]);
});

test('leaves or closes a page that tries to hold on', async ({ shell, serve }) => {
  const site = await serve({
    '/': `<script>onbeforeunload = (event) => event.preventDefault()</script><button>Touch</button>`,
    '/nag': `<script>for (;;) alert('Stay')</script>`,
  });
  await (await shell.open(site.url())).getByRole('button').click();
  await shell.load(site.url('/elsewhere'));
  expect(await shell.tabs()).toMatchObject([{ url: site.url('/elsewhere') }]);

  await shell.main.evaluate(
    ({ group }, url) =>
      void group
        .active()
        .load(url)
        .catch(() => {}),
    site.url('/nag'),
  );
  await expect.poll(shell.tabs).toMatchObject([{ dialog: { message: 'Stay' } }]);
  await shell.main.evaluate(({ group }) => group.close(group.active().id));
  expect(await shell.tabs()).toEqual([]);
});
