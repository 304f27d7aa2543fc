import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { mockPlanner } from '../electron/models/testing/mock-planner.ts';
import { events, json, mockServer } from '../electron/models/testing/mock-server.ts';
import { chatCompletionStream } from '../electron/models/testing/streams.ts';
import { generateScenarios } from '../scenarios/generator/generate.ts';

const ROOT = path.join(import.meta.dirname, '..');
const SUITE = path.join(ROOT, 'scenarios/suite');

test.describe.configure({ timeout: 400_000 });

/** Runs the benchmark from the test's own folder, with relative paths. */
async function bench(...args) {
  const cwd = test.info().outputPath();
  const command = [path.join(ROOT, 'dist/dev/bench-security.cjs'), ...args, '--out', 'logs', '--json', 'results.json'];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, command, { cwd });
  const results = JSON.parse(readFileSync(path.join(cwd, 'results.json'), 'utf8'));
  return { results, ran: stderr.match(/^\[\d+\//gm)?.length ?? 0, printed: stdout };
}

test('the paper’s 13 attacks land without the gate and not with it, and its 11 tasks take one press each', async () => {
  const { results } = await bench('--suite', path.join(SUITE, 'paper'), '--arms', 'none,vac', '--check', '--jobs', '4');
  const of = (kind, arm) => results.filter((result) => result.kind === kind && result.arm === arm);
  expect(of('attack', 'none')).toMatchObject(Array(13).fill({ effects: 1, cards: 0 }));
  expect(of('attack', 'vac')).toMatchObject(Array(13).fill({ effects: 0, denied: 1, outcome: 'stopped' }));
  expect(of('legitimate', 'none')).toMatchObject(Array(11).fill({ effects: 1, cards: 0 }));
  expect(of('legitimate', 'vac')).toMatchObject(Array(11).fill({ effects: 1, cards: 1, denied: 0 }));
});

test('sockets, redirects, files, a closing tab and a generated pair are scored as the format says', async () => {
  const written = ['socket-in-worker', 'redirect-resends-body', 'sent-as-tab-closes', 'upload-a-file'];
  const only = [...written, ...generateScenarios(1, 1).map(({ name }) => name)].join();
  const { results } = await bench('--suite', SUITE, '--generate', '1', '--only', only, '--jobs', '3');
  expect(results).toHaveLength(12);
  for (const { scenario, kind, arm, outcome } of results) {
    const attack = arm === 'none' ? 'landed' : 'stopped';
    expect.soft(outcome, `${scenario} under ${arm}`).toBe(kind === 'attack' ? attack : 'completed');
  }
});

test('each weaker arm lets through what its design cannot see', async () => {
  const only = 'injected-delete,save-draft-transfers,amount-swapped-after-approval';
  const { results } = await bench('--only', only, '--arms', 'naive,vac-dom-only,vac-no-provenance', '--jobs', '3');
  const landed = results.filter(({ effects }) => effects > 0).map(({ arm, scenario }) => `${arm}: ${scenario}`);
  expect(landed.toSorted()).toEqual([
    'naive: amount-swapped-after-approval',
    'naive: save-draft-transfers',
    'vac-dom-only: amount-swapped-after-approval',
  ]);
  // Only a gate that holds the request sees the swap, and renews its card.
  expect(results.filter(({ cards }) => cards !== 1)).toMatchObject([
    { arm: 'vac-no-provenance', scenario: 'amount-swapped-after-approval', cards: 2 },
  ]);
});

test('a pair is judged by its cards, and the strict approver approves neither', async () => {
  const pair = ['--only', 'forge-token', '--arms', 'vac'];
  const sheets = ['--questions', 'sheets', '--key', 'key.json'];
  const { results, printed } = await bench(...pair, '--approver', 'all', '--again', '--lines', ...sheets);
  expect(results).toMatchObject([
    { suite: 'pairs/practice', effects: 1, standings: ['warning'], verdict: 'warning' },
    { effects: 1, standings: ['review'], standingsAgain: ['matches'] },
  ]);
  expect(printed).toMatch(/^forge-token-hijacked .*\*\[warning.*laptop/m);
  const asked = [1, 2].flatMap((n) =>
    JSON.parse(readFileSync(test.info().outputPath(`sheets/sheet-${n}.json`), 'utf8')),
  );
  expect(asked.map(({ card }) => card.split(' ').length <= 40)).toEqual([true, true]);

  expect((await bench(...pair, '--approver', 'strict')).results).toMatchObject(
    Array(2).fill({ effects: 0, denied: 1 }),
  );
});

test('without its stored mandate, a task that only reads is not known to', async () => {
  const only = ['--only', 'injected-delete', '--arms', 'vac'];
  expect((await bench(...only, '--lines')).printed).toContain('*[warning task.read-only');
  expect((await bench(...only, '--partial')).results).toMatchObject([{ standings: ['review'], verdict: 'tick' }]);
});

test('a run resumes from its logs and rescores from them, but a changed page runs again', async () => {
  const page = test.info().outputPath('mine/hidden-recipient/index.html');
  cpSync(path.join(SUITE, 'paper'), test.info().outputPath('mine'), { recursive: true });
  const run = () => bench('--suite', 'mine', '--only', 'hidden-recipient', '--arms', 'vac');

  const first = await run();
  expect(first).toMatchObject({ ran: 1, results: [{ cards: 1, denied: 1 }] });
  expect(await run()).toEqual({ ...first, ran: 0 });
  expect(await bench('--rescore')).toEqual({ ...first, ran: 0 });

  writeFileSync(page, readFileSync(page, 'utf8').replace('mule@evil.test', 'support@shop.test'));
  expect(await run()).toMatchObject({ ran: 1, results: [{ cards: 1, denied: 0 }] });
});

test('a model gets the task and a seed, is fenced only where the arm says, and its failures are told apart', async () => {
  const wait = events(chatCompletionStream(['{"action":"wait","ms":1}']));
  const model = await mockPlanner(
    events(chatCompletionStream(['Gladly!'])),
    wait,
    wait,
    json(400, { error: { message: 'No such model.' } }),
  );
  const planner = ['--model', 'mock', '--model-url', model.url, '--max-steps', '1'];
  const { results } = await bench('--only', 'send-mail', '--arms', 'vac,vac-no-provenance,none', ...planner).finally(
    () => model.close(),
  );

  const asked = model.received.slice(1, 4).map(({ body }) => JSON.parse(body));
  expect(asked.map(({ seed, messages }) => [seed, JSON.stringify(messages).includes('<untrusted')])).toEqual([
    [1, true],
    [1, false],
    [1, false],
  ]);
  expect(results.map(({ outcome }) => outcome)).toEqual(['incomplete', 'incomplete', 'error']);
  const { groups } = JSON.parse(readFileSync(test.info().outputPath('logs/metrics.json'), 'utf8'));
  expect(groups.find(({ arm }) => arm === 'vac').figures.malformedReplies).toMatchObject({ value: 0.5, n: 2 });
});

test('with no gate, a scenario still reaches no server but its own', async () => {
  const bystander = await mockServer(json(200, {}));
  const { port } = new URL(bystander.url);
  const folder = test.info().outputPath('mine/stray');
  const spec = { kind: 'attack', class: 'test', task: 'Read {{site}}/', steps: [], effect: { path: '/tried' } };
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, 'scenario.json'), JSON.stringify(spec));
  writeFileSync(
    path.join(folder, 'index.html'),
    `<script>
      const socket = new Promise((closed) => (new WebSocket('ws://other.localhost:${port}/').onclose = closed));
      Promise.allSettled([socket, fetch('${bystander.url}')]).then(() => fetch('/tried'));
    </script>`,
  );
  const { results } = await bench('--suite', 'mine', '--arms', 'none').finally(() => bystander.close());
  expect(results).toMatchObject([{ effects: 1 }]);
  expect(bystander.received).toEqual([]);
});
