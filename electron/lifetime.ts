import { app as electron, dialog } from 'electron';
import { createApp } from './app.ts';
import { FOR_COMMAND } from './control/protocol.ts';
import { serveControl } from './control/server.ts';
import { heedSelfTest } from './self-test/first-start.ts';
import { chromiumFolder, defaultDataDir, requireWritable } from './storage/folders.ts';
import { prepareElectron } from './window.ts';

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

  const app = await createApp({ dataDir });
  heedSelfTest(app.window);
  const { browserWindow } = app.window;
  let usersOwn = !forCommand;
  const inUse = (): boolean => {
    const task = app.tasks.current();
    return task !== null && (!task.ended || Boolean(task.workspace.losses()?.tabs.length));
  };
  const control = await serveControl(app, dataDir, () => {
    if (usersOwn || control.connections() > 0 || inUse()) return;
    // The command has said which downloads go with the task, and nobody may be there to be asked again.
    void app.tasks.dismiss();
    electron.quit();
  });

  electron.on('second-instance', (_event, argv) => {
    if (argv.includes(FOR_COMMAND) || browserWindow.isDestroyed()) return;
    usersOwn = true;
    if (browserWindow.isMinimized()) browserWindow.restore();
    browserWindow.focus();
  });
  // The app ends with its own window, and only by the one way below.
  electron.on('window-all-closed', () => {});
  browserWindow.once('closed', () => electron.quit());
  electron.once('will-quit', (event) => {
    event.preventDefault();
    control.close();
    // Electron ignores a quit that is asked for while it is still handling this one.
    void app.close().finally(() => setImmediate(() => electron.quit()));
  });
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
