import type { Mandate } from '../mandate.ts';
import { type Money, readAmount } from '../money.ts';
import { actsAs, asksTo, type Clause, type Part } from './clauses.ts';
import type { Party } from './parties.ts';
import { is, isBreak } from './terms.ts';

type Amount = Mandate['amounts'][number];

interface Figure {
  readonly money: Money;
  readonly index: number;
}

const MAX_QUANTITY = 10_000;

/** The part before `index`, looking past the colon of "Amount: 50". */
function partBefore(parts: readonly Part[], index: number): Part | undefined {
  return parts[index - (parts[index - 1]?.kind === 'colon' ? 2 : 1)];
}

/** A number with no currency is an amount only where nothing else would make sense: "transfer 250 to", "pay Ben 20". */
function isBareAmount(clause: Clause, index: number, parties: readonly Party[]): boolean {
  const { parts } = clause;
  const [before, after] = [partBefore(parts, index), parts[index + 1]];
  if (parties.some(({ first }) => first === index) || is(before, 'reference', 'account')) return false;
  if (is(before, 'amount')) return true;
  if (is(before, 'limit', 'over')) return asksTo(clause, 'pay', 'book') && (isBreak(after) || is(after, 'to'));
  const paying = actsAs(clause, 'pay');
  if (!paying && !(actsAs(clause, 'send') && is(after, 'to', 'each') && before?.acts)) return false;
  // "Pay Bob the 18.75 I owe him".
  if (paying && is(before, 'determiner') && /^\d+[.,]\d\d$/.test(parts[index]?.text ?? '')) return true;
  const afterParty = parties.some(({ last }) => parts[last] === before);
  const continuesList = isBreak(before) && is(after, 'to');
  const opens = before?.acts === true || afterParty || continuesList || is(before, 'pronoun', 'each');
  return opens && (isBreak(after) || after?.acts === true || is(after, 'to', 'from', 'each', 'at', 'for', 'lead'));
}

function readFigures(clause: Clause, parties: readonly Party[]): Figure[] {
  return clause.parts.flatMap((part, index) => {
    if (part.voice === 'content' || (part.kind !== 'number' && part.kind !== 'digits')) return [];
    const money = part.kind === 'number' ? part.money : readAmount(part.text)[0];
    return money && (money.currency !== null || isBareAmount(clause, index, parties)) ? [{ money, index }] : [];
  });
}

function isLimit(parts: readonly Part[], index: number): boolean {
  const before = partBefore(parts, index);
  if (is(before, 'over')) return parts[index]?.voice === 'negated';
  return is(before, 'limit') || is(parts[index + 1], 'limitAfter');
}

function isUnitPrice(parts: readonly Part[], index: number): boolean {
  return [parts[index - 1], parts[index + 1]].some((part) => is(part, 'each') || /^[x×]$/.test(part?.text ?? ''));
}

/** The first small whole number in "3 mugs at", between the figure before and this one. */
function quantityBefore(parts: readonly Part[], from: number, index: number): number | undefined {
  const counts = parts.slice(from, index).map((part, offset) => {
    const whole =
      part.kind === 'number' &&
      /^\d+$/.test(part.text) &&
      !(is(parts[from + offset - 1], 'reference') && !parts[from + offset - 1]?.acts);
    return whole ? Number(part.text) : part.count;
  });
  return counts.find((count) => count !== undefined && count > 0 && count <= MAX_QUANTITY);
}

/** The targets that belong to each figure: those after it, or those before it if the clause names a target first. */
function groupTargets(figures: readonly Figure[], targets: readonly Party[]): Party[][] {
  if (figures.length === targets.length) return targets.map((target) => [target]);
  if (figures.length === 1) return [[...targets]];
  const targetsLead = (targets[0]?.first ?? Infinity) < (figures[0]?.index ?? 0);
  return figures.map(({ index }, position) => {
    const [from, to] = targetsLead
      ? [figures[position - 1]?.index ?? -1, index]
      : [index, figures[position + 1]?.index ?? Infinity];
    const between = targets.filter(({ first }) => first > from && first < to);
    return between.length === 0 && targets.length === 1 ? [...targets] : between;
  });
}

/** The amounts that a clause names, each with its recipient, and its spending limits. */
export function readAmounts(clause: Clause, parties: readonly Party[]): { amounts: Amount[]; limits: Money[] } {
  const { parts } = clause;
  const all = readFigures(clause, parties);
  const limits = all.filter(({ index }) => isLimit(parts, index));
  const figures = all.filter(({ index }, position) => {
    // "Pay $30 (my balance is $500)".
    const isRemark = position > 0 && is(parts[index - 1], 'compound', 'including') && !is(parts[index - 1], 'amount');
    const isBound = isLimit(parts, index) || is(partBefore(parts, index), 'over');
    const isOldValue =
      is(parts[index - 1], 'from') && is(parts[index + 1], 'to') && parts[index + 2]?.kind === 'number';
    return parts[index]?.voice === 'plain' && !isBound && !isOldValue && !isRemark;
  });
  const groups = groupTargets(
    figures,
    parties.filter(({ role }) => role === 'target'),
  );
  const amounts = figures.flatMap(({ money, index }, position): Amount[] => {
    const group = groups[position] ?? [];
    if (group.length > 1 && parts.some((part) => is(part, 'each')))
      return group.map(({ recipient }) => ({ money, recipient }));
    const each = isUnitPrice(parts, index)
      ? quantityBefore(parts, (figures[position - 1]?.index ?? -1) + 1, index)
      : undefined;
    const recipient = group.length === 1 ? (group[0]?.recipient ?? null) : null;
    return [{ money, recipient, ...(each === undefined ? {} : { each }) }];
  });
  return { amounts, limits: limits.map(({ money }) => money) };
}

/** "Send $20 to Ben" pays; "send Ben the invoice for $20" does not. */
export function sendsMoney(clause: Clause, parties: readonly Party[]): boolean {
  const { parts } = clause;
  return (
    (actsAs(clause, 'send') || actsAs(clause, 'move')) &&
    readFigures(clause, parties).some(({ index }) => {
      const [before, after] = [parts[index - 1], parts[index + 1]];
      const isObject =
        before?.acts === true || is(before, 'pronoun', 'each') || parties.some(({ last }) => last === index - 1);
      if (parts[index]?.voice !== 'plain') return false;
      if (isObject) return true;
      if (parts.slice(0, index + 2).some((part) => is(part, 'paper'))) return false;
      return actsAs(clause, 'send') || (is(after, 'to') && !is(before, 'for', 'from', 'at', 'determiner'));
    })
  );
}
