import * as dom from './dom.ts';
import { sampleScreen } from './scopes.ts';

export type Direction = 'up' | 'down' | 'left' | 'right';

/** Leaves a little of the previous screen in view. */
const STEP = 0.9;

/** A box this tall that hides its overflow may be a list that scrolls by script. */
const MIN_SCRIPTED_HEIGHT = 100;
const MAX_PLACED_ROWS = 300;
const PLACED = /(^|[ ;])top:|translate(Y|3d)?\(/;

/** A virtual list places each row itself, and leaves them in the document in the order in which they were made. */
export function inDrawnOrder(list: Element): Element[] | null {
  const isPlaced = (row: Node | null): boolean =>
    row instanceof Element && PLACED.test(dom.attribute(row, 'style') ?? '');
  if (!isPlaced(dom.firstChild(list)) || dom.childElements(list).length > MAX_PLACED_ROWS) return null;
  const nodes = [...dom.flatChildren(list)];
  if (!nodes.every(isPlaced)) return null;
  const rows = nodes.filter((node) => node instanceof Element).map((row) => ({ row, top: dom.boxOf(row).top }));
  return rows.sort((a, b) => a.top - b.top).map(({ row }) => row);
}

function scrollsByScript(element: Element): boolean {
  const height = dom.clientHeight(element);
  return (
    height >= MIN_SCRIPTED_HEIGHT && dom.scrollHeight(element) > 1.5 * height && !dom.matches(element, 'html, body')
  );
}

function isVertical(direction: Direction): boolean {
  return direction === 'up' || direction === 'down';
}

/** `named` is whether the planner pointed at this box or into it. */
function scrolls(element: Element, direction: Direction, named: boolean): boolean {
  if (element === dom.fromDocument('scrollingElement')) return true;
  const { overflowX, overflowY } = getComputedStyle(element);
  if (!isVertical(direction))
    return /auto|scroll/.test(overflowX) && dom.scrollWidth(element) > dom.clientWidth(element);
  if (overflowY === 'hidden') return named && scrollsByScript(element);
  return /auto|scroll/.test(overflowY) && dom.scrollHeight(element) > dom.clientHeight(element);
}

/** A grid may scroll sideways in a box inside the one that scrolls down. */
function boxesAt(element: Element): Element[] {
  return [element, ...dom.descendants(element, { left: 30 }), ...dom.lineage(element)];
}

export function scrollerOf(element: Element, direction: Direction): Element {
  return boxesAt(element).find((box) => scrolls(box, direction, true)) ?? element;
}

export function move(element: Element, direction: Direction, named = true, screens = STEP): boolean {
  if (!scrolls(element, direction, named)) return false;
  const sign = direction === 'up' || direction === 'left' ? -1 : 1;
  const vertical = isVertical(direction);
  const position = vertical ? dom.scrollTop : dom.scrollLeft;
  const before = position(element);
  const distance = sign * screens * (vertical ? dom.clientHeight(element) : dom.clientWidth(element));
  const options: ScrollToOptions = { [vertical ? 'top' : 'left']: distance, behavior: 'instant' };
  Reflect.apply(Element.prototype.scrollBy, element, [options]);
  return position(element) !== before;
}

/** Scrolls the box around an element, or else the page, or else the pane that fills the screen. False at the end. */
export function scroll(direction: Direction, element: Element | null): boolean {
  const page = dom.fromDocument('scrollingElement');
  const around = (start: Element): Element[] => [...dom.lineage(start)];
  const boxes = element ? [...boxesAt(element), page] : [page, ...sampleScreen().flatMap(around)];
  return boxes.some((box) => box && move(box, direction, element !== null));
}
