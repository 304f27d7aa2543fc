// The first bundle, which does only what Chromium's start waits for. Keep libraries out of it.
import { app } from 'electron';
import { openApp } from './lifetime.ts';
import { chooseKeyringEntry, isKeyringHelper } from './storage/keyring-entry.ts';
import { FOR_COMMAND, SELF_TEST } from './switches.ts';

/** Under `npm start` and the npm command, the first argument is the app's own path, and commands run under Node. */
const args = app.isPackaged ? process.argv.slice(1) : [];
const isCommand = args.some((arg) => !arg.startsWith('-') || ['-h', '--help', '-V', '--version'].includes(arg));

/** The packaged executable is also the `countersign` command. Like the npm one, it starts the app as a second process. */
async function runAsCommand(): Promise<void> {
  app.disableHardwareAcceleration();
  app.dock?.hide();
  const switches: string[] = args.filter((arg) => arg === '--no-sandbox');
  const { runCli } = await import('./cli/cli.entry.ts');
  const launcher = async (): Promise<{ command: string; args: string[] }> => ({
    // An AppImage's files are unmounted when the process that was started from it ends.
    command: process.env.APPIMAGE ?? process.execPath,
    args: switches,
  });
  app.exit(
    await runCli(
      args.filter((arg) => !switches.includes(arg)),
      launcher,
    ),
  );
}

const selfTestProfile = process.argv.find((arg) => arg.startsWith(`${SELF_TEST}=`))?.slice(SELF_TEST.length + 1);
chooseKeyringEntry();
if (selfTestProfile)
  void import('./self-test/self-test.entry.ts').then(({ runSelfTest }) => runSelfTest(selfTestProfile));
else if (isKeyringHelper()) void import('./running-app.entry.ts').then(({ runKeyringHelper }) => runKeyringHelper());
else if (isCommand) void runAsCommand();
else void openApp({ forCommand: process.argv.includes(FOR_COMMAND) });
