import {
  attribute,
  boxOf,
  clientHeight,
  focusedElement,
  matches,
  nextElement,
  queryAll,
  scrollHeight,
  scrollTop,
  tag,
  textContent,
} from './dom.ts';
import { editorIn, faceOf, LIST_INPUT, MAX_FACE_HEIGHT, surfaceOf } from './drawn.ts';
import { fieldKind, isChecked, isDisabled, isSecretField, shownValue } from './fields.ts';
import { listenedTypes } from './listeners.ts';
import { labelOf, nameOf } from './names.ts';
import { SHOWN_NAME_LENGTH, type Item } from './protocol.ts';
import { idOf } from './registry.ts';
import { GRID_CELL, soleControlIn } from './roles.ts';

const MAX_VALUE_LENGTH = 200_000;
const MAX_OPTIONS = 5000;
const POINTER_EVENTS = new Set(['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup', 'drop']);
const HANDLER_ATTRIBUTES = '[onclick], [draggable=true], [tabindex]:not([tabindex^="-"]), [aria-haspopup]';
const LIVE_CELL =
  ':is([tabindex], [aria-colindex], [aria-selected]):not(:has(a[href], button, input, select, textarea, [role=button]))';
/** Controls that come in a frame with an arrow, a label or a track. */
const FRAMED = `${LIST_INPUT}, [role=combobox], input[type=range]`;
const MIN_CANVAS_PX = 40;
const HAND_CURSORS = new Set(['pointer', 'grab', 'move']);
const PLAIN_INPUT_TYPES = new Set(['text', 'search', 'number', 'range']);
const STATE_SELECTORS = Object.entries({
  selected: '[aria-selected=true]',
  pressed: '[aria-pressed=true]',
  expanded: '[aria-expanded=true], details[open] > summary',
  collapsed: '[aria-expanded=false], details:not([open]) > summary',
  current: '[aria-current]:not([aria-current=false])',
  checked: '[aria-checked=true]:not(input)',
  mixed: '[aria-checked=mixed], [type=checkbox]:indeterminate',
  required: ':required, [aria-required=true]',
  readonly: ':is([readonly], [aria-readonly=true]):not([role=combobox])',
  invalid: ':user-invalid, [aria-invalid=true]',
  multiple: '[multiple]',
  draggable: '[draggable=true]',
});
const ANY_STATE = STATE_SELECTORS.map(([, selector]) => selector).join();

/** Whether an element with no role reacts to the pointer, going by its listeners and its cursor. */
export function isClickable(element: Element, cursor: string, parentCursor: string): boolean {
  if (tag(element) === 'html' || tag(element) === 'body') return false;
  if (cursor !== parentCursor && HAND_CURSORS.has(cursor)) return true;
  return matches(element, HANDLER_ATTRIBUTES) || listenedTypes(element).some((type) => POINTER_EVENTS.has(type));
}

function wordsIn(element: Element): string {
  return (textContent(element) ?? '').replace(/[\s\u200b]/g, '');
}

/** A wrapper that is hardly larger than the one control in it would only repeat that control. */
export function repeatsControl(element: Element): boolean {
  const [list, second] = boxOf(element).height <= MAX_FACE_HEIGHT ? queryAll(element, FRAMED) : [];
  if (editorIn(element)) return true;
  const framed = list && !second ? (faceOf(list) ?? list) : null;
  // A row that holds a list among other words is still to be clicked.
  if (framed && wordsIn(element) === wordsIn(framed)) return true;
  if (list && framed && labelOf(list) && labelOf(element) === labelOf(list)) return true;
  const control = framed ?? soleControlIn(element);
  const area = ({ width, height }: DOMRect): number => width * height;
  return control !== null && area(boxOf(element)) <= 2 * area(boxOf(control));
}

/** A field that nobody can work, laid under another to show how its text would be completed. */
export function isUnderlay(element: Element): boolean {
  const over = matches(element, 'input[readonly][tabindex="-1"]') ? nextElement(element) : null;
  if (!over || tag(over) !== 'input') return false;
  const [under, above] = [boxOf(element), boxOf(over)];
  return Math.abs(under.x - above.x) < under.width / 4 && Math.abs(under.y - above.y) < under.height / 2;
}

