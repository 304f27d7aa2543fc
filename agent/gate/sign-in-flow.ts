import type { Card } from '../../policy/card.ts';
import type { RequestDecision } from '../../policy/decide.ts';
import type { Descriptor } from '../../policy/descriptor.ts';
import { isNavigation } from '../../policy/request.ts';
import { type Authorisation, isStepOf } from '../../policy/rules/sign-in.ts';
import type { Clock } from './clock.ts';
import { FLOW_APPROVAL_MS, type LiveApprovals } from './live-approvals.ts';

/** The provider's forms that one approval covers: name, password and consent. */
const MAX_STEPS = 3;

/** An approved sign-in through a provider, from its card until the provider hands back to the client. */
export class SignInFlow {
  readonly #live: LiveApprovals;
  readonly #clock: Clock;
  #open: { readonly authorisation: Authorisation; readonly cardId: string; readonly expiresAt: number } | null = null;

  constructor(live: LiveApprovals, clock: Clock) {
    this.#live = live;
    this.#clock = clock;
  }

  begin(authorisation: Authorisation, cardId: string, card: Card): void {
    this.end();
    this.#open = { authorisation, cardId, expiresAt: this.#clock.now() + FLOW_APPROVAL_MS };
    for (let step = 0; step < MAX_STEPS; step++) {
      this.#live.add({ cardId, card, covers: (descriptor) => isStepOf(authorisation, descriptor) });
    }
  }

  isAt(origin: string): boolean {
    return this.#current()?.provider === origin;
  }

  /** A hop of the approved flow: the same authorisation passed between the provider's pages, or its answer. */
  includes(descriptor: Descriptor, { subject, findings }: RequestDecision): boolean {
    const current = this.#current();
    if (!current || !isNavigation(descriptor.request) || findings.some(({ rule }) => rule.startsWith('data.')))
      return false;
    if (subject.kind === 'sign-in') return JSON.stringify(current) === JSON.stringify(subject.authorisation);
    return this.#handsBack(descriptor, current.returnsTo);
  }

  /** Whether this is the provider's answer to the client, which ends the flow. */
  #handsBack({ origin, path, parties, amounts, operation }: Descriptor, returnsTo: string): boolean {
    if (!URL.canParse(returnsTo)) return false;
    const url = new URL(returnsTo);
    const plain = amounts.length + operation.commands.length === 0 && parties.every(({ field }) => field.derived);
    if (!plain || url.origin !== origin || url.pathname !== path) return false;
    this.end();
    return true;
  }

  end(): void {
    if (this.#open) this.#live.drop(this.#open.cardId);
    this.#open = null;
  }

  #current(): Authorisation | null {
    return this.#open && this.#clock.now() < this.#open.expiresAt ? this.#open.authorisation : null;
  }
}
