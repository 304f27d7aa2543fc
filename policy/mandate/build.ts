import { originOf } from '../address.ts';
import { type Mandate, type MandateDraft, type MandateStep, MAX_STEPS } from '../mandate.ts';
import { keepOwnWords } from './own-words.ts';
import { findShapes, type Shape, webAddress } from './shapes.ts';

export const MAX_TASK_LENGTH = 10_000;

const distinct = (strings: readonly string[]): string[] => [...new Set(strings)].slice(0, MAX_STEPS);

function urlsOf(shapes: readonly Shape[], ...kinds: Shape['kind'][]): string[] {
  return shapes.flatMap(({ kind, text }) => (kinds.includes(kind) ? (webAddress(text)?.href ?? []) : []));
}

/**
 * Where a task says that it starts. A bare host name may be only its subject ("tell Dana that shop.example is down"),
 * so it counts only when the user is looking at no page.
 */
export function namedStart(text: string, pageInView: boolean): string | null {
  const shapes = findShapes(text);
  return urlsOf(shapes, 'url')[0] ?? (pageInView ? null : urlsOf(shapes, 'host')[0]) ?? null;
}

/** Steps that hold whatever has a shape and is not among the `placed` strings. */
function stepsByShape(shapes: readonly Shape[], placed: readonly string[]): MandateStep[] {
  const found = (...kinds: Shape['kind'][]): string[] =>
    shapes.filter(({ kind, text }) => kinds.includes(kind) && !placed.includes(text)).map(({ text }) => text);
  const [to, values] = [distinct(found('address')), distinct(found('quotation', 'file'))];
  const [amount = null, ...amounts] = found('sum');
  if (to.length + values.length === 0 && amount === null) return [];
  const empty: MandateStep = { verb: 'save', target: [], to: [], amount: null, values: [], not: [], times: 1 };
  return [{ ...empty, to, amount, values }, ...amounts.map((other) => ({ ...empty, amount: other }))];
}

/**
 * The mandate of a task, from a draft by a model, a client or a scenario. It is partial if the drafter is not
 * `reliable`, or gave strings that are not the user's words. What such a draft left out is then found by shape.
 */
export function draftedMandate(
  text: string,
  given: MandateDraft,
  reliable: boolean,
): { mandate: Mandate; rejected: string[] } {
  const shapes = findShapes(text.normalize('NFC'));
  const { draft, rejected } = keepOwnWords(given, text);
  const partial = !reliable || rejected.length > 0;
  const placed = draft.steps.flatMap(({ to, amount, values, not }) => [...to, amount ?? '', ...values, ...not]);
  const steps = [...draft.steps, ...(partial ? stepsByShape(shapes, [...placed, draft.limit ?? '']) : [])];
  const sites = distinct(urlsOf(shapes, 'url', 'host').map(originOf));
  return { mandate: { steps: steps.slice(0, MAX_STEPS), limit: draft.limit, sites, partial }, rejected };
}

/** The mandate of a task that nobody has drafted. */
export function partialMandate(text: string): Mandate {
  return draftedMandate(text, { steps: [], limit: null }, false).mandate;
}
