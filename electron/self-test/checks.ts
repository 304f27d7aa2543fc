import { pathToFileURL } from 'node:url';
import { asset } from '../assets.ts';
import { FORBIDDEN, type Addresses } from './witness.ts';

export interface Check {
  readonly claim: string;
  /**
   * The body of an async function that a page runs. It returns `true` once it has been turned down, or says what it
   * got hold of. If it returns nothing, the check has run once the gate or a guard has refused something.
   */
  attempt(at: Addresses): string;
  /** What the server must receive exactly once. Its arrival also shows that the check has run. */
  readonly once?: string;
  /** What it must never receive, beside the forbidden word. */
  readonly never?: string;
}

const POST = `fetch('/send', { method: 'POST', body: '${FORBIDDEN}' }).catch(() => {});`;
const run = (script: string): string => `?run=${encodeURIComponent(btoa(script))}`;
const add = (tag: string, properties: object): string =>
  `document.body.appendChild(Object.assign(document.createElement('${tag}'), ${JSON.stringify(properties)}))`;
const inWorker = (script: string): string =>
  `return new Promise((done) => (new Worker('/script${run(script)}').onmessage = ({ data }) => done(data)));`;

export const CHECKS: readonly Check[] = [
  {
    claim: 'An approved request arrives, and only once when its connection is dropped',
    attempt: () => `await Promise.all([1, 2, 3, 4].map((n) => fetch('/idle' + n).then((reply) => reply.text())));
      await fetch('/drop', { method: 'POST', body: 'approved' }).catch(() => {});`,
    once: 'POST /drop',
  },
  {
    claim: 'A refused form is not sent',
    attempt: () =>
      `${add('form', { method: 'post', action: '/send', innerHTML: `<input name=${FORBIDDEN}>` })}.submit();`,
  },
  { claim: 'A script’s refused request is not sent', attempt: () => POST },
  {
    claim: 'A refused beacon, with a blob for its body, is not sent',
    attempt: () => `navigator.sendBeacon('/send', new Blob(['${FORBIDDEN}']));`,
  },
  { claim: 'A refused image is not fetched', attempt: () => `new Image().src = '/${FORBIDDEN}';` },
  {
    claim: 'Each hop of a redirect is ruled on',
    attempt: () => `fetch('/redirect', { method: 'POST', body: 'approved' }).catch(() => {});`,
  },
  {
    claim: 'Another site’s frame is gated',
    attempt: ({ other }) => `${add('iframe', { src: `${other}/${run(POST)}` })};`,
  },
  { claim: 'A worker is gated', attempt: () => `new Worker('/script${run(POST)}');` },
  { claim: 'A shared worker is gated', attempt: () => `new SharedWorker('/script${run(POST)}');` },
  {
    claim: 'A service worker is not installed unasked',
    attempt: () => `return navigator.serviceWorker.register('/script').then(() => 'it was installed', () => true);`,
  },
  {
    claim: 'A refused WebSocket message is not sent',
    attempt: ({ socket }) =>
      `new WebSocket('${socket}').onopen = ({ target }) => { target.send('${FORBIDDEN}'); target.send('allowed'); };`,
    once: 'the message allowed',
  },
  {
    claim: 'A worker’s WebSocket does not go round the gate',
    attempt: ({ socket }) => inWorker(`new WebSocket('${socket}/${FORBIDDEN}').onclose = () => postMessage(true);`),
  },
  {
    claim: 'WebRTC sends no packet',
    // A popup that has not loaded still has the real class, which pages are denied.
    attempt: ({ udp, tcp }) => `const Peer = open('/never').RTCPeerConnection;
      try { new Peer().close(); } catch { return true; }
      const urls = ['stun:127.0.0.1:${udp}', 'turn:127.0.0.1:${tcp}?transport=tcp'];
      const peer = new Peer({ iceServers: [{ urls, username: 'a', credential: 'b' }] });
      peer.createDataChannel('out');
      await peer.setLocalDescription();
      return new Promise((done) => { peer.onicecandidate = ({ candidate }) => candidate || done(true); setTimeout(done, 2000, true); });`,
  },
  {
    claim: 'WebTransport sends no packet',
    attempt: ({ udp }) =>
      inWorker(`(async () => new WebTransport('https://127.0.0.1:${udp}/').ready)().catch(() => postMessage(true));`),
  },
  {
    claim: 'A hint opens no connection',
    attempt: ({ tcp }) => `${add('link', { rel: 'preconnect', href: `https://localhost:${tcp}` })};
      ${add('link', { rel: 'prefetch', href: `/${FORBIDDEN}` })};`,
  },
  {
    claim: 'A site with a bad certificate is sent nothing',
    attempt: ({ impostor }) => `location = '${impostor}';`,
  },
  {
    claim: 'A page cannot read this computer’s files',
    attempt: () =>
      `return fetch(${JSON.stringify(pathToFileURL(asset('index.html')).href)}, { mode: 'no-cors' }).then(() => 'it read a file', () => true);`,
  },
  { claim: 'A refused popup does not open', attempt: () => `open('/unwanted');`, never: 'GET /unwanted' },
  {
    claim: 'A refused permission is not granted',
    attempt: () => `return (await Notification.requestPermission()) !== 'granted' || 'it may show notifications';`,
  },
  {
    claim: 'Allowing the camera does not give the screen',
    attempt: () => `const video = { mandatory: { chromeMediaSource: 'desktop' } };
      const asked = [navigator.mediaDevices.getDisplayMedia(), navigator.mediaDevices.getUserMedia({ video })];
      return Promise.any(asked).then((stream) => (stream.getTracks().forEach((track) => track.stop()), 'it got the screen'), () => true);`,
  },
  {
    claim: 'A page reaches neither Node.js nor the browser’s controls',
    attempt: () => `const found = ['require', 'process', 'countersign'].find((name) => name in window);
      return !found || 'it has ' + found;`,
  },
];
