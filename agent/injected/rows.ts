// Finds the row that a control stands in, by structure alone: one of several like things that each have such a control.
import {
  attribute,
  boxOf,
  closest,
  descendants,
  flatParent,
  isRendered,
  isWithin,
  lineage,
  matches,
  nextElement,
  previousElement,
  tag,
} from './dom.ts';
import { fieldKind, fieldType } from './fields.ts';
import { controlsOf, formOf } from './forms.ts';
import { labelsOf } from './labels.ts';
import { nameOf } from './names.ts';
import { runsIn, type Run } from './runs.ts';

export const ROW = 'tr, li, [role=row], [role=listitem]';
export const MENU = 'menu, [role=menu], [role=menubar], [role=toolbar], [role=tablist]';
export const NAVIGATION = 'nav, [role=navigation]';
const CELL = 'td, th, [role=cell], [role=gridcell]';
const HEADER_ROW = 'thead > tr, tr:has(> th):not(:has(> td)), :has(> [role=columnheader])';
const GRID = '[role=grid], [role=table], [role=treegrid]';
/** How many neighbours are compared with a row, and how many are passed over in search of them. */
const MAX_COMPARED = 6;
const MAX_SCANNED = 300;
const MAX_ROW_SCREENS = 2;

/** Its siblings of the same tag, nearest first. */
export function* siblingsLike(element: Element): Generator<Element> {
  let [before, after] = [previousElement(element), nextElement(element)];
  for (let scanned = 0; (before || after) && scanned < MAX_SCANNED; scanned++) {
    for (const sibling of [before, after]) {
      if (sibling && tag(sibling) === tag(element) && isRendered(sibling) && !isHeader(sibling)) yield sibling;
    }
    [before, after] = [before && previousElement(before), after && nextElement(after)];
  }
}

export function isHeader(row: Element): boolean {
  return matches(row, HEADER_ROW);
}

/** The tags on the way from a control up to its row. */
export function pathIn(row: Element, control: Element): string {
  const path = [...lineage(control)];
  return path.slice(0, path.indexOf(row)).map(tag).join();
}

/** What the names of one column's fields share: `form--qty`, of `form-3-qty`. */
function stemOf(control: Element): string {
  return attribute(control, 'name')?.replace(/\d+/g, '') ?? '';
}

export function styleOf(element: Element): string {
  return `${tag(element)}.${attribute(element, 'class')?.split(' ')[0] ?? ''}`;
}

function ownsRun(control: Element, { holder }: Run): boolean {
  return [control, ...labelsOf(control)].some((part) => isWithin(holder, part));
}

/** Rows that each have a form of their own send the same fields to the same place, whatever their buttons say. */
function formMark(row: Element, control: Element): string {
  const form = formOf(control);
  if (!form || !isWithin(form, row)) return '';
  return `form ${attribute(form, 'action')?.replace(/\d+/g, '')} ${controlsOf(form).map(stemOf).join()}`;
}

/** What would be the same for this control in another row: its name, and its label without the row's own words. */
function marksOf(row: Element, control: Element): string[] {
  const stem = stemOf(control);
  const name = nameOf(control);
  const runs = runsIn(row).filter(({ kind }) => kind !== 'button');
  const words = runs.filter((run) => !ownsRun(control, run));
  const label = words.reduce((rest, { text }) => rest.replace(text, ''), name).replace(/[\d\s]+/g, '');
  // An icon has no words to go by, and a title's differ in each row. Then the rows must be built and styled alike.
  const byLook = fieldKind(control) === 'none' ? !label || words.length < runs.length : !name && !stem;
  const look = [styleOf(row), styleOf(control), ...runs.map(({ kind }) => kind)].join();
  return [
    formMark(row, control),
    stem && `name ${stem}`,
    label && `label ${label}`,
    byLook && !matches(row, CELL) ? look : '',
  ].filter(Boolean);
}

function counterparts(row: Element, control: Element, sibling: Element): Element[] {
  if (control === row) return [sibling];
  const path = pathIn(row, control);
  return [...descendants(sibling)].filter(
    (other) =>
      tag(other) === tag(control) && fieldType(other) === fieldType(control) && pathIn(sibling, other) === path,
  );
}

/** Whether the control recurs in a sibling, or stands where one recurs, as "Unfollow" does among "Follow"s. */
function recurs(row: Element, control: Element): boolean {
  let own: string[] | undefined;
  const seen = new Set<string>();
  let compared = 0;
  for (const sibling of siblingsLike(row)) {
    if (compared++ >= MAX_COMPARED) break;
    const others = counterparts(row, control, sibling).slice(0, MAX_COMPARED);
    const marks = others.flatMap((other) => marksOf(sibling, other));
    const repeats = (mark: string): boolean => fieldKind(control) === 'none' && seen.has(mark);
    if (marks.some((mark) => (own ??= marksOf(row, control)).includes(mark) || repeats(mark))) return true;
    for (const mark of marks) seen.add(mark);
  }
  return false;
}

export function holdsLike(row: Element, control: Element, other: Element): boolean {
  return counterparts(row, control, other).length > 0;
}

/** A table that only lays things out has no column headers. Asking with `:has()` would read all of its rows. */
function isInDataTable(row: Element): boolean {
  const table = closest(row, `table, ul, ol, ${GRID}`);
  const first = table instanceof HTMLTableElement ? table.rows.item(0) : null;
  return table !== null && (matches(table, GRID) || (first !== null && first.cells.length > 1 && isHeader(first)));
}

function isOneOfSet(control: Element): boolean {
  const name = matches(control, '[type=checkbox]') ? attribute(control, 'name') : null;
  return Boolean(name) && Document.prototype.getElementsByName.call(document, name ?? '').item(1) !== null;
}

function isRowFor(candidate: Element, control: Element): boolean {
  const declared = matches(candidate, ROW);
  // Asked first, since it seldom has to read any text to say no.
  if (!declared && !recurs(candidate, control)) return false;
  const isRecurring = (): boolean => !declared || recurs(candidate, control);
  const isField = fieldKind(control) !== 'none';
  const runs = runsIn(candidate);
  const rest = candidate === control ? runs.slice(declared ? 0 : 1) : runs.filter((run) => !ownsRun(control, run));
  if (!rest.some(({ kind }) => kind !== 'button')) {
    // A label alone makes a row of a tick box that is one of a set, and so does a title that is a button.
    const isSet = runs.length > 0 && candidate !== control && isOneOfSet(control);
    return (isSet || (declared && rest.length > 0)) && isRecurring();
  }
  if (declared && isInDataTable(candidate)) return true;
  // Forms are laid out in rows too, with a different control in each.
  const form = formOf(control);
  const mayBeLayout = form ? isWithin(candidate, form) : isField && rest.length < 2 && nameOf(control) !== '';
  const isPlain = boxOf(candidate).height < innerHeight / 2 && rest.some(({ text }) => /\p{L}/u.test(text));
  return (declared && isPlain && !mayBeLayout) || isRecurring();
}

/** The innermost row around a control. A menu's entries are no rows, but the menu may hang in one. */
export function rowOf(control: Element): Element | null {
  if (closest(control, NAVIGATION)) return null;
  const menu = closest(control, MENU);
  const start = menu ? flatParent(menu) : control;
  for (const candidate of start ? lineage(start) : []) {
    if (matches(candidate, 'body, html, main') || boxOf(candidate).height > MAX_ROW_SCREENS * innerHeight) break;
    if (matches(candidate, ROW) && isHeader(candidate)) break;
    if (isRowFor(candidate, control)) return candidate;
  }
  return null;
}
