// Builds what this machine can into release/. With target names as arguments, builds just those ("dir" is the bare app).
import { spawnSync } from 'node:child_process';
import { cp, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { build, Platform } from 'electron-builder';
import { parse } from 'yaml';
import { electronPath } from './electron.mjs';
import { buildDeb } from './package-deb.mjs';
import { root, say } from './process.mjs';

const platform = Platform.current();

/**
 * electron-builder fetches the official Electron itself. Any other runtime is copied, without the app it came with.
 * @param {string} work
 * @returns {Promise<import('electron-builder').Configuration>}
 */
async function runtimeConfig(work) {
  const electron = await electronPath();
  if (electron.startsWith(path.join(root, 'node_modules', 'electron'))) return {};
  const folder = path.dirname(electron);
  await cp(folder, work, { recursive: true, filter: (file) => path.dirname(file) !== path.join(folder, 'resources') });
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  const version = spawnSync(electron, ['-p', 'process.versions.electron'], { env, encoding: 'utf8' }).stdout.trim();
  say(`Packaging ${electron} (Electron ${version}), which is not the pinned official build. Do not distribute this.`);
  return { electronDist: work, electronVersion: version };
}

/**
 * @param {string[]} requested
 * @returns {Promise<number>} the exit status: 1 if a target that was named could not be built
 */
export async function packageApp(requested) {
  const settings = parse(await readFile(path.join(root, 'electron-builder.yml'), 'utf8'));
  /** @type {string[]} */
  const targets = requested.length > 0 ? requested : settings[platform.buildConfigurationKey].target;
  const work = await mkdtemp(path.join(tmpdir(), 'countersign-runtime-'));
  let prepackaged = '';
  /** @param {import('electron-builder').AfterPackContext} context */
  const afterPack = ({ appOutDir }) => {
    prepackaged = platform === Platform.MAC ? path.join(appOutDir, `${settings.productName}.app`) : appOutDir;
  };
  try {
    const config = { ...(await runtimeConfig(work)), afterPack };
    await build({ projectDir: root, targets: platform.createTarget('dir'), publish: 'never', config });
  } finally {
    await rm(work, { recursive: true, force: true });
  }

  const lines = [`Built ${path.relative(root, prepackaged)}`];
  let missed = false;
  for (const target of targets.filter((name) => name !== 'dir')) {
    try {
      const files =
        target === 'deb'
          ? [await buildDeb(prepackaged, settings)]
          : await build({ projectDir: root, targets: platform.createTarget(target), publish: 'never', prepackaged });
      lines.push(...files.map((file) => `Built ${path.relative(root, file)}`));
    } catch (error) {
      missed = true;
      lines.push(`Could not build ${target}: ${/** @type {Error} */ (error).message.split('\n')[0]}`);
    }
  }
  say(`\n${lines.join('\n')}`);
  return missed && requested.length > 0 ? 1 : 0;
}
