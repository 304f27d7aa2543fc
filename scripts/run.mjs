// Stands behind every npm script, and does whatever set-up the command still needs.
// Usage: node scripts/run.mjs start | test | self-test | build | lint | package | test-package | NAME [arguments], where NAME is a bundle in dist/dev.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { lint, test } from './checks.mjs';
import { electronPath } from './electron.mjs';
import { ensureBuild } from './fresh-build.mjs';
import { ensurePackages, packageScript } from './packages.mjs';
import { Interrupted, isRoot, root, run, say, SetupError } from './process.mjs';
import { ensureSandbox } from './sandbox.mjs';
import { ensureSystem, lacksDisplay, startVirtualDisplay } from './system.mjs';

const OLDEST_NODE = '20.19.0';

/** npm runs scripts in the project's root, and notes where the user was. */
const callerFolder = process.env.INIT_CWD ?? process.cwd();

/** Makes Electron and a display available to whatever this process starts. */
async function ensureRuntime({ forTests = false } = {}) {
  const electron = await electronPath();
  await ensureSystem(electron, isRoot, forTests);
  ensureSandbox(electron);
  Object.assign(process.env, { COUNTERSIGN_ELECTRON: electron }, lacksDisplay() && (await startVirtualDisplay()));
  // Editors that are built on Electron set this in their terminals, and it turns Electron into plain Node.
  delete process.env.ELECTRON_RUN_AS_NODE;
  return electron;
}

/** @param {string[]} args */
async function start(args) {
  const unseen = lacksDisplay();
  const electron = await ensureRuntime();
  if (unseen) say('There is no display, so the window opens on a virtual one.');
  // Chromium's sandbox refuses to run as root.
  return run(electron, [...(isRoot ? ['--no-sandbox'] : []), root, ...args], { cwd: callerFolder });
}

/** @param {string[]} args */
async function testPackage(args) {
  await ensureRuntime();
  const playwright = packageScript('@playwright/test', 'playwright');
  return run(process.execPath, [playwright, 'test', '--config=e2e/package/playwright.config.ts', ...args]);
}

/**
 * @param {string} name
 * @param {string[]} args
 */
async function runBundle(name, args) {
  const bundle = path.join(root, 'dist/dev', `${name}.cjs`);
  if (!existsSync(bundle)) throw new SetupError(`There is no command "${name}": no file is called ${name}.entry.ts.`);
  await ensureRuntime();
  return run(process.execPath, [bundle, ...args], { cwd: callerFolder });
}

/**
 * @param {string[]} argv
 * @returns {Promise<number>} the exit status
 */
async function main([command, ...args]) {
  if (!command)
    throw new SetupError(
      'Name a command: start, test, self-test, build, lint, package, test-package, or a bundle in dist/dev.',
    );
  if (process.versions.node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) < 0) {
    throw new SetupError(`Countersign needs Node ${OLDEST_NODE} or later, and this is ${process.versions.node}.`);
  }
  await ensurePackages();
  if (command === 'lint') return (await lint()) === 0 ? 0 : 1;
  await ensureBuild();
  if (command === 'build') return 0;
  if (command === 'start') return start(args);
  // Loaded late: it needs packages that a bare clone does not have yet.
  if (command === 'package') return (await import('./package.mjs')).packageApp(args);
  if (command === 'self-test') {
    await ensureRuntime();
    return run(process.execPath, [path.join(root, 'bin/countersign.mjs'), command, ...args]);
  }
  if (command === 'test-package') return testPackage(args);
  if (command !== 'test') return runBundle(command, args);
  await ensureRuntime({ forTests: true });
  return test(args);
}

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  if (error instanceof SetupError) say(error.message);
  else if (!(error instanceof Interrupted)) throw error;
  process.exitCode = error instanceof Interrupted ? error.status : 1;
}
