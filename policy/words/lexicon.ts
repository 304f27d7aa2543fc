import type { Tag } from './language.ts';

const IDEOGRAPH = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]`;
/** A word, or one character of a script that sets no spaces. */
export const WORD = new RegExp(String.raw`${IDEOGRAPH}|[[\p{L}\p{M}\p{N}]--${IDEOGRAPH}]+`, 'gv');
const MAX_GAP = 10;

/** Lower case, without the accents that people leave out when they type. */
export function fold(word: string): string {
  const bare = word
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '');
  return bare.replaceAll('ß', 'ss').replaceAll('ł', 'l');
}

export function foldedWords(text: string): string[] {
  return (text.match(WORD) ?? []).map(fold);
}

/** Every spelling of one phrase: each choice of `a|b`, with umlauts as they are and written out. */
function spellings(pattern: string): string[] {
  const phrases = pattern
    .trim()
    .split(/\s+/)
    .reduce((heads, part) => heads.flatMap((head) => part.split('|').map((word) => `${head} ${word}`)), ['']);
  return phrases
    .flatMap((phrase) => [phrase, phrase.replace(/[äöü]/g, '$&e')])
    .map((phrase) => foldedWords(phrase).join(' '));
}

export interface Match {
  /** In words. What follows a gap is not counted. */
  readonly length: number;
  readonly tags: ReadonlySet<Tag>;
  /** Where the words after a gap were found. */
  readonly tails: readonly number[];
}

interface Entry {
  readonly tags: Set<Tag>;
  readonly tails: Map<string, Tag[]>;
}

/** Finds the phrases of some word lists in a row of folded words. */
export class Lexicon {
  readonly #entries = new Map<string, Entry>();
  /** By first word, the number of words in the longest phrase. */
  readonly #longest = new Map<string, number>();

  constructor(lists: readonly Readonly<Partial<Record<Tag, string>>>[]) {
    for (const [tag, phrases] of lists.flatMap((list) => Object.entries(list) as [Tag, string][])) {
      for (const phrase of phrases.split(',').filter(Boolean)) this.#add(phrase, tag);
    }
  }

  #add(phrase: string, tag: Tag): void {
    const [head = '', tail] = phrase.split('…');
    for (const key of new Set(spellings(head))) {
      const entry = this.#entries.get(key) ?? { tags: new Set(), tails: new Map<string, Tag[]>() };
      this.#entries.set(key, entry);
      const [first = '', ...others] = key.split(' ');
      this.#longest.set(first, Math.max(this.#longest.get(first) ?? 0, others.length + 1));
      if (tail === undefined) entry.tags.add(tag);
      else for (const word of spellings(tail)) entry.tails.set(word, [...(entry.tails.get(word) ?? []), tag]);
    }
  }

  /** The longest phrase that starts at `index`. A gap does not reach past a word for which `endsGap` holds. */
  match(words: readonly string[], index: number, endsGap: (index: number) => boolean = () => false): Match | null {
    const longest = this.#longest.get(words[index] ?? '') ?? 0;
    for (let length = Math.min(longest, words.length - index); length > 0; length--) {
      const entry = this.#entries.get(words.slice(index, index + length).join(' '));
      if (!entry) continue;
      const tails: number[] = [];
      const gapEnd = entry.tails.size > 0 ? Math.min(words.length, index + length + MAX_GAP) : 0;
      for (let at = index + length; at < gapEnd && !endsGap(at); at++)
        if (entry.tails.has(words[at] ?? '')) tails.push(at);
      // The phrase with a gap says more than its first word: "move … trash" deletes.
      const tags =
        tails.length > 0 ? new Set(tails.flatMap((at) => entry.tails.get(words[at] ?? '') ?? [])) : entry.tags;
      if (tags.size > 0) return { length, tags, tails };
    }
    return null;
  }

  /** Every phrase in the row, from left to right. */
  scan(words: readonly string[]): Match[] {
    const matches: Match[] = [];
    for (let index = 0; index < words.length;) {
      const match = this.match(words, index) ?? { length: 1, tags: new Set<Tag>(), tails: [] };
      matches.push(match);
      index += match.length;
    }
    return matches;
  }
}
