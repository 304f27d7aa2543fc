// Accessible names. The libraries for this read clobberable properties, miss closed shadow roots, copy a password
// that sits inside a label, and search the whole document for each field's labels.
import {
  attribute,
  boxOf,
  collapse,
  elementById,
  flatChildren,
  isRendered,
  matches,
  queryAll,
  rootOf,
  tag,
  textContent,
} from './dom.ts';
import { fieldKind, isButtonInput, isSecretField, shownValue } from './fields.ts';
import { labelsOf } from './labels.ts';
import { isCollection, roleOf, soleControlIn, takesNameFromContent } from './roles.ts';

const MAX_NAME_LENGTH = 1000;
const MAX_NAME_NODES = 300;
const MAX_CAPTIONED_PARTS = 4;
const UNSPOKEN_TAGS = new Set(['script', 'style', 'noscript', 'template', 'desc']);
const DEFAULT_BUTTON_NAMES: Readonly<Record<string, string>> = { submit: 'Submit', image: 'Submit', reset: 'Reset' };
/** What these say is their own, and no part of the name of what holds them. */
const SELF_CONTAINED = '[role=slider], [role=menu], [role=treeitem] > [role=group]';
/** Icon fonts draw their glyphs from this range. */
const PRIVATE_USE = /\p{Co}/gu;

interface Reading {
  readonly subject: Element;
  nodesLeft: number;
}

function generatedText(element: Element, pseudo: string): string {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  // A tab keeps room for its bold form with a hidden copy of its words.
  const isShown = /^"[^"\\]*"$/.test(content) && style.visibility === 'visible' && style.display !== 'none';
  return isShown ? content.slice(1, -1) : '';
}

function ownName(element: Element): string {
  if (isButtonInput(element)) {
    return attribute(element, 'alt') || element.value || (DEFAULT_BUTTON_NAMES[element.type] ?? '');
  }
  return tag(element) === 'img' || tag(element) === 'area' ? (attribute(element, 'alt') ?? '') : '';
}

function isCaption(element: Element): boolean {
  if (element instanceof SVGSVGElement || !textContent(element) || attribute(element, 'aria-label')) return true;
  return boxOf(element).width <= 1;
}

function contentOf(element: Element, reading: Reading, hiddenToo = false): string {
  let text = '';
  const parts: [Element, string][] = [];
  for (const child of flatChildren(element)) {
    if (reading.nodesLeft-- <= 0 || text.length > MAX_NAME_LENGTH) break;
    if (child instanceof Text) text += child.data.slice(0, 2 * MAX_NAME_LENGTH);
    else if (child instanceof Element && child !== reading.subject) {
      const part = embedded(child, reading, hiddenToo);
      if (part.trim()) parts.push([child, part]);
      text += part;
    }
  }
  // An icon's caption, or text that only screen readers get, often repeats the words beside it.
  for (const [child, part] of parts.length > MAX_CAPTIONED_PARTS ? [] : parts) {
    const rest = text.replace(part, '');
    if (collapse(rest).toLowerCase() === collapse(part).toLowerCase() && isCaption(child)) text = rest;
  }
  return generatedText(element, '::before') + text + generatedText(element, '::after');
}

/** What a descendant adds to the name of the element around it. */
function embedded(element: Element, reading: Reading, hiddenToo: boolean): string {
  if (UNSPOKEN_TAGS.has(tag(element)) || matches(element, SELF_CONTAINED)) return '';
  if (element instanceof SVGTitleElement) return element.textContent;
  const { display, visibility } = getComputedStyle(element);
  const hidden = display === 'none' || visibility !== 'visible' || attribute(element, 'aria-hidden') === 'true';
  if (hidden && !hiddenToo) return '';
  const kind = fieldKind(element);
  if (kind === 'text' || kind === 'select') return isSecretField(element) ? '' : ` ${shownValue(element)} `;
  const text =
    attribute(element, 'aria-label')?.trim() ||
    ownName(element) ||
    contentOf(element, reading, hiddenToo) ||
    (attribute(element, 'title') ?? '');
  return (display === 'inline' || display === 'contents') && tag(element) !== 'br' ? text : ` ${text} `;
}

function tidy(text: string): string {
  return collapse(text.replace(PRIVATE_USE, '')).slice(0, MAX_NAME_LENGTH);
}

/** The name that attributes and labels give an element, leaving its content aside. */
export function labelOf(element: Element): string {
  const reading = { subject: element, nodesLeft: MAX_NAME_NODES };
  const read = (source: Element | null): string =>
    source ? attribute(source, 'aria-label') || contentOf(source, reading, !isRendered(source)) : '';
  const once = (texts: string[]): string => tidy([...new Set(texts.map(tidy))].join(' '));
  const referenced = attribute(element, 'aria-labelledby')?.split(/\s+/) ?? [];
  return (
    once(referenced.map((id) => read(elementById(element, id)))) ||
    tidy(attribute(element, 'aria-label') ?? '') ||
    once(labelsOf(element).map(read)) ||
    tidy(ownName(element))
  );
}

/** A menu with no label of its own goes by the control that opens it. */
export function menuName(menu: Element): string {
  const id = attribute(menu, 'id');
  const opener = (): Element | undefined => queryAll(rootOf(menu), `[aria-controls~="${CSS.escape(id ?? '')}"]`)[0];
  const named = labelOf(menu) || (id && opener());
  return named instanceof Element ? nameOf(named) : named || '';
}

/** What only listens for the clicks on a list, a control or half a screen of things does not take their names. */
function isRegion(element: Element, role: string): boolean {
  if (role !== 'clickable') return false;
  return isCollection(element) || soleControlIn(element) !== null || boxOf(element).height > innerHeight / 2;
}

export function nameOf(element: Element, role = roleOf(element)): string {
  // What a box holds changes as it is scrolled.
  if (role === 'scrollable') return labelOf(element);
  return (
    labelOf(element) ||
    (takesNameFromContent(role) &&
      !isRegion(element, role) &&
      tidy(contentOf(element, { subject: element, nodesLeft: MAX_NAME_NODES }))) ||
    tidy(
      attribute(element, 'title') || attribute(element, 'placeholder') || attribute(element, 'aria-placeholder') || '',
    )
  );
}
