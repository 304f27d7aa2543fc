// A scope tells a walk which parts of a page to visit, so that its cost follows what is asked for, not the page's size.
import { touchedElements } from './changes.ts';
import {
  boxOf,
  childElements,
  collapse,
  elementAt,
  flatChildren,
  focusedElement,
  fromDocument,
  isConnected,
  isLargePage,
  lineage,
  nextSibling,
  parentNode,
  queryAll,
  scrollHeight,
  shadowOf,
  textContent,
} from './dom.ts';
import { shownValue } from './fields.ts';
import { wordsOf } from './lines.ts';
import { SHORT_VIEW_SIZE, Zone, type Line, type ViewRequest } from './protocol.ts';
import { isWidgetRole } from './roles.ts';
import type { Edges } from './visibility.ts';

export type Placement = Zone | 'above' | 'below';

export interface Scope {
  /** Characters for each zone. */
  readonly limit: number;
  /** Characters for the screen and what lies just below it, together. */
  readonly nearLimit: number;
  place(box: Edges, element?: Element): Placement;
  /** Elements to visit wherever their own box lies, since something inside them matters. */
  readonly anchors: ReadonlySet<Element>;
  /** Elements to show first, even off screen. */
  readonly featured: ReadonlySet<Element>;
  /** Whether a block that starts a line is worth entering. */
  enters(element: Element): boolean;
  children(element: Element): Iterable<Node>;
  keeps(line: Line): boolean;
}

/** Containers with more children than this are searched by position. */
const WIDE = 100;
/** Children this close to an end or a boundary are visited anyway: overlays come last, and grid rows are ragged. */
const MARGIN = 8;
/** Leaves out the commonest tags that cannot have a shadow root, which are most of a long page. */
const MAY_HOST = ':not(a, td, tr, li, button, img, i, b, em, strong, sup, cite, code, br, th, ul, option, input, path)';
const MAX_FORMS = 50;
/** How many of a search's words a block must hold to be entered. */
const MAX_KEYS = 2;
/** Where overlays, banners and toasts sit, as fractions of the screen. */
const SAMPLE_POINTS = [
  [0.5, 0.5],
  [0.5, 0.03],
  [0.5, 0.95],
  [0.93, 0.07],
  [0.93, 0.93],
  [0.07, 0.93],
] as const;

function withAncestors(elements: Iterable<Element | null>): Set<Element> {
  const all = new Set<Element>();
  for (const element of elements) {
    for (const ancestor of element ? lineage(element) : []) {
      if (all.has(ancestor)) break;
      all.add(ancestor);
    }
  }
  return all;
}

export function wholeScope(limit: number): Scope {
  return {
    limit,
    nearLimit: Infinity,
    place: () => Zone.screen,
    anchors: new Set(),
    featured: new Set(),
    enters: () => true,
    children: flatChildren,
    keeps: () => true,
  };
}

/** The first child from `index` on that takes up space. */
function boxFrom(children: HTMLCollection, index: number): DOMRect | null {
  for (let child = children[index], next = index + 1; child && next <= index + WIDE; child = children[next++]) {
    const box = boxOf(child);
    if (box.height > 0) return box;
  }
  return null;
}

function runsDownwards(children: HTMLCollection): boolean {
  const step = (children.length - 2 * MARGIN) / MARGIN;
  const tops = Array.from({ length: MARGIN }, (_, index) => boxFrom(children, Math.floor(MARGIN + index * step))?.top);
  return tops.every((top, index) => top !== undefined && top >= (tops[index - 1] ?? -Infinity));
}

