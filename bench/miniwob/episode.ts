import type { Page } from 'playwright-core';
import type { TaskSession } from '../../agent/task-session.ts';
import type { App } from '../../electron/app.ts';

export async function currentPage(app: App): Promise<Page> {
  const group = app.window.tabs.current()?.group;
  if (!group) throw new Error('No tab is open.');
  return group.active().page();
}

/** Opens an episode in a task of its own, and lets `study` drive that task. */
export async function inEpisode<T>(
  app: App,
  url: string,
  study: (session: TaskSession, page: Page) => Promise<T>,
): Promise<T> {
  let studying: Promise<T> | undefined;
  const run = async (session: TaskSession): Promise<string> => {
    const page = await currentPage(app);
    await page.waitForFunction('window.episodeStarted');
    await (studying = study(session, page));
    return 'Done.';
  };
  const task = await app.tasks.start({
    text: `Read ${url}`,
    startUrl: url,
    driver: { label: 'Benchmark', scripted: true, run },
  });
  const { error } = await task.finished;
  if (!studying) throw new Error(error ?? 'The episode did not start.');
  return studying;
}
