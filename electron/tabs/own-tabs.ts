// What the user's own tabs have and a task's do not: they come back, are remembered, download freely and guard their work.
import { isDeepStrictEqual } from 'node:util';
import { ownTabCommands } from '../ipc/tab-commands.ts';
import type { Losses } from '../tasks/discarding.ts';
import type { AppWindow } from '../app-window.ts';
import { OwnDownloads } from './own-downloads.ts';
import type { Place, Places } from './places.ts';
import type { TabGroup } from './tab-group.ts';
import type { Tab } from './tab.ts';

/** A page that changes its address by itself cannot push the user's visits out. */
const VISITS_PER_INPUT = 20;

function restoreTabs(group: TabGroup, places: Places): void {
  const empty = group.active();
  const saved = places.savedTabs();
  const restored = saved.map((tab) => group.restore(tab));
  const active = restored[saved.findIndex((tab) => tab.active)];
  if (!active) return;
  group.select(active.id);
  void empty.close();
}

function rememberTabs({ tabs }: AppWindow, group: TabGroup, places: Places): void {
  const seen = new WeakMap<Tab, Place>();
  const mayRecord = group.allowance(VISITS_PER_INPUT);
  tabs.onChange(() => {
    // Quitting closes every tab, which is not what should come back.
    if (!group.isOpen()) return;
    const open = group.tabs().flatMap((tab) => group.saved(tab) ?? []);
    if (!isDeepStrictEqual(open, places.savedTabs())) places.saveTabs(open);
    for (const tab of group.tabs()) {
      const [before, now] = [seen.get(tab), tab.visited()];
      if (!now) continue;
      seen.set(tab, now);
      if (now.url !== before?.url && mayRecord()) places.visited(now);
      else if (now.title !== before?.title) places.retitled(now);
    }
  });
}

/** Holds back the window's closing until the user has agreed to what it would lose. */
function askBeforeQuitting(
  { browserWindow, tabs }: AppWindow,
  group: TabGroup,
  downloads: OwnDownloads,
  taskLosses: () => Losses | null,
): void {
  let agreed = false;
  async function ask(): Promise<void> {
    const titles = await Promise.all(
      group.tabs().map(async (tab) => ((await tab.hasUnsavedWork()) ? [tab.title()] : [])),
    );
    const { tabs: written = [], downloads: unkept = [] } = taskLosses() ?? {};
    const unsaved = [...titles.flat(), ...written];
    const question = { kind: 'quit', unsaved, unkept, downloads: downloads.running() } as const;
    agreed = unsaved.length + unkept.length + question.downloads === 0 || (await tabs.ask(question));
    if (agreed && !browserWindow.isDestroyed()) browserWindow.close();
  }
  // First, so that other listeners can tell from `defaultPrevented` whether the window really closes.
  browserWindow.prependListener('close', (event: Electron.Event) => {
    if (agreed) return downloads.cancelAll();
    if (downloads.running() === 0 && !taskLosses() && !group.tabs().some((tab) => tab.navigator.pageUrl())) return;
    event.preventDefault();
    void ask();
  });
}

export function serveOwnTabs(
  window: AppWindow,
  group: TabGroup,
  places: Places,
  downloadsFolder: () => string,
  taskLosses: () => Losses | null,
): void {
  const downloads = new OwnDownloads(group, downloadsFolder, (list) => window.publish({ downloads: list }));
  window.serve(ownTabCommands(window.tabs, places, downloads));
  restoreTabs(group, places);
  rememberTabs(window, group, places);
  askBeforeQuitting(window, group, downloads, taskLosses);
  window.browserWindow.on('close', () => places.flush()).on('closed', () => places.flush());
}
