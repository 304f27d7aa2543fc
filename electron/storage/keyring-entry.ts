// Chromium picks its keyring entry by the app's name, once, as it starts.
import { spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { app, safeStorage } from 'electron';
import { z } from 'zod';
import { parseJson } from '../../agent/audit/versioned.ts';
import { productName } from '../../package.json';
import { asset } from '../assets.ts';
import { passwordStore, systemKeychain, type Keychain } from './keychain.ts';

/** In 0.1.0 the `countersign` command ran under the runtime's own name: the official one's, or the fallback's. */
const FORMER_NAMES = ['Electron', 'electron'];
const FORMER_SWITCH = 'read-former-keyring-entry';
const PASSED_ON = ['no-sandbox', 'password-store'];
/** Long enough to answer the system's prompt. */
const HELPER_TIMEOUT_MS = 45_000;
const texts = z.array(z.string().nullable());

const formerName = (): string | undefined =>
  FORMER_NAMES.find((name) => name === app.commandLine.getSwitchValue(FORMER_SWITCH));

/** Must run before Electron is ready, however the app was started. */
export function chooseKeyringEntry(): void {
  app.setName(formerName() ?? productName);
  const store = passwordStore(process.platform, process.env);
  if (store && !app.commandLine.hasSwitch('password-store')) app.commandLine.appendSwitch('password-store', store);
}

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

export const isKeyringHelper = (): boolean => formerName() !== undefined;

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
