import { CHINESE, JAPANESE } from './east-asian.ts';
import { ENGLISH } from './english.ts';
import { DUTCH, GERMAN } from './germanic.ts';
import { INDONESIAN } from './indonesian.ts';
import { type Language, type Tag, type Verb, VERBS } from './language.ts';
import { Lexicon } from './lexicon.ts';
import { DANO_NORWEGIAN, SWEDISH } from './nordic.ts';
import { FRENCH, ITALIAN, PORTUGUESE, SPANISH } from './romance.ts';
import { POLISH, RUSSIAN } from './slavic.ts';

/** English is first, so it wins a tie. */
export const LANGUAGES = [
  ENGLISH,
  GERMAN,
  FRENCH,
  SPANISH,
  ITALIAN,
  PORTUGUESE,
  DUTCH,
  POLISH,
  RUSSIAN,
  SWEDISH,
  DANO_NORWEGIAN,
  INDONESIAN,
  JAPANESE,
  CHINESE,
];

const VERB_TAGS: readonly Tag[] = [...VERBS, 'buy', 'reply'];
const lexicons = new Map<Language, Lexicon>();

function verbsWithClitics({ words, clitics }: Language): Language['words'] {
  if (!clitics) return {};
  const joined = (list: string): string =>
    list
      .split(/,\s*/)
      .filter((verb) => !verb.includes(' '))
      .flatMap((verb) => clitics.split(' ').map((clitic) => verb + clitic))
      .join(',');
  return Object.fromEntries(VERB_TAGS.map((tag) => [tag, joined(words[tag] ?? '')]));
}

/** Built on first use, which keeps the tables out of start-up. */
export function lexiconOf(language: Language): Lexicon {
  const lexicon = lexicons.get(language) ?? new Lexicon([language.words, verbsWithClitics(language)]);
  lexicons.set(language, lexicon);
  return lexicon;
}

/** The verbs that some tags stand for, in the order of `VERBS`. */
export function verbsOfTags(tags: Iterable<Tag>): Verb[] {
  const all = new Set(tags);
  if (all.has('buy')) all.add('pay');
  if (all.has('reply')) all.add('send');
  return VERBS.filter((verb) => all.has(verb));
}

/** The opening words decide: what follows may be a message in another language. */
const DECIDING_WORDS = 14;

/** The language that knows the most of these folded words. A verb counts double. */
export function languageOf(words: readonly string[]): Language {
  const opening = words.slice(0, DECIDING_WORDS);
  const scores = LANGUAGES.map((language) =>
    lexiconOf(language)
      .scan(opening)
      .reduce((sum, { tags, length }) => sum + (tags.size > 0 ? length : 0) + Math.min(verbsOfTags(tags).length, 1), 0),
  );
  return LANGUAGES[scores.indexOf(Math.max(...scores))] ?? ENGLISH;
}
