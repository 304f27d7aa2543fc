// Chromium's sandbox needs user namespaces, or else a helper that is setuid root. Ubuntu 24.04 forbids the first, and a
// package manager that is not root cannot provide the second.
import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import path from 'node:path';
import { isRoot, SetupError } from './process.mjs';

const PROBE_MS = 20_000;

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/**
 * Fails with the command that mends the sandbox, if it needs mending. The sandbox is never turned off instead.
 * @param {string} electron
 * @param {boolean} [asRoot] Root has no sandbox to mend.
 */
export function ensureSandbox(electron, asRoot = isRoot) {
  if (process.platform !== 'linux' || asRoot) return;
  if (spawnSync('unshare', ['--user', '--map-root-user', 'true']).status === 0) return;
  // Electron may have an AppArmor profile or a working helper. It starts its sandbox first, and then finds no display.
  const env = { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', ELECTRON_RUN_AS_NODE: undefined };
  const { stderr } = spawnSync(electron, ['/dev/null'], {
    env,
    encoding: 'utf8',
    timeout: PROBE_MS,
    killSignal: 'SIGKILL',
  });
  if (/SUID sandbox helper|No usable sandbox/.test(stderr)) {
    const helper = quoted(path.join(path.dirname(realpathSync(electron)), 'chrome-sandbox'));
    throw new SetupError(
      `This system does not let Chromium make its sandbox, as is the default on Ubuntu 24.04. Mend that once with:\n\n  sudo chown root:root ${helper} && sudo chmod 4755 ${helper}\n`,
    );
  }
  if (/Failed to move to new namespace|setuid sandbox is not running as root/.test(stderr)) {
    throw new SetupError(
      'This system forbids both kinds of Chromium’s sandbox, as containers and disks mounted nosuid do. Allow user namespaces, or run Countersign outside it.',
    );
  }
}
