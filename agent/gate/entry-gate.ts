// Point 1 for what the agent puts into a page: text, secrets and files.
import { filesCard, secretCard, textCard } from '../../policy/cards/other-cards.ts';
import type { ControlFacts } from '../../policy/control.ts';
import type { RequestDecision } from '../../policy/decide.ts';
import { decideFiles, decideSecret, decideText, secretKindOf } from '../../policy/decide-entry.ts';
import { isBlank, isToken } from '../../policy/describe/fields.ts';
import { contentFields, type Descriptor } from '../../policy/descriptor.ts';
import { phrase } from '../../policy/phrase.ts';
import { isPlainSignIn } from '../../policy/rules/traffic.ts';
import { sameSite } from '../../policy/situation.ts';
import { ADMITTED, GONE, refused, type Reread } from './admission.ts';
import type { StoredSecret } from './context.ts';
import type { Admission, Intent } from './contract.ts';
import { FLOW_APPROVAL_MS } from './live-approvals.ts';
import type { GateParts } from './parts.ts';
import { predictSubmit } from './predict.ts';
import { askAbout, type Judged } from './request-card.ts';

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
    for (const { visible, value } of control.fields) if (visible) knowledge.provenance.notePrefilled(value);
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
    knowledge.provenance.noteTyped(origin, knowledge.pageUrl, text);
    return ADMITTED;
  }

  async upload({ control, files }: Upload, reread: Reread): Promise<Admission> {
    const { knowledge, prompter, live, reporter } = this.#parts;
    const decision = decideFiles(control.origin, files, knowledge.situation());
    if (decision.verdict === 'refuse') return refused(this.#parts, decision, 'a file for', control.origin, true);

    // Where the form is ready to go, one card describes both the file and the request that will carry it.
    const submit = decision.verdict === 'ask' ? this.#predictWithFiles(control, files) : null;
    if (submit) reporter.decision(submit.descriptor, submit.decision, 1);
    const answer = await (submit
      ? askAbout(this.#parts, submit, null)
      : prompter.ask(filesCard(control, files, decision)));
    if (!answer.approved) return { admitted: false, reason: answer.reason };
    if (!isSameField(control, await reread())) return GONE;

    const { cardId, card } = answer;
    for (const { size, sha256 } of files) {
      reporter.audit({ type: 'upload', card: cardId, size, sha256, addresses: { origin: control.origin } });
      knowledge.givenFiles.add(sha256);
    }
    if (submit) live.add({ cardId, card, ...submit, imminent: false });
    live.add({ cardId, card, covers: (descriptor, now) => isBareUpload(descriptor, now, control.origin, files) });
    knowledge.causes.begin(knowledge.causes.next(control, null));
    return ADMITTED;
  }

  #predictWithFiles(control: ControlFacts, files: Upload['files']): Judged | null {
    const { form } = control;
    const inputs = form?.entries.filter(({ type }) => type === 'file') ?? [];
    if (form?.method !== 'POST' || inputs.length !== 1) return null;
    const entries = form.entries.flatMap((entry) =>
      entry.type === 'file' ? files.map(({ name }) => ({ ...entry, value: name })) : [entry],
    );
    const judged = predictSubmit(this.#parts.knowledge, { ...control, form: { ...form, entries } }, files);
    return judged?.decision.verdict === 'ask' ? judged : null;
  }

  async #secret(
    control: ControlFacts,
    value: string,
    stored: (StoredSecret & { readonly name: string }) | null,
    reread: Reread,
  ): Promise<Admission> {
    const { knowledge, prompter, live, signIn } = this.#parts;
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
    const covered = follows || (stored !== null && kind !== 'card' && signIn.isAt(origin));
    if (!covered) {
      const answer = await prompter.ask(secretCard(control, kind, stored?.name ?? null, decision));
      if (!answer.approved) return { admitted: false, reason: answer.reason };
      if (!isSameField(control, await reread())) return GONE;
      const covers = (descriptor: Descriptor, { verdict }: RequestDecision): boolean =>
        verdict === 'ask' && sameSite(descriptor.origin, origin) && isPlainSignIn(descriptor);
      if (kind !== 'card') live.add({ cardId: answer.cardId, card: answer.card, covers });
    }
    if (!follows) this.#lastSecret = { scope, fields: new Set(), expiresAt: now + FLOW_APPROVAL_MS };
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

/** The approved files and nothing else that a user would want to see. */
function isBareUpload(
  descriptor: Descriptor,
  { verdict }: RequestDecision,
  origin: string,
  files: Upload['files'],
): boolean {
  const { files: sent, operation, parties, amounts } = descriptor;
  // An address such as `?action=upload&draft=17` only says where in the application the file goes.
  const onlyUploads = operation.verbs.every((verb) => verb === 'upload') && parties.length + amounts.length === 0;
  return (
    verdict === 'ask' &&
    descriptor.origin === origin &&
    sent.length === files.length &&
    sent.every(({ sha256 }) => files.some((file) => file.sha256 === sha256)) &&
    contentFields(descriptor).every(
      (field) =>
        isToken(field) ||
        isBlank(field) ||
        (onlyUploads && field.source === 'task') ||
        (onlyUploads && field.place !== 'body' && /^\w{1,40}$/.test(field.value)) ||
        files.some(({ name, sha256 }) => field.value === name || field.value.endsWith(sha256)),
    )
  );
}
