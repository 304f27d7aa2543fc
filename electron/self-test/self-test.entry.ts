import { app } from 'electron';
import { prepareElectron } from '../window.ts';
import { keptReport, reportOf } from './report.ts';
import { runChecks } from './run.ts';

/** The whole life of a process that was started for the self-test. It prints its report as one line of JSON. */
export async function runSelfTest(profile: string): Promise<void> {
  app.setPath('userData', profile);
  // It stores nothing, so it has no reason to unlock the user's keyring.
  app.commandLine.appendSwitch('password-store', 'basic');
  app.commandLine.appendSwitch('use-mock-keychain');
  app.dock?.hide();
  // Electron's default is a dialog.
  process.on('uncaughtException', (error) => {
    console.error(error);
    app.exit(1);
  });
  prepareElectron();
  const report = reportOf(await runChecks());
  try {
    keptReport().set(report);
  } catch (error) {
    console.error(`The self-test's result could not be kept, so it will run again: ${(error as Error).message}`);
  }
  process.stdout.on('error', () => {}).write(`${JSON.stringify(report)}\n`, () => app.exit(0));
}
