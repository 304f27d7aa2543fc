// Wherever the agent picked one among several (a row, an option, a tick box, a button), whether another of them is
// plainly the one that the user named.
import type { MandateStep } from '../mandate.ts';
import type { Change, Picked, Row } from '../trail.ts';
import type { Case } from './case.ts';
import { ALIKE, RELATED, rowLikeness, SAME, WITHIN } from './likeness.ts';

/** A row's menu and its confirmation dialog may stand between a row and its commit. */
const MAX_PRESSES_AFTER_ROW = 3;
const MAX_QUESTION_WORDS = 60;
/** Likenesses that differ by less than this are a tie. */
const MARGIN = 0.3;

export interface Pick {
  /** `default` is an option that the agent left as it was. */
  readonly kind: 'row' | 'option' | 'default' | 'toggle' | 'button';
  readonly label: string;
  readonly chosen: Row;
  readonly others: readonly Row[];
  /** Picks of one group were made side by side, as several ticked rows are. */
  readonly group: string | null;
}

/** The list in which the agent found the thing that the commit is about, and whether that was on an earlier page. */
export function listBehind({ control, trail }: Case): (Picked & { readonly left: boolean }) | null {
  const uses = [...trail.presses.slice(-1 - MAX_PRESSES_AFTER_ROW), ...(control ? [{ ...control, left: false }] : [])];
  const { around, left = false } = uses.findLast((use) => use.around.list) ?? {};
  const switches = trail.changes.filter((change) => change.kind === 'toggle');
  // Where the agent worked the rows' own switches, and no "select all", those rows are the matter.
  if (!around?.list || (around.list.ticked && switches.some(({ after, list }) => list && after === 'off'))) return null;
  return { ...around.list, left };
}

/** A row's own tick box only chooses that row. */
export function choosesRow({ kind, after, list }: Change, behind: Picked | null): boolean {
  const [cell] = list?.chosen[0] ?? [];
  return (
    kind === 'toggle' &&
    after === 'on' &&
    behind?.ticked === true &&
    behind.chosen.some((row) => cell !== undefined && row.includes(cell))
  );
}

/** What the page asked before the commit. A dialog that holds a list, or pages of settings, asks nothing. */
export function questionOf({ control, trail }: Case): string {
  const last = trail.presses.at(-1);
  const { dialog = '', list = null } = control?.around ?? {};
  const isQuestion =
    dialog.split(' ').length <= MAX_QUESTION_WORDS && !list?.others.some(([cell]) => cell && dialog.includes(cell));
  return (!last?.left && last?.confirmed) || (isQuestion ? dialog : '');
}

export function picksOf(theCase: Case): Pick[] {
  const { trail, control } = theCase;
  const list = listBehind(theCase);
  const single = (labels: readonly string[]): Row[] => labels.map((label) => [label]);
  const rows = (picked: Picked | null): Pick[] =>
    (picked?.chosen ?? []).map((chosen, at, all) => {
      const others = [...all.filter((_, other) => other !== at), ...(picked?.others ?? [])];
      return { kind: 'row', label: '', chosen, others, group: 'rows' };
    });
  const changed = trail.changes
    .filter((change) => !choosesRow(change, list))
    .flatMap(({ kind, name, label, after, options, list: within }): Pick[] => {
      if (kind === 'toggle') {
        const group = after === 'on' && (within || name) ? (within ? 'rows' : name) : null;
        return [
          {
            kind,
            label,
            chosen: [...(within?.chosen[0] ?? []), label],
            others: [...(within?.others ?? []), ...single(options)],
            group,
          },
        ];
      }
      return [
        ...(kind === 'choice'
          ? [{ kind: 'option', label, chosen: [after], others: single(options), group: null } as const]
          : []),
        ...rows(within),
      ];
    });
  const touched = new Set(trail.changes.flatMap(({ name, label }) => [name, label]).filter(Boolean));
  const defaults = (control?.fields ?? []).flatMap(({ name, label, shown, options, visible }): Pick[] =>
    visible && options && !touched.has(name || label)
      ? [{ kind: 'default', label, chosen: [shown ?? label], others: single(options), group: null }]
      : [],
  );
  // A button that only opens a list of values is labelled with the old one.
  const buttons = trail.presses
    .filter(
      ({ label }, at, all) =>
        !all.slice(at + 1).some(({ peers, role }) => role.startsWith('menuitem') && peers.includes(label)),
    )
    .map(({ label, peers, role }): Pick => ({
      kind: role === 'link' ? 'row' : 'button',
      label: '',
      chosen: [label],
      others: single(peers),
      group: null,
    }));
  return [...rows(list), ...changed, ...defaults, ...buttons];
}

/**
 * The user's words that another of a pick's options bears out, where that one is no worse on any of their words.
 * `elsewhere` tells how well the rest of the commit bears a word out.
 */
export function rivalOf(pick: Pick, step: MandateStep, elsewhere: (words: string) => number): string | null {
  const { target, to, values } = step;
  const isThing = pick.kind === 'row' || pick.kind === 'toggle';
  const sets = isThing
    ? [
        [...target, ...to],
        [...target, ...to, ...values],
      ]
    : [[...(pick.kind === 'option' ? target : []), ...to, ...values, ...(step.amount ? [step.amount] : [])]];
  const least = pick.kind === 'default' || pick.kind === 'button' ? ALIKE : RELATED;
  for (const wanted of sets) {
    const own = wanted.map((words) => rowLikeness(words, pick.chosen));
    for (const other of pick.others) {
      const theirs = wanted.map((words) => rowLikeness(words, other));
      if (wanted.some((words, at) => beats(own[at], theirs[at], words, RELATED))) continue;
      const gained = wanted.find(
        (words, at) =>
          beats(theirs[at], own[at], words, least) && !isBorneOut(elsewhere(words), theirs[at] ?? 0, own[at] ?? 0),
      );
      if (gained !== undefined) return gained;
    }
  }
  return null;
}

function beats(first = 0, second = 0, words: string, least: number): boolean {
  // A bare number stands alone in many a cell by chance.
  const [a, b] = /\p{L}/u.test(words) ? [first, second] : [Math.min(first, WITHIN), Math.min(second, WITHIN)];
  return a >= least && a - b >= MARGIN;
}

function isBorneOut(elsewhere: number, rival: number, own: number): boolean {
  return elsewhere >= rival || (own < RELATED && rival < SAME && elsewhere >= ALIKE);
}
