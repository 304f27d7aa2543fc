/** A sentence in which our own words (strings) stay apart from values that a page or model supplied. */
export type Phrase = readonly (string | { readonly value: string })[];

/** Template tag: each interpolated string becomes an untrusted value, and each interpolated phrase is spliced in. */
export function phrase(words: TemplateStringsArray, ...values: (string | Phrase)[]): Phrase {
  return words.flatMap((word, index): Phrase => {
    const value = values[index] ?? [];
    return [...(word ? [word] : []), ...(typeof value === 'string' ? [{ value }] : value)];
  });
}

/** "a, b and c". */
export function listPhrase(values: readonly string[]): Phrase {
  return values.flatMap((value, index): Phrase => {
    if (index === 0) return [{ value }];
    return [index === values.length - 1 ? ' and ' : ', ', { value }];
  });
}

export function plainText(text: Phrase): string {
  return text.map((part) => (typeof part === 'string' ? part : part.value)).join('');
}

export function mapValues(text: Phrase, change: (value: string) => string): Phrase {
  return text.map((part) => (typeof part === 'string' ? part : { value: change(part.value) }));
}
