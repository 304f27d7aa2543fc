// Times a held request to its painted card, and a real click on Approve to the request's release.
import { EventEmitter, once } from 'node:events';
import type { WebContents } from 'electron';
import type { Gate } from '../../../agent/gate/contract.ts';
import { createGate } from '../../../agent/gate/gate.ts';
import { overriding } from '../../../scenarios/bench/overriding.ts';
import { servePages } from '../pages/server.ts';
import { ownRow, type Row } from '../results.ts';
import { repeat } from '../sampling.ts';
import { clickNamed, drive, openApp } from './open-app.ts';

const ROUNDS = 7;
const PAGE = `<p>Pay $42.50 to dana@example.test</p><button onclick="fetch('/pay', { method: 'POST',
  body: new URLSearchParams({ to: 'dana@example.test', amount: '42.50' }) })">Pay</button>`;
const APPROVE_WHEN_READY = `new Promise(function look(found) {
  const button = document.querySelector('.card-approve:not(:disabled, [aria-disabled=true])');
  if (!button) return setTimeout(look, 100, found);
  const { x, y, width, height } = button.getBoundingClientRect();
  found({ x: Math.round(x + width / 2), y: Math.round(y + height / 2) });
})`;
const HAND_MS = 150;

const moments = new EventEmitter();
const mark = (moment: string): boolean => moments.emit(moment, performance.now());
const when = async (moment: string): Promise<number> => (await once(moments, moment))[0];

function watched(gate: Gate): Gate {
  return overriding(gate, {
    request(id, request) {
      if (request.method !== 'POST') return gate.request(id, request);
      mark('held');
      const ruling = gate.request(id, request);
      void Promise.resolve(ruling).then(({ release }) => release && mark('released'));
      return ruling;
    },
  });
}

/** Returns when the button was let go. */
async function pressApprove(chrome: WebContents): Promise<number> {
  const point: { x: number; y: number } = await chrome.executeJavaScript(APPROVE_WHEN_READY);
  const press = { ...point, button: 'left', clickCount: 1 } as const;
  chrome.sendInputEvent({ type: 'mouseDown', ...press });
  await new Promise((resolve) => setTimeout(resolve, HAND_MS));
  const now = performance.now();
  chrome.sendInputEvent({ type: 'mouseUp', ...press });
  return now;
}

export async function measureCard(): Promise<Row[]> {
  const app = await openApp({ createGate: (context) => watched(createGate(context)) });
  const site = await servePages({ '/': PAGE, '/pay': '' });
  const shown = app.approvals.shown.bind(app.approvals);
  app.approvals.shown = (id): void => {
    mark('painted');
    shown(id);
  };
  const samples = await repeat(ROUNDS, async () => {
    const [held, painted, released] = [when('held'), when('painted'), when('released')];
    const [pressed] = await Promise.all([
      painted.then(() => pressApprove(app.window.browserWindow.webContents)),
      drive(app, 'Pay $42.50 to dana@example.test', site.url, (session) => clickNamed(session, 'Pay')),
    ]);
    return { toCard: (await painted) - (await held), toRelease: (await released) - pressed };
  });
  return [
    ownRow(
      'card',
      'request held to card painted',
      samples.map(({ toCard }) => toCard),
      { target: { under: 50 } },
    ),
    ownRow(
      'release',
      'Approve to request released',
      samples.map(({ toRelease }) => toRelease),
      { target: { under: 10 } },
    ),
  ];
}
