import { boxOf, fromDocument, isRendered, lineage, previousElement, scrollLeft, scrollTop, tag } from './dom.ts';
import { labelsOf } from './labels.ts';

const MIN_OPACITY = 0.1;
const MAX_LAYER_DEPTH = 6;
const MIN_FONT_PX = 5;
/** The least difference, summed over red, green and blue, at which text stands out from its background. */
const MIN_COLOUR_DISTANCE = 24;
/** A taller box that hides its overflow is taken to scroll by script, as custom scroll bars do. */
const MAX_CLIPPING_HEIGHT = 100;

export interface Edges {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** What an element's ancestors do to whether it can be seen. */
export interface Sight {
  readonly opacity: number;
  /** The area outside which content can be neither seen nor scrolled to. */
  readonly clip: Edges;
  /** The same for absolutely positioned content, which escapes boxes that are not positioned. */
  readonly positionedClip: Edges;
  /** A `clip` or `clip-path` has cut everything away. */
  readonly erased: boolean;
  /** The plain colour behind it; null where an image or a positioned layer makes that unknown. */
  readonly backdrop: string | null;
}

function pageSight(): Sight {
  const { direction, colorScheme, overflowX } = getComputedStyle(fromDocument('documentElement'));
  const body = fromDocument('body');
  const sideways = !/hidden|clip/.test(overflowX + (body ? getComputedStyle(body).overflowX : ''));
  const clip = {
    left: sideways && direction === 'rtl' ? -Infinity : -scrollX,
    top: -scrollY,
    right: sideways ? Infinity : innerWidth,
    bottom: Infinity,
  };
  const backdrop = colorScheme.includes('dark') ? null : 'rgb(255, 255, 255)';
  return { opacity: 1, clip, positionedClip: clip, erased: false, backdrop };
}

function intersect(a: Edges, b: Edges): Edges {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

function hasArea({ left, top, right, bottom }: Edges): boolean {
  return right - left > 1 && bottom - top > 1;
}

function isErased(style: CSSStyleDeclaration, positioned: boolean): boolean {
  if (/^(inset\((50|100)%|circle\(0(px|%)?[ )])/.test(style.clipPath)) return true;
  return positioned && /^rect\([01]px, [01]px, [01]px, [01]px\)$/.test(style.getPropertyValue('clip'));
}

function backdropOf(style: CSSStyleDeclaration, behind: string | null): string | null {
  const colour = style.backgroundColor;
  if (style.backgroundImage !== 'none') return null;
  return colour.startsWith('rgb(') ? colour : colour.endsWith(', 0)') ? behind : null;
}

/** The sight of an element's own box, given that of its parent's content. */
export function sightOf(style: CSSStyleDeclaration, outer: Sight): Sight {
  const { position } = style;
  const fixed = position === 'fixed';
  const lifted = fixed || position === 'absolute';
  const clip = fixed
    ? { left: 0, top: 0, right: innerWidth, bottom: innerHeight }
    : position === 'absolute'
      ? outer.positionedClip
      : outer.clip;
  return {
    opacity: outer.opacity * Number(style.opacity),
    clip,
    positionedClip: position === 'static' ? outer.positionedClip : clip,
    erased: outer.erased || isErased(style, lifted),
    backdrop: backdropOf(style, lifted ? null : outer.backdrop),
  };
}

/** The sight of an element's content, given that of its own box. */
export function sightInside(element: Element, style: CSSStyleDeclaration, box: DOMRect, own: Sight): Sight {
  const { overflow } = style;
  if (overflow === 'visible' || ['inline', 'contents'].includes(style.display)) return own;
  if (tag(element) === 'html' || tag(element) === 'body') return own;
  let clip = intersect(own.clip, box);
  if (hasArea(clip) && (/auto|scroll/.test(overflow) || box.height > MAX_CLIPPING_HEIGHT)) {
    const left = style.direction === 'rtl' ? -Infinity : box.left - scrollLeft(element);
    const top = style.flexDirection === 'column-reverse' ? -Infinity : box.top - scrollTop(element);
    clip = { left, top, right: Infinity, bottom: Infinity };
  }
  return { ...own, clip, positionedClip: style.position === 'static' ? own.positionedClip : clip };
}

export function isInSight(box: Edges, sight: Sight): boolean {
  return !sight.erased && hasArea(intersect(box, sight.clip));
}

export function isFaded(sight: Sight): boolean {
  return sight.opacity < MIN_OPACITY;
}

/** Null for colour spaces other than sRGB. */
function channels(colour: string): number[] | null {
  return colour.startsWith('rgb') ? (colour.match(/[\d.]+/g)?.map(Number) ?? null) : null;
}

/** The colour of a layer that is laid just behind an element or a near ancestor, as a terminal's background is. */
function layerBehind(element: Element): string | null {
  const box = boxOf(element);
  for (const holder of [...lineage(element)].slice(0, MAX_LAYER_DEPTH)) {
    if (backdropOf(getComputedStyle(holder), null)) return null;
    const layer = previousElement(holder);
    if (!layer) continue;
    const style = getComputedStyle(layer);
    const { left, top, right, bottom } = boxOf(layer);
    const covers = left <= box.left && top <= box.top && right >= box.right && bottom >= box.bottom;
    if (covers && style.position === 'absolute' && isShown(layer)) return backdropOf(style, null);
  }
  return null;
}

/** Whether text set directly in this element is large enough, and of a colour, to be read. */
export function isLegible(element: Element, style: CSSStyleDeclaration, sight: Sight): boolean {
  if (isFaded(sight) || style.visibility !== 'visible' || parseFloat(style.fontSize) < MIN_FONT_PX) return false;
  const ink = element instanceof SVGElement ? null : channels(style.webkitTextFillColor);
  if (!ink) return true;
  // Letters may be cut out of a gradient.
  if ((ink[3] ?? 1) < MIN_OPACITY) return style.backgroundClip === 'text' && style.backgroundImage !== 'none';
  const standsOut = (colour: string | null): boolean => {
    const backdrop = colour && channels(colour);
    if (!backdrop) return true;
    return (
      backdrop.reduce((sum, channel, index) => sum + Math.abs(channel - (ink[index] ?? 0)), 0) >= MIN_COLOUR_DISTANCE
    );
  };
  return standsOut(sight.backdrop) || style.textShadow !== 'none' || standsOut(layerBehind(element) ?? sight.backdrop);
}

/** The sight of the content that an element is part of. */
export function sightAround(element: Element): Sight {
  return [...lineage(element)].slice(1).reduceRight((outer, ancestor) => {
    const style = getComputedStyle(ancestor);
    return sightInside(ancestor, style, boxOf(ancestor), sightOf(style, outer));
  }, pageSight());
}

/** Whether a person could see an element, after scrolling if need be. */
export function isShown(element: Element): boolean {
  if (!isRendered(element, { visibilityProperty: true })) return false;
  const sight = sightOf(getComputedStyle(element), sightAround(element));
  return !isFaded(sight) && isInSight(boxOf(element), sight);
}

/** Styled checkboxes, radio buttons and file inputs are hidden, and their label is drawn in their place. */
export function isDrawnByLabel(element: Element): element is HTMLInputElement {
  return element instanceof HTMLInputElement && ['checkbox', 'radio', 'file'].includes(element.type);
}

export function isFieldShown(element: Element): boolean {
  if (isDrawnByLabel(element)) return isShown(element) || labelsOf(element).some(isShown);
  const style = getComputedStyle(element);
  return isShown(element) && isLegible(element, style, sightOf(style, sightAround(element)));
}
