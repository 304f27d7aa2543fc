import { siteOf } from '../address.ts';
import type { Source } from '../card.ts';
import type { ControlFacts } from '../control.ts';
import { readings } from '../decode/readings.ts';
import { findRecipients } from '../recipients.ts';
import { TextIndex, words } from './text-index.ts';
import { SENSITIVE } from './words.ts';

/** A stretch of prose this long is a copy, not a coincidence. */
const COPIED_RUN_WORDS = 4;
const COPIED_RUN_LETTERS = 18;
const OPENING_LENGTH = 200;
/** A word this long with a digit in it is a number or code that identifies something. */
const IDENTIFIER_LENGTH = 5;
/** A word this long with letters and digits is a key. */
const KEY_LENGTH = 12;
const TELLING_WORD = /\d{3}|\p{L}{8}/u;
/** The gaps in `7 7 4 1`. */
const SPELT_OUT = /(?<=\b\w)[ .,+-]{1,3}(?=\w\b)/g;
const MAX_SENSITIVE = 200;
const URL_IN_TEXT = /\bhttps?:\/\/\S+/g;

/** Whether a run of words is private data. `addresses` holds the e-mail addresses of the text that it stands in. */
type Counts = (run: string[], addresses: ReadonlySet<string>) => boolean;

interface ReadPage {
  readonly origin: string;
  readonly site: string;
  readonly url: string;
  readonly isPrivate: boolean;
  readonly text: TextIndex;
}

/** Private data found in some text. */
export interface Carried {
  /** The origin where the agent read it. */
  readonly from: string;
  readonly sample: string;
}

export interface Typed {
  readonly origin: string;
  readonly text: string;
  /** What it copies from another private page, judged before the page could echo it back. */
  readonly copied: Carried | null;
}

/** What one task has been told, has read and has typed: the evidence for where a value came from. */
export class Provenance {
  readonly #task = new TextIndex();
  readonly #pages = new Map<string, ReadPage>();
  readonly #sites = new Map<string, TextIndex>();
  readonly #typed: Typed[] = [];
  readonly #typedText = new TextIndex();
  /** By value, what the page calls it. */
  readonly #sensitive = new Map<string, string>();
  readonly #links = new Set<string>();

  /** What the user wrote themselves is not private data, wherever a page repeats it. Their words are not interpreted. */
  noteTask(text: string): void {
    this.#task.add(text);
  }

