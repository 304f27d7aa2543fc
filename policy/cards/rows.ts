import type { CardChange, CardRow } from '../card.ts';
import { chargesOf, payeesOf } from '../check/amounts.ts';
import { type Case, sourceOf } from '../check/case.ts';
import type { Comparison } from '../check/check.ts';
import { names, partiesOf } from '../check/recipients.ts';
import type { SentFile } from '../decode/payload.ts';
import { type DescribedField, type Descriptor, isOpaque } from '../descriptor.ts';
import { formatMoney } from '../money.ts';

const MASK = '••••••••';

/** Recipients, each beside its sum; other sums; files; then the other fields, changes first. */
export function commitRows(theCase: Case, { step, fields }: Comparison, givenFiles: readonly string[]): CardRow[] {
  const { descriptor, served, knownRecipients } = theCase;
  const accounts = new Map(fields);
  const parties = partiesOf(theCase);
  const charges = chargesOf(descriptor);
  const payments = charges.map((charge) => ({ charge, payees: payeesOf(charge, charges, parties) }));
  const paired = payments.filter(
    ({ payees }) => payees.length === 1 && payments.filter((other) => other.payees[0] === payees[0]).length === 1,
  );
  const marked = (at: number, value: string): Pick<CardRow, 'source' | 'flagged'> => ({
    source: accounts.get(at) === 'yours' ? 'task' : sourceOf(theCase, value),
    flagged: accounts.get(at) === 'flagged',
  });

  const recipients = parties.map((party): CardRow => {
    const { recipient, field, at } = party;
    const { charge } = paired.find(({ payees }) => payees[0] === party) ?? {};
    const yours = step?.to.some((words) => names(words, recipient)) ?? false;
    const source = yours
      ? 'task'
      : knownRecipients.includes(recipient.value)
        ? 'remembered'
        : sourceOf(theCase, recipient.value);
    const flagged =
      (!yours && accounts.get(at) === 'flagged') || (charge !== undefined && accounts.get(charge.at) === 'flagged');
    return {
      role: 'recipient',
      ...labelled(field),
      name: field.role ?? nameOf(field),
      value: recipient.value,
      amount: charge && formatMoney(charge.money),
      source,
      flagged,
    };
  });
  const amounts = charges
    .filter((charge) => !paired.some((payment) => payment.charge === charge))
    .map(({ money, field, at }): CardRow => ({
      role: 'amount',
      ...labelled(field),
      value: formatMoney(money),
      ...marked(at, field.value),
    }));
  const isWhole = ({ recipient, field }: (typeof parties)[number]): boolean =>
    field.value.trim().toLowerCase() === recipient.value.toLowerCase();
  const leading = new Set([...parties.filter(isWhole), ...charges].map(({ at }) => at));
  const files = descriptor.files.filter(({ name }) => name !== '');
  const rest = descriptor.fields.flatMap((field, at) => {
    if (
      field.place === 'path' ||
      field.container ||
      leading.has(at) ||
      files.some((file) => file.field === field.name && file.name === field.value)
    )
      return [];
    const row = { ...fieldRow(field), ...marked(at, field.value) };
    const isUnchanged =
      served.includes(at) ||
      (field.input?.visible === true && field.input.value === field.value && theCase.trail.changes.length > 0);
    const rank = accounts.has(at) ? 0 : 1;
    return [
      {
        rank,
        row: rank === 0 ? { ...row, role: 'field' as const } : isUnchanged ? { ...row, role: 'detail' as const } : row,
      },
    ];
  });
  return [
    ...recipients,
    ...amounts,
    ...files.map((file) => fileRow(file, givenFiles.includes(file.sha256) ? 'task' : 'hidden')),
    ...rest.toSorted((a, b) => a.rank - b.rank).map(({ row }) => row),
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

/** A value is folded away for what it looks like, never for its name. A masked one can be revealed. */
export function fieldRow(field: DescribedField): CardRow {
  const { value, naming, input } = field;
  const row = { ...labelled(field), value, source: null };
  if (naming === 'secret') return { ...row, role: 'field', value: MASK, unmasked: value };
  if (isOpaque(value)) return { ...row, role: 'detail', value: MASK, unmasked: value };
  // Saving an emptied text is how some sites delete.
  return { ...row, role: value === '' && !(input?.visible && input.type === 'textarea') ? 'detail' : 'field' };
}

/** Tokens and secrets can be seen to have changed, and no more. */
export function maskChanges(changes: readonly CardChange[], { fields }: Descriptor): CardChange[] {
  return changes.map(({ name, before, after }) => {
    const isSecret = fields.some((field) => field.name === name && field.naming === 'secret');
    const mask = (value: string | null): string | null => (value && (isSecret || isOpaque(value)) ? MASK : value);
    return { name, before: mask(before), after: mask(after) };
  });
}

/** The request's own name stays beside the label, which could call `bcc` "Subject". */
function labelled(field: DescribedField): Pick<CardRow, 'name' | 'label' | 'shown'> {
  const { input, value } = field;
  const shown = input?.value === value && input.shown !== value ? input.shown : undefined;
  return { name: nameOf(field), label: input?.label || undefined, shown };
}

function nameOf({ name, place }: DescribedField): string {
  return name || (place === 'body' ? 'Text' : 'Value');
}
