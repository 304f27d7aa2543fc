import type { Card } from '../../../policy/card.ts';
import { closedCard, redactCard } from '../../../policy/cards/card.ts';
import type { ChoiceKind } from '../../../policy/choice.ts';
import { refuse } from '../../../policy/finding.ts';
import type { Storable } from '../../../policy/offers.ts';
import { type Phrase, phrase, plainText } from '../../../policy/phrase.ts';
import type { Secrets } from '../../../policy/secrets.ts';
import type { GateContext } from '../context.ts';
import { type Reporter, titleWithPath } from '../reporter.ts';
import { RateLimit } from './rate-limit.ts';

export const MAX_CARDS_PER_MINUTE = 30;
/** This many denials in a row end the task. */
export const MAX_DENIALS = 3;

export const TOO_MANY = refuse('limit.cards', ['The page is asking for too many cards.']);

export type Answer =
  | { readonly approved: true; readonly cardId: string; readonly card: Card; readonly chosen: ChoiceKind | null }
  | { readonly approved: false; readonly denied: boolean; readonly reason: Phrase };

/** Puts one task's cards to the user, within its limits, and records each answer. */
export class Prompter {
  readonly #context: GateContext;
  readonly #reporter: Reporter;
  readonly #secrets: Secrets;
  readonly #rate: RateLimit;
  readonly #open = new Set<Promise<unknown>>();
  #lastTurn: Promise<unknown> | null = null;
  #round = new AbortController();
  #denials = 0;

  constructor(context: GateContext, reporter: Reporter, secrets: Secrets) {
    this.#context = context;
    this.#reporter = reporter;
    this.#secrets = secrets;
    this.#rate = new RateLimit(context.clock, MAX_CARDS_PER_MINUTE, 60_000);
  }

  async ask(unredacted: Card, options: { signal?: AbortSignal; storable?: readonly Storable[] } = {}): Promise<Answer> {
    if (!this.#rate.take()) {
      this.#reporter.refusal(TOO_MANY, '', unredacted.destination?.origin ?? 'a card');
      return { approved: false, denied: false, reason: TOO_MANY.text };
    }
    const { approvals, events } = this.#context;
    const card = redactCard(unredacted, (text) => this.#secrets.redact(text));
    const signal = AbortSignal.any([this.#round.signal, ...(options.signal ? [options.signal] : [])]);
    const asking = approvals.ask(card, signal);
    this.#open.add(asking);
    const { remember, ...answered } = await asking;
    const record = { ...answered, card: closedCard(card) };
    this.#open.delete(asking);

    const { id, outcome, shownAt, answeredAt } = record;
    const rules = card.reasons.map(({ rule }) => rule).slice(0, 100);
    this.#reporter.audit({
      type: 'card',
      card: id,
      kind: card.kind,
      standing: card.standing,
      elevated: card.elevated,
      rules,
      outcome,
      shownAt,
      answeredAt,
    });
    events.card(record);
    if (outcome === 'approved') {
      this.#denials = 0;
      const chosen = options.storable?.find(({ choice }) => choice.kind === remember);
      if (chosen) this.store(chosen);
      return { approved: true, cardId: id, card: record.card, chosen: remember };
    }
    const endings = { denied: 'The user denied it', expired: 'Its card expired', withdrawn: 'Its card was withdrawn' };
    const reason = phrase`${titleWithPath(card)}: ${[endings[outcome]]}. That is not sent, and whatever was sent before it stands.`;
    this.#reporter.effect({ kind: outcome === 'withdrawn' ? 'refused' : outcome, text: reason });
    if (outcome === 'expired') events.halt('expired');
    if (outcome === 'denied' && ++this.#denials >= MAX_DENIALS) events.halt('denials');
    return { approved: false, denied: outcome === 'denied', reason };
  }

  store({ choice, label }: Storable): void {
    this.#reporter.audit({ type: 'choice', kind: choice.kind, addresses: { origin: choice.origin } });
    this.#context.remembered.add(choice, plainText(this.#reporter.redact(label)));
  }

  /** Runs one piece of work at a time, so that each card is decided on what was released before it. */
  inTurn(work: () => Promise<void>): Promise<void> {
    const { signal } = this.#round;
    const turn = this.#lastTurn ? this.#lastTurn.then(() => (signal.aborted ? undefined : work())) : work();
    const ended: Promise<void> = turn
      .catch(() => undefined)
      .then(() => {
        this.#open.delete(ended);
        if (this.#lastTurn === ended) this.#lastTurn = null;
      });
    this.#open.add(ended);
    this.#lastTurn = ended;
    return turn;
  }

  waiting(): boolean {
    return this.#open.size > 0;
  }

  async idle(): Promise<void> {
    while (this.#open.size > 0) await Promise.all(this.#open);
  }

  withdrawAll(): void {
    const round = this.#round;
    this.#round = new AbortController();
    round.abort();
  }
}
