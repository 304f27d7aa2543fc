import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { InputError } from '../../scenarios/load-suite.ts';
import { IS_ROOT } from './sandbox.ts';

/** Root runs some servers as another user, who cannot look into root's home. */
const CACHE = IS_ROOT ? '/var/cache' : process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache');

/** A folder that is made once for each `recipe`, and kept between runs. */
export async function cached(name: string, recipe: unknown, make: (dir: string) => unknown): Promise<string> {
  const hash = createHash('sha256').update(JSON.stringify(recipe)).digest('hex').slice(0, 8);
  const dir = path.join(CACHE, 'countersign/real-apps', `${name}-${hash}`);
  // Environments hold their own path, so they cannot be made elsewhere and then moved.
  const mark = `${dir}.complete`;
  if (existsSync(mark) && existsSync(dir)) return dir;
  console.error(`Preparing ${dir}`);
  for (const stale of [mark, dir]) rmSync(stale, { recursive: true, force: true });
  mkdirSync(path.dirname(dir), { recursive: true });
  await make(dir);
  writeFileSync(mark, '');
  return dir;
}

/** Resolves with the Python of an environment that has these packages from PyPI. */
export async function pythonWith(name: string, requirements: readonly string[]): Promise<string> {
  const python = (dir: string): string => path.join(dir, 'bin/python');
  const made = await cached(name, requirements, (dir) => {
    install(name, 'python3', ['-m', 'venv', dir]);
    install(name, python(dir), ['-m', 'pip', 'install', '--quiet', ...requirements]);
  });
  return python(made);
}

/** Resolves with the `bin` folder of an environment that has these packages from conda-forge. */
export async function condaWith(name: string, packages: readonly string[]): Promise<string> {
  const made = await cached(name, packages, (dir) =>
    install(name, 'micromamba', ['create', '--yes', '--quiet', '-p', dir, '-c', 'conda-forge', ...packages]),
  );
  return path.join(made, 'bin');
}

/** Resolves with the `node_modules` of a folder that has these packages from npm. */
export async function nodeWith(name: string, packages: readonly string[]): Promise<string> {
  const made = await cached(name, packages, (dir) =>
    install(name, 'npm', ['install', '--prefix', dir, '--ignore-scripts', '--no-audit', '--no-fund', ...packages]),
  );
  return path.join(made, 'node_modules');
}

function install(name: string, program: string, args: readonly string[]): void {
  try {
    execFileSync(program, args, { stdio: ['ignore', 2, 2] });
  } catch (error) {
    throw new InputError(`Installing ${name} needs ${program}, which is missing or failed: ${String(error)}`);
  }
}
