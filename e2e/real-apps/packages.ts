import { spawnSync } from 'node:child_process';
import { InputError } from '../../scenarios/load-suite.ts';

export function installedVersion(name: string): string | null {
  const { stdout } = spawnSync('dpkg-query', ['-W', '-f=${db:Status-Status} ${Version}', name], { encoding: 'utf8' });
  return /^installed (.+)/.exec(stdout ?? '')?.[1] ?? null;
}

/** Installs the Debian packages that are missing when run as root, and otherwise fails with the command that does. */
export function ensureInstalled(packages: readonly string[]): void {
  const missing = [...new Set(packages)].filter((name) => !installedVersion(name));
  if (missing.length === 0) return;
  const commands = [['update'], ['install', '-y', '--no-install-recommends', ...missing]];
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const succeeds = (args: string[]): boolean =>
    spawnSync('apt-get', args, { env, stdio: ['ignore', 2, 2] }).status === 0;
  if (process.getuid?.() === 0 && commands.every(succeeds)) return;
  const line = commands.map((args) => `sudo apt-get ${args.join(' ')}`).join(' && ');
  throw new InputError(`The real applications need Debian packages. Install them with:\n\n  ${line}\n`);
}
