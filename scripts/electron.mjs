import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { run, say, SetupError } from './process.mjs';

/** @returns {Promise<string | null>} null if it cannot be downloaded */
async function officialElectron() {
  const officialFolder = path.dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  const pathFile = path.join(officialFolder, 'path.txt');
  // The package's installer checks the release's checksum, and gives up as soon as a connection fails.
  if (!existsSync(pathFile)) {
    const slow = setTimeout(() => say('Downloading Electron…'), 3000);
    await run(process.execPath, [path.join(officialFolder, 'install.js')], { stdio: 'ignore' });
    clearTimeout(slow);
  }
  return existsSync(pathFile) ? path.join(officialFolder, 'dist', readFileSync(pathFile, 'utf8')) : null;
}

/**
 * Finds or installs the runtime: the one that COUNTERSIGN_ELECTRON names, the official one, or the fallback.
 * @returns {Promise<string>}
 */
export async function electronPath() {
  const named = process.env.COUNTERSIGN_ELECTRON;
  if (named) {
    if (!existsSync(named)) throw new SetupError(`COUNTERSIGN_ELECTRON names ${named}, which does not exist.`);
    return path.resolve(named);
  }
  const official = await officialElectron();
  if (official) return official;
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    throw new SetupError('Could not download Electron. Run `npx install-electron` to see why.');
  }
  // Loaded late: it needs packages that a bare clone does not have yet.
  const { FALLBACK_VERSION, fallbackElectron } = await import('./fallback-electron.mjs');
  say(
    `Electron's own download failed, so this uses a third party's copy of Electron ${FALLBACK_VERSION}, which opens loopback pages only.`,
  );
  return fallbackElectron();
}
