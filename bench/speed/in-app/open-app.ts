import { once } from 'node:events';
import type { BrowserAction } from '../../../agent/actions.ts';
import type { StepResult, TaskSession } from '../../../agent/task-session.ts';
import { createApp, type App, type AppOptions } from '../../../electron/app.ts';
import { defaultNetwork } from '../../../electron/network.ts';
import { defaultDataDir } from '../../../electron/storage/folders.ts';
import { plainText } from '../../../policy/phrase.ts';

/** The app with every defence on, kept to loopback, once its window has loaded. */
export async function openApp(options: Partial<AppOptions> = {}): Promise<App> {
  const network = { ...defaultNetwork(), ...options.network, loopbackOnly: true };
  const app = await createApp({ dataDir: defaultDataDir(), ...options, network });
  const chrome = app.window.browserWindow.webContents;
  if (chrome.isLoading()) await once(chrome, 'did-stop-loading');
  return app;
}

/** Runs a task that `work` drives, and stops it then, which saves the wait for late requests. */
export async function drive(
  app: App,
  text: string,
  startUrl: string,
  work: (session: TaskSession) => Promise<unknown>,
): Promise<void> {
  const run = async (session: TaskSession): Promise<string> => {
    await work(session);
    app.tasks.current()?.stop();
    return '';
  };
  const task = await app.tasks.start({ text, startUrl, driver: { label: 'Benchmark', scripted: true, run } });
  const { error } = await task.finished;
  if (error !== null) throw new Error(`A task failed: ${error}`);
}

export async function perform(session: TaskSession, action: BrowserAction): Promise<StepResult> {
  const result = await session.perform(action);
  if (!result.ok) throw new Error(plainText(result.summary));
  return result;
}

export async function clickNamed(session: TaskSession, name: string): Promise<void> {
  const { observation } = await perform(session, { action: 'find', text: name });
  const element = observation?.elements.find((found) => found.name === name);
  if (!element) throw new Error(`The page has no ${name}.`);
  await perform(session, { action: 'click', ref: element.ref });
}
