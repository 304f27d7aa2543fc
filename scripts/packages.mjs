import { existsSync, lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { npmStep, root, say } from './process.mjs';

/** @param {string} file */
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/**
 * Whether node_modules lacks a package of the lock file, or has another version of it.
 * A node_modules that is a link is someone else's to manage.
 * @param {string} project
 */
export function needsInstall(project) {
  const modules = path.join(project, 'node_modules');
  if (lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) return false;
  // npm writes this file last, so an interrupted install has none.
  if (!existsSync(path.join(modules, '.package-lock.json'))) return true;
  /** @type {Record<string, { version: string; optional?: boolean }>} */
  const locked = readJson(path.join(project, 'package-lock.json')).packages;
  return Object.entries(locked).some(([folder, { version, optional }]) => {
    if (folder === '') return false;
    const manifest = path.join(project, folder, 'package.json');
    return existsSync(manifest) ? readJson(manifest).version.replace(/^v/, '') !== version : !optional;
  });
}

export async function ensurePackages() {
  if (!needsInstall(root)) return;
  say('Installing packages…');
  // Under `prepare`, npm hands down the --global or --dry-run of the command that the user typed.
  const flags = ['--global=false', '--dry-run=false', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  await npmStep('install the packages', ['ci', ...flags], { cwd: root });
}

/**
 * The script behind a package's command, to run under Node on any platform.
 * @param {string} name
 * @param {string} [command]
 */
export function packageScript(name, command = name) {
  const folder = path.join(root, 'node_modules', name);
  const { bin } = readJson(path.join(folder, 'package.json'));
  return path.join(folder, typeof bin === 'string' ? bin : bin[command]);
}
