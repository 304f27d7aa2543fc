import { randomUUID } from 'node:crypto';
import { originOf } from '../../policy/address.ts';
import type { Card } from '../../policy/card.ts';
import { sentWith } from '../../policy/decode/pieces.ts';
import { contentFields, type Descriptor } from '../../policy/descriptor.ts';
import type { Finding } from '../../policy/finding.ts';
import { digestOfRequest } from '../../policy/kernel/binding.ts';
import { mapValues, type Phrase, phrase, plainText } from '../../policy/phrase.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import type { Secrets } from '../../policy/secrets.ts';
import type { AuditEvent } from '../audit/audit-log.ts';
import type { Notice, Receipt } from '../task-record.ts';
import type { GateContext } from './context.ts';
import type { Effect, RequestOutcome } from './contract.ts';
import type { Verdict } from './judge.ts';

const MAX_NOTICES = 100;
const MAX_UNREAD_REFUSALS = 8;
const MAX_LOGGED_ITEMS = 100;
const MAX_SHOWN_ADDRESS = 120;

/** What `request_card` can ask about: what a site's pages send as they load, or one shape of request. */
export type Askable = { readonly loadOf: string } | { readonly shape: string; readonly atLoad: boolean };

interface Refusal {
  readonly askable?: Askable;
  /** It is a commit or an upload that the task meant. */
  readonly commit?: boolean;
  /** The planner hears of it once, and not each time: analytics, or a heartbeat. */
  readonly quiet?: boolean;
  /** Words of its own that tell it from others at its address. */
  readonly gist?: string;
}

export function titleWithPath({ title, destination }: Card): Phrase {
  return destination ? phrase`${title} (${`${destination.method} ${destination.path}`})` : title;
}

/** Without this, the pieces of one file would read as so many uploads. */
function partSent(files: Descriptor['files']): Phrase {
  return files.flatMap(({ piece, size }) =>
    piece ? [` (part of the file: ${sentWith(piece)} of ${size} bytes have now left)`] : [],
  );
}

/** Tells the audit log, the user and the planner what the gate did. Secrets are redacted on the way. */
export class Reporter {
  readonly #context: GateContext;
  readonly #secrets: Secrets;
  readonly #notices = new Map<string, Notice>();
  readonly #askable = new Map<string, Askable>();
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

  effect(effect: Effect): Effect {
    const refusals = this.#effects.filter(({ kind }) => kind === 'refused').length;
    const told = { ...effect, text: this.redact(effect.text) };
    if (effect.kind !== 'refused' || refusals < MAX_UNREAD_REFUSALS) this.#effects.push(told);
    return told;
  }

  takeEffects(): Effect[] {
    const effects = this.#effects;
    this.#effects = [];
    return effects;
  }

  /** The user sees one notice for each kind of refusal, with a count. */
  refusal(
    { rule, text: why }: Finding,
    method: string,
    url: string,
    { askable, commit = false, quiet = false, gist }: Refusal = {},
  ): void {
    const address = shortAddress(url);
    const key = `${rule} ${askable ? JSON.stringify(askable) : `${method} ${address}`}`;
    const known = this.#notices.get(key);
    if (!known && this.#notices.size >= MAX_NOTICES) return;
    const text = this.redact(
      phrase`${[askable ? 'Held back' : 'Refused']} ${`${method} ${address}${gist ? ` (${gist})` : ''}`.trim()}. ${why}`,
    );
    const notice: Notice = known
      ? { ...known, count: known.count + 1, lifted: false }
      : { id: `r${this.#notices.size + 1}`, kind: askable ? 'background' : 'refused', rule, text, count: 1, commit };
    this.#notices.set(key, notice);
    if (askable) this.#askable.set(notice.id, askable);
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
    const isSaid = (effect: Effect): boolean => effect.id === notice.id && plainText(effect.text) === plainText(text);
    const isTold = askable && ((known && quiet) || this.#effects.some(isSaid));
    if (!isTold) this.effect({ id: askable && notice.id, kind: 'refused', text });
    this.#context.events.notice(notice);
  }

  askable(id: string): Askable | undefined {
    return this.#askable.get(id);
  }

  /** What was held back has now been let through, so its notice no longer holds. */
  lifted(by: (askable: Askable) => boolean): void {
    for (const [key, notice] of this.#notices) {
      const askable = this.#askable.get(notice.id);
      if (notice.lifted || !askable || !by(askable)) continue;
      this.#effects = this.#effects.filter(({ id }) => id !== notice.id);
      this.#notices.set(key, { ...notice, lifted: true });
      this.#context.events.notice({ ...notice, lifted: true });
    }
  }

  decision(descriptor: Descriptor, { verdict, findings, card, commit }: Verdict, point: 1 | 2): void {
    const few = <T>(items: readonly T[]): T[] => items.slice(0, MAX_LOGGED_ITEMS);
    this.audit({
      type: 'decision',
      point,
      verdict,
      rules: [...new Set(findings.map(({ rule }) => rule))],
      standing: card.standing,
      verb: commit?.verb ?? card.kind,
      method: descriptor.method,
      amounts: few(commit?.spent ?? []),
      files: few(descriptor.files).map(({ size, sha256 }) => ({ size, sha256 })),
      fields: few(contentFields(descriptor)).map(({ place, name }) => ({
        place,
        name: /^[\w.[\]-]{0,80}$/.test(name) ? this.#secrets.redact(name) : '?',
      })),
      addresses: {
        url: descriptor.url,
        origin: descriptor.origin,
        recipients: few(commit?.recipients ?? []),
      },
    });
  }

  /** Records a request that leaves with no receipt: a write that passes by `rule`, or a visit that a card allowed. */
  passed(request: OutgoingRequest, by: { rule: string } | { card: string }): void {
    const { method, url } = request;
    this.audit({
      type: 'release',
      ...by,
      method,
      digest: digestOfRequest(request),
      addresses: { url, origin: originOf(url) },
    });
  }

  /**
   * Records a commit before it leaves, and returns the function that records its end. Throws if it cannot. A step that
   * the user has chosen to let through has no card.
   */
  release(
    request: OutgoingRequest,
    { origin, method, files }: Descriptor,
    cardId: string | null,
    card: Card,
  ): (outcome: RequestOutcome) => void {
    const { clock, events } = this.#context;
    const digest = digestOfRequest(request);
    const part = partSent(files);
    const receipt: Receipt = {
      id: randomUUID(),
      cardId,
      at: clock.now(),
      title: this.redact([...(cardId === null ? phrase`A step: ${titleWithPath(card)}` : card.title), ...part]),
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
    const text = phrase`${[cardId === null ? 'A step, with no card: ' : '']}${titleWithPath(card)}${part}`;
    const sent = this.effect({ kind: 'sent', text });
    return (outcome) => {
      this.auditIfPossible({ type: 'outcome', receipt: receipt.id, ...outcome });
      const untold = this.#effects.includes(sent);
      this.#effects = this.#effects.filter((effect) => effect !== sent);
      this.effect(
        'status' in outcome
          ? { kind: untold ? 'sent' : 'answered', text, status: outcome.status }
          : { kind: 'failed', text: phrase`${text}. No answer came (${outcome.error}), and it may have arrived.` },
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
