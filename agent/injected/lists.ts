// What was picked from a list, and what stood beside it.
import type { Picked, Row } from '../../policy/trail.ts';
import { TOGGLE } from './choices.ts';
import { childElements, closest, descendants, flatParent, isWithin, lineage, matches, queryAll, tag } from './dom.ts';
import { fieldKind } from './fields.ts';
import { formOf } from './forms.ts';
import { holdsLike, isHeader, MENU, NAVIGATION, pathIn, ROW, rowOf, siblingsLike } from './rows.ts';
import { runsIn, type Run } from './runs.ts';
import { markables, queryNearby } from './view.ts';
import { sightAround, type Sight } from './visibility.ts';

const MAX_OTHERS = 40;
const MAX_CHOSEN = 100;
const MAX_CELLS = 12;
const MAX_CELL_LENGTH = 80;
/** How many ticks are tried in search of one that is in a list. */
const MAX_TRIED = 20;
const TICKED = 'input:checked:not([role=switch]), :is([role=checkbox], [role=radio])[aria-checked=true]';
const SELECTED = `:is(${ROW}, [role=option]):is([aria-selected=true], .selected)`;

/** Like rows, nearest first, and then those in like groups: a grid's other lines, or a table's other bodies. */
function* neighbours(row: Element, control: Element): Generator<Element> {
  const isLike = (other: Element): boolean => matches(row, ROW) || holdsLike(row, control, other);
  for (const sibling of siblingsLike(row)) if (isLike(sibling)) yield sibling;
  const parent = flatParent(row);
  for (const group of parent ? siblingsLike(parent) : []) {
    for (const cousin of childElements(group)) {
      if (tag(cousin) !== tag(row) || !holdsLike(row, control, cousin)) break;
      yield cousin;
    }
  }
}

function readRows(chosen: readonly Element[], others: Iterable<Element>, control: Element): Picked | null {
  const sights = new Map<Element | null, Sight>();
  const read = (row: Element): Run[] => {
    const parent = flatParent(row);
    if (!sights.has(parent)) sights.set(parent, sightAround(row));
    return runsIn(row, sights.get(parent));
  };
  const picked = chosen.slice(0, MAX_CHOSEN).map(read);
  const rest: Run[][] = [];
  for (const other of others) if (rest.push(read(other)) >= MAX_OTHERS) break;

  const all = [...picked, ...rest].filter((runs) => runs.length > 0);
  const counts = new Map<string, number>();
  for (const text of all.flatMap((runs) => [...new Set(runs.map((run) => run.text))])) {
    counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  const pressed = picked[0]?.find(({ holder }) => holder === control)?.text;
  // A link that every row has is one of its buttons. A button that no other row has may be all that names it, or its title.
  const isCell = ({ kind, text, holder }: Run, _: number, runs: readonly Run[]): boolean => {
    const count = counts.get(text) ?? 0;
    if (kind === 'button')
      return (
        count === 1 && ((holder === runs[0]?.holder && all.length > 1) || runs.every((run) => run.kind === 'button'))
      );
    return kind !== 'link' || count === 1 || (count < all.length && text !== pressed);
  };
  const cellsOf = (rows: readonly Run[][]): Row[] =>
    rows
      .map((runs) => runs.filter(isCell).slice(0, MAX_CELLS))
      .map((runs) => runs.map(({ text }) => text.slice(0, MAX_CELL_LENGTH)))
      .filter((cells) => cells.length > 0);
  const cells = cellsOf(picked);
  return cells.length > 0 ? { chosen: cells, others: cellsOf(rest) } : null;
}

export function listAround(row: Element | null, control: Element): Picked | null {
  return row && readRows([row], neighbours(row, control), control);
}

function marks(): Element[] {
  const selector = `${TICKED}, ${SELECTED}`;
  return [...new Set([...markables().filter((element) => matches(element, selector)), ...queryNearby(selector)])];
}

/** A row is picked by its first tick box. Later ones are its settings. */
function isPicked(row: Element): boolean {
  if (matches(row, SELECTED)) return true;
  for (const inner of descendants(row)) if (matches(inner, TOGGLE)) return matches(inner, TICKED);
  return false;
}

/** The row that a tick or a selection picks. An option with only a label is a value, and no thing. */
function rowMarkedBy(mark: Element): Element | null {
  if (closest(mark, `${MENU}, ${NAVIGATION}`)) return null;
  const row = matches(mark, SELECTED) ? mark : rowOf(mark);
  if (!row || !isPicked(row)) return null;
  return runsIn(row).length >= (matches(mark, 'li, [role=option], [type=radio], [role=radio]') ? 2 : 1) ? row : null;
}

function* unpicked(rows: Iterable<Element>): Generator<Element> {
  for (const row of rows) if (!isPicked(row)) yield row;
}

/** The ticked or selected rows of the list that is nearest to a control. */
export function tickedRows(control: Element): Picked | null {
  const around = [...lineage(control)];
  const form = formOf(control);
  // A form that is typed in is about its own fields, whatever is ticked elsewhere.
  const isOwnMatter = form ? queryAll(form, 'textarea, input:read-write').length > 0 : fieldKind(control) === 'text';
  const candidates = marks()
    .slice(0, 4 * MAX_CHOSEN)
    .filter((mark) => !isOwnMatter || (form !== null && (formOf(mark) === form || isWithin(mark, form))));
  const distance = (mark: Element): number =>
    around.indexOf([...lineage(mark)].find((up) => around.includes(up)) ?? control);
  const distances = new Map(candidates.map((mark) => [mark, distance(mark)]));
  const nearest = candidates.toSorted((a, b) => (distances.get(a) ?? 0) - (distances.get(b) ?? 0));
  for (const first of nearest.slice(0, MAX_TRIED)) {
    const row = rowMarkedBy(first);
    if (!row) continue;
    const [path, depth] = [pathIn(row, first), [...lineage(first)].indexOf(row)];
    const list = [...lineage(row)][2] ?? row;
    const chosen = new Set(
      candidates.flatMap((mark) => {
        const other = [...lineage(mark)][depth];
        const isLike = other && tag(other) === tag(row) && pathIn(other, mark) === path && isWithin(other, list);
        return isLike && isPicked(other) && !isHeader(other) ? other : [];
      }),
    );
    const picked = readRows([...chosen], unpicked(neighbours(row, first)), control);
    return picked && { ...picked, ticked: true };
  }
  return null;
}
