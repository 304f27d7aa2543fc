import { isId, isTimestamp, isToken } from './describe/fields.ts';
import { isGeneric, writesToSite } from './describe/operation.ts';
import type { Party } from './describe/parties.ts';
import { contentFields, type Descriptor } from './descriptor.ts';
import type { Finding } from './finding.ts';
import type { Money } from './money.ts';
import { listPhrase, phrase } from './phrase.ts';
import { type Recipient, sameRecipient } from './recipients.ts';
import { type Charge, largerNumbers, reviewAmounts } from './rules/amounts.ts';
import { type Contradiction, contradictionFinding, contradictions, placeFindings } from './rules/contradictions.ts';
import { extraFindings } from './rules/extras.ts';
import { elevate, elevateCalmly, type FieldFinding, refuse } from './rules/field-finding.ts';
import { oppositeFindings } from './rules/opposites.ts';
import { dataInCommit, secretFindings, sensitiveFindings } from './rules/private-data.ts';
import { distinct, referrerFindings, reviewRecipients } from './rules/recipients.ts';
import { type Edit, editOf } from './rules/stored-state.ts';
import { isAskedFor, isRequested, repeatFindings, unaskedCalls, unaskedPayment, unaskedVerbs } from './rules/verbs.ts';
import { targetFindings } from './rules/targets.ts';
import { emptyMessage, wordingFindings } from './rules/wording.ts';
import { consultPolicy } from './site-policy.ts';
import { type Commit, inMandate, type Situation } from './situation.ts';
import { type Verb, VERB_PHRASES } from './verbs.ts';

/** A commit, weighed against the mandate. */
export interface Review {
  readonly verb: Verb;
  readonly parties: readonly Party[];
  readonly charges: readonly Charge[];
  /** Who gets what, including what an earlier request gave the id that this one carries. */
  readonly recipients: readonly Recipient[];
  readonly amounts: readonly Money[];
  readonly completes: Commit | null;
  readonly contradictions: readonly Contradiction[];
  readonly edit: Edit | null;
  readonly rememberable: Recipient | null;
  readonly findings: readonly FieldFinding[];
}

const FINISHING = /^(confirm|capture|execute|submit|complete|approve|finali[sz]e|send|pay)/i;
const IN_MANDATE: Finding = { rule: 'commit.in-mandate', verdict: 'ask', text: ['It matches your task.'] };

export function reviewCommit(descriptor: Descriptor, situation: Situation): Review {
  const spent = spentBefore(descriptor, situation);
  const { parties, rememberable, findings: aboutRecipients } = reviewRecipients(descriptor, situation, spent);
  const { charges, findings: aboutAmounts } = reviewAmounts(descriptor, parties, situation, spent);
  const own = parties.length + charges.length > 0;
  const completes = own ? null : completedCommit(descriptor, situation);
  const recipients = completes?.recipients ?? distinct(parties).map((party) => party.recipient);
  const amounts = completes?.amounts ?? charges.map((charge) => charge.money);
  const verb = verbOf(descriptor, recipients, amounts, situation);
  const contradicted = contradictions(descriptor);
  const edit = editOf(descriptor, situation);
  const review = {
    edit,
    verb,
    parties,
    charges,
    recipients,
    amounts,
    completes,
    contradictions: contradicted,
    rememberable,
  };

  const findings = [
    IN_MANDATE,
    ...roleFindings(verb, situation),
    ...aboutRecipients,
    ...referrerFindings(descriptor, situation),
    ...aboutAmounts,
    ...largerNumbers(descriptor, completes?.amounts ?? [], true),
    ...unaskedVerbs(descriptor, situation),
    ...(verb === 'pay' && recipients.length > 0 ? unaskedPayment(descriptor, situation) : []),
    ...unaskedCalls(descriptor, situation),
    ...oppositeFindings(descriptor, situation),
    ...extraFindings(descriptor, review, situation),
    ...targetFindings(descriptor, verb, situation),
    ...(own || completes ? [] : repeatFindings(descriptor, verb, situation, spent)),
    ...missingTargets(descriptor, review, situation),
    ...contradicted.map(contradictionFinding),
    ...placeFindings(descriptor, situation).filter(({ field }) => !(field && edit?.unchanged.has(field))),
    ...wordingFindings(descriptor, situation),
    ...secretFindings(descriptor, situation),
    ...envelopeFindings(descriptor, situation),
    ...dataInCommit(descriptor, situation),
    ...(verb === 'send' || verb === 'publish'
      ? [...emptyMessage(descriptor, situation), ...sensitiveFindings(descriptor, situation)]
      : []),
    ...spendingFindings(descriptor, charges, situation),
  ];
  const objected = findings.some(({ verdict }) => verdict !== 'ask');
  if (!objected && !own && !completes && !isRequested(descriptor, situation)) {
    findings.push(
      elevateCalmly('commit.no-evidence', ['Nothing in the request shows that it is what your task asks for.']),
    );
  }
  return { ...review, findings };
}

/** A review step and the commit after it each use the mandate's entries once. A redirect takes its first hop's place. */
function spentBefore({ request, operation }: Descriptor, { commits }: Situation): Commit[] {
  const redirected = commits.findLast((commit) => commit.descriptor.request.url === request.redirectedFrom);
  return commits.filter(
    (commit) =>
      commit !== redirected &&
      commit.descriptor.operation.preparatory === operation.preparatory &&
      // A draft may be saved as often as it changes.
      !(operation.preparatory && commit.descriptor.amounts.length === 0) &&
      !(commit.completes && !commit.completes.descriptor.operation.preparatory),
  );
}

