// Chromium picks its keyring entry by the app's name, once, as it starts.
import { app } from 'electron';
import { productName } from '../../package.json';
import { passwordStore } from './keychain.ts';

/** In 0.1.0 the `countersign` command ran under the runtime's own name: the official one's, or the fallback's. */
export const FORMER_NAMES = ['Electron', 'electron'];
export const FORMER_SWITCH = 'read-former-keyring-entry';

const formerName = (): string | undefined =>
  FORMER_NAMES.find((name) => name === app.commandLine.getSwitchValue(FORMER_SWITCH));

/** Must run before Electron is ready, however the app was started. */
export function chooseKeyringEntry(): void {
  app.setName(formerName() ?? productName);
  const store = passwordStore(process.platform, process.env);
  if (store && !app.commandLine.hasSwitch('password-store')) app.commandLine.appendSwitch('password-store', store);
}

export const isKeyringHelper = (): boolean => formerName() !== undefined;
