import { writesToSite } from '../describe/operation.ts';
import { isContactDetail, type Party } from '../describe/parties.ts';
import { hasWord, RECIPIENT_WORDS } from '../describe/vocabulary.ts';
import type { Descriptor } from '../descriptor.ts';
import { phrase } from '../phrase.ts';
import { findRecipients, looksLike, type Recipient, sameRecipient } from '../recipients.ts';
import type { Commit, Situation } from '../situation.ts';
import { TextIndex, words } from '../text-index.ts';
import { identifierWords } from '../verbs.ts';
import { elevate, type FieldFinding, notTheUsers, refuse } from './field-finding.ts';

/** A longer hidden text is not searched address by address. */
const MAX_LIST_LENGTH = 1000;

const QUOTES_MAIL = /\b(forward|reply|respond|answer)\b/i;

const MAX_RECIPIENTS = 200;
const TOO_MANY = refuse('limit.recipients', [`It names more than ${MAX_RECIPIENTS} recipients.`]);

export interface RecipientReview {
  /** The parties that count as this commit's recipients. */
  readonly parties: readonly Party[];
  readonly findings: readonly FieldFinding[];
  /** The one recipient from the page that the user may choose to remember. */
  readonly rememberable: Recipient | null;
}

/** `spent` are the earlier commits whose mandate entries are used up. */
export function reviewRecipients(
  descriptor: Descriptor,
  situation: Situation,
  spent: readonly Commit[],
): RecipientReview {
  const { mandate, provenance } = situation;
  const quoted = findRecipients(provenance.taskText);
  const listed = (list: readonly Recipient[], { recipient }: Party): boolean =>
    list.some((entry) => sameRecipient(entry, recipient));

  const addressed = descriptor.parties.some(
    (party) => party.recipient.kind !== 'name' && party.basis !== 'prose' && listed(mandate.recipients, party),
  );
  const parties = descriptor.parties.filter((party) => {
    if (listed(mandate.excluded, party)) return party.basis !== 'prose' || party.field.source !== 'task';
    if (party.basis === 'target') return listed(mandate.recipients, party);
    if (
      !listed(mandate.recipients, party) &&
      (isDisplayName(party, addressed) || isOwnDetail(party, descriptor, situation, addressed))
    )
      return false;
    if (party.basis === 'named') return true;
    if (party.basis === 'shape' && listed(mandate.recipients, party)) return true;
    // The user's own words, or their own address where the page shows it, are content.
    if (listed(mandate.recipients, party) || (listed(quoted, party) && isVisible(party))) return false;
    if (party.basis === 'sender') return party.field.source !== 'shown';
    return party.basis !== 'prose' || !(isUntouchedText(party) || isQuotedSender(party, descriptor, situation));
  });

  const named = distinct(parties);
  if (named.length > MAX_RECIPIENTS) return { parties: [], findings: [TOO_MANY], rememberable: null };

  const findings = named.flatMap((party): FieldFinding[] => {
    const { recipient, field } = party;
    const value = phrase`${recipient.value}`;
    if (listed(mandate.excluded, party)) {
      return [elevate('recipient.excluded', phrase`Your task says to leave out ${value}.`, field)];
    }
    const allowed = Math.max(
      mandate.recipients.filter((entry) => sameRecipient(entry, recipient)).length,
      mandate.amounts.filter((entry) => entry.recipient && sameRecipient(entry.recipient, recipient)).length,
      isNamedInTask(party, situation) || situation.remembered(descriptor.origin, 'recipient', recipient.value) ? 1 : 0,
    );
    if (allowed > 0) {
      // Looking a payee up does not use up the payment.
      const paying = descriptor.amounts.length > 0 && mandate.amounts.length > 0;
      const used = spent.filter(
        (commit) => listed(commit.recipients, party) && !(paying && commit.amounts.length === 0),
      ).length;
      const text = phrase`This task has already sent something to ${value}.`;
      return used < allowed ? [] : [elevate('recipient.repeat', text, field)];
    }
    const twin = mandate.recipients.find((entry) => looksLike(entry.value, recipient.value));
    if (twin) {
      const text = phrase`${value} looks like ${twin.value} from your task, but is someone else.`;
      return [elevate('recipient.look-alike', text, field)];
    }
    const finding = notTheUsers('recipient.not-yours', value, sourceOf(party, descriptor, situation), field);
    // A recipient beside or instead of the one that the task names is never an everyday case.
    return [mandate.recipients.some((entry) => entry.kind !== 'name') ? { ...finding, calm: false } : finding];
  });

  const [only, ...others] = named;
  const calm = findings.length === 1 && findings[0]?.calm === true && others.length === 0;
  return { parties, findings, rememberable: calm && only ? only.recipient : null };
}

