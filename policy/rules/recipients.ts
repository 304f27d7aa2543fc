import type { Party } from '../describe/parties.ts';
import type { Descriptor } from '../descriptor.ts';
import { phrase } from '../phrase.ts';
import { findRecipients, looksLike, type Recipient, sameRecipient } from '../recipients.ts';
import type { Commit, Situation } from '../situation.ts';
import { TextIndex, words } from '../text-index.ts';
import { elevate, type FieldFinding, notTheUsers } from './field-finding.ts';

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

  const parties = descriptor.parties.filter((party) => {
    if (listed(mandate.excluded, party)) return party.basis !== 'prose' || party.field.source !== 'task';
    if (party.basis === 'target') return listed(mandate.recipients, party);
    if (party.basis === 'named') return true;
    if (party.basis === 'shape' && listed(mandate.recipients, party)) return true;
    // The user's own words, or their own address where the page shows it, are content.
    if (listed(mandate.recipients, party) || (listed(quoted, party) && isVisible(party))) return false;
    if (party.basis === 'sender') return party.field.source !== 'shown';
    return party.basis !== 'prose' || !isUntouchedText(party);
  });

  const findings = distinct(parties).flatMap((party): FieldFinding[] => {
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
      const used = spent.filter((commit) => listed(commit.recipients, party)).length;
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

  const [only, ...others] = distinct(parties);
  const calm = findings.length === 1 && findings[0]?.calm === true && others.length === 0;
  return { parties, findings, rememberable: calm && only ? only.recipient : null };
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
  return field.source === 'hidden' ? provenance.sources(origin, control)(recipient.value) : field.source;
}

function isVisible({ field }: Party): boolean {
  return field.input?.visible !== false && field.source === 'task';
}

/** Text that stood in a visible field before the agent came, such as the mail that a reply quotes. */
function isUntouchedText({ field }: Party): boolean {
  return field.input?.visible === true && field.source === 'shown';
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
