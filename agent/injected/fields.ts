import { attribute, flatParent, hasEditContext, innerText, isEditable, matches } from './dom.ts';
import type { FieldKind } from './protocol.ts';

const BUTTON_TYPES = new Set(['submit', 'image', 'button', 'reset']);
/** Inputs whose value comes from a widget of the browser's, not from typed text. */
const PICKER_TYPES = new Set(['date', 'time', 'datetime-local', 'month', 'week', 'color', 'range']);
export const TOGGLE_ROLES =
  '[role=checkbox], [role=radio], [role=switch], [role=menuitemcheckbox], [role=menuitemradio]';
const SECRET_AUTOCOMPLETE = /password|one-time-code|cc-number|cc-csc/i;
const SECRET_NAME = /passw(or)?d|card.?(number|num|no\b)|cc.?num|(^|[^a-z])(cvv2?|cvc|csc|t?otp)([^a-z]|$)/i;

export function isButtonInput(element: Element): element is HTMLInputElement {
  return element instanceof HTMLInputElement && BUTTON_TYPES.has(element.type);
}

export function isEditingHost(element: Element): boolean {
  if (hasEditContext(element)) return true;
  if (!isEditable(element) || element instanceof HTMLHtmlElement) return false;
  const parent = flatParent(element);
  return !parent || !isEditable(parent) || parent instanceof HTMLHtmlElement;
}

export function fieldKind(element: Element): FieldKind {
  if (element instanceof HTMLInputElement) {
    if (element.type === 'checkbox' || element.type === 'radio') return 'toggle';
    if (element.type === 'file') return 'file';
    if (PICKER_TYPES.has(element.type)) return 'picker';
    return BUTTON_TYPES.has(element.type) ? 'none' : 'text';
  }
  if (element instanceof HTMLSelectElement) return 'select';
  if (element instanceof HTMLTextAreaElement || isEditingHost(element)) return 'text';
  return attribute(element, 'role') && matches(element, TOGGLE_ROLES) ? 'toggle' : 'none';
}

export function fieldType(element: Element): string | undefined {
  if (element instanceof HTMLInputElement || element instanceof HTMLButtonElement) return element.type;
  if (element instanceof HTMLTextAreaElement) return 'textarea';
  if (element instanceof HTMLSelectElement) return 'select';
  return isEditingHost(element) ? 'editable' : undefined;
}

/** What a person reads in a field. */
export function shownValue(element: Element): string {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(', ');
  if (element instanceof HTMLInputElement && element.files)
    return [...element.files].map(({ name }) => name).join(', ');
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return element.value;
  return isEditable(element) || hasEditContext(element) ? innerText(element).trim() : '';
}

export function isChecked(element: Element): boolean {
  return element instanceof HTMLInputElement ? element.checked : attribute(element, 'aria-checked') === 'true';
}

export function isDisabled(element: Element): boolean {
  return matches(element, ':disabled, [aria-disabled=true]');
}

/** A field stays secret once it has been, so a "show password" button reveals nothing. */
const secretFields = new Set<HTMLInputElement>();

export function isSecretField(element: Element): element is HTMLInputElement {
  if (!(element instanceof HTMLInputElement) || element.type === 'hidden' || fieldKind(element) !== 'text')
    return false;
  if (
    element.type === 'password' ||
    SECRET_AUTOCOMPLETE.test(attribute(element, 'autocomplete') ?? '') ||
    SECRET_NAME.test(`${element.name} ${element.id}`)
  ) {
    secretFields.add(element);
  }
  return secretFields.has(element);
}

/** The values now in every secret field that has been seen or typed in. */
export function secretValues(): string[] {
  return [...secretFields].map(({ value }) => value).filter(Boolean);
}
