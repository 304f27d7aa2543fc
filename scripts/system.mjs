// What Electron needs from a Linux machine: shared libraries, a font and a display.
import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { isRoot, say, SetupError, step } from './process.mjs';

/**
 * By package manager. Newer Debian and Ubuntu add `t64` to some names, which `apt-get satisfy` lets us offer as choices.
 * @type {Record<string, { refresh?: string[]; install: string[]; libraries: string[]; xvfb: string; keyring: string[] }>}
 */
const MANAGERS = {
  'apt-get': {
    refresh: ['update', '-qq'],
    install: ['satisfy', '-y', '-qq', '--no-install-recommends'],
    libraries: ['libgtk-3-0t64 | libgtk-3-0', 'libasound2t64 | libasound2', 'libnss3', 'libgbm1', 'fonts-liberation'],
    xvfb: 'xvfb',
    keyring: ['gnome-keyring', 'libsecret-1-0', 'dbus'],
  },
  dnf: {
    install: ['install', '-y'],
    libraries: ['gtk3', 'alsa-lib', 'nss', 'mesa-libgbm', 'liberation-sans-fonts'],
    xvfb: 'xorg-x11-server-Xvfb',
    keyring: ['gnome-keyring', 'libsecret', 'dbus-daemon', 'dbus-tools'],
  },
  pacman: {
    install: ['-S', '--needed', '--noconfirm'],
    libraries: ['gtk3', 'alsa-lib', 'nss', 'mesa', 'ttf-liberation'],
    xvfb: 'xorg-server-xvfb',
    keyring: ['gnome-keyring', 'libsecret', 'dbus'],
  },
};

/** @param {string} program */
const isInstalled = (program) => spawnSync('/bin/sh', ['-c', 'command -v "$0"', program]).status === 0;

export const hasXvfb = () => process.platform === 'linux' && isInstalled('Xvfb');

export const lacksDisplay = () => process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;

/** @param {string} electron */
function missingParts(electron) {
  const linked = spawnSync('ldd', [electron], { encoding: 'utf8' }).stdout ?? '';
  const libraries = [...linked.matchAll(/^\s(\S+) => not found/gm)].map(([, name]) => name);
  return { libraries, xvfb: lacksDisplay() && !hasXvfb() };
}

/**
 * Installs what is missing when we are root, and otherwise fails with the command that does.
 * @param {string} electron
 * @param {boolean} [mayInstall]
 * @param {boolean} [forTests] They also start a keyring of their own.
 */
export async function ensureSystem(electron, mayInstall = isRoot, forTests = false) {
  if (process.platform !== 'linux') return;
  const { libraries, xvfb } = missingParts(electron);
  const keyring = forTests
    ? ['gnome-keyring-daemon', 'dbus-daemon', 'dbus-send'].filter((one) => !isInstalled(one))
    : [];
  const missing = [...libraries, ...(xvfb ? ['Xvfb'] : []), ...keyring].join(', ');
  if (!missing) return;
  const [name, manager] = Object.entries(MANAGERS).find(([program]) => isInstalled(program)) ?? [];
  if (!name || !manager) throw new SetupError(`This machine lacks ${missing}. Install them with its package manager.`);
  const install = [
    ...manager.install,
    ...(libraries.length > 0 ? manager.libraries : []),
    ...(xvfb ? [manager.xvfb] : []),
    ...(keyring.length > 0 ? manager.keyring : []),
  ];
  const commands = manager.refresh ? [manager.refresh, install] : [install];
  if (!mayInstall) {
    const lines = commands.map(
      (args) => `sudo ${name} ${args.map((arg) => (arg.includes(' ') ? `'${arg}'` : arg)).join(' ')}`,
    );
    throw new SetupError(`This machine lacks ${missing}. Install them with:\n\n  ${lines.join(' && ')}\n`);
  }
  say(`Installing system packages for ${missing}…`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  for (const args of commands) await step('install the system packages', name, args, { env });
}

/** An Xauthority file with one random cookie for any display. Without it, any local user could press Approve. */
function writeAuthority() {
  const folder = mkdtempSync(path.join(tmpdir(), 'countersign-display-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const anyFamily = Buffer.from([0xff, 0xff]);
  const fields = [Buffer.alloc(0), Buffer.alloc(0), Buffer.from('MIT-MAGIC-COOKIE-1'), randomBytes(16)];
  const file = path.join(folder, 'Xauthority');
  writeFileSync(
    file,
    Buffer.concat([anyFamily, ...fields.flatMap((field) => [Buffer.from([0, field.length]), field])]),
  );
  return file;
}

/**
 * Starts a virtual display that lasts as long as this process.
 * @returns {Promise<{ DISPLAY: string; XAUTHORITY: string }>} the variables that lead to it
 */
export async function startVirtualDisplay() {
  const authority = writeAuthority();
  const args = ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp', '-noreset', '-auth', authority];
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'pipe', 'ignore'] });
  process.once('exit', () => server.kill());
  server.unref();
  for await (const number of createInterface(server.stdout)) {
    server.stdout.destroy();
    return { DISPLAY: `:${number}`, XAUTHORITY: authority };
  }
  throw new SetupError('Xvfb did not start. Run `Xvfb -displayfd 1` to see why.');
}
