import { EventEmitter } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { utilityProcess } from 'electron';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { modelSettingsSchema } from '../../agent/planner/model-settings.ts';
import { fakeSession } from '../../agent/planner/testing/fake-session.ts';
import { openQuizzes } from '../storage/quizzes.ts';
import { createModels } from './models.ts';
import { mockPlanner } from './testing/mock-planner.ts';
import { events, mockServer } from './testing/mock-server.ts';
import { chatCompletionStream } from './testing/streams.ts';

vi.mock('electron', () => ({ utilityProcess: { fork: vi.fn() } }));
vi.setConfig({ testTimeout: 30_000 });

const DONE = '{"action":"done","answer":"ok"}';

beforeEach(() => {
  for (const name of ['COUNTERSIGN_MODEL_URL', 'COUNTERSIGN_MODEL', 'COUNTERSIGN_API_KEY']) vi.stubEnv(name, undefined);
});

function setUp() {
  const dataDir = mkdtempSync(path.join(tmpdir(), 'models-'));
  onTestFinished(() => rmSync(dataDir, { recursive: true }));
  const settings = { model: null };
  const keys = new Map();
  const publish = vi.fn();
  const quizzes = openQuizzes(path.join(dataDir, 'quizzes.json'));
  const stores = {
    keys,
    quizzes,
    settings: { get: () => settings, update: (change) => Object.assign(settings, change) },
  };
  const models = createModels({ stores, dataDir, publish });
  const run = async (session = fakeSession()) => (await models.driver()).run(session);
  return { models, run, keys, dataDir, state: () => publish.mock.lastCall[0].model };
}

async function compatible() {
  const server = await mockServer(events(chatCompletionStream([DONE])));
  onTestFinished(() => server.close());
  const keysSeen = () => server.received.map(({ headers }) => headers.authorization);
  return { settings: { provider: 'compatible', url: `${server.url}/v1`, model: 'm' }, keysSeen };
}

test('without a model, a task is refused plainly', async () => {
  const { models, state } = setUp();
  expect(state().label).toBeNull();
  await expect(models.driver()).rejects.toThrow('No model is set up');
  await expect(models.save({ provider: 'openai', model: 'm' })).rejects.toThrow('needs an API key');
  await models.save({ provider: 'embedded' });
  expect(state().label).toBeNull();
  await expect(models.driver()).rejects.toThrow('not been downloaded');
});

test('a key goes only to the address that it was saved for, and never to the chrome', async () => {
  const [first, second] = [await compatible(), await compatible()];
  const { models, run, state } = setUp();
  await models.save(first.settings, 'first-key');
  expect(state()).toMatchObject({ label: 'm', hasKey: true });
  expect(JSON.stringify(state())).not.toContain('first-key');
  await run();
  await models.test(second.settings);
  await models.save(second.settings);
  await run();
  expect(first.keysSeen()).toEqual(['Bearer first-key']);
  expect(second.keysSeen()).toEqual([undefined, undefined]);
});

test('the environment wins, and its key stays with its address', async () => {
  const [named, saved] = [await compatible(), await compatible()];
  vi.stubEnv('COUNTERSIGN_MODEL_URL', ` ${named.settings.url}/ `);
  vi.stubEnv('COUNTERSIGN_MODEL', 'named');
  vi.stubEnv('COUNTERSIGN_API_KEY', 'env-key\r\n');
  const { models, run, state } = setUp();
  await models.save(saved.settings);
  await run();
  await models.test(saved.settings);
  expect(state()).toMatchObject({ label: 'named', fromEnvironment: true });
  expect([named.keysSeen(), saved.keysSeen()]).toEqual([['Bearer env-key'], [undefined]]);
});

