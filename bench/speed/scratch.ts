import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

let root: string | undefined;

/** An empty folder that goes when this process ends. */
export function scratchFolder(): string {
  if (root === undefined) {
    const made = (root = mkdtempSync(path.join(tmpdir(), 'countersign-speed-')));
    process.once('exit', () => rmSync(made, { recursive: true, force: true, maxRetries: 5 }));
  }
  return mkdtempSync(path.join(root, 'run-'));
}
