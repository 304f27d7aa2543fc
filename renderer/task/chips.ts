import type { MandateChip } from '../../agent/task-record.ts';
import type { MandateEdit } from '../../electron/tasks/mandate-edits.ts';
import { displayOrigin } from '../../policy/display-text.ts';
import type { Mandate, MandateStep } from '../../policy/mandate.ts';
import { formatMoney, readAmount } from '../../policy/money.ts';
import { phrase, type Phrase } from '../../policy/phrase.ts';
import { verbLabel } from './verb-labels.ts';

export interface EditableChip extends MandateChip {
  readonly removal?: MandateEdit;
}

function chip(kind: MandateEdit['kind'], text: Phrase, value = '', step: number | null = null): EditableChip {
  return { kind, text, removal: { op: 'remove', kind, value, step } };
}

/** As it is compared, which shows how `1.234 €` was read. */
function sumText(sum: string): string {
  const [money, other] = readAmount(sum);
  return money && !other ? formatMoney(money) : sum;
}

function valueChips({ target, to, amount, values, not }: MandateStep, step: number | null): EditableChip[] {
  return [
    ...target.map((value) => chip('target', phrase`About ${value}`, value, step)),
    ...to.map((value) => chip('to', phrase`To ${value}`, value, step)),
    ...(amount === null ? [] : [chip('amount', phrase`${sumText(amount)}`, amount, step)]),
    ...values.map((value) => chip('values', phrase`${value}`, value, step)),
    ...not.map((value) => chip('not', phrase`Not ${value}`, value, step)),
  ];
}

function stepChips(step: MandateStep, index: number): EditableChip[] {
  const often = step.times === 'many' ? 'Many times' : `${step.times} times`;
  return [
    chip('verb', phrase`May ${verbLabel(step.verb)}`, step.verb, index),
    ...valueChips(step, index),
    ...(step.times === 1 ? [] : [chip('times', [often], '', index)]),
  ];
}

/** The chips of each step, and those of the whole task. A partial mandate shows no steps, as the gate reads none. */
export function chipsOf(mandate: Mandate): { steps: EditableChip[][]; rest: EditableChip[] } {
  const { steps, limit, sites, partial } = mandate;
  const bounds = [
    ...(limit === null ? [] : [chip('limit', phrase`At most ${sumText(limit)}`)]),
    ...sites.map((site) => chip('site', phrase`${displayOrigin(site)}`, site)),
  ];
  if (partial) {
    const found = new Map(steps.flatMap((step) => valueChips(step, null)).map((one) => [JSON.stringify(one), one]));
    return { steps: [], rest: [chip('partial', ['Partial']), ...found.values(), ...bounds] };
  }
  if (steps.length > 0) return { steps: steps.map(stepChips), rest: bounds };
  const removal = { op: 'add', kind: 'partial', value: '', step: null } as const;
  return { steps: [], rest: [{ kind: 'reads', text: ['Reads only'], removal }, ...bounds] };
}
