// Widgets that take the keyboard in one element and draw what they hold in others.
import {
  attribute,
  boxOf,
  collapse,
  descendants,
  flatChildren,
  flatParent,
  hasEditContext,
  innerText,
  isRendered,
  lineage,
  matches,
  queryAll,
  tag,
  textContent,
} from './dom.ts';
import { fieldKind, isSecretField } from './fields.ts';

export const LIST_INPUT = 'input:is([role=combobox], [aria-haspopup=listbox], [aria-autocomplete=list])';
const TOO_WIDE = 'body, html, form, main';
const FIXED_PITCH = /mono|courier|consol|menlo|monaco/i;
const PLACEHOLDER = '[placeholder]:not([placeholder=""]), [class*=placeholder i]';
/** A field narrower or lower than this shows no text of its own. */
const SLIVER_PX = 12;
const MIN_DRAWING_WIDTH = 30;
export const MAX_FACE_HEIGHT = 100;
const MAX_BOX_LENGTH = 6;
const MAX_BOX_WIDTH = 80;
const MIN_BOXES = 3;

function wrappersOf(element: Element): Element[] {
  const wrappers = [...lineage(element)].slice(1, 5);
  const end = wrappers.findIndex((wrapper) => matches(wrapper, TOO_WIDE));
  return end < 0 ? wrappers : wrappers.slice(0, end);
}

function hasRoomForText(element: Element): boolean {
  const { width, height } = boxOf(element);
  return width >= MIN_DRAWING_WIDTH && height >= SLIVER_PX;
}

function isConcealed(field: Element): boolean {
  const { width, height } = boxOf(field);
  if (width < SLIVER_PX || height < SLIVER_PX || getComputedStyle(field).opacity === '0') return true;
  const parent = flatParent(field);
  return parent !== null && boxOf(parent).height < SLIVER_PX && getComputedStyle(parent).overflow === 'hidden';
}

export function isFixedPitch(style: CSSStyleDeclaration): boolean {
  return FIXED_PITCH.test(style.fontFamily);
}

/** Where a code editor or terminal draws its text, given the element that takes its keys. */
export function surfaceOf(field: Element): Element | null {
  if (hasEditContext(field)) return isConcealed(field) ? (wrappersOf(field).find(hasRoomForText) ?? field) : field;
  if (!(field instanceof HTMLTextAreaElement) || matches(field, '[readonly][aria-hidden=true]')) return null;
  const surface = isConcealed(field) && wrappersOf(field).find(hasRoomForText);
  const drawsCode = (part: Element): boolean =>
    tag(part) === 'canvas' || (tag(part) !== 'textarea' && isFixedPitch(getComputedStyle(part)));
  return surface && [...descendants(surface)].some(drawsCode) ? surface : null;
}

/** The field of the editor or terminal that an element does no more than frame. */
export function editorIn(element: Element): Element | null {
  const { width, height } = boxOf(element);
  if (height > innerHeight) return null;
  const [field] = queryAll(element, 'textarea:not([aria-hidden=true]), [role=textbox]');
  const surface = field && surfaceOf(field);
  return surface && width * height <= 2 * boxOf(surface).width * boxOf(surface).height ? field : null;
}

const terminals = new WeakSet<Element>();

/** One that says that it takes a single line is spared the test, since Control+a means something to its programs. */
export function isKnownTerminal(field: Element): boolean {
  return terminals.has(field) || attribute(field, 'aria-multiline') === 'false';
}

/** After Control+a, an editor hands over what it draws. A terminal shows a prompt and hands over nothing. */
export function learnIfTerminal(field: Element, selected: string): boolean {
  const surface = surfaceOf(field);
  if (!surface || selected.trim() || hasEditContext(field) || matches(field, '[aria-multiline=true]')) return false;
  // An empty editor draws only its line number, or a placeholder.
  const isEmpty = /^[\s\u200b1]*$/.test(drawnText(surface) ?? 'painted') || queryAll(surface, PLACEHOLDER).length > 0;
  if (!isEmpty) terminals.add(field);
  return !isEmpty;
}

/** Null where the text is painted on a canvas. */
export function drawnText(surface: Element): string | null {
  const text = innerText(surface);
  return text.trim() || queryAll(surface, 'canvas').length === 0 ? text : null;
}

function writesOver(part: Element, field: DOMRect): boolean {
  if (![...flatChildren(part)].some((node) => node instanceof Text && node.data.trim())) return false;
  const { left, right, top, bottom } = boxOf(part);
  const middle = field.top + field.height / 2;
  return left < field.left + field.width / 2 && right > field.left + SLIVER_PX && top < middle && bottom > middle;
}

/** The box that shows a drawn list's choice or a slider's handle, where its input is concealed or written over. */
export function faceOf(field: Element): Element | null {
  if (matches(field, 'input[type=range]')) {
    return isConcealed(field) || getComputedStyle(field).getPropertyValue('clip') !== 'auto' ? flatParent(field) : null;
  }
  if (!matches(field, LIST_INPUT)) return null;
  const isOther = (part: Element): boolean => part !== field && isRendered(part);
  const wrappers = wrappersOf(field)
    .slice(0, 3)
    .filter(
      (wrapper) =>
        hasRoomForText(wrapper) &&
        boxOf(wrapper).height <= MAX_FACE_HEIGHT &&
        !queryAll(wrapper, 'input, select, textarea, label, legend').some(isOther),
    );
  const worded = wrappers.find((wrapper) => textContent(wrapper)?.trim());
  if (isConcealed(field)) return worded ?? wrappers[0] ?? null;
  return worded && [...descendants(worded)].some((part) => writesOver(part, boxOf(field))) ? worded : null;
}

export function faceText(field: Element): string | null {
  const face = faceOf(field);
  return face && collapse(innerText(face));
}

export interface CodeBoxes {
  readonly boxes: readonly HTMLInputElement[];
  /** The characters that each takes. */
  readonly size: number;
}

/** The like boxes, side by side from this one on, across which one code is written. */
export function codeBoxesFrom(first: Element): CodeBoxes | null {
  if (!(first instanceof HTMLInputElement) || fieldKind(first) !== 'text') return null;
  const place = boxOf(first);
  const limited = first.maxLength > 0 && first.maxLength <= MAX_BOX_LENGTH;
  if (!limited && (place.width > MAX_BOX_WIDTH || !isSecretField(first))) return null;
  // The gate is asked about the first alone, so none of the others may be a field that it would guard more closely.
  const isAlike = (box: Element): box is HTMLInputElement =>
    box instanceof HTMLInputElement &&
    box.type === first.type &&
    box.form === first.form &&
    (box.maxLength === first.maxLength || box.maxLength === 1) &&
    (isSecretField(first) || !isSecretField(box)) &&
    Math.abs(boxOf(box).top - place.top) < place.height / 2 &&
    Math.abs(boxOf(box).width - place.width) < place.width / 4;
  const holder = [...lineage(first)].slice(1, 5).at(-1) ?? first;
  const fields = queryAll(holder, 'input').filter((field) => isRendered(field));
  const following = fields.slice(fields.indexOf(first));
  const end = following.findIndex((field) => !isAlike(field));
  const boxes = following.slice(0, end < 0 ? undefined : end).filter(isAlike);
  if (boxes.length < MIN_BOXES || boxes[0] !== first) return null;
  // A box for one character may allow more, so that a whole code can be pasted into it.
  const size = Math.min(...boxes.map(({ maxLength }) => maxLength));
  return { boxes, size: limited && place.width >= size * SLIVER_PX ? size : 1 };
}