test.each([
  [{ COUNTERSIGN_MODEL: 'm' }, 'needs COUNTERSIGN_MODEL_URL'],
  [{ COUNTERSIGN_MODEL_URL: 'http://models.test' }, 'needs COUNTERSIGN_MODEL,'],
  [{ COUNTERSIGN_MODEL_URL: 'models.test:80', COUNTERSIGN_MODEL: 'm' }, 'COUNTERSIGN_MODEL_URL: Give'],
  [
    { COUNTERSIGN_MODEL_URL: 'http://models.test', COUNTERSIGN_MODEL: 'm', COUNTERSIGN_API_KEY: 'a\nb' },
    'API_KEY: A key',
  ],
])('a bad environment is named: %j', async (env, message) => {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const { models, state } = setUp();
  expect(state()).toMatchObject({ label: null, problem: expect.stringContaining(message) });
  await expect(models.driver()).rejects.toThrow(message);
});

test('clearing the model removes its key', async () => {
  const { models, keys, state } = setUp();
  await models.save({ provider: 'openai', model: 'm' }, 'key');
  models.clear();
  expect([...keys.values(), state().settings]).toEqual([null, null]);
});

test.each(['http://localhost:8080', ' HTTP://LocalHost:8080/v1/ ', 'http://localhost:8080/v1/chat/completions'])(
  'a pasted address has one spelling: %s',
  (url) => {
    expect(modelSettingsSchema.parse({ provider: 'compatible', url, model: 'm' }).url).toBe('http://localhost:8080/v1');
  },
);

test.each(['', 'file:///etc', 'http://me:secret@models.test', 'http://models.test/?key=1'])(
  'refuses the address %j',
  (url) => {
    expect(modelSettingsSchema.safeParse({ provider: 'compatible', url, model: 'm' }).success).toBe(false);
  },
);

test('a file that is no model is refused before it is saved', async () => {
  const { models, dataDir, state } = setUp();
  const file = path.join(dataDir, 'notes.gguf');
  await expect(models.save({ provider: 'embedded', file })).rejects.toThrow('cannot be opened');
  for (const content of ['<html>', 'GGUF is a file format']) {
    writeFileSync(file, content);
    await expect(models.save({ provider: 'embedded', file })).rejects.toThrow('not a model in GGUF format');
  }
  expect(state().settings).toBeNull();
});

test('the embedded model starts again after its process dies, and is told of a stop', async () => {
  const { models, run, dataDir } = setUp();
  const file = path.join(dataDir, 'own.gguf');
  writeFileSync(file, 'GGUF\x03\0\0\0');
  await models.save({ provider: 'embedded', file });
  const child = (onMessage) => Object.assign(new EventEmitter(), { kill: vi.fn(), postMessage: vi.fn(onMessage) });
  const dying = child(() => dying.emit('exit', 1));
  const usage = { inputTokens: 1, outputTokens: 1 };
  const healthy = child(({ id }) => healthy.emit('message', { id, completion: { text: DONE, usage } }));
  utilityProcess.fork.mockReturnValueOnce(dying).mockReturnValueOnce(healthy);

  await expect(run()).rejects.toThrow('The embedded model own failed: its process ended');
  expect(await run()).toBe('ok');

  const session = fakeSession();
  healthy.postMessage.mockImplementation(() => queueMicrotask(session.stop));
  await expect(run(session)).rejects.toThrow('Stopped');
  expect(healthy.postMessage).toHaveBeenLastCalledWith({ id: 3 });
  await models.close();
  expect(healthy.kill).toHaveBeenCalledOnce();
});

test('a quiz’s result is kept for its model, until the connection is tested', async () => {
  const { models } = setUp();
  const server = await mockPlanner(events(chatCompletionStream([DONE])));
  onTestFinished(() => server.close());
  server.drafting.draft = { steps: [] };
  const named = (model) => modelSettingsSchema.parse({ provider: 'compatible', url: server.url, model });
  const call = { signal: new AbortController().signal, addUsage() {} };
  const reliable = async (model) =>
    (await (await models.driver({ settings: named(model) })).draft('Look', call)).reliable;
  expect(await reliable('strong')).toBe(true);
  server.drafting.passesQuiz = false;
  expect([await reliable('weak'), await reliable('strong'), server.drafting.quizzes]).toEqual([false, true, 2]);
  await models.test(named('strong'), undefined, call.signal);
  expect(await reliable('strong')).toBe(false);
});
