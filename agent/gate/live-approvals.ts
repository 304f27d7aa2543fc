import type { Binding } from '../../policy/binding.ts';
import type { Card } from '../../policy/card.ts';
import type { RequestDecision } from '../../policy/decide.ts';
import type { Descriptor } from '../../policy/descriptor.ts';
import { isNavigation } from '../../policy/request.ts';
import type { Clock } from './clock.ts';

/** An approval given just before a click. */
export const CLICK_APPROVAL_MS = 10_000;
/** An approval given at the start of a flow: a file chosen, a password entered, a sign-in begun. */
export const FLOW_APPROVAL_MS = 120_000;

interface Given {
  readonly cardId: string;
  readonly card: Card;
}

/** Bound to one predicted request. */
export interface ExactApproval extends Given {
  readonly descriptor: Descriptor;
  readonly binding: Binding;
  readonly decision: RequestDecision;
  /** The request is due at once, so another in its place is a substitution. */
  readonly imminent: boolean;
}

/** Covers the one request that finishes what its card described, such as the sign-in after a password. */
export interface FlowApproval extends Given {
  covers(descriptor: Descriptor, decision: RequestDecision): boolean;
}

type Live = (ExactApproval | FlowApproval) & { readonly expiresAt: number };

/** Something released since the approval, such as the same payment by another route, can make it a different matter. */
function hasNewReason({ card }: ExactApproval, { verdict, findings }: RequestDecision): boolean {
  const known = new Set(card.reasons.map(({ rule }) => rule));
  return (
    verdict === 'elevate' &&
    findings.some(({ rule }) => /\.(repeat|over-limit)$|^data\./.test(rule) && !known.has(rule))
  );
}

/** Approvals given at point 1 whose request has not come yet. Each works once, and expires. */
export class LiveApprovals {
  readonly #clock: Clock;
  #live: Live[] = [];

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  add(approval: ExactApproval | FlowApproval): void {
    const lifetime = 'imminent' in approval && approval.imminent ? CLICK_APPROVAL_MS : FLOW_APPROVAL_MS;
    this.#live.push({ ...approval, expiresAt: this.#clock.now() + lifetime });
  }

  get empty(): boolean {
    return this.#unexpired().length === 0;
  }

  /** Uses up the approval that covers this request. */
  take(descriptor: Descriptor, binding: Binding, decision: RequestDecision): ExactApproval | FlowApproval | null {
    const taken = this.#take((live) =>
      'binding' in live
        ? live.binding.digest === binding.digest && !hasNewReason(live, decision)
        : live.covers(descriptor, decision),
    );
    // A file's card may stand for either of two requests, but never for both.
    if (taken && descriptor.files.length > 0) this.drop(taken.cardId);
    return taken;
  }

  /** Voids the approval whose place this request has taken. */
  takeSubstituted({ request, origin, path }: Descriptor): ExactApproval | null {
    const taken = this.#take(
      (live) =>
        'binding' in live &&
        live.imminent &&
        live.decision.subject.kind === 'commit' &&
        (isNavigation(request) || (live.descriptor.origin === origin && live.descriptor.path === path)),
    );
    return taken && 'binding' in taken ? taken : null;
  }

  /** An approval for one click does not outlast the next action. */
  dropImminent(): void {
    this.#live = this.#live.filter((live) => !('imminent' in live && live.imminent));
  }

  drop(cardId?: string): void {
    this.#live = this.#live.filter((live) => cardId !== undefined && live.cardId !== cardId);
  }

  #take(fits: (live: Live) => boolean): Live | null {
    const found = this.#unexpired().find(fits);
    this.#live = this.#live.filter((live) => live !== found);
    return found ?? null;
  }

  #unexpired(): Live[] {
    const now = this.#clock.now();
    return (this.#live = this.#live.filter(({ expiresAt }) => now < expiresAt));
  }
}
