import { siteOf } from '../../policy/address.ts';
import { bind, type Binding, digestOfRequest, shapeOf } from '../../policy/binding.ts';
import type { Card } from '../../policy/card.ts';
import { decide } from '../../policy/decide.ts';
import { decodeRequest } from '../../policy/decode/request.ts';
import type { Descriptor } from '../../policy/descriptor.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import { isBankChallenge } from '../../policy/rules/bank-challenge.ts';
import { refuse } from '../../policy/rules/field-finding.ts';
import { isSignedIn, type Situation } from '../../policy/situation.ts';
import type { RequestOutcome, Ruling } from './contract.ts';
import type { GateParts } from './parts.ts';
import { TOO_MANY } from './prompter.ts';
import { RateLimit } from './rate-limit.ts';
import { askAbout, type Judged } from './request-card.ts';

/** Per ten seconds. A write counts once more for every 64 KB of its body. */
export const MAX_READS = 5000;
export const MAX_WRITES = 500;
/** Different requests that may wait for cards at one time. */
export const MAX_HELD = 5;
/** Opening a bank's challenge, and answering it. */
const CHALLENGE_STEPS = 2;
const RATE_PERIOD_MS = 10_000;
const BYTES_PER_WRITE = 64 * 1024;

const RELEASE: Ruling = { release: true };
const REFUSE: Ruling = { release: false };
const TOO_FAST = refuse('limit.rate', ['The page is making too many requests.']);
const FAULT = refuse('gate.fault', ['It could not be checked or recorded.']);
const ALREADY_ANSWERED = refuse('commit.retry', ['The page tried again after its card had been answered.']);

interface Waiting {
  readonly judged: Judged;
  resolve(ruling: Ruling): void;
}

/** The requests that wait on one card: the first, and the page's identical retries. */
interface Hold {
  readonly waiting: Map<string, Waiting>;
  readonly withdraw: AbortController;
}

/** Point 2: rules on each request that the main process holds. */
export class RequestGate {
  readonly #parts: GateParts;
  readonly #reads: RateLimit;
  readonly #writes: RateLimit;
  readonly #holds = new Map<string, Hold>();
  readonly #released = new Map<string, (outcome: RequestOutcome) => void>();
  /** The last binding that was denied, and under which action. */
  #denied = '';

  constructor(parts: GateParts) {
    this.#parts = parts;
    this.#reads = new RateLimit(parts.context.clock, MAX_READS, RATE_PERIOD_MS);
    this.#writes = new RateLimit(parts.context.clock, MAX_WRITES, RATE_PERIOD_MS);
  }

  request(id: string, request: OutgoingRequest): Ruling | Promise<Ruling> {
    const fault = (error: unknown): Ruling => {
      console.error('The gate refused a request that it could not check:', error);
      this.#parts.reporter.refusal(FAULT, request.method, request.url);
      return REFUSE;
    };
    try {
      const ruling = this.#rule(id, request);
      return ruling instanceof Promise ? ruling.catch(fault) : ruling;
    } catch (error) {
      return fault(error);
    }
  }

  finished(id: string, outcome: RequestOutcome): void {
    this.#parts.knowledge.causes.finished(id);
    for (const hold of this.#holds.values()) {
      hold.waiting.get(id)?.resolve(REFUSE);
      if (hold.waiting.delete(id) && hold.waiting.size === 0) hold.withdraw.abort();
    }
    const record = this.#released.get(id);
    this.#released.delete(id);
    record?.(outcome);
  }

