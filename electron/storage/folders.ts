import { accessSync, constants, existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { makePrivateFolder } from '../../agent/audit/durable-file.ts';

/** Electron's own `userData` folder, worked out here because the command line also runs without Electron. */
export function defaultDataDir(): string {
  const { COUNTERSIGN_DATA_DIR, APPDATA, XDG_CONFIG_HOME } = process.env;
  if (COUNTERSIGN_DATA_DIR) return path.resolve(COUNTERSIGN_DATA_DIR);
  if (process.platform === 'darwin') return path.join(homedir(), 'Library', 'Application Support', 'Countersign');
  if (process.platform === 'win32')
    return path.join(APPDATA || path.join(homedir(), 'AppData', 'Roaming'), 'Countersign');
  return path.join(XDG_CONFIG_HOME || path.join(homedir(), '.config'), 'Countersign');
}

export function historyFolder(dataDir: string): string {
  return path.join(dataDir, 'history');
}

export function auditFolder(dataDir: string): string {
  return path.join(dataDir, 'audit');
}

export function chromiumFolder(dataDir: string): string {
  return path.join(dataDir, 'chromium');
}

/**
 * Makes the data folder, or throws with its name and the cause. Chromium cannot take its lock in a read-only folder,
 * and reports that as if another app had it.
 */
export function requireWritable(dataDir: string): void {
  let folder = dataDir;
  try {
    makePrivateFolder(dataDir);
    for (folder of [dataDir, chromiumFolder(dataDir), auditFolder(dataDir), historyFolder(dataDir)]) {
      if (existsSync(folder)) accessSync(folder, constants.R_OK | constants.W_OK | constants.X_OK);
    }
  } catch (error) {
    const { errno = 0, code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'EEXIST' ? 'it is a file' : (getSystemErrorMap().get(errno)?.[1] ?? message);
    throw new Error(
      `The data folder ${folder} cannot be written to: ${cause}. Make it writable, or name another in COUNTERSIGN_DATA_DIR.`,
      { cause: error },
    );
  }
}
