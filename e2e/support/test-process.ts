import path from 'node:path';
import { app } from 'electron';
import type { NetworkOptions } from '../../electron/network.ts';
import { prepareElectron } from '../../electron/window.ts';
import type { LaunchSettings } from './launch.ts';
import { testNetwork } from './test-network.ts';

/** What every test entry point does first. */
export function prepareTestProcess(): LaunchSettings & { network: NetworkOptions } {
  const settings: LaunchSettings = JSON.parse(process.env.COUNTERSIGN_TEST ?? '');
  app.setPath('userData', path.join(settings.dataDir, 'chromium'));
  // Without a microphone, Chromium would never ask for permission to use one.
  app.commandLine.appendSwitch('use-fake-device-for-media-stream');
  // Electron's default is a dialog, which would hang the test.
  process.on('uncaughtException', (error) => {
    console.error('Uncaught in the main process:', error);
    app.exit(1);
  });
  prepareElectron();
  return {
    ...settings,
    network: settings.systemNetwork ? { ...testNetwork(''), system: true } : testNetwork(settings.authority),
  };
}
