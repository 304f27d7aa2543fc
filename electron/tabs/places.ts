import path from 'node:path';
import { z } from 'zod';
import { plainDocument, type StoredDocument } from '../storage/document.ts';

const MAX_VISITS = 3000;
const MAX_URL_CHARACTERS = 8192;
const MAX_SUGGESTIONS = 7;
/** Visits and open tabs change with every page, and each write waits for the disk. */
const WRITE_DELAY_MS = 1000;
const WEEK_MS = 7 * 24 * 60 * 60_000;

const placeSchema = z.object({ url: z.url({ protocol: /^https?$/ }), title: z.string() });
const bookmarkSchema = placeSchema.extend({ at: z.number() });
const visitSchema = bookmarkSchema.extend({ count: z.number() });
/** `typed`: the user gave the host's name, so it may be on their private network. */
const savedTabSchema = placeSchema.extend({ typed: z.boolean(), active: z.boolean() });

/** `title` is the page's words. */
export type Place = z.infer<typeof placeSchema>;
export type Visit = z.infer<typeof visitSchema>;
export type SavedTab = z.infer<typeof savedTabSchema>;
export type Suggestion = Place & { readonly bookmarked: boolean };

/** Whether an address can be opened again later, and holds no password. */
export function isLasting(url: string): boolean {
  const parsed = url.length <= MAX_URL_CHARACTERS ? URL.parse(url) : null;
  return parsed !== null && !parsed.username && !parsed.password && placeSchema.shape.url.safeParse(url).success;
}

/** A list that is written a moment after it changes. A file that cannot be read stays as it is, and Settings says so. */
class LateList<Item> {
  readonly document: StoredDocument<Item[]>;
  #unwritten: Item[] | null = null;
  #timer: NodeJS.Timeout | undefined;

  constructor(file: string, item: z.ZodType<Item>) {
    this.document = plainDocument({ file, schema: z.array(item), empty: [] });
  }

  get(): Item[] {
    return this.#unwritten ?? this.document.get();
  }

  set(items: Item[]): void {
    this.#unwritten = items;
    this.#timer ??= setTimeout(() => this.flush(), WRITE_DELAY_MS).unref();
  }

  /** For a change that the user asked for, and must be told has failed. */
  setNow(items: Item[]): void {
    this.document.set(items);
    this.#unwritten = null;
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    try {
      if (this.#unwritten) this.setNow(this.#unwritten);
    } catch (error) {
      console.error((error as Error).message);
    }
  }
}

const bare = (url: string): string => url.replace(/^https?:\/\/(www\.)?/i, '').toLowerCase();

function matching<Item extends Place>(places: readonly Item[], text: string): Item[] {
  const words = bare(text.trim()).split(/\s+/);
  return places.filter(({ url, title }) => {
    const all = `${bare(url)} ${title.toLowerCase()}`;
    return words.every((word) => all.includes(word));
  });
}

/** The visits, bookmarks and open tabs of the user's own tabs, newest first. Nothing of a task's is kept here. */
export class Places {
  readonly #visits: LateList<Visit>;
  readonly #bookmarks: LateList<z.infer<typeof bookmarkSchema>>;
  readonly #tabs: LateList<SavedTab>;

  constructor(dataDir: string) {
    this.#visits = new LateList(path.join(dataDir, 'visits.json'), visitSchema);
    this.#bookmarks = new LateList(path.join(dataDir, 'bookmarks.json'), bookmarkSchema);
    this.#tabs = new LateList(path.join(dataDir, 'tabs.json'), savedTabSchema);
  }

  visited({ url, title }: Place, at = Date.now()): void {
    const visits = this.#visits.get();
    const count = (visits.find((visit) => visit.url === url)?.count ?? 0) + 1;
    this.#visits.set([{ url, title, at, count }, ...visits.filter((visit) => visit.url !== url)].slice(0, MAX_VISITS));
  }

  retitled({ url, title }: Place): void {
    this.#visits.set(this.#visits.get().map((visit) => (visit.url === url ? { ...visit, title } : visit)));
  }

  visits(text = ''): Visit[] {
    return matching(this.#visits.get(), text);
  }

  /** Forgets the visits to the addresses that `which` picks, or all of them. */
  clearVisits(which: (url: string) => boolean = () => true): void {
    this.#visits.setNow(this.#visits.get().filter(({ url }) => !which(url)));
  }

  bookmarks(text = ''): Place[] {
    return matching(this.#bookmarks.get(), text);
  }

  isBookmarked(url: string): boolean {
    return this.#bookmarks.get().some((bookmark) => bookmark.url === url);
  }

  setBookmark({ url, title }: Place, wanted: boolean): void {
    if (!isLasting(url)) throw new Error('Only a web address can be bookmarked.');
    const others = this.#bookmarks.get().filter((bookmark) => bookmark.url !== url);
    this.#bookmarks.setNow(wanted ? [{ url, title, at: Date.now() }, ...others] : others);
  }

  /** Addresses that begin with the text come first, then bookmarks, then what was visited often and lately. */
  suggest(text: string, now = Date.now()): Suggestion[] {
    const bookmarks = this.bookmarks(text);
    const marked = new Set(bookmarks.map(({ url }) => url));
    const score = ({ count, at }: Visit): number => count / (1 + Math.max(0, now - at) / WEEK_MS);
    const visits = this.visits(text).toSorted((a, b) => score(b) - score(a));
    const begins = ({ url }: Place): number => Number(bare(url).startsWith(bare(text.trim())));
    return [...bookmarks, ...visits.filter(({ url }) => !marked.has(url))]
      .toSorted((a, b) => begins(b) - begins(a))
      .slice(0, MAX_SUGGESTIONS)
      .map(({ url, title }) => ({ url, title, bookmarked: marked.has(url) }));
  }

  savedTabs(): readonly SavedTab[] {
    return this.#tabs.get();
  }

  saveTabs(tabs: SavedTab[]): void {
    this.#tabs.set(tabs);
  }

  flush(): void {
    this.#visits.flush();
    this.#tabs.flush();
  }

  problem(): string | null {
    return (
      [this.#visits, this.#bookmarks, this.#tabs].flatMap(({ document }) => document.problem() ?? []).join(' ') || null
    );
  }
}
