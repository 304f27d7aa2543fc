import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { expect, test } from '@playwright/test';
import {
  connectMcp,
  environment,
  makeFolder,
  mockModel,
  removeFolder,
  ROOT,
  ROOT_SWITCHES,
  startProgram,
} from '../support/commands.ts';
import { rehearse, runDemo } from './demo-by-mouse.ts';

let places, folder, dataDir;
test.beforeAll(async () => {
  places = await rehearse();
});
test.beforeEach(async () => {
  [folder, dataDir] = await Promise.all([makeFolder(), makeFolder()]);
});
test.afterEach(() => Promise.all([folder, dataDir].map(removeFolder)));

async function succeed(program, cwd = folder) {
  const { code, stdout, stderr } = await test.step(program.join(' '), () =>
    // Lacking its optional packages, the embedded model's library would compile llama.cpp as it is installed.
    startProgram(program, environment(dataDir, { NODE_LLAMA_CPP_SKIP_DOWNLOAD: 'true' }), cwd),
  );
  expect(code, stderr).toBe(0);
  return stdout;
}

async function expectToStopOnInterrupt(program) {
  const model = await mockModel();
  model.plan.push({ action: 'ask', question: 'Which one?' });
  const running = startProgram([...program, 'run', 'Pick one', '--json'], environment(dataDir, model.env));
  await expect.poll(() => model.received.length, { timeout: 60_000 }).toBe(1);
  running.child.kill('SIGINT');
  expect(await running).toMatchObject({ code: 130, stdout: expect.stringContaining('"status": "stopped"') });
  await model.close();
}

async function expectToWork(program) {
  expect(await runDemo(program, dataDir, places)).toMatchObject({
    status: 'done',
    cards: [{ outcome: 'approved' }],
    receipts: [{ outcome: { status: 200 } }],
  });
  expect(await succeed([...program, 'audit', 'verify'])).toContain('intact');
  await expectToStopOnInterrupt(program);
  const mcp = await connectMcp(environment(dataDir), program);
  expect(await mcp.call('browser_tabs', { action: 'list' })).not.toContain('ERROR');
  await mcp.client.close();
  expect(mcp.faults).toEqual([]);
  await expect.poll(() => readdirSync(dataDir)).not.toContain('control.json');
}

test('the packaged app, copied elsewhere, is hardened and runs a demo to a receipt', async () => {
  await succeed([process.execPath, 'scripts/run.mjs', 'package', 'dir'], ROOT);
  cpSync(path.join(ROOT, 'release/linux-unpacked'), folder, { recursive: true });
  const executable = path.join(folder, 'countersign');

  const fuses = await getCurrentFuseWire(executable);
  const state = (name) => String.fromCharCode(fuses[FuseV1Options[name]]);
  const off = ['RunAsNode', 'EnableNodeOptionsEnvironmentVariable', 'EnableNodeCliInspectArguments'];
  expect([...off, 'OnlyLoadAppFromAsar'].map(state)).toEqual(['0', '0', '0', '1']);
  const debugged = await startProgram(
    [executable, ...ROOT_SWITCHES, '--remote-debugging-port=0'],
    environment(dataDir),
  );
  expect(debugged).toMatchObject({ code: 1, stderr: expect.stringContaining('is not allowed') });

  // The bundler heads each module with its path.
  const archive = readFileSync(path.join(folder, 'resources/app.asar'), 'latin1');
  const modules = new Set(archive.match(/(?<=^ *\/\/ )(scenarios|e2e|bench)\/\S+\.ts$/gm));
  expect([...modules].sort()).toEqual([
    'scenarios/demo/gallery.entry.ts',
    'scenarios/demo/gallery.ts',
    'scenarios/effect.ts',
    'scenarios/load-suite.ts',
    'scenarios/scenario.ts',
    'scenarios/server.ts',
  ]);
  await expectToWork([executable, ...ROOT_SWITCHES]);

  // The file is read only once llama.cpp has started, so this error shows that its binary runs under the fuses.
  const model = path.join(dataDir, 'damaged.gguf');
  writeFileSync(model, 'GGUF\x03\0\0\0'.padEnd(24, '\0'));
  const planned = await startProgram(
    [executable, ...ROOT_SWITCHES, 'run', 'Say hello'],
    environment(dataDir, { COUNTERSIGN_MODEL: model }),
  );
  expect(planned.stderr).toContain('its file may be damaged');
  await expect.poll(() => readdirSync(dataDir)).not.toContain('control.json');
});

async function install(source) {
  // The optional packages are the embedded model's binaries, which are large.
  await succeed(['npm', 'install', '--prefix', folder, '--omit=optional', '--no-audit', '--no-fund', source]);
  return [path.join(folder, 'node_modules/.bin/countersign')];
}

test('the command works when installed from npm pack’s tarball', async () => {
  await succeed(['npm', 'pack', '--pack-destination', folder], ROOT);
  await expectToWork(await install(path.join(folder, readdirSync(folder)[0])));
});

test('the command works when installed from a git URL', async () => {
  await expectToWork(await install(`git+${pathToFileURL(ROOT).href}`));
});
