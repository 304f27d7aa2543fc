// Point 2: rules on each request that the main process holds. A request leaves in one of two ways: `#pass`, where the
// route lets it, or `#release`, where the user has approved it or has called its shape a step.
import { siteOf } from '../../../policy/address.ts';
import { sentWith } from '../../../policy/decode/pieces.ts';
import { decodeRequest } from '../../../policy/decode/request.ts';
import type { Descriptor } from '../../../policy/descriptor.ts';
import { type Finding, refuse } from '../../../policy/finding.ts';
import { bind } from '../../../policy/kernel/binding.ts';
import { chainOf, contentOf, gistOf, shapeOf } from '../../../policy/kernel/shape.ts';
import { isNavigation, type OutgoingRequest } from '../../../policy/request.ts';
import { assess, type Assessed } from '../assess.ts';
import type { RequestOutcome, Ruling } from '../contract.ts';
import type { Verdict } from '../judge.ts';
import type { GateParts } from '../parts.ts';
import { carriedBy, pieceDigest } from './carried.ts';
import { type Approved, ENTRY_GRANT_MS } from './grants.ts';
import { TOO_MANY } from './prompter.ts';
import { RateLimit } from './rate-limit.ts';

/** Per ten seconds. A write that the user has not approved counts once more for every 64 KB of its body. */
export const MAX_READS = 5000;
export const MAX_WRITES = 500;
/** Different requests that may wait for cards at one time. */
export const MAX_HELD = 5;
/** Follow-ups of one approved commit that may pass as steps. A poll would never end. */
export const MAX_CHAIN = 30;
const RATE_PERIOD_MS = 10_000;
const BYTES_PER_WRITE = 64 * 1024;
/** How long a request that may be an autosave waits for its press to send something else. */
const YIELD_MS = 250;

const REFUSE: Ruling = { release: false };
const TOO_FAST = refuse('limit.rate', ['The page is making too many requests.']);
const FAULT = refuse('gate.fault', ['It could not be checked or recorded.']);
const ALREADY_ANSWERED = refuse('commit.retry', ['The page tried again after its card had been answered.']);
const AT_LOAD = refuse('traffic.load', ['The page sends this as it loads, and may be empty or wrong without it.']);
const UNCAUSED = refuse('traffic.background', [
  'No action seems to have asked for it. The page may be wrong without it.',
]);
const WAITS = refuse('traffic.follow-up', [
  'It follows what was just sent, and the page may be stuck without it. It waits until the next action.',
]);

/** The requests that wait on one card: the first, and the page's identical retries. */
interface Hold {
  readonly waiting: Map<string, (ruling: Ruling) => void>;
  readonly withdraw: AbortController;
}

