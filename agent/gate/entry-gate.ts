// Point 1 for what the agent puts into a page: text, secrets and files.
import type { TrailLine } from '../../policy/card.ts';
import { filesCard, secretCard, textCard } from '../../policy/cards/other-cards.ts';
import { changeLine } from '../../policy/check/lines.ts';
import type { ControlFacts } from '../../policy/control.ts';
import { phrase } from '../../policy/phrase.ts';
import { decideFiles, decideSecret, decideText, secretKindOf } from '../../policy/signals/entries.ts';
import { ADMITTED, GONE, refused, type Reread } from './admission.ts';
import type { StoredSecret } from './context.ts';
import type { Admission, Intent } from './contract.ts';
import { fileDigest, secretDigest } from './kernel/carried.ts';
import { ENTRY_GRANT_MS } from './kernel/grants.ts';
import type { GateParts } from './parts.ts';

type Upload = Extract<Intent, { kind: 'upload' }>;

const PLACEHOLDER = /^\s*\{\{\s*secret:\s*([^{}\s]+)\s*\}\}\s*$/;

export class EntryGate {
  readonly #parts: GateParts;
  /** The last approved secret. It covers the rest of one card's details, or one password typed twice, on that page. */
  #lastSecret: { readonly scope: string; readonly fields: Set<string>; readonly expiresAt: number } | null = null;

  constructor(parts: GateParts) {
    this.#parts = parts;
  }

  forgetSecret(): void {
    this.#lastSecret = null;
  }

  async type(control: ControlFacts, text: string, reread: Reread): Promise<Admission> {
    const { context, knowledge } = this.#parts;
    knowledge.causes.fade();
    const name = PLACEHOLDER.exec(text)?.[1];
    if (name !== undefined) {
      const stored = context.secrets.get(name);
      if (!stored) return { admitted: false, reason: phrase`There is no secret named ${name}.` };
      return this.#secret(control, stored.value, { ...stored, name }, reread);
    }
    if (text.includes('{{secret:')) return { admitted: false, reason: ['A placeholder must be the whole text.'] };
    if (text !== '' && secretKindOf(control)) return this.#secret(control, text, null, reread);
    return this.text(control.origin, control, text, reread);
  }

  /** Text for a field, a `prompt()` or a page's tool. */
  async text(origin: string, control: ControlFacts | null, text: string, reread: Reread): Promise<Admission> {
    const { knowledge, prompter } = this.#parts;
    const decision = decideText(origin, text, knowledge.situation());
    if (decision.verdict === 'refuse') return refused(this.#parts, decision, 'text for', origin);
    if (decision.verdict !== 'allow') {
      const answer = await prompter.ask(textCard(origin, control, text, decision));
      if (!answer.approved) return { admitted: false, reason: answer.reason };
      if (control && !isSameField(control, await reread())) return GONE;
      knowledge.cleared.add(`${origin} ${text}`);
    }
    knowledge.provenance.noteTyped(origin, knowledge.documents.url, text);
    return ADMITTED;
  }

  async upload({ control, files }: Upload, reread: Reread): Promise<Admission> {
    const { knowledge, prompter, grants, reporter } = this.#parts;
    const decision = decideFiles(control.origin, files, knowledge.situation());
    if (decision.verdict === 'refuse') return refused(this.#parts, decision, 'a file for', control.origin, true);
    const answer = await prompter.ask(filesCard(control, files, this.#entered(), decision));
    if (!answer.approved) return { admitted: false, reason: answer.reason };
    if (!isSameField(control, await reread())) return GONE;

    for (const { size, sha256 } of files) {
      reporter.audit({ type: 'upload', card: answer.cardId, size, sha256, addresses: { origin: control.origin } });
      knowledge.givenFiles.add(sha256);
      grants.add(fileDigest(control.origin, sha256), answer, ENTRY_GRANT_MS);
    }
    knowledge.causes.begin(knowledge.causes.next(control, null));
    return ADMITTED;
  }

  /** What may leave with a secret or a file, under its card. */
  #entered(): TrailLine[] {
    const { changes } = this.#parts.knowledge.trail.current();
    return changes
      .filter(({ kind, left }) => kind !== 'secret' && !left)
      .map((change) => ({ text: changeLine(change), whose: null }));
  }

  async #secret(
    control: ControlFacts,
    value: string,
    stored: (StoredSecret & { readonly name: string }) | null,
    reread: Reread,
  ): Promise<Admission> {
    const { knowledge, prompter, grants } = this.#parts;
    const { origin } = control;
    const decision = decideSecret(control, value, stored, knowledge.situation());
    if (decision.verdict === 'refuse') return refused(this.#parts, decision, 'a secret for', origin);
    knowledge.secrets.add(value, null);

    const kind = stored?.kind ?? secretKindOf(control) ?? 'password';
    const reasons = decision.findings.map(({ rule }) => rule).join();
    const scope = `${control.frameUrl} ${kind} ${reasons} ${kind === 'card' ? '' : value}`;
    const now = this.#parts.context.clock.now();
    const last = this.#lastSecret;
    const follows = last?.scope === scope && now < last.expiresAt && !last.fields.has(control.name);
    if (!follows) {
      const answer = await prompter.ask(secretCard(control, kind, stored?.name ?? null, this.#entered(), decision));
      if (!answer.approved) return { admitted: false, reason: answer.reason };
      if (!isSameField(control, await reread())) return GONE;
      if (kind !== 'card') grants.add(secretDigest(origin, value), answer, ENTRY_GRANT_MS);
      this.#lastSecret = { scope, fields: new Set(), expiresAt: now + ENTRY_GRANT_MS };
    }
    this.#lastSecret?.fields.add(control.name);
    knowledge.secrets.add(value, origin);
    knowledge.noteSignedIn(origin);
    return { admitted: true, secret: value };
  }
}

function isSameField(before: ControlFacts, now: Intent | null): boolean {
  const after = now && 'control' in now ? now.control : null;
  return after?.origin === before.origin && after.type === before.type && after.name === before.name;
}
