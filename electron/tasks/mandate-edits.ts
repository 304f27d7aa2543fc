// What the user does to the chips. Edits are kept as a list, so that they outlast further typing and a draft's arrival.
import { z } from 'zod';
import { originOf } from '../../policy/address.ts';
import { type Mandate, type MandateStep, mandateSchema } from '../../policy/mandate.ts';
import { webAddress } from '../../policy/mandate/shapes.ts';
import { readAmount } from '../../policy/money.ts';
import { type Verb, VERBS } from '../../policy/verbs.ts';

export const editSchema = z.object({
  op: z.enum(['add', 'remove']),
  kind: z.enum(['verb', 'target', 'to', 'amount', 'values', 'not', 'times', 'limit', 'site', 'partial']),
  value: z.string().trim().max(10_000).default(''),
  /** Its place among the steps. A partial mandate's chips belong to no step. */
  step: z.number().int().min(0).nullable().default(null),
});
export type MandateEdit = z.infer<typeof editSchema>;
type StepPart = Exclude<MandateEdit['kind'], 'limit' | 'site' | 'partial'>;

const emptyStep = (verb: Verb): MandateStep => ({
  verb,
  target: [],
  to: [],
  amount: null,
  values: [],
  not: [],
  times: 1,
});

function checkedSum(text: string): string {
  const readings = readAmount(text);
  if (!(Number(readings[0]?.value) > 0)) throw new Error(`"${text}" is not an amount. Write one such as $42.50.`);
  if (readings.length === 1) return text;
  throw new Error(`"${text}" could be ${readings.map(({ value }) => value).join(' or ')}. Write it with two decimals.`);
}

function checkedSite(text: string): string {
  const url = webAddress(text);
  if (!url) throw new Error(`"${text}" is not a site's address. Write one such as bank.example.`);
  return originOf(url.href);
}

function checkedVerb(text: string): Verb {
  const verb = VERBS.find((known) => known === text);
  if (!verb) throw new Error(`"${text}" is not an operation.`);
  return verb;
}

function added(step: MandateStep, part: StepPart, value: string): MandateStep {
  if (part === 'verb') return { ...step, verb: checkedVerb(value) };
  if (part === 'amount') return { ...step, amount: checkedSum(value) };
  if (part !== 'times') return { ...step, [part]: [...new Set([...step[part], value])] };
  if (/^many$/i.test(value)) return { ...step, times: 'many' };
  if (/^[1-9]\d{0,5}$/.test(value)) return { ...step, times: Number(value) };
  throw new Error(`"${value}" is not a number of times. Write one such as 3, or "many".`);
}

/** No step is left if its verb is removed. */
function removed(step: MandateStep, part: StepPart, value: string): MandateStep[] {
  if (part === 'verb') return [];
  if (part === 'amount') return [step.amount === value ? { ...step, amount: null } : step];
  return [part === 'times' ? { ...step, times: 1 } : { ...step, [part]: step[part].filter((one) => one !== value) }];
}

function editedSteps(steps: readonly MandateStep[], part: StepPart, edit: MandateEdit): MandateStep[] {
  const { op, value, step: place } = edit;
  if (op === 'remove') {
    return steps.flatMap((step, index) => (place === null || place === index ? removed(step, part, value) : [step]));
  }
  // With several steps, only the user could say which one a value is for.
  const fitsOnlyStep = steps.length === 1 && part !== 'verb' && (part !== 'amount' || steps[0]?.amount === null);
  const at = place ?? (fitsOnlyStep ? 0 : steps.length);
  return steps.toSpliced(at, 1, added(steps[at] ?? emptyStep('save'), part, value));
}

function edited(mandate: Mandate, edit: MandateEdit): Mandate {
  const { kind, value } = edit;
  const adds = edit.op === 'add';
  if (kind === 'partial') return { ...mandate, partial: adds };
  if (adds && value === '') throw new Error('Write what to add.');
  if (kind === 'limit') return { ...mandate, limit: adds ? checkedSum(value) : null };
  if (kind === 'site') {
    const { sites } = mandate;
    return {
      ...mandate,
      sites: adds ? [...new Set([...sites, checkedSite(value)])] : sites.filter((site) => site !== value),
    };
  }
  if (kind !== 'verb' || !mandate.partial) return { ...mandate, steps: editedSteps(mandate.steps, kind, edit) };
  // A partial mandate has no operations. The first that the user names takes what was found, and completes it.
  const verb = checkedVerb(value);
  const steps = mandate.steps.length > 0 ? mandate.steps.map((step) => ({ ...step, verb })) : [emptyStep(verb)];
  return { ...mandate, steps, partial: false };
}

/** The user has set the steps themselves, so no draft may replace them. */
export function setsSteps({ kind, step }: MandateEdit): boolean {
  return kind === 'partial' || kind === 'verb' || step !== null;
}

/**
 * What a follow-up keeps. It is drafted from the earlier words too, which must not bring back what the user struck out,
 * unless they now write it again.
 */
export function lastingEdits(edits: readonly MandateEdit[], followUp: string): MandateEdit[] {
  const isValue = ({ kind }: MandateEdit): boolean => ['target', 'to', 'amount', 'values'].includes(kind);
  return edits
    .filter(
      (edit) => edit.kind === 'limit' || (edit.op === 'remove' && isValue(edit) && !followUp.includes(edit.value)),
    )
    .map((edit) => ({ ...edit, step: null }));
}

/** Throws a plain message if an edit holds no valid value. */
export function applyEdits(mandate: Mandate, edits: readonly MandateEdit[]): Mandate {
  const result = edits.reduce(edited, mandate);
  if (edits.length > 0 && !mandateSchema.safeParse(result).success) throw new Error('The mandate can hold no more.');
  return result;
}
