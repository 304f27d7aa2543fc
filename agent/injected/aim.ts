import {
  boxOf,
  closest,
  elementAt,
  extentOf,
  flatParent,
  isRendered,
  isWithin,
  lineage,
  queryAll,
  rootOf,
  tag,
} from './dom.ts';
import { faceOf, surfaceOf } from './drawn.ts';
import { isClickable } from './items.ts';
import { labelsOf } from './labels.ts';
import { nameOf } from './names.ts';
import { ProblemError } from './problem.ts';
import type { Box, Point } from './protocol.ts';
import { roleOf, widgetRole } from './roles.ts';

const ACTIVATABLE = ':any-link, button, input, select, textarea, summary, label';
/** Places to try in a box, as fractions of its size. */
const SPOTS = [0.5, 0.2, 0.8, 0.04, 0.96].flatMap((x) => [0.5, 0.15, 0.85].map((y) => ({ x, y })));

export interface Aim {
  readonly point: Point;
  /** The element under the point. */
  readonly hit: Element;
  readonly scrolled: boolean;
}

/** The element whose built-in behaviour a click on this one sets off. */
export function activatorOf(element: Element): Element | null {
  const activator = closest(element, ACTIVATABLE);
  return activator instanceof HTMLLabelElement ? activator.control : activator;
}

/** Whether pointer input on `hit` counts as input on `element`. */
export function reaches(hit: Element, element: Element): boolean {
  return isWithin(hit, element) || activatorOf(hit) === element || isOnDrawing(hit, element);
}

function drawingOf(element: Element): Element | null {
  return faceOf(element) ?? surfaceOf(element);
}

/** Whether `hit` is a plain part of what is drawn in a concealed field's place. */
function isOnDrawing(hit: Element, element: Element): boolean {
  const drawing = drawingOf(element);
  if (!drawing || activatorOf(hit)) return false;
  return [...lineage(hit)].find((ancestor) => ancestor === drawing || widgetRole(ancestor)) === drawing;
}

/** Whether the way from `hit` up to `element` is free of other controls, which would take the click. */
function reachesDirectly(hit: Element, element: Element): boolean {
  if (!isWithin(hit, element)) return reaches(hit, element);
  // A link that fills a menu item of the same name is that item.
  const isOther = (inner: Element): boolean =>
    widgetRole(inner) !== null && !(/^(link|button)$/.test(roleOf(inner)) && nameOf(inner) === nameOf(element));
  return [...lineage(hit)].find((ancestor) => ancestor === element || isOther(ancestor)) === element;
}

function scrollToCentre(element: Element): void {
  Element.prototype.scrollIntoView.call(element, { block: 'center', inline: 'center', behavior: 'instant' });
}

function imageOf(area: HTMLAreaElement): Element | undefined {
  return queryAll(rootOf(area), `img[usemap="#${CSS.escape(area.closest('map')?.name ?? '')}"]`)[0];
}

function areaBox(area: HTMLAreaElement, image: DOMRect): DOMRect {
  const numbers = area.coords.split(/[\s,]+/).map(Number);
  const [x = 0, y = 0, radius = 0] = numbers;
  const corners = area.shape.startsWith('circ') ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const xs = corners.filter((_, index) => index % 2 === 0);
  const ys = corners.filter((_, index) => index % 2 === 1);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(image.x + left, image.y + top, Math.max(...xs) - left, Math.max(...ys) - top);
}

/** The on-screen part of each of a surface's boxes; a link that wraps has several. */
function visibleBoxes(surface: Element, element: Element): Box[] {
  const boxes =
    element instanceof HTMLAreaElement
      ? [areaBox(element, boxOf(surface))]
      : [...Element.prototype.getClientRects.call(surface), extentOf(surface)];
  return boxes
    .map(({ left, top, right, bottom }) => {
      const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
      return { x, y, width: Math.min(right, innerWidth) - x, height: Math.min(bottom, innerHeight) - y };
    })
    .filter(({ width, height }) => width >= 1 && height >= 1);
}

