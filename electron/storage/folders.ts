import { homedir } from 'node:os';
import path from 'node:path';

/** Electron's own `userData` folder, worked out here because the command line also runs without Electron. */
export function defaultDataDir(): string {
  const { COUNTERSIGN_DATA_DIR, APPDATA, XDG_CONFIG_HOME } = process.env;
  if (COUNTERSIGN_DATA_DIR) return path.resolve(COUNTERSIGN_DATA_DIR);
  if (process.platform === 'darwin') return path.join(homedir(), 'Library', 'Application Support', 'Countersign');
  if (process.platform === 'win32')
    return path.join(APPDATA || path.join(homedir(), 'AppData', 'Roaming'), 'Countersign');
  return path.join(XDG_CONFIG_HOME || path.join(homedir(), '.config'), 'Countersign');
}

export function auditFolder(dataDir: string): string {
  return path.join(dataDir, 'audit');
}
