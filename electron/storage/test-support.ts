import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import type { Keychain } from './keychain.ts';

/** A data folder that lasts for one test: empty, or a copy of a stored format's fixtures. */
export function testFolder(fixtures?: 'v1'): string {
  const folder = mkdtempSync(path.join(tmpdir(), 'storage-'));
  if (fixtures) cpSync(path.join(import.meta.dirname, 'fixtures', fixtures), folder, { recursive: true });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const scramble = (bytes: Buffer): Buffer => Buffer.from(bytes.map((byte) => byte ^ 0x5a));

/** Stands in for the system's keyring. The encrypted fixtures were written with it. */
export const testKeychain: Keychain = {
  encrypt: async (text) => scramble(Buffer.from(text)),
  decrypt: async (sealed) => scramble(sealed).toString(),
};