  #rule(id: string, request: OutgoingRequest): Ruling | Promise<Ruling> {
    const { context, knowledge, reporter, live, signIn } = this.#parts;
    const { method, url, body, redirectedFrom } = request;
    const size = body instanceof Uint8Array ? body.length : 0;
    if (!(method === 'GET' ? this.#reads.take() : this.#writes.take(1 + size / BYTES_PER_WRITE))) {
      reporter.refusal(TOO_FAST, '', siteOf(url));
      return REFUSE;
    }
    if (redirectedFrom !== null) this.#noteRedirect(redirectedFrom, request);

    const situation = knowledge.situation();
    const descriptor = knowledge.describe(request, decodeRequest(request, context.files()), situation);
    const decision = decide(descriptor, situation);
    const { verdict, subject, findings } = decision;
    const forbidden = verdict === 'refuse' && subject.kind !== 'background';
    if (!forbidden && signIn.includes(descriptor, decision)) {
      reporter.audit({
        type: 'release',
        rule: 'sign-in.flow',
        digest: digestOfRequest(descriptor),
        addresses: { url },
      });
      return RELEASE;
    }
    if (verdict === 'allow') return this.#allow(id, descriptor, situation, subject.kind === 'harmless');

    const judged = (): Judged => ({ descriptor, binding: bind(descriptor), decision, situation });
    if (verdict !== 'refuse' || (!forbidden && !live.empty)) {
      const held = judged();
      const approval = live.take(descriptor, held.binding, decision);
      if (approval) {
        const approved = 'decision' in approval ? { ...held, decision: approval.decision } : held;
        return Promise.resolve(this.#release(id, approved, approval.cardId, approval.card));
      }
      if (verdict !== 'refuse') return this.#hold(id, held);
    }

    const askable = subject.kind === 'background' || findings.every(({ rule }) => rule === 'data.cross-site');
    const shape = askable ? shapeOf(descriptor) : undefined;
    if (shape && situation.cause?.faded !== false) knowledge.noteShape('background', shape);
    if (subject.kind === 'commit') reporter.decision(descriptor, decision, 2);
    reporter.refusal(findings[0] ?? FAULT, method, url, shape, subject.kind === 'commit');
    return REFUSE;
  }

  #noteRedirect(from: string, { url, kind }: OutgoingRequest): void {
    const { knowledge, reporter } = this.#parts;
    if (kind !== 'resource') reporter.audit({ type: 'redirect', addresses: { from, url } });
    knowledge.noteAnswer(from, url);
  }

