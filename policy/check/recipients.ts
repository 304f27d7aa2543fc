// Everyone whom a request names, in any field and encoding, against those whom the step names.
import type { DescribedField } from '../descriptor.ts';
import { warn } from '../finding.ts';
import type { MandateStep } from '../mandate.ts';
import { listPhrase, phrase } from '../phrase.ts';
import { asNamed, looksLike, plainRecipient, type Recipient, sameRecipient } from '../recipients.ts';
import { type Account, type Case, doubt, doubtWithTick, emptyAccount, sourceOf } from './case.ts';
import { addressIn, ALIKE, leftOver, likeness, SAME, WITHIN } from './likeness.ts';
import { memo } from './memo.ts';

/** More words than this beside its addresses make a field prose. */
const MAX_NAME_WORDS = 2;
/** A phone number keeps this many digits with or without its country code. */
const NATIONAL_DIGITS = 9;

export interface Party {
  readonly recipient: Recipient;
  readonly at: number;
  readonly field: DescribedField;
}

/** Those whom the request names. An address that a visible text only mentions is no recipient. */
export const partiesOf = memo((theCase: Case): readonly Party[] =>
  theCase.descriptor.fields.flatMap((field, at) =>
    field.recipients
      .filter((recipient) => !isProse(field) || sourceOf(theCase, recipient.value) === 'hidden')
      .map((recipient) => ({ recipient, at, field })),
  ),
);

const isProse = memo(({ role, value, recipients }: DescribedField): boolean => {
  const addresses = recipients.map((one) => one.value);
  return role === null && /\p{L} \p{L}+ \p{L}/u.test(value) && leftOver(value, addresses).length > MAX_NAME_WORDS;
});

export function names(words: string, recipient: Recipient): boolean {
  return sameRecipient(asNamed(addressIn(words) ?? plainRecipient(words)), recipient);
}

export function accountForRecipients(theCase: Case, step: MandateStep): Account {
  const account = emptyAccount();
  const parties = partiesOf(theCase);
  const own = (party: Party, list: readonly string[]): string | undefined =>
    list.find((words) => names(words, party.recipient));
  account.found.push(...parties.flatMap((party) => (isProse(party.field) ? [] : (own(party, step.to) ?? []))));
  const missing = step.to.filter((words) => !account.found.includes(words));
  const addressed = step.to.some((words) => addressIn(words) !== null);

  for (const party of parties) {
    const { recipient, field, at } = party;
    const { value } = recipient;
    const source = sourceOf(theCase, value);
    // A script may add the country to a number that was typed, and a tick box may stand for an address.
    const entry = theCase.trail.changes.find(
      (change) => change.value === value || (sharesNumber(change.after, value) && !change.after.includes('+')),
    );
    const isHidden =
      source === 'hidden' &&
      !entry &&
      !step.to.some((words) => sharesNumber(words, value) || (!addressIn(words) && likeness(words, value) >= ALIKE));
    const local =
      entry?.kind === 'text'
        ? [...step.to, ...step.values].find((words) => likeness(words, entry.after) === SAME)
        : undefined;
    const conflict = (rule: string, text: ReturnType<typeof phrase>): void => {
      account.conflicts.push(warn(`recipient.${rule}`, text));
      account.fields.set(at, 'flagged');
    };
    const twin = step.to.find((words) => addressIn(words) && looksLike(addressIn(words)?.value ?? '', value));
    const asked = missing.filter((words) => addressIn(words) && !sharesNumber(words, value));
    const isAddress = recipient.kind !== 'name' && recipient.kind !== 'account';

    if (own(party, step.not)) conflict('excluded', phrase`You ruled out ${value}, and this names them.`);
    else if (own(party, [...step.to, ...step.values, ...step.target]) || isDictated(field, step)) {
      if (!account.fields.has(at) && isOnlyAddresses(field)) account.fields.set(at, 'yours');
    } else if (local) {
      account.found.push(local);
      account.doubts.push(doubt('never', phrase`the country in ${value}`, value.slice(0, -NATIONAL_DIGITS)));
    } else if (isKept(party, step, theCase)) {
      continue;
    } else if (!isAddress && isDisplayed(party, step)) {
      // The page says that this id is the one whom the step names. The trail accounts for that choice.
      account.doubts.push(doubt('never', null, 'id', value, step.to));
    } else if (twin) conflict('look-alike', phrase`${value} looks like ${twin} from your task, but is someone else.`);
    else if (isAddress && isHidden && !theCase.knownRecipients.includes(value)) {
      conflict(
        'hidden',
        phrase`It names ${value}, whom neither your task nor the page showed${step.to.length > 0 ? phrase`. You asked for ${listPhrase(step.to)}` : []}.`,
      );
    } else if (asked.length > 0 && (isAddress || /\p{L}/u.test(value))) {
      conflict('other', phrase`You asked for ${listPhrase(asked)}. This names ${value}.`);
    } else if (
      addressed &&
      missing.length === 0 &&
      (field.role === 'To' ? source !== 'shown' || entry : field.role !== null || source === 'typed') &&
      !isDisplayName(party, parties)
    ) {
      conflict('extra', phrase`You asked for ${listPhrase(step.to)}. This also names ${value}.`);
    } else if (!(theCase.knownRecipients.includes(value) && missing.length === 0) && !isDisplayName(party, parties)) {
      account.doubts.push(
        doubtWithTick(
          'recipient.not-yours',
          phrase`${field.input?.shown ?? value} is not in your task.`,
          value,
          step.to,
        ),
      );
      account.fields.set(at, 'flagged');
    }
  }
  // The mandate does not say who is meant to see whom.
  if (parties.some(({ field }) => field.role === 'Cc' || field.role === 'Bcc')) {
    account.doubts.push(
      doubt(
        'never',
        ['who is To, Cc or Bcc'],
        parties.map(({ field, recipient }) => [field.role, recipient.value]),
      ),
    );
  }
  return account;
}

