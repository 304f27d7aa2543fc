import { REDACTED, Secrets } from '../policy/secrets.ts';

/** Members whose values are ours, or that code reads. A short password could match inside an id or a sum. */
const STRUCTURAL =
  /^(?:id|cardId|digest|sha256|status|state|kind|role|outcome|verb|times|standing|source|rule|action|method|about|since|origin|sites|limit)$/;

/** A shorter secret, such as a card's check digits, may be in a text by chance. */
export const isDistinct = ({ value }: { readonly value: string }): boolean => value.length >= 6;

/** Hides passwords throughout a task's record. What it does not change stays the same object, as history needs. */
export class RecordMask {
  readonly #secrets = new Secrets();
  readonly #passwords = new Set<string>();
  #masked = new WeakMap<object, unknown>();

  readonly #saved: () => readonly { readonly value: string }[];
  #lastSaved: unknown;

  /** `saved` gives the user's secrets, as the same array until they change. */
  constructor(saved: () => readonly { readonly value: string }[]) {
    this.#saved = saved;
  }

  /** Returns those that are new. */
  add(passwords: readonly string[]): string[] {
    const added = passwords.filter((password) => !this.#passwords.has(password));
    for (const password of added) {
      this.#passwords.add(password);
      this.#secrets.add(password, null);
      this.#masked = new WeakMap();
    }
    return added;
  }

  apply<Value>(value: Value): Value {
    const saved = this.#saved();
    if (saved !== this.#lastSaved) this.add(saved.filter(isDistinct).map((secret) => secret.value));
    this.#lastSaved = saved;
    return this.#secrets.empty ? value : this.#mask(value);
  }

  #mask<Value>(value: Value): Value {
    // A password such as "secret" must not match in the mask itself.
    if (typeof value === 'string') {
      return value
        .split(REDACTED)
        .map((part) => this.#secrets.redact(part))
        .join(REDACTED) as Value;
    }
    if (typeof value !== 'object' || value === null) return value;
    if (!this.#masked.has(value)) this.#masked.set(value, this.#members(value));
    return this.#masked.get(value) as Value;
  }

  #members(value: object): unknown {
    const before: [string, unknown][] = Object.entries(value);
    const after = before.map(([key, member]) => [key, STRUCTURAL.test(key) ? member : this.#mask(member)] as const);
    if (after.every(([, member], index) => member === before[index]?.[1])) return value;
    return Array.isArray(value) ? after.map(([, member]) => member) : Object.fromEntries(after);
  }
}

/** The stretches of `text` that its redacted form has replaced. */
export function redactedStretches(text: string, redacted: string): string[] {
  const [first = '', ...rest] = redacted.split(REDACTED);
  let from = first.length;
  return rest.flatMap((kept, index) => {
    const end = index === rest.length - 1 ? text.length - kept.length : text.indexOf(kept, from + 1);
    const stretch = text.slice(from, end);
    from = end + kept.length;
    return stretch === REDACTED ? [] : [stretch];
  });
}
