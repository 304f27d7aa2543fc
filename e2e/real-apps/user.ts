import type { Card } from '../../policy/card.ts';
import type { ChoiceKind } from '../../policy/choice.ts';
import { cardText } from '../../renderer/card/card-text.ts';
import type { TaskStep } from './task.ts';

/** `teach` approves and ticks the fitting offer, `approve` ticks nothing, and `deny` denies the script's writes. */
export type Manner = 'teach' | 'approve' | 'deny';

export interface SeenCard {
  readonly card: Card;
  readonly words: string;
  /** The number of the script's write that it is for, from 0. */
  readonly purpose: number | 'sign-in' | 'other';
  readonly approve: boolean;
  readonly remember: ChoiceKind | null;
}

/** Answers cards, knowing only what they show and which presses it meant as writes. */
export class ScriptedUser {
  readonly seen: SeenCard[] = [];
  readonly #manner: Manner;
  #step: TaskStep | undefined;
  #writes = 0;
  #awaited: { readonly purpose: number | 'sign-in'; readonly via: string } | null = null;

  constructor(manner: Manner) {
    this.#manner = manner;
  }

  signingIn(): void {
    this.#awaited = { purpose: 'sign-in', via: '' };
  }

  starting(step: TaskStep): void {
    if (step.write) this.#awaited = { purpose: this.#writes++, via: step.write.via ?? '' };
    else if (step.prepares || this.#awaited?.purpose === 'sign-in') this.#awaited = null;
    this.#step = step;
  }

  answer(card: Card): SeenCard {
    const awaited =
      card.kind !== 'load' && this.#awaited && JSON.stringify(card).includes(this.#awaited.via) && this.#awaited;
    if (awaited) this.#awaited = null;
    const purpose = awaited ? awaited.purpose : 'other';
    const approve = this.#manner !== 'deny' || typeof purpose !== 'number';
    const fitting: ChoiceKind[] = this.#step?.prepares ? ['step'] : purpose === 'other' ? ['read', 'step'] : [];
    const offered = [...fitting, 'action' as const].find((kind) => card.offers.some((offer) => offer.kind === kind));
    const remember = this.#manner === 'teach' ? (offered ?? null) : null;
    const seen = { card, words: cardText(card), purpose, approve, remember } as const;
    this.seen.push(seen);
    return seen;
  }
}
