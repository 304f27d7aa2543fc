import { spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { app, safeStorage } from 'electron';
import { z } from 'zod';
import { parseJson } from '../../agent/audit/versioned.ts';
import { asset } from '../assets.ts';
import { systemKeychain, type Keychain } from './keychain.ts';
import { FORMER_NAMES, FORMER_SWITCH } from './keyring-entry.ts';

const PASSED_ON = ['no-sandbox', 'password-store'];
/** Long enough to answer the system's prompt. */
const HELPER_TIMEOUT_MS = 45_000;
const texts = z.array(z.string().nullable());

/** One process cannot use two entries, so a second one, with no window, reads a former entry. */
async function askHelper(name: string, sealed: readonly Buffer[]): Promise<z.infer<typeof texts>> {
  const { commandLine } = app;
  const scratch = await mkdtemp(path.join(tmpdir(), 'countersign-keyring-'));
  const args = [
    ...(app.isPackaged ? [] : [asset('main.cjs')]),
    ...PASSED_ON.filter((one) => commandLine.hasSwitch(one)).map(
      (one) => `--${one}=${commandLine.getSwitchValue(one)}`,
    ),
    `--${FORMER_SWITCH}=${name}`,
    `--user-data-dir=${scratch}`,
  ];
  try {
    const helper = spawn(process.execPath, args, {
      stdio: ['pipe', 'pipe', 'ignore'],
      timeout: HELPER_TIMEOUT_MS,
      killSignal: 'SIGKILL',
    });
    // If it fails, it answers nothing, and the files are reported as belonging to another keyring.
    for (const emitter of [helper, helper.stdin]) emitter.on('error', () => {});
    helper.stdin.end(JSON.stringify(sealed.map((one) => one.toString('base64'))));
    return texts.safeParse(parseJson(await text(helper.stdout))).data ?? [];
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }
}

export async function runKeyringHelper(): Promise<void> {
  app.disableHardwareAcceleration();
  app.dock?.hide();
  const [asked] = await Promise.all([text(process.stdin), app.whenReady()]);
  const keychain = systemKeychain(safeStorage, process.platform);
  const sealed = z.array(z.base64()).safeParse(parseJson(asked)).data ?? [];
  const opened = await Promise.all(sealed.map((one) => keychain.decrypt(Buffer.from(one, 'base64')).catch(() => null)));
  process.stdout.write(JSON.stringify(opened), () => app.exit(0));
}

export function appKeychain(): Keychain {
  return {
    ...systemKeychain(safeStorage, process.platform),
    async *decryptFormer(sealed): AsyncGenerator<z.infer<typeof texts>> {
      // On Windows the key is in the data folder, whatever the name.
      if (process.platform !== 'win32') for (const name of FORMER_NAMES) yield await askHelper(name, sealed);
    },
  };
}
