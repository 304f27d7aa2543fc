// A socket's path may hold only about 100 bytes, so it lives in a private temporary folder that control.json names.
import { randomUUID } from 'node:crypto';
import { lstatSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { readTextIfPresent, writeAtomically } from '../../agent/audit/durable-file.ts';
import { parseVersioned } from '../../agent/audit/versioned.ts';
import { CONTROL_VERSION } from './protocol.ts';

const usesPipes = process.platform === 'win32';
const addressFile = (dataDir: string): string => path.join(dataDir, 'control.json');

/** Makes an address that only this user can reach, and names it in the data folder until `withdraw` is called. */
export function publishAddress(dataDir: string): { address: string; withdraw(): void } {
  const folder = usesPipes ? null : mkdtempSync(path.join(tmpdir(), 'countersign-'));
  const address = folder ? path.join(folder, 'socket') : `\\\\.\\pipe\\countersign-${randomUUID()}`;
  writeAtomically(addressFile(dataDir), JSON.stringify({ version: CONTROL_VERSION, address }));
  return {
    address,
    withdraw(): void {
      rmSync(addressFile(dataDir), { force: true });
      if (folder) rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Where the app listens, or last listened before a crash. */
export function findAddress(dataDir: string): string | null {
  const file = addressFile(dataDir);
  const text = readTextIfPresent(file);
  if (text === null) return null;
  const { address } = parseVersioned(file, text, CONTROL_VERSION, z.object({ address: z.string() }));
  // After a crash and a restart of the machine, another user could have made a folder of that name.
  const ours = usesPipes || lstatSync(path.dirname(address), { throwIfNoEntry: false })?.uid === process.getuid?.();
  return ours ? address : null;
}
