// The shipped app against a real keyring.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './support/app.ts';
import {
  countersign,
  environment,
  makeFolder,
  mockModel,
  openShipped,
  removeFolder,
  ROOT,
  ROOT_SWITCHES,
  startProgram,
} from './support/commands.ts';
import { startKeyring, type Keyring } from './support/keyring.ts';

test.skip(process.platform !== 'linux', 'Elsewhere the only keyring is the user’s own.');

let keyring: Keyring;
let dataDir: string;
const on = (desktop: string) =>
  environment(dataDir, { ...keyring.env, XDG_CURRENT_DESKTOP: desktop, DESKTOP_SESSION: '', KDE_FULL_SESSION: '' });
const invoke = (app, name, argument?) =>
  app.chrome.evaluate(([command, given]) => window.countersign.invoke(command, given), [name, argument]);

test.beforeEach(async () => {
  [keyring, dataDir] = await Promise.all([startKeyring(), makeFolder()]);
});
test.afterEach(() => Promise.all([keyring.close(), removeFolder(dataDir)]));

test('on sway, a key saved under `npm start` is used by the `countersign` command', async ({ serve }) => {
  const [model, site] = await Promise.all([mockModel(), serve({})]);
  const app = await openShipped(on('sway'), ROOT);
  const settings = { provider: 'compatible', url: model.url, model: 'mock' };
  await invoke(app, 'model.save', { settings, key: 'key-from-npm-start' });
  await app.electron.close();
  expect(readFileSync(path.join(dataDir, 'model-keys.json'), 'utf8')).not.toContain('key-from');

  const { code, stderr } = await countersign(['run', `Look at ${site.url()}`], on('sway'));
  await model.close();
  expect(code, stderr).toBe(0);
  expect(model.received[0].headers.authorization).toBe('Bearer key-from-npm-start');
});

test('files that the released version saved under either entry open', async () => {
  const model = await mockModel();
  const url = `${model.url}/v1`;
  const saved = [
    // The command gave the app no name, and `npm start` the package's.
    { file: 'model-keys.json', data: [{ provider: url, key: 'key-from-the-command' }] },
    {
      name: 'Countersign',
      file: 'secrets.json',
      data: [{ name: 'bank', origin: 'https://bank.test', kind: 'password', value: 'x' }],
    },
  ];
  for (const { file, ...rest } of saved) {
    const program = [
      process.env.COUNTERSIGN_ELECTRON!,
      ...ROOT_SWITCHES,
      path.join(ROOT, 'dist/dev/seal-as-released.cjs'),
    ];
    const given = JSON.stringify({ ...rest, file: path.join(dataDir, file) });
    expect(await startProgram(program, { ...on('GNOME'), COUNTERSIGN_TEST: given })).toMatchObject({ code: 0 });
  }

  const app = await openShipped(on('GNOME'), ROOT);
  const view = await invoke(app, 'settings.get');
  await invoke(app, 'model.test', { settings: { provider: 'compatible', url, model: 'mock' } });
  await Promise.all([app.electron.close(), model.close()]);
  expect(view).toMatchObject({ keyring: true, problems: [], secrets: [{ name: 'bank' }] });
  expect(model.received[0].headers.authorization).toBe('Bearer key-from-the-command');
});
