import { app as electron, dialog, nativeTheme } from 'electron';
import { latch } from './latch.ts';
import { chromiumFolder, defaultDataDir, requireWritable } from './storage/folders.ts';
import { storedTheme } from './storage/stored-theme.ts';
import { openShell, prepareElectron } from './window.ts';

/** Chromium's own switches that would undo a defence, which no fuse covers. */
function refuseUnsafeSwitches(): void {
  const { commandLine } = electron;
  // Any local process could press Approve through a debugging port.
  const debugging = ['remote-debugging-port', 'remote-debugging-pipe'].find((name) => commandLine.hasSwitch(name));
  if (electron.isPackaged && debugging) throw new Error(`--${debugging} is not allowed.`);
  // An AppImage's launcher adds the switch silently where user namespaces are restricted.
  if (process.env.APPIMAGE && electron.isPackaged && commandLine.hasSwitch('no-sandbox') && process.getuid?.() !== 0) {
    throw new Error('The AppImage cannot sandbox pages on this system. Install the deb package instead.');
  }
}

async function start(forCommand: boolean): Promise<void> {
  const dataDir = defaultDataDir();
  requireWritable(dataDir);
  electron.setPath('userData', chromiumFolder(dataDir));
  // The lock belongs to the data folder, whose audit log and history must have one writer.
  if (!electron.requestSingleInstanceLock()) return electron.exit(0);
  prepareElectron();

  await electron.whenReady();
  nativeTheme.themeSource = storedTheme(dataDir);
  const wired = latch();
  const shell = await openShell(wired.opened);
  // Loading the rest of the app takes about as long as the chrome's first render, so the two run side by side.
  await shell.fed;
  if (shell.browserWindow.isDestroyed()) return;
  const { runApp } = await import('./running-app.entry.ts');
  await runApp(dataDir, shell, forCommand);
  wired.open();
}

/** Opens the window, unless an app already has this data folder. One that a command started quits after it. */
export async function openApp({ forCommand }: { forCommand: boolean }): Promise<void> {
  let tellInDialog = false;
  try {
    refuseUnsafeSwitches();
    // A dialog would keep a command or a script waiting. Only an installed app is started without a terminal.
    tellInDialog = !forCommand && electron.isPackaged && !process.stderr.isTTY;
    await start(forCommand);
  } catch (error) {
    const { message } = error as Error;
    console.error(`Countersign cannot start: ${message}`);
    if (tellInDialog) await electron.whenReady().then(() => dialog.showErrorBox('Countersign cannot start', message));
    electron.exit(1);
  }
}
