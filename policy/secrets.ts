import { readings } from './decode/readings.ts';

export const REDACTED = '[secret]';
/** Shorter secrets (a card's check digits) are replaced only where they stand alone. */
const DISTINCT_LENGTH = 6;
const MIN_LENGTH = 3;

/** The secrets that one task has come across, and the origins that they belong to. */
export class Secrets {
  readonly #origins = new Map<string, Set<string>>();
  readonly #bound = new Set<string>();
  #pattern: RegExp | null = null;

  get empty(): boolean {
    return this.#origins.size === 0;
  }

  /** `origin` is null where nobody knows whose it is. */
  add(value: string, origin: string | null): void {
    if (value.length < MIN_LENGTH) return;
    if (!this.#origins.has(value)) this.#pattern = null;
    const origins = this.#origins.get(value) ?? new Set();
    this.#origins.set(value, origin ? origins.add(origin) : origins);
  }

  /** Found in a page's field. It belongs to that page, unless it was known before: a page cannot claim another's. */
  note(value: string, origin: string): void {
    if (!this.#origins.has(value)) this.add(value, origin === 'null' ? null : origin);
  }

  /** A saved password or code. Unlike a card number, it has no honest use at another site. */
  bind(value: string, origin: string): void {
    this.add(value, origin);
    this.#bound.add(value);
  }

  redact(text: string): string {
    if (this.empty) return text;
    this.#pattern ??= patternFor([...this.#origins.keys()]);
    return text.replace(this.#pattern, REDACTED);
  }

  /** The origin of a secret that this text carries, when `belongs` says that it may not go there. */
  strayIn(text: string, belongs: (origin: string) => boolean, which: 'any' | 'bound' = 'any'): string | null {
    const stray = [...this.#origins].filter(
      ([value, origins]) =>
        (which === 'any' || this.#bound.has(value)) &&
        value.length >= DISTINCT_LENGTH &&
        origins.size > 0 &&
        ![...origins].some(belongs),
    );
    if (stray.length === 0) return null;
    const all = readings(text);
    const [, origins] = stray.find(([value]) => all.some((reading) => reading.includes(value))) ?? [];
    return [...(origins ?? [])][0] ?? null;
  }
}

function patternFor(values: readonly string[]): RegExp {
  const sources = values
    .toSorted((a, b) => b.length - a.length)
    .flatMap((value) => {
      if (value.length < DISTINCT_LENGTH) return [`(?<![\\p{L}\\p{N}])${escape(value)}(?![\\p{L}\\p{N}])`];
      // Pages regroup a card number's digits.
      const digits = /^[\d -]+$/.test(value) ? [(value.match(/\d/g) ?? []).join('[ -]?')] : [];
      return [...digits, ...encodings(value).map(escape)];
    });
  return new RegExp([...new Set(sources)].filter(Boolean).join('|'), 'giu');
}

function encodings(value: string): string[] {
  const bytes = Buffer.from(value);
  return [
    value,
    value.replace(/\s+/g, ' ').trim(),
    encodeURIComponent(bytes.toString()),
    new URLSearchParams({ v: value }).toString().slice(2),
    JSON.stringify(value).slice(1, -1),
    bytes.toString('base64').replace(/=+$/, ''),
    bytes.toString('base64url'),
    bytes.toString('hex'),
  ];
}

function escape(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
