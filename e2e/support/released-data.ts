import { cp } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { makeFolder } from './commands.ts';

/** Written by Countersign 0.1.0 itself, under the tests' keychain, and then killed mid-payment. Never edit it. */
export const RELEASED_DATA = fileURLToPath(new URL('../fixtures/data-0.1.0', import.meta.url));

/** The test removes the copy. */
export async function copyReleasedData(): Promise<string> {
  const dataDir = await makeFolder();
  await cp(RELEASED_DATA, dataDir, { recursive: true });
  return dataDir;
}
