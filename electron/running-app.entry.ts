import { app as electron } from 'electron';
import { createApp } from './app.ts';
import { serveControl } from './control/server.ts';
import { heedSelfTest } from './self-test/first-start.ts';
import { FOR_COMMAND } from './switches.ts';
import type { Shell } from './window.ts';

export { runKeyringHelper } from './storage/keyring-helper.ts';

/** Puts the app in its window, and ends it with that window. */
export async function runApp(dataDir: string, shell: Shell, forCommand: boolean): Promise<void> {
  const app = await createApp({ dataDir, shell });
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
