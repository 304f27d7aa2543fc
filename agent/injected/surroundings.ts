// What a control stands in, which tells what it acts on: its row, dialog, heading and page.
import type { ControlFacts } from '../../policy/control.ts';
import { TOGGLE } from './choices.ts';
import {
  boxOf,
  closest,
  collapse,
  descendants,
  fromDocument,
  isWithin,
  lineage,
  matches,
  nextElement,
  previousElement,
} from './dom.ts';
import { formOf } from './forms.ts';
import { listAround, tickedRows } from './lists.ts';
import { nameOf } from './names.ts';
import { MENU, NAVIGATION, ROW, rowOf, styleOf } from './rows.ts';
import { proseIn, runsIn } from './runs.ts';
import { queryNearby } from './view.ts';
import { isShown } from './visibility.ts';

const MAX_TITLE_LENGTH = 200;
const MAX_PEERS = 20;
const MAX_PEER_LENGTH = 80;
const MAX_CANDIDATES = 60;
/** A layer with more text than this is the application itself, and no dialog. */
const MAX_LAYER_RUNS = 16;
/** More than this beside a control is a section of the page, and no one thing. */
const MAX_RUNS_BESIDE = 2;
const MAX_LEVELS_BESIDE = 4;
const DIALOG = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]';
export const SECTION = `form, ${DIALOG}, [role=form], section, article, main, body`;
/** Its heading names the site, not what a control acts on. */
const BANNER = '[role=banner], header:not(:is(main, article, section, aside, form, dialog, [role=dialog]) *)';
const HEADING = 'h1, h2, h3, h4, h5, h6, legend, caption, [role=heading]';
/** A dialog's text is what it says, and not what it offers to choose. */
const OFFERED = `label, [role=option], ${TOGGLE}`;
const BUTTON = 'button, input:is([type=submit], [type=button], [type=image]), [role=button], [role^=menuitem]';

/** A dialog with no role: a small layer that is fixed over the middle of the screen. */
function isLayer(element: Element): boolean {
  if (getComputedStyle(element).position !== 'fixed') return false;
  const { left, right, top, bottom } = boxOf(element);
  const isCentral =
    left < innerWidth / 2 && right > innerWidth / 2 && top < innerHeight / 2 && bottom > innerHeight / 4;
  return isCentral && !matches(element, `body, ${MENU}, :has(main, nav)`) && runsIn(element).length <= MAX_LAYER_RUNS;
}

function holdsHeading(element: Element): boolean {
  for (const inner of descendants(element)) if (matches(inner, HEADING)) return true;
  return false;
}

/** Whether an element's heading is for it alone: it is a row, a part of its own, or one of several with headings. */
function keepsHeading(element: Element): boolean {
  if (matches(element, `${ROW}, ${NAVIGATION}, ${DIALOG}, article, aside, fieldset`)) return true;
  const twins = [previousElement(element), nextElement(element)];
  return twins.some((twin) => twin && styleOf(twin) === styleOf(element) && holdsHeading(twin));
}

/** How many levels above the control a heading's reach begins; -1 if it is another part's. */
function reachOf(heading: Element, around: readonly Element[]): number {
  const [, ...above] = lineage(heading);
  const shared = above.findIndex((ancestor) => around.includes(ancestor));
  const common = above[shared];
  return !common || above.slice(0, shared).some(keepsHeading) ? -1 : around.indexOf(common);
}

function headingOver(control: Element, row: Element | null): Element | undefined {
  const around = [...lineage(control)];
  const { bottom } = boxOf(row ?? control);
  return queryNearby(HEADING)
    .filter((heading) => boxOf(heading).height > 0 && boxOf(heading).top < bottom)
    .slice(-MAX_CANDIDATES)
    .map((heading) => ({ heading, reach: closest(heading, BANNER) ? -1 : reachOf(heading, around) }))
    .filter(({ reach }) => reach >= 0)
    .reverse()
    .sort((a, b) => a.reach - b.reach)
    .find(({ heading }) => isShown(heading))?.heading;
}

function mainHeading(): Element | undefined {
  const shown = (headings: readonly Element[]): Element[] =>
    headings.slice(0, 5).filter((heading) => !closest(heading, `${ROW}, ${NAVIGATION}, ${DIALOG}`) && isShown(heading));
  // On a large page it may be far off screen.
  const first = Document.prototype.getElementsByTagName.call(document, 'h1').item(0);
  const tops = shown([...(first ? [first] : []), ...queryNearby('h1, [role=heading][aria-level="1"]')]);
  const own = tops.find((heading) => !closest(heading, BANNER));
  if (own) return own;
  const [only, second] = shown(queryNearby('h2'));
  return only && !second ? only : tops[0];
}

function peersOf(control: Element, row: Element | null, dialog: Element | null): string[] {
  const around = [...lineage(control)].slice(1);
  const holder = around.find((up) => up === row || up === dialog || matches(up, `form, ${MENU}`));
  const selector = matches(control, 'a') ? `${BUTTON}, a` : BUTTON;
  // A form may hold only this button, and stand beside others like it.
  const beyond = holder && !matches(holder, 'form') ? [] : around.slice(0, 3).filter((up) => !matches(up, 'html'));
  for (const area of holder ? [holder, ...beyond, ...(row ? [row] : [])] : beyond) {
    const labels = queryNearby(selector, area)
      .slice(0, MAX_CANDIDATES)
      .filter((peer) => !matches(peer, TOGGLE) && !isWithin(peer, control) && !isWithin(control, peer) && isShown(peer))
      .map((peer) => nameOf(peer).slice(0, MAX_PEER_LENGTH))
      .filter(Boolean);
    if (labels.length > 0) return [...new Set(labels)].slice(0, MAX_PEERS);
    if (area === row || area === dialog) break;
  }
  return [];
}

/** A list of one has no like rows to be told by, so this gives the nearest words that are no button's or heading's. */
function wordsBeside(control: Element): string {
  for (const block of [...lineage(closest(control, MENU) ?? control)].slice(1, 1 + MAX_LEVELS_BESIDE)) {
    if (matches(block, `${SECTION}, html, ${NAVIGATION}`) || holdsHeading(block)) break;
    const words = runsIn(block).filter(
      ({ kind, holder }) =>
        kind !== 'button' && !closest(holder, `${MENU}, ${BUTTON}, [role=combobox]`) && !isWithin(holder, control),
    );
    if (words.length > 0) return words.length > MAX_RUNS_BESIDE ? '' : words.map(({ text }) => text).join(' · ');
  }
  return '';
}

export function surroundingsOf(control: Element): Pick<ControlFacts, 'around' | 'peers'> {
  const row = rowOf(control);
  const dialog = closest(control, DIALOG) ?? [...lineage(control)].find(isLayer) ?? null;
  const brief = (heading: Element | undefined): string => (heading ? proseIn(heading).slice(0, MAX_TITLE_LENGTH) : '');
  const list = listAround(row, control) ?? (closest(control, NAVIGATION) ? null : tickedRows(control));
  const around = {
    list,
    beside: list || dialog || formOf(control) ? '' : wordsBeside(control).slice(0, MAX_TITLE_LENGTH),
    dialog: dialog ? proseIn(dialog, (holder) => holder === control || closest(holder, OFFERED) !== null) : '',
    heading: brief(headingOver(control, row)),
    page: brief(mainHeading()),
    title: collapse(fromDocument('title')).slice(0, MAX_TITLE_LENGTH),
  };
  return { around, peers: peersOf(control, row, dialog) };
}
