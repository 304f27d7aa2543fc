import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { promisify } from 'node:util';
import { say, SetupError } from './process.mjs';

/** The installer ignores proxies unless it is told, and knows nothing of those and the authorities that npm is given. */
function downloadEnvironment() {
  const { env } = process;
  const proxy = env.https_proxy || env.HTTPS_PROXY || env.npm_config_https_proxy || env.npm_config_proxy;
  return {
    ...env,
    NODE_EXTRA_CA_CERTS: env.NODE_EXTRA_CA_CERTS || env.npm_config_cafile,
    ...(proxy && { https_proxy: proxy }),
    ...((proxy || env.http_proxy || env.HTTP_PROXY) && { ELECTRON_GET_USE_PROXY: 'true' }),
  };
}

/** Node reports every network failure as "fetch failed", and the installer does not print the cause behind that. */
const SHOW_CAUSE = `data:text/javascript,${encodeURIComponent(`
  const native = fetch;
  globalThis.fetch = (...given) => native(...given).catch((error) => {
    while (error.cause) error = error.cause;
    throw new Error(error.message || error.code);
  });`)}`;

/**
 * @param {string} [folder] of the `electron` package
 * @returns {Promise<{ executable: string } | { failure: string }>}
 */
export async function officialElectron(
  folder = path.dirname(createRequire(import.meta.url).resolve('electron/package.json')),
) {
  const pathFile = path.join(folder, 'path.txt');
  // The package's installer checks the release's checksum, and gives up as soon as a connection fails.
  if (!existsSync(pathFile)) {
    const slow = setTimeout(() => say('Downloading Electron…'), 3000);
    const args = ['--import', SHOW_CAUSE, path.join(folder, 'install.js')];
    const failure = await promisify(execFile)(process.execPath, args, { env: downloadEnvironment() }).then(
      () => null,
      ({ stderr, message }) => /^\w*Error: (.*)/m.exec(stderr)?.[1] ?? String(message),
    );
    clearTimeout(slow);
    if (failure) return { failure };
  }
  return { executable: path.join(folder, 'dist', readFileSync(pathFile, 'utf8')) };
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
  if ('executable' in official) return official.executable;
  const failed = `Electron could not be downloaded (${official.failure}).`;
  const remedy = 'Behind a proxy, set HTTPS_PROXY; to use a mirror, set ELECTRON_MIRROR.';
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    throw new SetupError(`${failed} ${remedy}`);
  }
  // Loaded late: it needs packages that a bare clone does not have yet.
  const { FALLBACK_VERSION, fallbackElectron } = await import('./fallback-electron.mjs');
  say(
    `${failed} This uses a third party's copy of Electron ${FALLBACK_VERSION}, which opens loopback pages only. ${remedy}`,
  );
  return fallbackElectron();
}
