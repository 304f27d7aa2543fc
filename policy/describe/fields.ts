import type { Source } from '../card.ts';
import type { ControlFacts, ControlField } from '../control.ts';
import type { Field } from '../decode/payload.ts';
import { groupBy } from '../group-by.ts';
import { identifierWords } from '../verbs.ts';
import { hasWord, SECRET_WORDS, TOKEN_WORDS } from './vocabulary.ts';

/** A field of a request, with what the page and the task say about it. */
export interface DescribedField extends Field {
  /** Its position in the request. */
  readonly index: number;
  /** The words of its whole name, and of its innermost key. */
  readonly nameWords: readonly string[];
  readonly keyWords: readonly string[];
  /** The form field of the same name. */
  readonly input: ControlField | undefined;
  readonly source: Source;
}

const NOTHING = /^(|0|false|null|no|off|none|undefined)$/i;
const TIMESTAMP = /^(1\d{9}(\d{3})?|\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-][\d:]+)?)$/;
const CARD_NUMBER = /^[2-6]\d{3}([ -]?\d){9,15}$/;

export function describeFields(
  fields: readonly Field[],
  control: ControlFacts | null,
  sourceOf: (value: string) => Source,
): DescribedField[] {
  const known = [...(control?.form?.entries ?? []), ...(control?.fields ?? [])].filter((input) => input.name);
  const inputs = groupBy(known, (input) => input.name);
  return fields.map((field, index) => {
    const key = innermostKey(field.name);
    const named = inputs.get(field.name) ?? inputs.get(key);
    const input = named?.find((candidate) => candidate.value === field.value) ?? named?.[0];
    const nameWords = identifierWords(field.name);
    let source: Source | undefined;
    return {
      ...field,
      index,
      nameWords,
      keyWords: key === field.name ? nameWords : identifierWords(key),
      input,
      // Most requests are plain reads, whose sources nobody asks for.
      get source(): Source {
        return (source ??= sourceOf(field.value));
      },
    };
  });
}

function innermostKey(name: string): string {
  return name.split(/[.[\]]/).findLast((part) => part && !/^\d+$/.test(part)) ?? name;
}

/** `items.0.price` and `items.1.price` have one pattern. */
export function namePattern(name: string): string {
  return name.replace(/\d+/g, '#');
}

export function isBlank({ value }: Field): boolean {
  return NOTHING.test(value.trim());
}

export function isToken(field: DescribedField): boolean {
  const named = hasWord(field.keyWords, TOKEN_WORDS) || field.keyWords.join('').endsWith('apikey');
  return named && /^(Bearer |Basic )?[\w+/=.:%|~$-]{6,}$/.test(field.value);
}

export function isTimestamp({ value }: Field): boolean {
  return TIMESTAMP.test(value);
}

/** It names the format of the document, and is not an address that anything goes to. */
export function isSchema({ name }: Field): boolean {
  return /^(\$schema|@context)|(^|\.)xmlns(:\w+)?$/.test(name);
}

export function isSecret(field: DescribedField): boolean {
  if (field.value === '' || field.place === 'path') return false;
  if (field.input?.type === 'password' || hasWord(field.keyWords, SECRET_WORDS)) return true;
  return field.nameWords.some((word) => /^(card|cc|pan|cardnumber)$/.test(word)) && CARD_NUMBER.test(field.value);
}

/** A value that picks out one object: `7`, `msg_81f2`, a UUID. */
export function isId({ value }: Field): boolean {
  return /^[\w.:-]{1,80}$/.test(value) && /\d/.test(value) && !/^v\d+$/.test(value) && !TIMESTAMP.test(value);
}
