import { randomUUID } from 'node:crypto';
import { originOf } from '../../policy/address.ts';
import { digestOfRequest } from '../../policy/binding.ts';
import type { Card } from '../../policy/card.ts';
import type { RequestDecision } from '../../policy/decide.ts';
import { contentFields, type Descriptor } from '../../policy/descriptor.ts';
import type { Finding } from '../../policy/finding.ts';
import { mapValues, type Phrase, phrase } from '../../policy/phrase.ts';
import type { Secrets } from '../../policy/secrets.ts';
import type { AuditEvent } from '../audit/audit-log.ts';
import type { Notice, Receipt } from '../task-record.ts';
import type { GateContext } from './context.ts';
import type { Effect, RequestOutcome } from './contract.ts';

const MAX_NOTICES = 100;
const MAX_UNREAD_REFUSALS = 8;
const MAX_LOGGED_ITEMS = 100;
const MAX_SHOWN_ADDRESS = 120;

/** Tells the audit log, the user and the planner what the gate did. Secrets are redacted on the way. */
export class Reporter {
  readonly #context: GateContext;
  readonly #secrets: Secrets;
  readonly #notices = new Map<string, Notice>();
  /** For `request_card`: the shape of the request behind each notice. */
  readonly #shapes = new Map<string, string>();
  #effects: Effect[] = [];

  constructor(context: GateContext, secrets: Secrets) {
    this.#context = context;
    this.#secrets = secrets;
  }

  redact(text: Phrase): Phrase {
    return mapValues(text, (value) => this.#secrets.redact(value));
  }

  /** Throws if the record cannot be written. */
  audit(event: Pick<AuditEvent, 'type' | 'addresses'> & Record<string, unknown>): void {
    this.#context.audit.append({ ...event, task: this.#context.task.id });
  }

  /** For records on which no release depends. */
  auditIfPossible(event: Parameters<Reporter['audit']>[0]): void {
    try {
      this.audit(event);
    } catch (error) {
      console.error('The audit log could not be written:', error);
    }
  }

  effect(effect: Effect): void {
    const refusals = this.#effects.filter(({ kind }) => kind === 'refused').length;
    if (effect.kind === 'refused' && refusals >= MAX_UNREAD_REFUSALS) return;
    this.#effects.push({ ...effect, text: this.redact(effect.text) });
  }

  takeEffects(): Effect[] {
    const effects = this.#effects;
    this.#effects = [];
    return effects;
  }

  /** `shape` is given where a card can be asked for next time. A repeat of such a refusal is only counted. */
  refusal({ rule, text: why }: Finding, method: string, url: string, shape?: string, commit = false): void {
    const address = shortAddress(url);
    const key = `${rule} ${shape ?? `${method} ${address}`}`;
    const known = this.#notices.get(key);
    if (!known && this.#notices.size >= MAX_NOTICES) return;
    const text = this.redact(phrase`Refused ${`${method} ${address}`.trim()}. ${why}`);
    const notice: Notice = known
      ? { ...known, count: known.count + 1 }
      : { id: `r${this.#notices.size + 1}`, kind: shape ? 'background' : 'refused', rule, text, count: 1, commit };
    this.#notices.set(key, notice);
    if (shape) this.#shapes.set(notice.id, shape);
    // Logged at the 1st, 2nd, 4th, 8th time, so that a flood cannot fill the disk.
    if (Number.isInteger(Math.log2(notice.count))) {
      this.auditIfPossible({
        type: 'refusal',
        rule,
        method,
        count: notice.count,
        addresses: { url, origin: originOf(url) },
      });
    }
    if (!known || !shape) this.effect({ id: shape && notice.id, kind: 'refused', text });
    this.#context.events.notice(notice);
  }

  shapeOfNotice(id: string): string | undefined {
    return this.#shapes.get(id);
  }

  decision(descriptor: Descriptor, { verdict, findings, subject }: RequestDecision, point: 1 | 2): void {
    const review = subject.kind === 'commit' ? subject.review : null;
    const few = <T>(items: readonly T[]): T[] => items.slice(0, MAX_LOGGED_ITEMS);
    this.audit({
      type: 'decision',
      point,
      verdict,
      rules: [...new Set(findings.map(({ rule }) => rule))],
      verb: review?.verb ?? subject.kind,
      method: descriptor.method,
      amounts: few(review?.amounts ?? []),
      files: few(descriptor.files).map(({ size, sha256 }) => ({ size, sha256 })),
      fields: few(contentFields(descriptor)).map(({ place, name, source }) => ({
        place,
        name: /^[\w.[\]-]{0,80}$/.test(name) ? this.#secrets.redact(name) : '?',
        source,
      })),
      addresses: {
        url: descriptor.request.url,
        origin: descriptor.origin,
        recipients: few(review?.recipients ?? []).map(({ value }) => value),
      },
    });
  }

  /** Records a release before it happens, and returns the function that records its end. Throws if it cannot. */
  release(descriptor: Descriptor, cardId: string, card: Card): (outcome: RequestOutcome) => void {
    const { origin, method, request, files } = descriptor;
    const { clock, events } = this.#context;
    const digest = digestOfRequest(descriptor);
    const receipt: Receipt = {
      id: randomUUID(),
      cardId,
      at: clock.now(),
      title: card.title,
      origin,
      method,
      digest,
      outcome: null,
    };
    for (const { size, sha256 } of files)
      this.audit({ type: 'upload', receipt: receipt.id, size, sha256, addresses: { origin } });
    this.audit({
      type: 'release',
      receipt: receipt.id,
      card: cardId,
      method,
      digest,
      addresses: { url: request.url, origin },
    });
    events.receipt(receipt);
    return (outcome) => {
      this.auditIfPossible({ type: 'outcome', receipt: receipt.id, ...outcome });
      this.effect(
        'status' in outcome
          ? { kind: 'sent', text: card.title, status: outcome.status }
          : {
              kind: 'failed',
              text: phrase`${card.title}: released, but no answer came (${outcome.error}). It may have arrived.`,
            },
      );
      events.receipt({ ...receipt, outcome });
    };
  }
}

/** Without its query, which may hold tokens. */
function shortAddress(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : null;
  const address = parsed?.host ? `${parsed.protocol}//${parsed.host}${parsed.pathname}` : url;
  return address.length > MAX_SHOWN_ADDRESS ? `${address.slice(0, MAX_SHOWN_ADDRESS)}…` : address;
}