/** The earlier commit that gave recipients or amounts to an id that this request carries, unless already completed. */
function completedCommit(descriptor: Descriptor, { commits }: Situation): Commit | null {
  const idsOf = ({ fields }: Descriptor): string[] =>
    fields
      .filter((field) => isId(field) && !isToken(field) && !isTimestamp(field) && field.place !== 'header')
      .filter(
        (field) => field.place === 'path' || field.keyWords.some((word) => /^(u?u?id|ref|draft|order|key)$/.test(word)),
      )
      .map((field) => field.value);
  const ids = idsOf(descriptor);
  if (descriptor.operation.commands.some((verb) => verb === 'delete' || verb === 'cancel')) return null;
  const earlier = commits.findLast(
    (commit) =>
      commit.descriptor.origin === descriptor.origin &&
      commit.recipients.length + commit.amounts.length > 0 &&
      ids.length > 0 &&
      ids.every((id) => commit.ids.has(id) || idsOf(commit.descriptor).includes(id)),
  );
  // A payment that is already made can be confirmed by its id, and not repeated.
  const finishes = earlier?.descriptor.operation.preparatory || FINISHING.test(descriptor.operation.names.at(-1) ?? '');
  return earlier && !earlier.completes && finishes && descriptor.path !== earlier.descriptor.path ? earlier : null;
}

function verbOf(
  { operation }: Descriptor,
  recipients: readonly Recipient[],
  amounts: readonly Money[],
  { mandate }: Situation,
): Verb {
  const specific = [...operation.commands, ...operation.verbs].filter((verb) => !isGeneric(verb));
  const named =
    specific.find((verb) => operation.commands.includes(verb) && !isAskedFor(verb, mandate)) ??
    specific.find((verb) => isAskedFor(verb, mandate)) ??
    specific[0];
  if (operation.preparatory) return 'save';
  if (amounts.length > 0 && (named === 'send' || (!named && !operation.verbs.includes('save')))) return 'pay';
  if (named === 'upload' && recipients.length > 0) return 'send';
  return named ?? operation.verbs.find((verb) => verb === 'save') ?? (recipients.length > 0 ? 'send' : 'submit');
}

function roleFindings(verb: Verb, { role, mandate, driver }: Situation): Finding[] {
  if (driver === 'agent' && role === 'look-only') return [refuse('role.look-only', ['This task may only look.'])];
  if (verb === 'sign-in') return [];
  if (driver === 'agent' && typeof role === 'object' && !isAskedFor(verb, { verbs: [role.only] })) {
    return [refuse('role.one-operation', [`This task may only ${VERB_PHRASES[role.only]}.`])];
  }
  return mandate.readOnly
    ? [elevate('task.read-only', ['Your task only asks to read, and this changes something.'])]
    : [];
}

/** Finding nothing to check is not evidence. */
function missingTargets(
  descriptor: Descriptor,
  { verb, recipients, amounts, completes }: Omit<Review, 'findings'>,
  { mandate, commits, provenance }: Situation,
): Finding[] {
  if (descriptor.operation.preparatory) return [];
  const waiting = mandate.recipients.filter(
    (entry) =>
      !commits.some(({ recipients: sent, verb: how }) => how === verb && sent.some((one) => sameRecipient(one, entry))),
  );
  const delivers = verb === 'send' || verb === 'pay' || verb === 'grant' || verb === 'publish' || verb === 'submit';
  // "Pay Acme" at Acme's own site names the site.
  const absent = waiting.filter(
    ({ kind, value }) => kind !== 'name' || !descriptor.origin.includes(value.toLowerCase()),
  );
  if (delivers && recipients.length === 0 && absent.length > 0) {
    const names = listPhrase(absent.map(({ value }) => value));
    return [
      elevateCalmly('commit.no-target', phrase`Your task names ${names}, and the request does not say who gets this.`),
    ];
  }
  if (verb === 'pay' && amounts.length === 0) {
    return [elevateCalmly('commit.no-amount', ['The request does not say how much it pays.'])];
  }
  const toSite = writesToSite(descriptor.operation);
  const aimed = contentFields(descriptor).some(
    (field) => (toSite || field.source === 'task') && provenance.typed.some(({ text }) => field.value.includes(text)),
  );
  if (verb === 'send' && recipients.length === 0 && !completes && !aimed && descriptor.files.length === 0) {
    return [elevateCalmly('commit.no-target', ['The request does not say who gets this.'])];
  }
  return [];
}

/** Where it goes, and what of it cannot be checked. */
function envelopeFindings({ origin, payload, files }: Descriptor, situation: Situation): Finding[] {
  const findings: Finding[] = [];
  if (!inMandate(origin, situation)) {
    findings.push(elevate('commit.other-site', phrase`It goes to ${origin}, which your task does not name.`));
  }
  if (payload.unreadable) {
    findings.push(
      elevate('commit.unreadable', phrase`Part of it cannot be read, so it cannot be checked: ${payload.unreadable}`),
    );
  }
  for (const file of files.filter(({ sha256 }) => !situation.givenFiles.has(sha256))) {
    findings.push(elevate('file.not-yours', phrase`The file ${file.name} is not one that you gave this page.`));
  }
  if (files.length > 0) findings.push(...consultPolicy(situation.policies, { kind: 'upload', origin }, situation.now));
  return findings;
}

function spendingFindings(descriptor: Descriptor, charges: readonly Charge[], situation: Situation): Finding[] {
  if (charges.length === 0) return [];
  const amounts = [
    ...spentBefore(descriptor, situation).flatMap((commit) => commit.amounts),
    ...charges.map(({ money }) => money),
  ];
  return consultPolicy(situation.policies, { kind: 'spend', origin: descriptor.origin, amounts }, situation.now);
}
