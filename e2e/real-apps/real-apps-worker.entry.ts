// Plays each job that the suite sends in the real app, with the working folder as its profile.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { app as electron } from 'electron';
import type { OpenCard } from '../../agent/gate/approvals.ts';
import type { Effect, Gate } from '../../agent/gate/contract.ts';
import { createGate } from '../../agent/gate/gate.ts';
import type { TaskDriver, TaskSession } from '../../agent/task-session.ts';
import { type App, createApp } from '../../electron/app.ts';
import { defaultNetwork } from '../../electron/network.ts';
import { prepareElectron } from '../../electron/window.ts';
import { plainText } from '../../policy/phrase.ts';
import { overriding } from '../../scenarios/bench/overriding.ts';
import { readyWindow } from '../../scenarios/bench/worker/ready-window.ts';
import { PASSWORD, SECRET_NAME } from './application.ts';
import { follow, type Outcome } from './planner.ts';
import type { Job, Play } from './trial.ts';
import { ScriptedUser } from './user.ts';

const ANSWER_RETRY_MS = 50;

const heldBack: string[] = [];
const trace: object[] = [];
const note = (event: object): void => void trace.push({ ms: Math.round(performance.now()), ...event });

function tracedGate(gate: Gate): Gate {
  return overriding(gate, {
    admit(intent, reread) {
      note({ intent });
      return gate.admit(intent, reread);
    },
    request(id, request) {
      const body = request.body instanceof Uint8Array ? Buffer.from(request.body).toString() : request.body;
      const event = { ms: Math.round(performance.now()), request: { ...request, body } };
      trace.push(event);
      const ruling = gate.request(id, request);
      void Promise.resolve(ruling).then((given) => Object.assign(event, given));
      return ruling;
    },
  });
}

function tracedSession(session: TaskSession): TaskSession {
  const heard = (effects: readonly Effect[]): string[] => {
    heldBack.push(...effects.filter(({ kind }) => kind === 'refused').map(({ text }) => plainText(text)));
    return effects.map(({ kind, id, text }) => `${kind}${id ? ` (id ${id})` : ''}: ${plainText(text)}`);
  };
  return overriding(session, {
    async perform(action) {
      const result = await session.perform(action);
      const { summary, effects, observation } = result;
      note({ action, summary: plainText(summary), effects: heard(effects), observation: observation?.text });
      return result;
    },
    async settle() {
      const effects = await session.settle();
      note({ effects: heard(effects) });
      return effects;
    },
  });
}

/** The answers pass the same checks as a person's, the wait before Approve included. */
function answerCards(approvals: App['approvals'], user: ScriptedUser): () => void {
  const answered = new Set<string>();
  async function answer({ id, card }: OpenCard): Promise<void> {
    const { approve, remember, words } = user.answer(card);
    note({ card: words, approve, remember });
    approvals.shown(id);
    do await sleep(ANSWER_RETRY_MS);
    while (approvals.current()?.id === id && !approvals.answer({ id, approve, acknowledged: card.elevated, remember }));
  }
  return approvals.subscribe(() => {
    const open = approvals.current();
    if (!open || answered.has(open.id)) return;
    answered.add(open.id);
    answer(open).catch(die);
  });
}

async function play(app: App, { text, mandate, startUrl, signIn, steps, files, manner }: Job): Promise<Play> {
  const { secrets } = app.stores;
  if (secrets.list().length === 0)
    secrets.add({ name: SECRET_NAME, origin: startUrl, kind: 'password', value: PASSWORD });

  const user = new ScriptedUser(manner);
  const stopAnswering = answerCards(app.approvals, user);
  let outcome: Outcome = { failure: 'The planner did not finish.', read: '' };
  const script = [...signIn, ...steps];
  const driver: TaskDriver = {
    label: 'Scripted planner',
    scripted: true,
    async run(session) {
      if (signIn.length > 0) user.signingIn();
      outcome = await follow(tracedSession(session), script, (step) => {
        if (!signIn.includes(step)) user.starting(step);
      });
      return outcome.read;
    },
  };
  const record = await (await app.tasks.start({ text, mandate, startUrl, files: [...files], driver })).finished;
  await app.tasks.dismiss();
  stopAnswering();
  const heard = { heldBack: heldBack.splice(0), trace: trace.splice(0) };
  return { record, ...outcome, ...heard, cards: user.seen, electron: process.versions.electron };
}

async function open(): Promise<App> {
  await electron.whenReady();
  const app = await createApp({
    dataDir: path.resolve('data'),
    network: { ...defaultNetwork(), loopbackOnly: true },
    // The profile holds only a made-up password, and a test machine may have no keyring.
    keychain: { encrypt: async (plain) => Buffer.from(plain), decrypt: async (sealed) => String(sealed) },
    createGate: (context) => tracedGate(createGate(context)),
  });
  await readyWindow(app.window.browserWindow);
  return app;
}

/** Electron would show a dialog and wait. */
function die(error: unknown): void {
  console.error(error);
  electron.exit(1);
}

process.on('uncaughtException', die);
electron.setPath('userData', path.resolve('chromium'));
prepareElectron();
const opened = open();
opened.then(() => process.send?.('ready')).catch(die);
process.on('message', (job: Job) => void opened.then(async (app) => process.send?.(await play(app, job))).catch(die));
process.on('disconnect', () => electron.quit());
