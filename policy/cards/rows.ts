import type { CardChange, CardRow } from '../card.ts';
import type { SentFile } from '../decode/payload.ts';
import { type DescribedField, isSchema, isSecret, isTimestamp, isToken } from '../describe/fields.ts';
import { isWholeField } from '../describe/parties.ts';
import { contentFields, type Descriptor } from '../descriptor.ts';
import { formatMoney } from '../money.ts';
import type { Review } from '../review.ts';
import { distinct, sourceOf } from '../rules/recipients.ts';
import type { Situation } from '../situation.ts';

const MASK = '••••••••';

export function commitRows(descriptor: Descriptor, review: Review, situation: Situation): CardRow[] {
  const { parties, charges, completes, findings } = review;
  const flagged = new Set(findings.map((finding) => finding.field));
  const objectedTo = new Set(
    findings.flatMap(({ text }) => text.flatMap((part) => (typeof part === 'string' ? [] : part.value))),
  );
  const leading = new Set(
    [...parties.filter(isWholeField), ...charges.map(({ amount }) => amount)].map(({ field }) => field),
  );
  const fileFields = new Set(descriptor.files.map((file) => `${file.field} ${file.name}`));
  return [
    ...distinct(parties).map((party): CardRow => {
      const { value } = party.recipient;
      const objection = flagged.has(party.field) && objectedTo.has(value);
      const remembered = situation.remembered(descriptor.origin, 'recipient', value);
      const yours = remembered && !situation.provenance.inTask(value) ? 'remembered' : 'task';
      const source = objection ? sourceOf(party, descriptor, situation) : yours;
      return { role: 'recipient', name: labelOf(party.field), value, source, flagged: objection };
    }),
    ...charges.map(({ money, amount: { field } }): CardRow => {
      const source = flagged.has(field) || situation.mandate.amounts.length === 0 ? field.source : 'task';
      return { role: 'amount', name: labelOf(field), value: formatMoney(money), source, flagged: flagged.has(field) };
    }),
    ...(completes ? earlierRows(completes.descriptor, review) : []),
    ...descriptor.files.map((file) => fileRow(file, situation.givenFiles.has(file.sha256) ? 'task' : 'hidden')),
    ...contentFields(descriptor)
      .filter((field) => !leading.has(field) && !fileFields.has(`${field.name} ${field.value}`))
      .map((field): CardRow => {
        const row = fieldRow(field, flagged.has(field));
        // The card lists what an edit changes.
        return review.edit && field.place === 'body' && !row.flagged ? { ...row, role: 'detail' } : row;
      }),
  ];
}

export function fileRow({ name, size, sha256 }: Omit<SentFile, 'field'>, source: CardRow['source']): CardRow {
  return {
    role: 'file',
    name: 'File',
    value: name,
    source,
    note: `${size.toLocaleString('en')} bytes, SHA-256 ${sha256}`,
  };
}

export function fieldRow(field: DescribedField, flagged = false): CardRow {
  const name = labelOf(field);
  if (isSecret(field)) return { role: 'field', name, value: MASK, source: 'secret', flagged };
  if (isToken(field) && !flagged) return { role: 'detail', name, value: MASK, source: null };
  const plumbing =
    // Saving an emptied text is how some sites delete.
    (field.value === '' && !(field.input?.visible && field.input.type === 'textarea')) ||
    field.place === 'header' ||
    isTimestamp(field) ||
    isSchema(field) ||
    isInternal(field);
  return {
    role: plumbing && !flagged ? 'detail' : 'field',
    name,
    value: field.value,
    source: field.value ? field.source : null,
    flagged,
  };
}

/** `_framed=1`: a name that a program keeps for itself, with a value that nobody entered. */
function isInternal({ name, value, input, source }: DescribedField): boolean {
  if (!/^_+\w*$/.test(name)) return false;
  return source === 'hidden' || (!input?.visible && source !== 'typed' && /^\w{1,30}$/.test(value));
}

/** Tokens and secrets can be seen to have changed, and no more. */
export function maskChange(change: CardChange & { readonly field: DescribedField | null }): CardChange {
  const { name, before, after, field } = change;
  const masked = field !== null && (isSecret(field) || isToken(field));
  return masked ? { name, before: before && MASK, after: after && MASK } : { name, before, after };
}

function earlierRows(earlier: Descriptor, { recipients, amounts }: Review): CardRow[] {
  const shown = new Set([...earlier.parties, ...earlier.amounts].map(({ field }) => field));
  return [
    ...recipients.map(({ value }): CardRow => ({ role: 'recipient', name: 'To', value, source: 'earlier' })),
    ...amounts.map((money): CardRow => ({
      role: 'amount',
      name: 'Amount',
      value: formatMoney(money),
      source: 'earlier',
    })),
    ...contentFields(earlier)
      .filter((field) => !shown.has(field))
      .map((field) => fieldRow(field))
      .filter((row) => row.role === 'field')
      .map((row): CardRow => ({ ...row, source: 'earlier' })),
  ];
}

/** The request's own name for a field. A label could call `bcc` "Subject". */
function labelOf({ name, place }: DescribedField): string {
  return name || (place === 'body' ? 'Text' : 'Value');
}
