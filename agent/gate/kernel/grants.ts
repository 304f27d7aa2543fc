import type { Card } from '../../../policy/card.ts';
import type { ChoiceKind } from '../../../policy/choice.ts';
import type { Clock } from '../clock.ts';

/** An approval given just before a click. */
export const CLICK_GRANT_MS = 10_000;
/** An approval given as a password is entered or a file is chosen. */
export const ENTRY_GRANT_MS = 120_000;

export interface Approved {
  readonly cardId: string;
  readonly card: Card;
  /** The offer that the user ticked on it. */
  readonly chosen: ChoiceKind | null;
}

interface Grant extends Approved {
  readonly expiresAt: number;
}

/** Approvals whose request has not come yet. A grant is a card, a digest and an expiry, and works once. */
export class Grants {
  readonly #clock: Clock;
  readonly #grants = new Map<string, Grant>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  add(digest: string, { cardId, card, chosen }: Approved, lifetimeMs: number): void {
    this.#grants.set(digest, { cardId, card, chosen, expiresAt: this.#clock.now() + lifetimeMs });
  }

  get empty(): boolean {
    for (const [digest, { expiresAt }] of this.#grants) if (this.#clock.now() >= expiresAt) this.#grants.delete(digest);
    return this.#grants.size === 0;
  }

  has(digests: readonly string[]): boolean {
    return !this.empty && digests.length > 0 && digests.every((digest) => this.#grants.has(digest));
  }

  /** Uses up the grants for all of these digests, or none. */
  take(digests: readonly string[]): Approved | null {
    const approved = this.has(digests) ? this.#grants.get(digests[0] ?? '') : undefined;
    if (approved) this.drop(digests);
    return approved ?? null;
  }

  drop(digests: Iterable<string> = this.#grants.keys()): void {
    for (const digest of digests) this.#grants.delete(digest);
  }
}