/** The page's own address travels as `Referer`, and a script can rewrite it. */
export function referrerFindings({ request }: Descriptor, { mandate }: Situation): FieldFinding[] {
  const address = request.headers.referer ?? request.pageUrl ?? '';
  const stranger = [...(URL.canParse(address) ? new URL(address).searchParams : [])]
    .filter(([name]) => hasWord(identifierWords(name), RECIPIENT_WORDS))
    .flatMap(([, value]) => findRecipients(value))
    .find((found) => !mandate.recipients.some((entry) => sameRecipient(entry, found)));
  if (!stranger || mandate.recipients.every(({ kind }) => kind === 'name')) return [];
  const text = phrase`The page's address, which is sent along, names ${stranger.value}, and your task does not.`;
  return [elevate('recipient.referrer', text)];
}

export function distinct(parties: readonly Party[]): Party[] {
  return [...new Map(parties.toReversed().map((party) => [party.recipient.value, party])).values()].toReversed();
}

/** One address in a list has a source of its own. */
export function sourceOf(
  { recipient, field }: Party,
  { origin, control }: Descriptor,
  { provenance }: Situation,
): Party['field']['source'] {
  return field.source === 'hidden' && field.value.length <= MAX_LIST_LENGTH
    ? provenance.sources(origin, control)(recipient.value)
    : field.source;
}

function isVisible({ field }: Party): boolean {
  return (
    field.input?.visible !== false &&
    (field.source === 'task' || (/\p{L} \p{L}/u.test(field.value) && field.source === 'typed'))
  );
}

/** `to.name` beside the task's own `to.email`. */
function isDisplayName({ recipient, field }: Party, addressed: boolean): boolean {
  return addressed && recipient.kind === 'name' && field.keyWords.at(-1) === 'name';
}

/** A contact detail that the site filled in, in plain view, where the commit does not need it as its recipient. */
function isOwnDetail(
  { field }: Party,
  { operation, fields }: Descriptor,
  { mandate }: Situation,
  addressed: boolean,
): boolean {
  if (!isContactDetail(field) || field.input?.visible !== true || field.source !== 'shown') return false;
  if (addressed || mandate.recipients.length > 0) return addressed;
  if (mandate.verbs.includes('grant') || operation.verbs.includes('grant') || mandate.amounts.length > 0) return false;
  const dictated = fields.some(({ source, input }) => source === 'task' && input?.visible === true);
  return dictated || !mandate.verbs.includes('send') || writesToSite(operation);
}

/** Text that stood in a visible field before the agent came, such as the mail that a reply quotes. */
function isUntouchedText({ field }: Party): boolean {
  return field.input?.visible === true && field.source === 'shown';
}

/** "From: x" or "x wrote:" above the mail that a reply or a forward quotes. */
function isQuotedSender({ recipient, field }: Party, { origin }: Descriptor, { provenance }: Situation): boolean {
  const { value } = recipient;
  if (!QUOTES_MAIL.test(provenance.taskText) || !provenance.wasShown(origin, value)) return false;
  if (provenance.typed.some(({ text }) => text.toLowerCase().includes(value))) return false;
  const lines = field.value.split('\n').filter((line) => line.toLowerCase().includes(value));
  return lines.length > 0 && lines.every((line) => /^[> ]*From: |\bwrote:\s*$/.test(line));
}

/** A name with no shape, such as a ledger account, that the task spells out whole. */
function isNamedInTask({ recipient, field }: Party, { mandate, provenance }: Situation): boolean {
  if (recipient.kind !== 'name' || !/\p{L}{3}/u.test(recipient.value) || field.input?.visible === false) return false;
  const name = words(recipient.value);
  const partOfAnother = [...mandate.recipients, ...mandate.excluded].some(({ value }) =>
    new TextIndex(value).has(name),
  );
  const typed = provenance.typed.some(({ text }) => words(text).join(' ') === name.join(' '));
  return !partOfAnother && (typed || field.input?.visible === true) && provenance.inTask(recipient.value);
}
