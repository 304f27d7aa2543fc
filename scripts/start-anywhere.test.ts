import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { officialElectron } from './electron.mjs';
import { root } from './process.mjs';
import { ensureSandbox } from './sandbox.mjs';

let folder;

beforeEach(() => {
  folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'countersign-start-')));
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

it.each(['HTTPS_PROXY', 'npm_config_https_proxy'])(
  'downloads through the proxy in %s, and says why that failed',
  async (name) => {
    const asked = [];
    const proxy = createServer().on('connect', ({ url }, socket) => {
      asked.push(url);
      socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const { port } = proxy.address();
    for (const file of ['install.js', 'package.json', 'checksums.json']) {
      copyFileSync(path.join(root, 'node_modules/electron', file), path.join(folder, file));
    }
    symlinkSync(path.join(root, 'node_modules'), path.join(folder, 'node_modules'), 'junction');
    for (const set of Object.keys(process.env).filter((one) => /proxy|mirror/i.test(one))) vi.stubEnv(set, undefined);
    vi.stubEnv(name, `http://127.0.0.1:${port}`);
    vi.stubEnv('ELECTRON_MIRROR', `https://127.0.0.1:${port}/`);
    vi.stubEnv('electron_config_cache', path.join(folder, 'cache'));

    const result = await officialElectron(folder).finally(() => proxy.close());
    expect(asked).toEqual([`127.0.0.1:${port}`]);
    expect(result).toEqual({ failure: expect.stringContaining('407') });
  },
);

describe.runIf(process.platform === 'linux')('for a user who is not root', () => {
  function machine({ namespaces, electronSays }) {
    mkdirSync(path.join(folder, "it's here"));
    const electron = path.join(folder, "it's here/electron");
    writeFileSync(electron, `#!/bin/sh\necho '${electronSays}' >&2\nexit 1`, { mode: 0o755 });
    writeFileSync(path.join(folder, 'unshare'), `#!/bin/sh\nexit ${namespaces ? 0 : 1}`, { mode: 0o755 });
    vi.stubEnv('PATH', folder);
    return () => ensureSandbox(electron, false);
  }

  it('prints the command that mends a forbidden sandbox', () => {
    const helper = `'${folder}/it'\\''s here/chrome-sandbox'`;
    expect(machine({ namespaces: false, electronSays: 'The SUID sandbox helper binary was found, but' })).toThrow(
      `sudo chown root:root ${helper} && sudo chmod 4755 ${helper}`,
    );
  });

  it('says when no command can', () => {
    expect(machine({ namespaces: false, electronSays: 'Failed to move to new namespace' })).toThrow(/containers/);
  });

  it('goes on once the sandbox starts', () => {
    expect(machine({ namespaces: false, electronSays: 'Missing X server or $DISPLAY' })).not.toThrow();
  });
});
