import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../scenarios/load-suite.ts';
import { COMMAND, ElectronProcess, SANDBOX_FLAGS } from '../electron-process.ts';
import { scratchFolder } from '../scratch.ts';
import { COUNTERSIGN, PLAYWRIGHT } from './dialects.ts';
import { Side, type SideName } from './side.ts';

const PEER = path.join(__dirname, '../../node_modules/@playwright/mcp/cli.js');
const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
/** Nothing but loopback resolves, addresses included, so neither a page nor Chromium's own services get out. */
const OFFLINE = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--no-proxy-server'];

/** A saved page may never finish loading, and the peer would wait a minute on each. */
const GIVE_UP = ['--timeout-navigation', '40000'];

export interface Sides {
  readonly all: readonly Side[];
  readonly versions: string;
  close(): Promise<void>;
}

export function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const found = CHROMIUM_NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  if (found) return found;
  throw new InputError('Playwright MCP needs chromium on PATH. On Debian: sudo apt-get install chromium');
}

async function startPeer(name: SideName, chromium: string, flags: readonly string[]): Promise<Side> {
  const cwd = scratchFolder();
  writeFileSync(path.join(cwd, 'config.json'), JSON.stringify({ browser: { launchOptions: { args: OFFLINE } } }));
  const browser = ['--executable-path', chromium, '--headless', '--isolated', ...GIVE_UP, ...SANDBOX_FLAGS];
  const args = [PEER, '--config', 'config.json', ...browser, ...flags];
  return new Side(name, PLAYWRIGHT, { command: process.execPath, args, cwd }).connect();
}

/** `countersign mcp` as it ships, connected to an app whose cards are answered by a script. */
async function startOurs(app: ElectronProcess): Promise<Side> {
  const env = { COUNTERSIGN_DATA_DIR: app.dataDir };
  return new Side('ours', COUNTERSIGN, { command: process.execPath, args: [COMMAND, 'mcp'], env }).connect();
}

export async function startSides(fastestOnly: boolean): Promise<Sides> {
  const chromium = findChromium();
  const app = new ElectronProcess('speed-app', 'serve');
  const { electron, chrome } = await app.message<NodeJS.ProcessVersions>();
  const all = await Promise.all([
    startOurs(app),
    startPeer('peer', chromium, ['--timeout-settle', '0']),
    ...(fastestOnly ? [] : [startPeer('peerDefault', chromium, [])]),
  ]);
  const version = (program: string, ...args: string[]): string =>
    execFileSync(program, [...args, '--version'], { encoding: 'utf8', stdio: 'pipe' }).trim();
  return {
    all,
    versions: `Countersign: Electron ${electron}, Chromium ${chrome}. Playwright MCP: ${version(process.execPath, PEER)}, ${version(chromium)}.`,
    async close(): Promise<void> {
      await Promise.all(all.map((side) => side.close()));
      await app.close();
    },
  };
}
