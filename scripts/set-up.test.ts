import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { tally } from './checks.mjs';
import { electronPath } from './electron.mjs';
import { verifyChecksum } from './fallback-electron.mjs';
import { ensureBuild } from './fresh-build.mjs';
import { needsInstall } from './packages.mjs';
import { ensureSystem } from './system.mjs';

let project;

function write(name, content) {
  const file = path.join(project, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content), { mode: 0o755 });
  return file;
}

beforeEach(() => {
  project = mkdtempSync(path.join(tmpdir(), 'countersign-set-up-'));
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(project, { recursive: true });
});

describe('packages', () => {
  beforeEach(() => {
    const packages = {
      '': {},
      'node_modules/a': { version: '2.0.0' },
      'node_modules/b': { version: '1.0.0', optional: true },
    };
    write('package-lock.json', { packages });
  });

  it('are installed until every required one has its locked version', () => {
    expect(needsInstall(project)).toBe(true);
    write('node_modules/.package-lock.json', {});
    expect(needsInstall(project)).toBe(true);
    write('node_modules/a/package.json', { version: '1.0.0' });
    expect(needsInstall(project)).toBe(true);
    write('node_modules/a/package.json', { version: '2.0.0' });
    expect(needsInstall(project)).toBe(false);
  });

  it('are left alone when node_modules is a link', () => {
    write('shared/a/package.json', { version: '1.0.0' });
    symlinkSync(path.join(project, 'shared'), path.join(project, 'node_modules'), 'junction');
    expect(needsInstall(project)).toBe(false);
  });
});

it('builds again only when a source or a bundle has changed', async () => {
  write(
    'scripts/build.mjs',
    `import fs from 'node:fs';
     fs.appendFileSync('builds', 'x');
     fs.mkdirSync('dist/app', { recursive: true });
     fs.writeFileSync('dist/app/main.cjs', '');`,
  );
  const builds = async () => {
    await ensureBuild(project);
    return readFileSync(path.join(project, 'builds'), 'utf8').length;
  };
  expect([await builds(), await builds()]).toEqual([1, 1]);
  write('policy/new.ts', '');
  expect(await builds()).toBe(2);
  rmSync(path.join(project, 'dist/app/main.cjs'));
  expect([await builds(), await builds()]).toEqual([3, 3]);
}, 30_000);

it('refuses an archive that differs from the pinned one', async () => {
  const pinned = createHash('sha512').update('runtime').digest('base64');
  await expect(verifyChecksum(write('good.tgz', 'runtime'), pinned)).resolves.toBeUndefined();
  await expect(verifyChecksum(write('bad.tgz', 'runtimE'), pinned)).rejects.toThrow(/bad.tgz does not have the pinned/);
});

it('uses the Electron that the user names, and says so if it is missing', async () => {
  vi.stubEnv('COUNTERSIGN_ELECTRON', path.join(project, 'electron'));
  await expect(electronPath()).rejects.toThrow(/does not exist/);
  const named = write('electron', '');
  expect(await electronPath()).toBe(named);
});

describe.runIf(process.platform === 'linux')('on a machine without GTK, Xvfb or a display', () => {
  beforeEach(() => {
    write('bin/ldd', '#!/bin/sh\nprintf "\\tlibgtk-3.so.0 => not found\\n"');
    write('bin/apt-get', `#!/bin/sh\necho "$@" >> '${project}/calls'`);
    vi.stubEnv('PATH', path.join(project, 'bin'));
    vi.stubEnv('DISPLAY', '');
    vi.stubEnv('WAYLAND_DISPLAY', '');
  });

  it('prints the one command that installs them', async () => {
    await expect(ensureSystem('electron', false)).rejects.toThrow(
      /lacks libgtk-3.so.0, Xvfb.*sudo apt-get update -qq && sudo apt-get satisfy .*libgtk-3-0.* xvfb/s,
    );
  });

  it('installs them when it may', async () => {
    await ensureSystem('electron', true);
    expect(readFileSync(path.join(project, 'calls'), 'utf8')).toMatch(/^update -qq\nsatisfy .*libgtk-3-0.* xvfb\n$/);
  });
});

it.each([
  [0, { numPassedTests: 3, numFailedTests: 0, numPendingTests: 1 }, { passed: 3, failed: 0, skipped: 1 }],
  [1, { numPassedTests: 3, numFailedTests: 0, numPendingTests: 0 }, { passed: 3, failed: 1, skipped: 0 }],
  [1, { stats: { expected: 2, unexpected: 1, flaky: 1, skipped: 0 } }, { passed: 2, failed: 2, skipped: 0 }],
  [0, { stats: { expected: 2, unexpected: 0, flaky: 1, skipped: 0 } }, { passed: 2, failed: 1, skipped: 0 }],
  [0, null, { passed: 0, failed: 1, skipped: 0 }],
])('counts exit status %i with the report %j as %j', (status, report, counts) => {
  expect(tally(status, report ? write('report.json', report) : path.join(project, 'none.json'))).toEqual(counts);
});
