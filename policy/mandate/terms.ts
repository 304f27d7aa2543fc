import { ENGLISH } from '../words/english.ts';
import type { Language, Tag } from '../words/language.ts';
import { languageOf, lexiconOf, verbsOfTags } from '../words/languages.ts';
import { fold, foldedWords, type Match } from '../words/lexicon.ts';
import { type Token, tokenise } from './tokens.ts';

/** A token, or a phrase of several words, with what it does in the task's language. */
export type Term = Token & {
  readonly tags: ReadonlySet<Tag>;
  /** The value of a number word. */
  readonly count?: number;
  /** Followed by `'s`. */
  readonly possessive?: boolean;
};

export function is(term: Term | undefined, ...tags: Tag[]): boolean {
  return tags.some((tag) => term?.tags.has(tag));
}

export function isVerb(term: Term | undefined): boolean {
  return verbsOfTags(term?.tags ?? []).length > 0;
}

/** Punctuation, a conjunction, or either end of the text. */
export function isBreak(term: Term | undefined): boolean {
  return !term || ['stop', 'comma', 'colon'].includes(term.kind) || is(term, 'and', 'or', 'next', 'but');
}

/** A word that is in none of the lists, and so may be a name. */
export function isUnknownWord(term: Term | undefined): boolean {
  return term?.kind === 'word' && term.tags.size === 0 && term.count === undefined;
}

/** Joins `O'Brien` and `Jean-Luc` into one term, and notes the possessive of `Dana's`. */
function append(terms: Term[], term: Term, text: string): void {
  const last = terms.at(-1);
  const joint = last && text.slice(last.end, term.start);
  if (last && /^['’]$/.test(joint ?? '') && term.text === 's') {
    terms.splice(-1, 1, { ...last, possessive: true });
  } else if (last && isUnknownWord(last) && term.kind === 'word' && /^['’_-]$/.test(joint ?? '')) {
    terms.splice(-1, 1, { ...last, end: term.end, text: text.slice(last.start, term.end) });
  } else {
    terms.push(term);
  }
}

function matcher(
  words: readonly string[],
  tokens: readonly Token[],
  language: Language,
): (index: number) => Match | null {
  const lexicon = lexiconOf(language);
  const endsGap = (index: number): boolean => {
    const tags = lexicon.match(words, index)?.tags ?? new Set();
    const joinsClauses = (['and', 'next', 'but', 'saying', 'compound'] as const).some((tag) => tags.has(tag));
    return joinsClauses || tokens[index]?.kind === 'stop' || tokens[index]?.kind === 'colon';
  };
  return (index) => lexicon.match(words, index, endsGap);
}

/** The end of "leave a comment" was counted with its start, so it is no verb of its own. */
function tailTags(match: Match | null): Set<Tag> {
  return new Set([
    'common',
    ...(['to', 'message', 'account', 'amount'] as const).filter((tag) => match?.tags.has(tag)),
  ]);
}

/** "Give Dana $20" pays. "Give Dana a $20 discount" does not. */
function withPayment(term: Term, index: number, terms: readonly Term[]): Term {
  if (!is(term, 'move') || isVerb(term)) return term;
  const sum = terms.slice(index + 1).find((next) => next.kind !== 'address' && !isUnknownWord(next));
  const pays = sum?.kind === 'number' && sum.money.currency !== null && !isUnknownWord(terms[terms.indexOf(sum) + 1]);
  return pays ? { ...term, tags: new Set<Tag>(['pay']) } : term;
}

export function readTerms(text: string): Term[] {
  const tokens = tokenise(text);
  const words = tokens.map((token) => (token.kind === 'word' ? fold(token.text.replace('&', 'and')) : ''));
  const language = languageOf(words.filter(Boolean));
  const counts = foldedWords(language.numbers ?? '');
  const [own, english] = [matcher(words, tokens, language), matcher(words, tokens, ENGLISH)];
  const tails = new Set<number>();
  const terms: Term[] = [];
  for (let index = 0; index < tokens.length;) {
    // Speakers of every language borrow "cc" and "&".
    const match = own(index) ?? (/^(?:b?cc|and)$/.test(words[index] ?? '') ? english(index) : null);
    const covered = tokens.slice(index, index + (match?.length ?? 1));
    const [first, last] = [covered[0], covered.at(-1)];
    if (!first || !last) break;
    for (const tail of match?.tails ?? []) tails.add(tail);
    const tags = tails.has(index) ? tailTags(match) : (match?.tags ?? new Set<Tag>());
    const count = counts.includes(words[index] ?? '') ? { count: counts.indexOf(words[index] ?? '') + 2 } : {};
    const phrase = covered.length > 1 ? { end: last.end, text: text.slice(first.start, last.end) } : {};
    append(terms, { ...first, ...phrase, ...count, tags }, text);
    index += covered.length;
  }
  return terms.map(withPayment);
}