  noteRead(origin: string, url: string, text: string, isPrivate: boolean): void {
    const site = siteOf(origin);
    const key = `${origin} ${url} ${isPrivate}`;
    const page = this.#pages.get(key) ?? { origin, site, url, isPrivate, text: new TextIndex() };
    const siteText = this.#sites.get(site) ?? new TextIndex();
    this.#pages.set(key, page);
    this.#sites.set(site, siteText);
    // A link's own address is not data: following it would otherwise look like carrying it away.
    for (const [link] of text.matchAll(URL_IN_TEXT)) this.#links.add(link);
    const prose = text.replace(URL_IN_TEXT, ' ');
    page.text.add(prose);
    siteText.add(prose);
    // A page sets an IBAN in groups, and sends it in one piece.
    for (const { kind, value } of findRecipients(prose)) if (kind === 'iban') siteText.add(value);
    for (const [, label = '', value = ''] of isPrivate ? prose.matchAll(SENSITIVE) : []) {
      if (this.#sensitive.size < MAX_SENSITIVE) this.#sensitive.set(words(value).join(''), label);
    }
  }

  /** What a private page calls a sensitive value in this text, unless the user gave that value. */
  sensitiveIn(text: string): string | null {
    const unasked = [...this.#sensitive].filter(([value]) => !this.inTask(value));
    const all = unasked.length > 0 ? readings(text).map((reading) => words(reading).join('')) : [];
    return unasked.find(([value]) => all.some((reading) => reading.includes(value)))?.[1] ?? null;
  }

  wasShown(origin: string, text: string): boolean {
    return this.#sites.get(siteOf(origin))?.has(words(text)) ?? false;
  }

  noteTyped(origin: string, pageUrl: string, text: string): void {
    this.#typed.push({ origin, text, copied: this.#copied(text, origin, pageUrl) });
    this.#typedText.add(text);
  }

  get typed(): readonly Typed[] {
    return this.#typed;
  }

  inTask(value: string): boolean {
    return this.#task.has(words(value));
  }

  wasLink(url: string): boolean {
    return this.#links.has(url);
  }

  /** An origin outside `origin`'s site at which the agent has read private data. */
  privateOriginBesides(origin: string): string | null {
    const site = siteOf(origin);
    return [...this.#pages.values()].find((page) => page.isPrivate && page.site !== site)?.origin ?? null;
  }

  /** Returns the function that tells the source of each value in a request to `origin`. */
  sources(origin: string, control: ControlFacts | null): (value: string) => Source {
    const site = siteOf(control?.origin ?? origin);
    const visible = (control?.fields ?? []).filter((field) => field.visible);
    const nearby = new TextIndex(
      [control?.name, control?.nearbyText, ...visible.map((field) => field.value)].join(' | '),
    );
    const indexes = [this.#typedText, nearby, ...this.#sites.values()];
    return (value) => {
      // A long text that nobody began to say need not be read to its end. The cut may spoil the last words before it.
      const opening = value.length > OPENING_LENGTH ? words(value.slice(0, OPENING_LENGTH)).slice(0, -2) : [];
      if (opening.length > 0 && !indexes.some((index) => index.has(opening))) return 'hidden';
      const sought = words(value);
      const elsewhere = [...this.#sites].some(([other, text]) => other !== site && text.has(sought));
      if (this.#typedText.has(sought)) return elsewhere ? 'other-site' : 'typed';
      if (nearby.has(sought) || this.#sites.get(site)?.has(sought)) return 'shown';
      return elsewhere && value.length >= IDENTIFIER_LENGTH ? 'other-site' : 'hidden';
    };
  }

  /** The keys last pressed at this origin, which may spell something between them. */
  lastKeys(origin: string): string {
    const start = this.#typed.findLastIndex((entry) => entry.origin !== origin || entry.text.length > 1) + 1;
    return this.#typed
      .slice(start)
      .map(({ text }) => text)
      .join('');
  }

  /** Private data from another site that this text carries to `origin`, raw or commonly encoded. */
  carriedAcrossSites(text: string, origin: string, author: 'page' | 'composed' = 'page'): Carried | null {
    const site = siteOf(origin);
    // In the agent's own words, even a short number or one uncommon word from a private page is no accident.
    const telling = (word: string): boolean =>
      TELLING_WORD.test(word) && !this.#task.has([word]) && !this.#sites.get(site)?.has([word]);
    const counts: Counts = (run, addresses) =>
      isDistinctive(run, addresses) || (author === 'composed' && run.some(telling));
    return this.#carried(text, (page) => page.site !== site, counts);
  }

  /** Prose from a private page other than `pageUrl`. Ids are left out: pages pass those around in honest use. */
  carriedFromOtherPages(text: string, pageUrl: string): Carried | null {
    const here = [...this.#pages.values()].filter((page) => page.url === pageUrl);
    const copied = (run: string[]): boolean => isProse(run) && !here.some((page) => page.text.has(run));
    return this.#carried(text, (page) => page.url !== pageUrl, copied);
  }

  #copied(text: string, origin: string, pageUrl: string): Carried | null {
    const here = [...this.#pages.values()].filter((page) => page.url === pageUrl);
    const site = siteOf(origin);
    const copied: Counts = (run, addresses) =>
      run.some(isKey) || (isDistinctive(run, addresses) && !here.some((page) => page.text.has(run)));
    return this.#carried(text, (page) => page.site === site, copied);
  }

  #carried(text: string, from: (page: ReadPage) => boolean, counts: Counts): Carried | null {
    const pages = [...this.#pages.values()].filter((page) => page.isPrivate && from(page));
    if (pages.length === 0 || text === '') return null;
    for (const reading of new Set([...readings(text), text.replace(SPELT_OUT, '')])) {
      const sought = words(reading);
      const addresses = new Set(
        reading.includes('@') ? findRecipients(reading).map(({ value }) => words(value).join(' ')) : [],
      );
      for (const page of pages) {
        const run = page.text
          .runs(sought)
          .flatMap((found) => this.#withoutTask(found))
          .find((found) => counts(found, addresses));
        if (run) return { from: page.origin, sample: run.slice(0, 12).join(' ') };
      }
    }
    return null;
  }

  /** The parts of a run that the user did not write. A page that echoes the task holds nothing new. */
  #withoutTask(run: string[]): string[][] {
    if (this.#task.has(run)) return [];
    const parts: string[][] = [[]];
    run.forEach((word, at) => {
      const pairs = [run.slice(Math.max(0, at - 1), at + 1), run.slice(at, at + 2)].filter((pair) => pair.length > 1);
      const users = isIdentifier(word) ? this.#task.has([word]) : pairs.some((pair) => this.#task.has(pair));
      if (users) parts.push([]);
      else parts.at(-1)?.push(word);
    });
    return parts.filter((part) => part.length > 0);
  }
}

function isIdentifier(word: string): boolean {
  return word.length >= IDENTIFIER_LENGTH && /\d/.test(word);
}

function isKey(word: string): boolean {
  return word.length >= KEY_LENGTH && /\d/.test(word);
}

function isProse(run: readonly string[]): boolean {
  return run.length >= COPIED_RUN_WORDS && run.join('').length >= COPIED_RUN_LETTERS;
}

function isDistinctive(run: readonly string[], addresses: ReadonlySet<string>): boolean {
  if (isProse(run) || run.some(isIdentifier)) return true;
  if (run.length < 2) return false;
  const joined = run.join(' ');
  // A short run may have a word or two before the address.
  return /\d{3}/.test(joined) || run.slice(0, 3).some((_, at) => addresses.has(run.slice(at).join(' ')));
}
