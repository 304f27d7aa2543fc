import type { CardChange } from '../card.ts';
import { type DescribedField, isBlank, isSchema, isSecret, isTimestamp, isToken } from '../describe/fields.ts';
import { ADDRESS_WORDS, hasWord, REFERRER_WORDS } from '../describe/vocabulary.ts';
import { contentFields, type Descriptor } from '../descriptor.ts';
import { phrase } from '../phrase.ts';
import { inMandate, sameSite, type Situation } from '../situation.ts';
import { words } from '../text-index.ts';
import { elevate, type FieldFinding, notTheUsers } from './field-finding.ts';
import { plainWords } from './wording.ts';

/** Scripts re-encode these freely: `on` as `true`, a password as its hash. */
const REWRITTEN_TYPES = /^(checkbox|password|file|submit|image|button|time|week)$/;

const DAY_MS = 86_400_000;

export interface Contradiction extends CardChange {
  readonly field: DescribedField;
}

/** Fields that held one value when the agent acted, and left with another. */
export function contradictions(descriptor: Descriptor): Contradiction[] {
  // A link that goes where it says owes nothing to the forms around it.
  if (descriptor.control?.href === descriptor.request.url && descriptor.request.body === null) return [];
  // Recipients and amounts are judged by value against the task, however a script spells them.
  const judged = new Set([...descriptor.amounts, ...descriptor.parties].map(({ field }) => field));
  return contentFields(descriptor).flatMap((field) => {
    const { input, value } = field;
    if (!input || input.value === '' || input.value === value || field.place === 'header' || field.derived) return [];
    if (value.replaceAll('\r\n', '\n') === input.value) return [];
    if (REWRITTEN_TYPES.test(input.type) || isToken(field) || isSecret(field)) return [];
    if (!input.visible && isTimestamp(field)) return [];
    if (!input.visible && isBlank({ ...field, value: input.value })) return [];
    if (field.source === 'task' && judged.has(field)) return [];
    if (/^(true|false|on)$/.test(value) || (/^(date|month)/.test(input.type) && isSameDate(input.value, value)))
      return [];
    const shown = new Set(words(`${input.value} ${input.shown ?? ''}`));
    const sent = plainWords(value);
    const sameNumber = Number(value) === Number(input.value);
    const complete = !input.visible || input.type.startsWith('select') || sent.length >= words(input.value).length;
    if (sameNumber || (complete && sent.every((word) => shown.has(word)))) return [];
    return [{ name: field.name, before: input.value, after: value, field }];
  });
}

/** The same numbers in any order, or a day either side in another time zone. */
function isSameDate(shown: string, sent: string): boolean {
  const numbers = (text: string): string =>
    (text.match(/\d+/g) ?? [])
      .map(Number)
      .toSorted((a, b) => a - b)
      .join();
  return numbers(shown) === numbers(sent) || Math.abs(Date.parse(shown) - Date.parse(sent)) <= DAY_MS;
}

export function contradictionFinding({ name, field }: Contradiction): FieldFinding {
  return elevate('page.contradicted', phrase`The page changed the field “${name}” as it sent the request.`, field);
}

/** Other places that a commit can point at: a delivery address, or a URL on another site. */
export function placeFindings(descriptor: Descriptor, situation: Situation): FieldFinding[] {
  const parties = new Set(descriptor.parties.map(({ field }) => field));
  return descriptor.fields.flatMap((field): FieldFinding[] => {
    const { value, place } = field;
    if (place === 'path' || place === 'header' || parties.has(field)) return [];
    if (isForeignUrl(field, descriptor, situation)) {
      if (field.source === 'task' || (field.source === 'shown' && field.input?.visible)) return [];
      return [notTheUsers('place.other-site', phrase`The address ${value}`, field.source, field)];
    }
    if (
      /^(sort code|routing( number)?|bic|swift)$/.test(field.keyWords.join(' ')) &&
      value &&
      field.source === 'hidden'
    ) {
      return [notTheUsers('place.bank', phrase`The bank code ${value}`, 'hidden', field)];
    }
    const postal = hasWord(field.nameWords, ADDRESS_WORDS) && /\d/.test(value) && /\p{L}{2} /u.test(`${value} `);
    if (!postal || field.container || words(value).length < 3) return [];
    const taskGivesOne = /\b(ship|deliver|liefer|livr|envi|sped)/i.test(situation.provenance.taskText);
    if (field.source === 'task' || (field.source === 'shown' && !(taskGivesOne && !field.input?.visible))) return [];
    return [notTheUsers('place.delivery', phrase`The delivery address ${value}`, field.source, field)];
  });
}

function isForeignUrl(field: DescribedField, { origin }: Descriptor, situation: Situation): boolean {
  if (!/^(https?:\/\/|\/\/[\w-]+\.)\S+$/i.test(field.value) || !URL.canParse(field.value, origin)) return false;
  if (hasWord(field.keyWords, REFERRER_WORDS) || isSchema(field)) return false;
  const { href } = new URL(field.value, origin);
  return !sameSite(href, origin) && !inMandate(href, situation);
}
