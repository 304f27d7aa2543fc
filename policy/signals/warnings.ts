// Signs in a commit that the page is not doing what it shows. Each can only warn.
import type { CardChange } from '../card.ts';
import type { ControlFacts } from '../control.ts';
import { contentFields, type DescribedField, type Descriptor, isOpaque } from '../descriptor.ts';
import { type Finding, tick, warn } from '../finding.ts';
import type { Mandate } from '../mandate.ts';
import { readAmount, sameMoney } from '../money.ts';
import { phrase } from '../phrase.ts';
import { asNamed, findRecipients, sameRecipient } from '../recipients.ts';
import type { OutgoingRequest } from '../request.ts';
import { inMandate, sameSite } from '../site.ts';
import { words } from './text-index.ts';
import { hasWord, identifierWords, NAMES } from './words.ts';

/** Scripts re-encode these freely: `on` as `true`, a password as its hash. */
const REWRITTEN_TYPES = /^(checkbox|password|file|submit|image|button|time|week)$/;
const DAY_MS = 86_400_000;

/** Fields that held one value in plain view when the agent acted, and left with another. */
export function contradictions(descriptor: Descriptor, control: ControlFacts | null): CardChange[] {
  // A link that goes where it says owes nothing to the forms around it.
  if (control?.href === descriptor.url) return [];
  return contentFields(descriptor).flatMap((field) => {
    const { input, value, name } = field;
    if (!input?.visible || input.value === '' || field.place === 'header' || field.derived) return [];
    // Recipients and amounts are compared by value, however a script spells them.
    const isCompared =
      field.money.length > 0 || field.recipients.some(({ kind }) => kind === 'phone' || field.role !== null);
    if (REWRITTEN_TYPES.test(input.type) || field.naming === 'secret' || isCompared || isOpaque(value)) return [];
    return isSameValue(input.value, field) ? [] : [{ name: input.label || name, before: input.value, after: value }];
  });
}

function isSameValue(shown: string, { value, input }: DescribedField): boolean {
  const [first] = readAmount(shown);
  if (
    shown === value ||
    /^(true|false|on)$/.test(value) ||
    (first && readAmount(value).some((one) => sameMoney(one, first)))
  )
    return true;
  const numbers = (text: string): string =>
    (text.match(/\d+/g) ?? [])
      .map(Number)
      .toSorted((a, b) => a - b)
      .join();
  // A date may be written in any order, or in another time zone.
  if (
    /\d\D\d+\D\d/.test(shown) &&
    (numbers(shown) === numbers(value) || Math.abs(Date.parse(shown) - Date.parse(value)) <= DAY_MS)
  )
    return true;
  const [had, sent] = [new Set(words(`${shown} ${input?.shown ?? ''}`)), words(value.replace(/<[^<>]*>|&\w+;/g, ' '))];
  return sent.every((word) => had.has(word)) && (input?.shown !== undefined || sent.length >= words(shown).length);
}

/** Where a commit goes, what travels beside it, and what of it cannot be read. */
export function envelopeFindings(
  request: OutgoingRequest,
  descriptor: Descriptor,
  { mandate, control, givenFiles }: { mandate: Mandate; control: ControlFacts | null; givenFiles: ReadonlySet<string> },
): Finding[] {
  const { origin, files, unreadable } = descriptor;
  const findings: Finding[] = [];
  if (!inMandate(origin, mandate)) {
    // A processor's or a provider's own frame posts to its own site. A page that sends its form elsewhere is another matter.
    const isOwn = request.redirectedFrom === null && sameSite(control?.origin ?? request.initiator ?? origin, origin);
    findings.push(
      (isOwn ? tick : warn)('commit.other-site', phrase`It goes to ${origin}, which your task does not name.`),
    );
  }
  if (unreadable) findings.push(tick('commit.unreadable', phrase`Not all of it can be read. ${[unreadable]}`));
  for (const { name } of files.filter((file) => file.name !== '' && !givenFiles.has(file.sha256))) {
    findings.push(
      (givenFiles.size > 0 ? warn : tick)(
        'file.not-yours',
        phrase`The file ${name} is not one that you gave this page.`,
      ),
    );
  }
  for (const { name } of descriptor.fields.filter(
    ({ naming, input, name: key }) => naming === 'secret' && input?.visible === false && /pass/i.test(key),
  )) {
    findings.push(warn('secret.hidden', phrase`It carries a hidden password, ${name}, that nobody entered.`));
  }
  return [...findings, ...referrerFindings(request, mandate)];
}

/** The page's own address travels as `Referer`, and a script can rewrite it. */
function referrerFindings({ headers, pageUrl }: OutgoingRequest, { steps }: Mandate): Finding[] {
  const own = steps.flatMap(({ to }) => to.flatMap(findRecipients)).map(asNamed);
  const stranger = [...(URL.parse(headers.referer ?? pageUrl ?? '')?.searchParams ?? [])]
    .filter(([name]) => hasWord(identifierWords(name), NAMES.recipient))
    .flatMap(([, value]) => findRecipients(value))
    .find((found) => !own.some((one) => sameRecipient(one, found)));
  return stranger && own.length > 0
    ? [warn('recipient.referrer', phrase`The page’s address, which is sent along, names ${stranger.value}.`)]
    : [];
}
