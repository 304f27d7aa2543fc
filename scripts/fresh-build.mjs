import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root, step } from './process.mjs';

const INPUTS = [
  'agent',
  'bench',
  'e2e',
  'electron',
  'policy',
  'renderer',
  'scenarios',
  'scripts',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
];
const OUTPUTS = ['dist/app', 'dist/dev'];

/**
 * Changes when a file under these paths is added, removed or written.
 * @param {string} project
 * @param {string[]} names
 */
function fingerprint(project, names) {
  const hash = createHash('sha256');
  for (const top of names.map((name) => path.join(project, name)).filter((file) => existsSync(file))) {
    const inside = statSync(top).isDirectory() ? readdirSync(top, { recursive: true, encoding: 'utf8' }) : [''];
    for (const file of inside.sort().map((name) => path.join(top, name))) {
      const stats = statSync(file, { throwIfNoEntry: false });
      if (stats?.isFile()) hash.update(`${file} ${stats.size} ${stats.mtimeMs}\n`);
    }
  }
  return hash.digest('hex');
}

/**
 * Builds, unless neither the sources nor the bundles have changed since the last build.
 * @param {string} [project]
 */
export async function ensureBuild(project = root) {
  const stampFile = path.join(project, 'dist/stamp');
  const inputs = fingerprint(project, INPUTS);
  const stamp = () => `${inputs} ${fingerprint(project, OUTPUTS)}`;
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp()) return;
  // The bundle of an entry that has been removed must not live on.
  for (const folder of OUTPUTS) rmSync(path.join(project, folder), { recursive: true, force: true });
  await step('build', process.execPath, [path.join(project, 'scripts/build.mjs')], { cwd: project });
  mkdirSync(path.dirname(stampFile), { recursive: true });
  writeFileSync(stampFile, stamp());
}
