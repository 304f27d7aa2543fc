import { z } from 'zod';
import type { OwnDownloads } from '../tabs/own-downloads.ts';
import type { Place, Places, Suggestion, Visit } from '../tabs/places.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { command } from './channel.ts';

const id = z.number().int();
const words = z.string().max(8192);
const MAX_LISTED_VISITS = 200;
const length = z.number().min(0).max(100_000);

/** Commands without an id act on the active tab. */
export function tabCommands(tabs: Tabs) {
  return {
    /** Takes what the user typed: an address, with or without its scheme, or words to search for. */
    'tab.navigate': command(z.object({ text: z.string().trim().min(1).max(8192) }), ({ text }): void =>
      tabs.navigate(text),
    ),
    'tab.back': command(z.void(), (): void => tabs.active()?.go(-1)),
    'tab.forward': command(z.void(), (): void => tabs.active()?.go(1)),
    'tab.reload': command(z.void(), (): void => tabs.active()?.reload()),
    'tab.stop': command(z.void(), (): void => tabs.active()?.stop()),
    'tab.new': command(z.void(), (): void => tabs.openUserTab()),
    'tab.select': command(z.object({ id }), (tab): void => tabs.select(tab.id)),
    'tab.close': command(z.object({ id }).optional(), (tab): Promise<void> => tabs.close(tab?.id)),
    'tab.answer': command(z.object({ id, yes: z.boolean() }), (answer): void => tabs.answer(answer.id, answer.yes)),
    'tab.picture': command(z.void(), (): Promise<string | null> => tabs.picture()),
    /** The same text again moves to the next match, and an empty one ends the search. */
    'tab.find': command(
      z.object({ text: z.string().max(1000), backwards: z.boolean().default(false) }),
      ({ text, backwards }): void => tabs.active()?.find(text, backwards),
    ),
    'tab.zoom': command(z.enum(['in', 'out', 'reset']), (step): void => tabs.active()?.zoom(step)),
    /** Gives the keyboard to the page. */
    'tab.focus': command(z.void(), (): void => tabs.focusPage()),
    /** Where pages are drawn, in the chrome's CSS pixels. Null hides the page. */
    'tab.area': command(z.object({ x: length, y: length, width: length, height: length }).nullable(), (area): void =>
      tabs.setArea(area),
    ),
    'tab.answerDialog': command(
      z.object({ id, accept: z.boolean(), text: z.string().max(100_000).optional() }),
      (answer): void => tabs.active()?.answerDialog(answer.id, answer.accept, answer.text),
    ),
  };
}

/** Visits, bookmarks and downloads. */
export function ownTabCommands(tabs: Tabs, places: Places, downloads: OwnDownloads) {
  return {
    'places.suggest': command(words, (text): Suggestion[] => places.suggest(text)),
    'places.search': command(words, (text): { bookmarks: Place[]; visits: Visit[]; more: number } => {
      const visits = places.visits(text);
      const more = Math.max(0, visits.length - MAX_LISTED_VISITS);
      return { bookmarks: places.bookmarks(text), visits: visits.slice(0, MAX_LISTED_VISITS), more };
    }),
    'places.isBookmarked': command(z.string(), (url): boolean => places.isBookmarked(url)),
    'places.setBookmark': command(z.object({ url: z.string(), title: words, wanted: z.boolean() }), (place): void =>
      places.setBookmark(place, place.wanted),
    ),
    'places.forgetVisit': command(words, (url): void => places.clearVisits((visited) => visited === url)),
    'places.clearVisits': command(z.void(), (): void => {
      places.clearVisits();
      tabs.forgetClosed();
    }),
    'downloads.cancel': command(id, (download): void => downloads.cancel(download)),
    'downloads.open': command(id, (download): Promise<void> => downloads.open(download)),
    'downloads.show': command(id, (download): void => downloads.showInFolder(download)),
    'downloads.clear': command(z.void(), (): void => downloads.clearList()),
  };
}