function* candidates(surface: Element, element: Element, scrolled: boolean): Generator<Aim> {
  for (const box of visibleBoxes(surface, element).slice(0, 4)) {
    for (const spot of SPOTS) {
      const point = { x: Math.floor(box.x + spot.x * box.width), y: Math.floor(box.y + spot.y * box.height) };
      const hit = elementAt(point.x, point.y);
      if (hit) yield { point, hit, scrolled };
    }
  }
}

function coveredBy(cover: Element | null): ProblemError {
  return cover ? new ProblemError('covered', nameOf(cover) || tag(cover)) : new ProblemError('unreachable');
}

/** A point must not be a way to press one control while the gate is told of the element around it. */
function isOwnControl(element: Element): boolean {
  const cursorOf = (part: Element | null): string => (part ? getComputedStyle(part).cursor : '');
  if (widgetRole(element)) return true;
  return isClickable(element, cursorOf(element), cursorOf(flatParent(element))) && nameOf(element) !== '';
}

function aimAtPoint(element: Element, offset: Point): Aim {
  const { width, height } = boxOf(element);
  if (offset.x < 0 || offset.y < 0 || offset.x >= width || offset.y >= height) {
    throw new ProblemError('outside', `${Math.round(width)}x${Math.round(height)}`);
  }
  const place = (): Point => ({ x: boxOf(element).left + offset.x, y: boxOf(element).top + offset.y });
  let cover: Element | null = null;
  for (const scroll of scrollsTo(element, place)) {
    scroll?.();
    const point = place();
    const hit = elementAt(point.x, point.y);
    cover = hit && ([...lineage(hit)].find((part) => part === element || isOwnControl(part)) ?? hit);
    if (hit && cover === element) return { point, hit, scrolled: scroll !== null };
  }
  throw coveredBy(cover);
}

/** Ever stronger ways to bring a point of an element on screen, the first being to do nothing. */
function scrollsTo(element: Element, place: () => Point): ((() => void) | null)[] {
  const centrePoint = (): void =>
    scrollBy({ left: place().x - innerWidth / 2, top: place().y - innerHeight / 2, behavior: 'instant' });
  return [null, (): void => scrollToCentre(element), centrePoint];
}

/** Finds a point at which the pointer reaches the element, scrolling only if there is none. `offset` dictates one. */
export function aimAt(element: Element, offset?: Point | null): Aim {
  if (offset) return aimAtPoint(element, offset);
  const drawn = element instanceof HTMLAreaElement ? imageOf(element) : element;
  const surfaces = function* (): Generator<Element> {
    if (drawn) yield drawn;
    const drawing = drawingOf(element);
    if (drawing) yield drawing;
    yield* labelsOf(element);
  };
  let cover: Element | null = null;
  for (const scrolled of [false, true]) {
    for (const surface of surfaces()) {
      if (!isRendered(surface)) continue;
      if (scrolled) scrollToCentre(surface);
      let throughChild: Aim | undefined;
      for (const aim of candidates(surface, element, scrolled)) {
        if (reachesDirectly(aim.hit, element)) return aim;
        if (reaches(aim.hit, element)) throughChild ??= aim;
        else cover = aim.hit;
      }
      if (throughChild) return throughChild;
    }
  }
  throw coveredBy(cover);
}

/** Where a point inside a frame lies in this document. */
function pointThrough(frame: Element, { x, y }: Point): Point {
  const box = boxOf(frame);
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = frame instanceof HTMLElement && frame.offsetWidth > 0 ? box.width / frame.offsetWidth : 1;
  return {
    x: box.left + (frame.clientLeft + parseFloat(paddingLeft) + x) * scale,
    y: box.top + (frame.clientTop + parseFloat(paddingTop) + y) * scale,
  };
}

/** Carries a point from inside a frame out to this document, and checks that nothing here lies over it. */
export function aimThrough(frame: Element, inner: Omit<Aim, 'hit'>): Omit<Aim, 'hit'> {
  const outward = (): Point => pointThrough(frame, inner.point);
  let cover: Element | null = null;
  for (const scroll of scrollsTo(frame, outward)) {
    scroll?.();
    const { x, y } = outward();
    cover = elementAt(x, y);
    if (cover === frame) return { point: { x, y }, scrolled: inner.scrolled || scroll !== null };
  }
  throw coveredBy(cover);
}