function firstIndexWhere(children: HTMLCollection, reached: (box: DOMRect) => boolean): number {
  let low = 0;
  for (let high = children.length; low < high;) {
    const middle = (low + high) >> 1;
    const box = boxFrom(children, middle);
    if (!box || reached(box)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function* childrenBetween(parent: Element, bottom: number, anchors: ReadonlySet<Element>): Generator<Node> {
  const children = childElements(parent);
  const start = firstIndexWhere(children, (box) => box.bottom > 0) - MARGIN;
  const end = firstIndexWhere(children, (box) => box.top > bottom) + MARGIN;
  const unvisited = new Set([...anchors].filter((anchor) => parentNode(anchor) === parent));
  const indexes = function* (): Generator<number> {
    for (let index = 0; index < children.length; index++) {
      if (index >= MARGIN && index < start) index = start;
      if (index >= end) index = Math.max(index, children.length - MARGIN);
      yield index;
    }
  };
  for (const child of flatChildren(parent)) {
    if (child instanceof Element) break;
    yield child;
  }
  for (const index of indexes()) {
    const child = children[index];
    if (!child) continue;
    unvisited.delete(child);
    yield child;
    for (let node = nextSibling(child); node && !(node instanceof Element); node = nextSibling(node)) yield node;
  }
  yield* unvisited;
}

let samples: Element[] | null = null;

/** The elements at a few points of the screen, which find overlays whose ancestors lie elsewhere. */
export function sampleScreen(): Element[] {
  return (samples = SAMPLE_POINTS.flatMap(([x, y]) => elementAt(x * innerWidth, y * innerHeight) ?? []));
}

/** Elements that may be on screen wherever their ancestors lie. A large page is sampled once, and then followed. */
export function landmarks(): Element[] {
  const sampled = samples && isLargePage() ? samples.filter(isConnected) : sampleScreen();
  return [...sampled, ...touchedElements(), focusedElement() ?? []].flat();
}

/** Where the screen ends. A form that it cuts through counts to its end, so that it can be filled in and sent at once. */
function foldOf(height: number): number {
  let fold = height;
  const forms = fromDocument('forms');
  for (let index = 0, form; index < MAX_FORMS && (form = forms.item(index)); index++) {
    const { top, bottom } = boxOf(form);
    if (top < height && bottom > fold && bottom <= 2 * height) fold = bottom;
  }
  return fold;
}

export function screenScope(reach: Zone, limit: number, seen: readonly Element[], changed: readonly Element[]): Scope {
  const height = innerHeight;
  const fold = reach === Zone.screen ? height : foldOf(height);
  const bottom = reach === Zone.far ? Infinity : reach === Zone.near ? 2 * height : height;
  const anchors = withAncestors([...seen, ...changed]);
  return {
    ...wholeScope(limit),
    nearLimit: reach === Zone.near ? SHORT_VIEW_SIZE : Infinity,
    anchors,
    featured: new Set(changed.filter((element) => boxOf(element).height < height / 2)),
    place(box, element) {
      // Content can run far past the end of its box.
      if (box.bottom <= 0 && (!element || box.top + scrollHeight(element) <= 0)) return 'above';
      if (box.top >= bottom) return 'below';
      return box.top < fold ? Zone.screen : box.top < 2 * height ? Zone.near : Zone.far;
    },
    children(element) {
      const children = childElements(element);
      const searchable = children.length > WIDE && !shadowOf(element) && runsDownwards(children);
      return searchable ? childrenBetween(element, bottom, anchors) : flatChildren(element);
    },
  };
}

/** The document, and every shadow root in it at any depth. */
function rootsIn(root: Document | ShadowRoot): (Document | ShadowRoot)[] {
  const shadows = queryAll(root, MAY_HOST).flatMap((element) => shadowOf(element) ?? []);
  return [root, ...shadows.flatMap(rootsIn)];
}

/** Elements that may match a word although the text inside them does not. */
function* namedElsewhere(root: Document | ShadowRoot, word: string): Generator<Element> {
  if (root instanceof ShadowRoot) yield* [root.host, ...root.querySelectorAll('slot')];
  const quoted = CSS.escape(word);
  const attributes = ['aria-label', 'title', 'alt', 'placeholder'].map((name) => `[${name}*="${quoted}" i]`);
  yield* queryAll(root, [...attributes, '[aria-labelledby]', 'iframe', 'frame', 'img[usemap]'].join());
  for (const element of queryAll(root, 'input, textarea, label')) {
    if (element instanceof HTMLLabelElement) {
      if (element.textContent.toLowerCase().includes(word) && element.control) yield element.control;
    } else if (`${shownValue(element)} submit reset`.toLowerCase().includes(word)) yield element;
  }
}

/** Keeps the lines that hold every word of the text, in any case, and unless `verbatim`, in any order. */
export function findScope({ text, verbatim, limit }: Extract<ViewRequest, { kind: 'find' }>): Scope {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  // A role is not in the page's text. Of the other words, one with a digit or a long one is likely to be rare.
  const rarity = (word: string): number => word.length + (/\d/.test(word) ? 10 : 0);
  const roots = rootsIn(document);
  const keys = words
    .filter((word) => !isWidgetRole(word))
    .sort((a, b) => rarity(b) - rarity(a))
    .slice(0, MAX_KEYS)
    .map((word) => ({ word, anchors: withAncestors(roots.flatMap((root) => [...namedElsewhere(root, word)])) }));
  return {
    ...wholeScope(limit),
    enters(element) {
      let content: string | undefined;
      const holds = (word: string): boolean => (content ??= (textContent(element) ?? '').toLowerCase()).includes(word);
      return keys.every(({ word, anchors }) => anchors.has(element) || holds(word));
    },
    keeps(line) {
      const content = collapse(wordsOf(line)).toLowerCase();
      const holdsFrame = line.parts.some((part) => typeof part !== 'string' && 'frame' in part);
      return holdsFrame || (verbatim ? [words.join(' ')] : words).every((word) => content.includes(word));
    },
  };
}
