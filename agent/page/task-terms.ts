const MAX_TERMS = 60;
const MAX_TEXT_LENGTH = 2000;
/** Addresses and placeholders say nothing of what a page shows. */
const NOT_WORDS = /\bhttps?:\/\/\S+|\{\{.*?\}\}/g;
const SPACED_WORD = /[\p{L}\p{M}\d]+(?:[.,:@'-][\p{L}\p{M}\d]+)*/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
/** A short page may have one of these only once. In other languages, only rarity sets such words aside. */
const COMMON = new Set(
  `about after all and are but can could does for from has have how into its not out please should that the their then
  there these this was were what when where which who will with would you your`.split(/\s+/),
);

function wordsIn(run: string): string[] {
  if (!UNSPACED.test(run)) return [run];
  return Array.from(new Intl.Segmenter(undefined, { granularity: 'word' }).segment(run), ({ segment }) => segment);
}

function tells(word: string): boolean {
  return /\d/.test(word) || (word.length >= (UNSPACED.test(word) ? 2 : 3) && !COMMON.has(word));
}

/** What to look for in a page: the task's words, and each two that stand together, in lower case. */
export function taskTerms(task: string): string[] {
  const text = task.slice(0, MAX_TEXT_LENGTH).replace(NOT_WORDS, ' . ').toLowerCase();
  const words = (text.match(SPACED_WORD) ?? []).flatMap(wordsIn).filter(tells);
  const pairs = words.slice(1).map((word, index) => `${words[index]} ${word}`);
  return [...new Set([...words, ...pairs.filter((pair) => text.includes(pair))])].slice(0, MAX_TERMS);
}
