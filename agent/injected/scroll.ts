import * as dom from './dom.ts';
import { sampleScreen } from './scopes.ts';

export type Direction = 'up' | 'down' | 'left' | 'right';

/** Leaves a little of the previous screen in view. */
const STEP = 0.9;

function move(element: Element, direction: Direction): boolean {
  const sign = direction === 'up' || direction === 'left' ? -1 : 1;
  const vertical = direction === 'up' || direction === 'down';
  const isPage = element === dom.fromDocument('scrollingElement');
  if (!isPage && !/auto|scroll/.test(getComputedStyle(element)[vertical ? 'overflowY' : 'overflowX'])) return false;
  const position = vertical ? dom.scrollTop : dom.scrollLeft;
  const before = position(element);
  const distance = sign * STEP * (vertical ? dom.clientHeight(element) : dom.clientWidth(element));
  const options: ScrollToOptions = { [vertical ? 'top' : 'left']: distance, behavior: 'instant' };
  Reflect.apply(Element.prototype.scrollBy, element, [options]);
  return position(element) !== before;
}

/** Scrolls the box around an element, or else the page, or else the pane that fills the screen. False at the end. */
export function scroll(direction: Direction, element: Element | null): boolean {
  const page = dom.fromDocument('scrollingElement');
  const around = (start: Element): Element[] => [...dom.lineage(start)];
  const boxes = element ? [...around(element), page] : [page, ...sampleScreen().flatMap(around)];
  return boxes.some((box) => box && move(box, direction));
}
