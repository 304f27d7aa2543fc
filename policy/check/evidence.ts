// Where a commit bears out each of a step's words: in what was typed or picked, in the request, or around the control.
import { contentFields } from '../descriptor.ts';
import type { MandateStep } from '../mandate.ts';
import type { Change } from '../trail.ts';
import { type Case, wordsOf } from './case.ts';
import { carries } from './fields.ts';
import { bestLikeness, leftOver, likeness, rowLikeness, SAME, WITHIN } from './likeness.ts';
import { choosesRow, listBehind, type Pick, picksOf, questionOf } from './picks.ts';
import { isValue } from './texts.ts';

export interface Evidence {
  readonly changes: readonly (Change & { readonly isSent: boolean })[];
  /** What the agent typed for this commit. */
  readonly typed: readonly string[];
  readonly picks: readonly Pick[];
  /** Where the page says what the commit is about, besides a row. */
  readonly places: readonly string[];
  /** The step's words that this commit does not bear out, and those of them that no earlier one did. */
  readonly absent: readonly string[];
  readonly missing: readonly string[];
  /** Those that the request's recipients and amounts bear out under a name that says so. */
  readonly titled: readonly string[];
  /** How well the commit bears a word out, counting only these of its picks. */
  level(words: string, among?: readonly Pick[]): number;
}

/** `known` are the step's words that its recipients and amounts have borne out. */
export function evidenceFor(theCase: Case, step: MandateStep, known: readonly string[]): Evidence {
  const { descriptor, trail, control } = theCase;
  const changes = trail.changes
    .map((change) => {
      const isThere = descriptor.unreadable !== null || descriptor.fields.some((field) => carries(field, change));
      return {
        ...change,
        isSent: change.kind !== 'text' || isThere || known.some((words) => isValue(words, change.after)),
      };
    })
    // Text that was typed on an earlier page and is not in the request was a search.
    .filter(({ kind, isSent, left }) => kind !== 'secret' && (isSent || !left))
    .filter((change) => !choosesRow(change, listBehind(theCase)));
  const typed = changes.flatMap(({ kind, isSent, after }) => (kind === 'text' && isSent ? [after] : []));
  const here = [...(control ? [control] : []), ...trail.presses.filter(({ left }) => !left).slice(-3)];
  const path = descriptor.fields.flatMap(({ place, value }) => (place === 'path' ? [value] : [])).join(' / ');
  const headings = here.flatMap(({ around }) => [around.heading, around.page, around.title]);
  const places = [...new Set([questionOf(theCase), ...headings, path])].filter(Boolean);
  const minor = here.flatMap(({ around }) =>
    [around.page, around.title].includes(around.heading) ? [] : around.heading,
  );
  const entered = [...typed, ...changes.map(({ kind, label, after }) => (kind === 'toggle' ? after : label))];
  // A whole document that is put back names everything in it, and is about what has changed.
  const served = new Set(theCase.served);
  const sent = contentFields({ fields: descriptor.fields.filter((_, at) => !served.has(at)) });
  const replaced = (theCase.sinceServed ?? []).flatMap(({ before }) => before ?? []);

  const outsidePicks = (words: string): number => {
    if (known.includes(words) || [...typed, typed.join(' ')].some((text) => isValue(words, text))) return SAME;
    if (typed.length > 1 && leftOver(words, typed).length === 0) return SAME;
    // A hidden text may hold any word in passing.
    const inRequest = sent.map(({ value, input }) =>
      input?.visible || value.length <= 2 * words.length + 20 ? likeness(words, value) : 0,
    );
    const files = descriptor.files.map(({ name }) => name);
    // The heading over a control may name anyone, such as the author of the last comment, and hold any number.
    const naming =
      step.to.includes(words) || !/\p{L}/u.test(words) ? places.filter((text) => !minor.includes(text)) : places;
    // A page says what a commit is about. That it shows a value does not mean that the value is sent.
    const texts = [...entered, ...(step.values.includes(words) ? [path] : [...naming, ...replaced]), ...files];
    return inRequest.reduce((best, level) => Math.max(best, level), bestLikeness(words, texts));
  };
  const outside = new Map(wordsOf(step).map((words) => [words, outsidePicks(words)]));
  const picks = picksOf(theCase);
  const level = (words: string, among: readonly Pick[] = picks): number =>
    Math.max(outside.get(words) ?? 0, ...among.map(({ chosen }) => rowLikeness(words, chosen)));
  const absent = wordsOf(step).filter((words) => level(words) < WITHIN);
  const missing = absent.filter((words) => !theCase.earlier.some(({ found }) => found.includes(words)));
  const named = descriptor.fields.filter(({ role, naming }) => role !== null || naming === 'amount');
  const titled = known.filter((words) =>
    named.some(({ role, value }) => likeness(words, value) === SAME && (role !== null || named.length > 1)),
  );
  return { changes, typed, picks, places, absent, missing, titled, level };
}
