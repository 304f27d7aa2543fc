const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{N}]+/gu;
const DIGIT_SEPARATOR = /(?<=\d)(?:[.,'-](?=\d)| (?=\d{3}))/g;

/** Lower-case words. Digit groups are joined, so that `4,821.07` and `4821.07` are one word. */
export function words(text: string): string[] {
  return text.normalize('NFKC').toLowerCase().replace(DIGIT_SEPARATOR, '').match(WORD) ?? [];
}

/** Answers "was this said here?" in time that depends on the question alone, by keeping words and pairs of words. */
export class TextIndex {
  readonly #known = new Set<string>();

  constructor(text = '') {
    this.add(text);
  }

  add(text: string): void {
    let previous = '';
    for (const word of words(text)) {
      this.#known.add(word).add(`${previous} ${word}`);
      previous = word;
    }
  }

  /** Whether all of these words were said, in this order. */
  has(sought: readonly string[]): boolean {
    return sought.length > 0 && sought.every((word, at) => this.#known.has(at ? `${sought[at - 1]} ${word}` : word));
  }

  /** The longest stretches of these words that were said. */
  runs(sought: readonly string[]): string[][] {
    const runs: string[][] = [];
    sought.forEach((word, at) => {
      if (at > 0 && this.#known.has(`${sought[at - 1]} ${word}`)) runs.at(-1)?.push(word);
      else if (this.#known.has(word)) runs.push([word]);
    });
    return runs;
  }
}