export class RequestGate {
  readonly #parts: GateParts;
  readonly #reads: RateLimit;
  readonly #writes: RateLimit;
  readonly #holds = new Map<string, Hold>();
  readonly #released = new Map<string, (outcome: RequestOutcome) => void>();
  /** The last binding whose card was answered, and under which action. A page that repeats it gets no more cards. */
  #answered = '';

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
    this.#parts.waiting.drop([id]);
    for (const hold of this.#holds.values()) {
      hold.waiting.get(id)?.(REFUSE);
      if (hold.waiting.delete(id) && hold.waiting.size === 0) hold.withdraw.abort();
    }
    const record = this.#released.get(id);
    this.#released.delete(id);
    record?.(outcome);
  }

  #rule(id: string, request: OutgoingRequest): Ruling | Promise<Ruling> {
    const { knowledge, reporter, judge, grants } = this.#parts;
    const { method, url, redirectedFrom } = request;
    if (!(method === 'GET' ? this.#reads : this.#writes).take()) {
      reporter.refusal(TOO_FAST, '', siteOf(url));
      return REFUSE;
    }
    if (redirectedFrom !== null && request.kind !== 'resource') {
      reporter.audit({ type: 'redirect', addresses: { from: redirectedFrom, url } });
    }
    const payload = decodeRequest(request, knowledge.files(), knowledge.causes.current()?.control?.charset);
    const assessed = assess(knowledge, request, payload, knowledge.causes.current(), knowledge.trail.current());
    const { route, objections, descriptor } = assessed;
    const barred = objections.find(({ verdict }) => verdict === 'refuse');
    if (barred) return this.#drop(assessed, barred);
    if (route.way === 'pass' && objections.length === 0) return this.#pass(id, assessed, route.by);

    const binding = bind(request, payload);
    const carried = carriedBy(descriptor);
    const isStep = route.way === 'hold' && route.step;
    const verdict = isStep || grants.has([binding]) || grants.has(carried) ? judge.verdict(assessed) : null;
    if (verdict && verdict.verdict !== 'refuse') {
      const approved = grants.take([binding]) ?? (verdict.onlyCarries ? grants.take(carried) : null);
      if (approved || (isStep && verdict.mayBeStep))
        return Promise.resolve(this.#release(id, assessed, verdict, approved));
    }
    if (route.way === 'drop' && !verdict && route.loadable)
      return this.#drop(assessed, assessed.suspicions.noise ? UNCAUSED : AT_LOAD);
    // A step that the check objects to is put to the user only where an action sent it.
    const isUnasked = isStep && assessed.cause?.state !== 'press' && !knowledge.shapes.wanted.has(assessed.keys.shape);
    if (isUnasked || (route.way === 'drop' && !verdict)) return this.#keepOrDrop(id, assessed);
    return this.#hold(id, assessed, binding);
  }

  #pass(
    id: string,
    { request, descriptor, keys, withoutSignIn, cause }: Assessed,
    by: string,
  ): Ruling | Promise<Ruling> {
    const { knowledge, reporter } = this.#parts;
    if (by !== 'method') {
      this.#charge(request);
      reporter.passed(request, { rule: `pass.${by}` });
      if (by === 'load') knowledge.noteShape('atLoad', keys.protocol ?? keys.shape);
      if (by === 'read' && cause?.state === 'press') knowledge.trail.read();
      knowledge.noteShape('passed', contentOf(descriptor));
      if (!cause) knowledge.noteShape('uncaused', keys.shape);
    }
    if (by === 'method' && request.kind === 'script') knowledge.noteShape('read', descriptor.origin + descriptor.path);
    if (request.kind === 'page') knowledge.documents.leaving(!['method', 'answer', 'read'].includes(by));
    if (knowledge.lastGranted?.url === request.redirectedFrom) knowledge.lastGranted.url = request.url;
    const ruling: Ruling = withoutSignIn ? { release: true, withoutSignIn } : { release: true };
    if (request.kind !== 'script' || !knowledge.causes.expectsCommit()) return ruling;
    // A promise, so that its end is reported: the commit may follow this read.
    knowledge.causes.started(id, 'read');
    return Promise.resolve(ruling);
  }

  #keepOrDrop(id: string, assessed: Assessed): Ruling | Promise<Ruling> {
    const { waiting, knowledge } = this.#parts;
    const { request, keys, followsUp } = assessed;
    if (!followsUp || !waiting.hasRoomFor(keys.shape)) return this.#drop(assessed, UNCAUSED);
    this.#drop(assessed, WAITS);
    const again = waiting.keep(id, keys.shape);
    void again.then((anew) => anew || knowledge.noteShape('uncaused', keys.shape));
    if (request.kind === 'message') return { release: false, again };
    return again.then((anew) => (anew ? this.request(id, request) : REFUSE));
  }

  #drop({ request, descriptor, keys, cause, suspicions, route, atLoad }: Assessed, finding: Finding): Ruling {
    const { knowledge, reporter } = this.#parts;
    this.#charge(request);
    const isUncaused = finding === UNCAUSED || finding === WAITS;
    // Some pages do not work without what looks like a heartbeat.
    const isOfLoad = finding === AT_LOAD || (isUncaused && route.way === 'drop' && route.loadable);
    if (isOfLoad) knowledge.noteHeldAtLoad(keys.shape, descriptor);
    if (finding === UNCAUSED && cause?.state !== 'press') knowledge.noteShape('uncaused', keys.shape);
    const askable = isOfLoad
      ? { loadOf: descriptor.origin }
      : isUncaused || finding.rule === 'data.cross-site'
        ? { shape: keys.shape || shapeOf(descriptor, []), atLoad }
        : undefined;
    const quiet = suspicions.noise || request.kind === 'beacon' || request.kind === 'resource';
    reporter.refusal(finding, request.method, request.url, {
      askable,
      quiet,
      gist: isUncaused || isOfLoad ? gistOf(descriptor) : '',
      commit: route.way === 'hold' && !askable,
    });
    return REFUSE;
  }

  #charge({ body }: OutgoingRequest): void {
    if (body instanceof Uint8Array) this.#writes.take(body.length / BYTES_PER_WRITE);
  }

  #hold(id: string, assessed: Assessed, binding: string): Ruling | Promise<Ruling> {
    const { reporter, knowledge, prompter, context } = this.#parts;
    const { request, descriptor, cause, route } = assessed;
    if (cause && this.#answered === `${cause.id} ${binding}`) return this.#drop(assessed, ALREADY_ANSWERED);
    const open = this.#holds.get(binding);
    const hold =
      open?.withdraw.signal.aborted === false ? open : { waiting: new Map(), withdraw: new AbortController() };
    if (hold !== open && this.#holds.size >= MAX_HELD) {
      this.#charge(request);
      reporter.refusal(TOO_MANY, '', descriptor.origin);
      return REFUSE;
    }
    knowledge.causes.started(id, 'commit');
    return new Promise((resolve, reject) => {
      hold.waiting.set(id, resolve);
      if (hold === open) return;
      this.#holds.set(binding, hold);
      const replaced = this.#takeReplaced(assessed);
      const yields = route.way === 'hold' && route.yields;
      if (route.way !== 'pass' && !yields) knowledge.causes.committed();
      const ask = async (): Promise<void> => {
        if (yields) await new Promise<void>((wake) => context.clock.after(YIELD_MS, wake));
        if (yields && knowledge.causes.current()?.state !== 'press') this.#drop(assessed, UNCAUSED);
        else await this.#ask(hold, assessed, binding, replaced);
      };
      void prompter
        .inTurn(ask)
        .catch(reject)
        .finally(() => {
          if (this.#holds.get(binding) === hold) this.#holds.delete(binding);
          for (const [heldId, refuseHeld] of hold.waiting) {
            knowledge.causes.finished(heldId);
            refuseHeld(REFUSE);
          }
        });
    });
  }

  /** Voids the approval whose place this request has taken. */
  #takeReplaced({ request, descriptor }: Assessed): Descriptor | null {
    const { knowledge, grants } = this.#parts;
    const { expected } = knowledge;
    const isInPlace =
      isNavigation(request) ||
      (expected?.descriptor.origin === descriptor.origin && expected.descriptor.path === descriptor.path);
    return expected && isInPlace && grants.take([expected.binding]) ? expected.descriptor : null;
  }

  /** It is judged in its turn, since what was released before it has used up steps and counts towards caps. */
  async #ask(hold: Hold, assessed: Assessed, binding: string, replaced: Descriptor | null): Promise<void> {
    const { knowledge, reporter, judge, prompter } = this.#parts;
    const { request, descriptor, cause, route } = assessed;
    if (hold.waiting.size === 0) return;
    if (route.way !== 'pass') knowledge.causes.committed();
    const verdict = judge.verdict(assessed, replaced);
    reporter.decision(descriptor, verdict, 2);
    const refused = ({ findings }: Verdict): void =>
      reporter.refusal(findings[0] ?? FAULT, request.method, request.url, { commit: true });
    if (verdict.verdict === 'refuse') return refused(verdict);
    const answer = await prompter.ask(verdict.card, { signal: hold.withdraw.signal, storable: verdict.storable });
    if (answer.approved || answer.denied) this.#answered = `${cause?.id} ${binding}`;
    if (!answer.approved) return;
    // The user may have saved a block or a cap while the card was open.
    const now = judge.verdict(assess(knowledge, request, descriptor, cause, assessed.trail));
    if (now.verdict === 'refuse' && now.findings[0]?.rule !== 'default.refuse') return refused(now);
    const [id, resolve] = [...hold.waiting].at(-1) ?? [];
    if (id === undefined || !resolve) return;
    const ruling = this.#release(id, assessed, verdict, answer);
    hold.waiting.delete(id);
    resolve(ruling);
  }

  #release(
    id: string,
    { request, descriptor, keys, cause, trail, followsUp }: Assessed,
    verdict: Verdict,
    approved: Approved | null,
  ): Ruling {
    const { knowledge, reporter, grants, waiting } = this.#parts;
    const { commit } = verdict;
    const chosen = approved?.chosen;
    if (!approved) this.#charge(request);
    if (approved && (verdict.card.kind !== 'commit' || chosen === 'read'))
      reporter.passed(request, { card: approved.cardId });
    else
      this.#released.set(
        id,
        reporter.release(request, descriptor, approved?.cardId ?? null, approved?.card ?? verdict.card),
      );

    if (request.kind === 'page') knowledge.visitable.add(descriptor.origin);
    if (request.kind === 'page') knowledge.documents.leaving(commit !== null && chosen !== 'read');
    const shape = keys.shape || shapeOf(descriptor, []);
    knowledge.shapes.wanted.delete(shape);
    reporter.lifted((askable) => 'shape' in askable && askable.shape === shape);
    knowledge.causes.started(id, 'commit');
    if (chosen === 'read') knowledge.trail.read();
    if (commit && chosen !== 'read') {
      // An approval was given in view of what had been sent by then.
      if (knowledge.expected) grants.drop([knowledge.expected.binding]);
      grants.drop(carriedBy(descriptor));
      // A file that is attached on its own is a step towards the message that will hold it.
      const isAttachment = approved?.card.kind === 'file';
      const isStep = !approved || chosen === 'step' || isAttachment;
      if (approved && cause?.state === 'press')
        knowledge.chain = { key: chainOf(keys.shape, trail), shape, left: MAX_CHAIN };
      if (followsUp && knowledge.chain) knowledge.chain.left--;
      if (followsUp && chosen === 'step') waiting.retryAll();
      knowledge.noteCommit(
        descriptor,
        { ...commit, isStep, doubts: approved ? [] : commit.doubts },
        cause?.state === 'press' && !isAttachment,
      );
      for (const { sha256, piece, size } of descriptor.files) {
        if (approved && piece && sentWith(piece) < size)
          grants.add(pieceDigest(descriptor, sha256, sentWith(piece)), approved, ENTRY_GRANT_MS);
      }
    }
    return { release: true, once: true };
  }
}