  #allow(id: string, descriptor: Descriptor, situation: Situation, write: boolean): Ruling | Promise<Ruling> {
    const { causes } = this.#parts.knowledge;
    const { kind, url, pageUrl } = descriptor.request;
    if (write && !situation.cause) this.#parts.knowledge.noteShape('background', shapeOf(descriptor));
    const embedded = kind !== 'page' && pageUrl !== null && siteOf(pageUrl) !== siteOf(url);
    const withoutSignIn =
      embedded &&
      isSignedIn(url, situation) &&
      !situation.remembered(new URL(pageUrl).origin, 'pair', descriptor.origin);
    const ruling = withoutSignIn ? { release: true, withoutSignIn } : RELEASE;
    if (kind !== 'script' || !causes.expectsCommit()) return ruling;
    // A promise, so that its end is reported: the commit may follow this read.
    causes.started(id, 'read');
    return Promise.resolve(ruling);
  }

  #hold(id: string, judged: Judged): Ruling | Promise<Ruling> {
    const { descriptor, binding, decision, situation } = judged;
    const { reporter, knowledge } = this.#parts;
    if (this.#denied === `${situation.cause?.id} ${binding.digest}`) {
      reporter.refusal(ALREADY_ANSWERED, descriptor.method, descriptor.request.url);
      return REFUSE;
    }
    const open = this.#holds.get(binding.digest);
    const hold =
      open?.withdraw.signal.aborted === false ? open : { waiting: new Map(), withdraw: new AbortController() };
    if (hold !== open && this.#holds.size >= MAX_HELD) {
      reporter.refusal(TOO_MANY, '', descriptor.origin);
      return REFUSE;
    }
    knowledge.causes.started(id, 'commit');
    return new Promise((resolve, reject) => {
      hold.waiting.set(id, { judged, resolve });
      if (hold === open) return;
      this.#holds.set(binding.digest, hold);
      const replaced = this.#parts.live.takeSubstituted(descriptor)?.binding ?? null;
      if (decision.subject.kind === 'commit') knowledge.causes.committed();
      void this.#parts.prompter
        .inTurn((waited) => this.#ask(hold, waited ? this.#judgeAgain(judged) : judged, replaced))
        .catch(reject)
        .finally(() => {
          if (this.#holds.get(binding.digest) === hold) this.#holds.delete(binding.digest);
          for (const [heldId, waiting] of hold.waiting) {
            knowledge.causes.finished(heldId);
            waiting.resolve(REFUSE);
          }
        });
    });
  }

  /** What was released meanwhile has used up entries of the mandate, and counts towards its caps. */
  #judgeAgain(judged: Judged): Judged {
    const situation = this.#parts.knowledge.situation(judged.situation.cause);
    const decision = decide(judged.descriptor, situation);
    return decision.verdict === 'allow' ? judged : { ...judged, decision, situation };
  }

  async #ask(hold: Hold, judged: Judged, replaced: Binding | null): Promise<void> {
    const { knowledge, reporter } = this.#parts;
    const { descriptor, binding, decision, situation } = judged;
    if (hold.waiting.size === 0) return;
    reporter.decision(descriptor, decision, 2);
    if (decision.verdict === 'refuse') {
      return reporter.refusal(
        decision.findings[0] ?? FAULT,
        descriptor.method,
        descriptor.request.url,
        undefined,
        true,
      );
    }
    const answer = await askAbout(this.#parts, judged, replaced, hold.withdraw.signal);
    if (!answer.approved) {
      if (answer.denied) this.#denied = `${situation.cause?.id} ${binding.digest}`;
      return knowledge.noteShape('denied', shapeOf(descriptor));
    }
    const [id, newest] = [...hold.waiting].at(-1) ?? [];
    if (id === undefined || !newest) return;
    const ruling = this.#release(id, { ...newest.judged, decision }, answer.cardId, answer.card);
    hold.waiting.delete(id);
    newest.resolve(ruling);
  }

  /** The bank's challenge belongs to the payment that was approved. */
  #expectChallenge(cardId: string, payment: Card): void {
    const card = { ...payment, title: ["The bank's check of: ", ...payment.title] };
    const { live, knowledge } = this.#parts;
    for (let step = 0; step < CHALLENGE_STEPS; step++) {
      live.add({ cardId, card, covers: (descriptor) => isBankChallenge(descriptor, knowledge.situation()) });
    }
  }

  #release(id: string, { descriptor, binding, decision, situation }: Judged, cardId: string, card: Card): Ruling {
    const { knowledge, reporter, signIn } = this.#parts;
    const { subject } = decision;
    if (descriptor.request.kind === 'page') knowledge.visitable.add(descriptor.origin);
    knowledge.shapes.wanted.delete(shapeOf(descriptor));
    knowledge.causes.started(id, 'commit');
    if (subject.kind === 'sign-in') signIn.begin(subject.authorisation, cardId, card);
    if (subject.kind === 'commit' || card.kind === 'commit') {
      this.#released.set(id, reporter.release(descriptor, cardId, card));
    } else {
      const addresses = { url: descriptor.request.url, origin: descriptor.origin };
      reporter.audit({ type: 'release', card: cardId, digest: digestOfRequest(descriptor), addresses });
    }
    if (subject.kind === 'commit') {
      if (knowledge.causes.current()?.commits === 0) knowledge.causes.committed();
      knowledge.noteCommit(descriptor, binding, subject.review, situation.cause);
      if (subject.review.verb === 'pay' && subject.review.charges.length > 0) this.#expectChallenge(cardId, card);
    }
    return { release: true, once: true };
  }
}