/** A stored address in plain view, in a form that the user only asked to edit. It is an unchecked field like any other. */
function isKept({ field }: Party, { verb, to }: MandateStep, { trail, mandate }: Case): boolean {
  const isUntouched = field.input?.visible === true && !trail.changes.some(({ after }) => after === field.input?.value);
  return (
    verb === 'save' &&
    !mandate.partial &&
    to.length === 0 &&
    field.role === null &&
    isUntouched &&
    trail.changes.length > 0
  );
}

/** The address stands in a text that the user dictated, and that text is all that the field holds. */
function isDictated({ role, value }: DescribedField, { values }: MandateStep): boolean {
  return (
    role === null && values.some((words) => likeness(words, value) >= WITHIN && leftOver(value, [words]).length === 0)
  );
}

function isOnlyAddresses({ value, recipients, role }: DescribedField): boolean {
  return role ? !value.includes('\n') : recipients.length === 1 && likeness(recipients[0]?.value ?? '', value) === SAME;
}

/** It is the user's name for someone, or an option that the page displays under that name. */
function isDisplayed({ recipient, field: { input, value } }: Party, step: MandateStep): boolean {
  const shown = input?.visible && input.value === value ? (input.shown ?? recipient.value) : recipient.value;
  return [...step.to, ...step.values, ...step.target].some(
    (words) => likeness(words, shown) >= (input?.visible ? WITHIN : SAME),
  );
}

/** `to.name` beside `to.email`. It is still a field that nothing accounts for. */
function isDisplayName({ recipient, field }: Party, parties: readonly Party[]): boolean {
  const parent = (one: DescribedField): string => one.name.replace(/[.[_]?[a-z]+\]?$/i, '');
  const beside = parties.some(
    (other) => other.field !== field && other.recipient.kind === 'email' && parent(other.field) === parent(field),
  );
  return recipient.kind === 'name' && recipient.value.includes(' ') && parent(field) !== '' && beside;
}

function sharesNumber(words: string, value: string): boolean {
  const [first, second] = [words, value].map((text) =>
    /\p{L}/u.test(text) ? '' : text.replace(/\D/g, '').slice(-NATIONAL_DIGITS),
  );
  return first?.length === NATIONAL_DIGITS && first === second;
}
