import type { Clock } from '../clock.ts';

/** Allows a budget per period. The last use may overdraw it, so that one large request is never refused for its size. */
export class RateLimit {
  readonly #clock: Clock;
  readonly #budget: number;
  readonly #periodMs: number;
  #since = -Infinity;
  #used = 0;

  constructor(clock: Clock, budget: number, periodMs: number) {
    this.#clock = clock;
    this.#budget = budget;
    this.#periodMs = periodMs;
  }

  take(cost = 1): boolean {
    const now = this.#clock.now();
    if (now - this.#since >= this.#periodMs) [this.#since, this.#used] = [now, 0];
    if (this.#used >= this.#budget) return false;
    this.#used += cost;
    return true;
  }
}
