import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { cacheFolder } from '../../electron/self-test/cache-folder.ts';

/** Runs the self-test once for each Electron. Otherwise every launch of the shipped app would begin it afresh. */
export default function firstSelfTest(): void {
  const [folder, electron] = [cacheFolder(), process.env.COUNTERSIGN_ELECTRON];
  if (!electron) return;
  const reports = (existsSync(folder) ? readdirSync(folder) : []).filter((name) =>
    name.startsWith(`self-test-${manifest.version}-`),
  );
  if (reports.some((name) => statSync(path.join(folder, name)).mtimeMs > statSync(electron).ctimeMs)) return;
  spawnSync(process.execPath, [path.join(import.meta.dirname, '../../bin/countersign.mjs'), 'self-test']);
}
