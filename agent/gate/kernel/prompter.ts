import type { Card } from '../../policy/card.ts';
import { redactCard } from '../../policy/cards/card.ts';
import type { Memory } from '../../policy/cards/commit-card.ts';
import { type Phrase, phrase, plainText } from '../../policy/phrase.ts';
import type { Secrets } from '../../policy/secrets.ts';
import type { GateContext } from './context.ts';
import { RateLimit } from './rate-limit.ts';
import { refuse } from '../../policy/rules/field-finding.ts';
import type { Reporter } from './reporter.ts';

export const MAX_CARDS_PER_MINUTE = 30;
/** This many denials in a row end the task. */
export const MAX_DENIALS = 3;

export const TOO_MANY = refuse('limit.cards', ['The page is asking for too many cards.']);

export type Answer =
  | { readonly approved: true; readonly cardId: string; readonly card: Card }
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

  async ask(unredacted: Card, options: { signal?: AbortSignal; memory?: Memory | null } = {}): Promise<Answer> {
    if (!this.#rate.take()) {
      this.#reporter.refusal(TOO_MANY, '', unredacted.destination?.origin ?? 'a card');
      return { approved: false, denied: false, reason: TOO_MANY.text };
    }
    const { approvals, events, remembered } = this.#context;
    const { memory } = options;
    const card = redactCard({ ...unredacted, remember: memory?.offer ?? null }, (text) => this.#secrets.redact(text));
    const signal = AbortSignal.any([this.#round.signal, ...(options.signal ? [options.signal] : [])]);
    const asking = approvals.ask(card, signal);
    this.#open.add(asking);
    const { remember, ...record } = await asking;
    this.#open.delete(asking);

    const { id, outcome, shownAt, answeredAt } = record;
    const rules = card.reasons.map(({ rule }) => rule).slice(0, 100);
    this.#reporter.audit({
      type: 'card',
      card: id,
      kind: card.kind,
      elevated: card.elevated,
      rules,
      outcome,
      shownAt,
      answeredAt,
    });
    events.card(record);
    if (outcome === 'approved') {
      this.#denials = 0;
      if (remember && memory) remembered.add(memory.origin, memory.kind, memory.value, plainText(card.remember ?? []));
      return { approved: true, cardId: id, card };
    }
    const endings = { denied: 'The user denied it', expired: 'Its card expired', withdrawn: 'Its card was withdrawn' };
    const reason = phrase`${card.title}: ${[endings[outcome]]}, and nothing was sent.`;
    this.#reporter.effect({ kind: outcome === 'withdrawn' ? 'refused' : outcome, text: reason });
    if (outcome === 'expired') events.halt('expired');
    if (outcome === 'denied' && ++this.#denials >= MAX_DENIALS) events.halt('denials');
    return { approved: false, denied: outcome === 'denied', reason };
  }

  /** Runs one piece of work at a time, so that each card is decided on what was released before it. */
  inTurn(work: (waited: boolean) => Promise<void>): Promise<void> {
    const { signal } = this.#round;
    const turn = this.#lastTurn ? this.#lastTurn.then(() => (signal.aborted ? undefined : work(true))) : work(false);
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
