import { attribute, childElements, flatChildren, matches, tag } from './dom.ts';
import { isButtonInput, isEditingHost } from './fields.ts';

/** A table that is a grid need not say that its cells are. */
export const GRID_CELL = '[role=gridcell], table[role=grid] > * > tr > td[tabindex]:not([role])';
/** Roles whose name is their content, unless a label says otherwise. */
const CONTENT_ROLES = new Set([
  'button',
  'checkbox',
  'link',
  'menuitem',
  'menuitemcheckbox',
  'menuitemradio',
  'option',
  'radio',
  'switch',
  'tab',
  'treeitem',
]);
const FIELD_ROLES = new Set(['combobox', 'listbox', 'searchbox', 'slider', 'spinbutton', 'textbox', 'file']);
const INPUT_ROLES: Readonly<Record<string, string>> = {
  checkbox: 'checkbox',
  file: 'file',
  number: 'spinbutton',
  radio: 'radio',
  range: 'slider',
  search: 'searchbox',
};

export function isWidgetRole(role: string): boolean {
  return CONTENT_ROLES.has(role) || FIELD_ROLES.has(role);
}

export function takesNameFromContent(role: string): boolean {
  return !FIELD_ROLES.has(role);
}

function nativeRole(element: Element): string | null {
  if (isButtonInput(element)) return 'button';
  if (element instanceof HTMLInputElement) return INPUT_ROLES[element.type] ?? (element.list ? 'combobox' : 'textbox');
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? 'listbox' : 'combobox';
  switch (tag(element)) {
    case 'a':
    case 'area':
      return (attribute(element, 'href') ?? attribute(element, 'xlink:href')) === null ? null : 'link';
    case 'button':
    case 'summary':
      return 'button';
    case 'textarea':
      return 'textbox';
    default:
      return isEditingHost(element) ? 'textbox' : null;
  }
}

/** The role of something that a person operates; null for anything else. */
export function widgetRole(element: Element): string | null {
  const declared = attribute(element, 'role')?.toLowerCase().split(' ').find(isWidgetRole);
  return declared ?? nativeRole(element);
}

export function isCollection(element: Element): boolean {
  return /^(ul|ol|table|tbody)$/.test(tag(element));
}

/** The control that is an element's only content, however many wrappers lie between. */
export function soleControlIn(element: Element): Element | null {
  const children = childElements(element);
  const only = children.item(1) ? null : children.item(0);
  if (!only || [...flatChildren(element)].some((node) => node instanceof Text && node.data.trim())) return null;
  return widgetRole(only) ? only : soleControlIn(only);
}

export function roleOf(element: Element): string {
  const role = widgetRole(element);
  if (role) return role;
  if (tag(element) === 'canvas') return 'canvas';
  const declared = attribute(element, 'role');
  if (matches(element, GRID_CELL)) return 'cell';
  return tag(element) === 'tr' || declared === 'row' ? 'row' : 'clickable';
}
