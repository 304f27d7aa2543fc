import { randomUUID } from 'node:crypto';
import { APPROVE_DELAY_MS, type Card } from '../../policy/card.ts';
import type { ChoiceKind } from '../../policy/choice.ts';
import type { CardRecord } from '../task-record.ts';
import type { Clock } from './clock.ts';

const CARD_LIFETIME_MS = 5 * 60_000;

export interface OpenCard {
  readonly id: string;
  readonly card: Card;
  /** Rises whenever the wait before Approve starts again: the window was uncovered, focused, moved or resized. */
  readonly epoch: number;
  readonly expiresAt: number;
  /** Cards waiting behind this one. */
  readonly queued: number;
}

export interface CardAnswer {
  readonly id: string;
  readonly approve: boolean;
  readonly acknowledged?: boolean;
  /** The offer that the user ticked. */
  readonly remember?: ChoiceKind | null;
}

export interface AnsweredCard extends CardRecord {
  readonly remember: ChoiceKind | null;
}

interface Pending {
  readonly id: string;
  readonly card: Card;
  close(outcome: CardRecord['outcome'], remember?: ChoiceKind | null): void;
}

interface Front {
  readonly pending: Pending;
  readonly openedAt: number;
  readonly cancelExpiry: () => void;
  epoch: number;
  /** When Approve starts to work; null until the chrome has painted the card. */
  armedAt: number | null;
}

/** The cards that wait for the user, one at a time. Only the chrome's IPC handlers call `shown` and `answer`. */
export class Approvals {
  readonly #queue: Pending[] = [];
  readonly #listeners = new Set<() => void>();
  readonly #clock: Clock;
  readonly #lifetimeMs: number;
  #front: Front | null = null;

  constructor(clock: Clock, lifetimeMs: number = CARD_LIFETIME_MS) {
    this.#clock = clock;
    this.#lifetimeMs = lifetimeMs;
  }

  /** Shows the card in its turn. Aborting the signal withdraws it. */
  ask(card: Card, signal: AbortSignal): Promise<AnsweredCard> {
    return new Promise((resolve) => {
      const withdraw = (): void => pending.close('withdrawn');
      const pending: Pending = {
        id: randomUUID(),
        card,
        close: (outcome, remember = null) => {
          signal.removeEventListener('abort', withdraw);
          const answeredAt = this.#clock.now();
          const shownAt = this.#front?.pending === pending ? this.#front.openedAt : answeredAt;
          this.#queue.splice(this.#queue.indexOf(pending), 1);
          resolve({ id: pending.id, card, shownAt, answeredAt, outcome, remember });
          this.#advance();
        },
      };
      this.#queue.push(pending);
      if (signal.aborted) return withdraw();
      signal.addEventListener('abort', withdraw);
      this.#advance();
    });
  }

  current(): OpenCard | null {
    if (!this.#front) return null;
    const { pending, epoch, openedAt } = this.#front;
    const queued = this.#queue.length - 1;
    return { id: pending.id, card: pending.card, epoch, expiresAt: openedAt + this.#lifetimeMs, queued };
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The chrome has painted the card. */
  shown(id: string): void {
    if (this.#front?.pending.id === id) this.#front.armedAt ??= this.#clock.now() + APPROVE_DELAY_MS;
  }

  /** The card may have been out of sight, so a click that was meant for something else must not approve it. */
  uncovered(): void {
    if (!this.#front) return;
    this.#front.epoch += 1;
    if (this.#front.armedAt !== null) this.#front.armedAt = this.#clock.now() + APPROVE_DELAY_MS;
    this.#notify();
  }

  /** Returns false, and leaves the card open, for an approval that is too early or lacks its acknowledgement. */
  answer({ id, approve, acknowledged, remember }: CardAnswer): boolean {
    if (this.#front?.pending.id !== id) return false;
    const { pending, armedAt, openedAt } = this.#front;
    if (!approve) {
      pending.close('denied');
      return true;
    }
    const now = this.#clock.now();
    // Timers do not run while a machine sleeps, so the expiry is checked here as well.
    if (armedAt === null || now < armedAt || now >= openedAt + this.#lifetimeMs) return false;
    if (pending.card.elevated && !acknowledged) return false;
    pending.close('approved', pending.card.offers.find(({ kind }) => kind === remember)?.kind);
    return true;
  }

  /** The chrome crashed or closed. */
  denyAll(): void {
    for (const pending of this.#queue.toReversed()) pending.close('denied');
  }

  #advance(): void {
    const [next] = this.#queue;
    if (this.#front?.pending !== next) {
      this.#front?.cancelExpiry();
      this.#front = next
        ? {
            pending: next,
            openedAt: this.#clock.now(),
            cancelExpiry: this.#clock.after(this.#lifetimeMs, () => next.close('expired')),
            epoch: 0,
            armedAt: null,
          }
        : null;
    }
    this.#notify();
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }
}
