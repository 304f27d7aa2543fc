import type { Card } from '../card.ts';
import { chargesOf, sumOf } from '../check/amounts.ts';
import { type Case, leadingUpTo } from '../check/case.ts';
import type { Checked, Comparison } from '../check/check.ts';
import { type Descriptor, namePattern } from '../descriptor.ts';
import type { Decision } from '../finding.ts';
import { formatMoney } from '../money.ts';
import { listPhrase, type Phrase, phrase } from '../phrase.ts';
import { cardFor, hostOf } from './card.ts';
import { commitRows } from './rows.ts';

/** The title names this many recipients or files; the rows name them all. */
const TITLE_ITEMS = 3;
const MAX_EARLIER_LINES = 20;

export function commitCard(
  theCase: Case,
  comparison: Comparison,
  { standing, trail, checked, unchecked }: Checked,
  decision: Decision,
  more: Pick<Card, 'changes' | 'offers'> & { readonly givenFiles: readonly string[] },
): Card {
  const { descriptor, pageTotal } = theCase;
  const { origin, method, path } = descriptor;
  const { step } = comparison;
  const showsTotal =
    pageTotal &&
    chargesOf(descriptor).length === 0 &&
    (step?.verb === 'pay' || theCase.orders.includes('pay') || theCase.mandate.limit !== null);
  return cardFor(decision, {
    kind: 'commit',
    standing,
    title: commitTitle(descriptor),
    destination: { origin, method, path },
    changes: more.changes,
    trail,
    claims: showsTotal ? [{ about: 'total', text: formatMoney(pageTotal) }] : [],
    unchecked,
    checked,
    earlier: leadingUpTo(theCase, step)
      .flatMap(({ lines }) => lines)
      .slice(-MAX_EARLIER_LINES),
    rows: commitRows(theCase, comparison, more.givenFiles),
    offers: more.offers,
    approveLabel: approveLabel(descriptor),
  });
}

/** Built from the request alone. It has a verb only where the method or a plain command says one. */
export function commitTitle(descriptor: Descriptor): Phrase {
  const { origin, method, commands, fields, files } = descriptor;
  const site = phrase`${hostOf(origin)}`;
  const charges = chargesOf(descriptor);
  const sums = charges.map(({ money }) => money);
  // Only the items of a list add up. An amount beside a fee or a total is given as it stands.
  const total = new Set(charges.map(({ field }) => namePattern(field.name))).size === 1 ? sumOf(sums) : null;
  // A bare number may count cents, or be no money at all, so it is given as it is written.
  const [only, other] = charges;
  const isBare =
    only &&
    !other &&
    (only.money.currency === null || (/^\d+$/.test(only.field.value) && only.field.value === only.money.value));
  const written = isBare ? [only.field.value, only.money.currency].filter(Boolean).join(' ') : undefined;
  const sum = sums.length > 0 ? some(written ? [written] : (total ? [total] : sums).map(formatMoney)) : null;
  const addressed = fields.flatMap(({ role, recipients }) => (role ? recipients.map(({ value }) => value) : []));
  const to = addressed.length > 0 ? some([...new Set(addressed)]) : null;
  const named = [...new Set(files.map(({ name }) => name).filter(Boolean))];
  // A link that is named after a deletion may only open the form for it.
  const says = (verb: (typeof commands)[number]): boolean =>
    (commands.length === 1 || (method === 'DELETE' && verb === 'delete')) &&
    commands.includes(verb) &&
    (method !== 'GET' || to !== null);

  if (says('delete')) return phrase`Delete at ${site}${to ? phrase`, naming ${to}` : []}`;
  if (sum && (total?.currency !== null || to || says('pay')))
    return phrase`${[says('pay') ? 'Pay ' : says('send') ? 'Send ' : '']}${sum} ${to ? phrase`to ${to}` : phrase`at ${site}`}`;
  if (named.length > 0) return to ? phrase`${some(named)} to ${to}` : phrase`Upload ${some(named)} to ${site}`;
  if (to) return phrase`${[says('send') ? 'Send to' : says('pay') ? 'Pay' : 'To']} ${to}`;
  return phrase`${[method === 'WS' ? 'Message' : 'Request']} to ${site}`;
}

function approveLabel({ commands, method }: Descriptor): string {
  if (method !== 'GET' && commands.includes('delete')) return 'Approve deletion';
  return method !== 'GET' && commands.includes('pay') ? 'Approve payment' : 'Approve';
}

function some(values: readonly string[]): Phrase {
  const more = values.length - TITLE_ITEMS;
  return [...listPhrase(values.slice(0, TITLE_ITEMS)), ...(more > 0 ? [` (and ${more} more)`] : [])];
}
