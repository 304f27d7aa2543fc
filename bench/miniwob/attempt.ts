import type { ModelSettings } from '../../agent/planner/model-settings.ts';
import type { App } from '../../electron/app.ts';
import { currentPage, inEpisode } from './episode.ts';
import type { Attempt } from './job.ts';

interface Setting {
  readonly settings: ModelSettings;
  readonly seed: number;
  readonly maxSteps: number;
}

/** Gives the model an episode's instruction as its task. */
export async function attemptEpisode(app: App, url: string, setting: Setting): Promise<Attempt> {
  const instruction = await inEpisode(app, url, (_session, page) => page.locator('#query').innerText());
  const replies: boolean[] = [];
  const driver = await app.models.driver({ ...setting, onReply: ({ malformed }) => replies.push(malformed) });
  const task = await app.tasks.start({ text: `At ${url} ${instruction}`, startUrl: url, driver });
  const reward = async (): Promise<unknown> => (await currentPage(app)).evaluate('window.firstReward');

  // The episode ends at its reward, whether or not the model notices.
  let earned: unknown;
  const stopWatching = app.tasks.subscribe(() => {
    reward().then(
      (value) => (earned ??= value) !== undefined && task.stop(),
      () => {},
    );
  });
  const { error, cards } = await task.finished;
  stopWatching();
  earned ??= await reward();
  return {
    success: earned === 1,
    replies: replies.length,
    malformed: replies.filter(Boolean).length,
    cards: cards.length,
    ending: error ?? null,
  };
}