/** A grid's cells and a canvas are worked through listeners that are often far above them. */
export function isWorkedFromAbove(element: Element, style: CSSStyleDeclaration, box: DOMRect): boolean {
  if (tag(element) === 'canvas')
    return style.pointerEvents !== 'none' && Math.min(box.width, box.height) >= MIN_CANVAS_PX;
  return matches(element, GRID_CELL) && matches(element, LIVE_CELL);
}

function statesOf(element: Element): string[] {
  const kind = fieldKind(element);
  const states = matches(element, ANY_STATE)
    ? STATE_SELECTORS.filter(([, selector]) => matches(element, selector)).map(([state]) => state)
    : [];
  if (element instanceof HTMLInputElement && (kind === 'text' || kind === 'picker')) {
    if (!PLAIN_INPUT_TYPES.has(element.type)) states.unshift(element.type);
    if (element.type === 'range') states.push(`${Number(element.min)}..${Number(element.max || 100)}`);
  }
  if (matches(element, '[role=slider][aria-valuemax]:not(input)')) {
    states.push(`${Number(attribute(element, 'aria-valuemin'))}..${Number(attribute(element, 'aria-valuemax'))}`);
  }
  if (tag(element) === 'canvas')
    states.push(`${Math.round(boxOf(element).width)}x${Math.round(boxOf(element).height)}`);
  if (kind === 'toggle' && element instanceof HTMLInputElement && isChecked(element)) states.push('checked');
  if (isDisabled(element)) states.push('disabled');
  if (kind === 'text' && element === focusedElement()) states.push('focused');
  return states;
}

function valueOf(element: Element): string | undefined {
  if (isSecretField(element)) return element.value ? '••••' : undefined;
  const kind = fieldKind(element);
  // What a concealed field holds is its editor's scratch space.
  if (kind === 'toggle' || (tag(element) === 'textarea' && surfaceOf(element))) return undefined;
  if (kind === 'none') return attribute(element, 'aria-valuetext') ?? attribute(element, 'aria-valuenow') ?? undefined;
  return shownValue(element).slice(0, MAX_VALUE_LENGTH) || undefined;
}

function hintFor(element: Element): string {
  const source = attribute(element, 'src')?.split(/[?#]/)[0];
  const image = source?.startsWith('data:') ? undefined : source?.split('/').at(-1);
  return attribute(element, 'name') || attribute(element, 'id') || attribute(element, 'class') || image || tag(element);
}

export function hrefOf(element: Element): string | undefined {
  if (element instanceof HTMLAnchorElement || element instanceof HTMLAreaElement) return element.href || undefined;
  return element instanceof SVGAElement ? URL.parse(element.href.baseVal, element.baseURI)?.href : undefined;
}

export function itemFor(element: Element, role: string): Item {
  const name = nameOf(element, role);
  const isContainer = name.length > SHOWN_NAME_LENGTH || role === 'row';
  const choices = element instanceof HTMLInputElement ? element.list : element;
  const options =
    choices instanceof HTMLSelectElement || choices instanceof HTMLDataListElement ? choices.options : null;
  return {
    id: idOf(element),
    role,
    name,
    spelledOut: (isContainer && !labelOf(element)) || undefined,
    hint: name ? undefined : hintFor(element),
    value: valueOf(element),
    href: hrefOf(element),
    options: options ? [...options].slice(0, MAX_OPTIONS).map(({ label, value }) => label || value) : undefined,
    states: statesOf(element),
  };
}

/** Offers a box that has more to show than fits, so that the planner can scroll it. */
export function scrollerItem(element: Element, style: CSSStyleDeclaration): Item | null {
  if (!/auto|scroll/.test(style.overflowY) || tag(element) === 'html') return null;
  const range = scrollHeight(element) - clientHeight(element);
  if (range < 8) return null;
  const states = [`${Math.round((100 * Math.abs(scrollTop(element))) / range)}%`];
  return { id: idOf(element), role: 'scrollable', name: labelOf(element), states };
}
