import { collapse, flatParent, focusedElement, matches, queryAll, shadowOf, textContent } from './dom.ts';
import { fieldKind, shownValue } from './fields.ts';
import { ProblemError } from './problem.ts';

const PICKER_EXAMPLES: Readonly<Record<string, string>> = {
  date: '2031-12-24',
  time: '18:30',
  'datetime-local': '2031-12-24T18:30',
  month: '2031-12',
  week: '2031-W52',
  color: '#3366ff',
};
const FIELDS = 'input:not([type=hidden]), textarea, select, [contenteditable], [role=slider]';

/** The field that an element stands for: itself, the one it labels, or the only one it wraps. */
export function fieldIn(element: Element): Element {
  if (fieldKind(element) !== 'none') return element;
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  const [only, second] = queryAll(shadowOf(element) ?? element, FIELDS);
  return only && !second ? only : element;
}

export function assertWritable(element: Element): void {
  if (matches(element, 'input[readonly], textarea[readonly], [aria-readonly=true]')) throw new ProblemError('readonly');
}

export function focusField(element: Element): void {
  assertWritable(element);
  (element instanceof SVGElement ? SVGElement : HTMLElement).prototype.focus.call(element);
  if (focusedElement() !== element) throw new ProblemError('unfocusable');
}

/** Raises a clipboard event on one element, with data of its own. The system's clipboard has no part in it. */
function offerData(element: Element, type: 'copy' | 'paste', clipboardData: DataTransfer): boolean {
  const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true });
  return !EventTarget.prototype.dispatchEvent.call(element, event);
}

/** An editor indents and closes brackets in what is typed, but not in what is pasted. Returns whether it took it. */
export function pasteInto(element: Element, text: string): boolean {
  const data = new DataTransfer();
  data.setData('text/plain', text);
  return offerData(element, 'paste', data);
}

/** An editor draws only the lines in view, but hands over all that is selected. */
export function selectedIn(element: Element): string {
  const data = new DataTransfer();
  offerData(element, 'copy', data);
  return data.getData('text/plain') || shownValue(element);
}

/** Focuses a field and selects its text, so that what is typed replaces it. */
export function selectContents(element: Element): void {
  focusField(element);
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) element.select();
  else getSelection()?.selectAllChildren(element);
}

/** The text around a field, where a token field shows the entries that it has taken out of its value. */
export function textAround(element: Element): string {
  const parent = flatParent(element);
  const holder = parent && (flatParent(parent) ?? parent);
  return holder && !matches(holder, 'body, html, form') ? (textContent(holder) ?? '').slice(0, 4000) : '';
}

function announce(element: Element): void {
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

export function pickerValue({ type }: HTMLInputElement, text: string): string {
  const typed = type === 'color' ? text.trim().toLowerCase() : text.trim().toUpperCase().replace(' ', 'T');
  return type === 'range' ? String(Number(typed.replace(',', '.'))) : typed;
}

/** Sets a date, time, colour or slider. A value that the field would not hold leaves it as it was. Returns the value. */
export function setPicker(element: Element, text: string): string {
  if (!(element instanceof HTMLInputElement)) throw new ProblemError('gone');
  assertWritable(element);
  const wanted = pickerValue(element, text);
  const previous = element.value;
  element.value = wanted;
  if (element.value !== wanted) {
    element.value = previous;
    const range = `${element.min || 0} to ${element.max || 100}, in steps of ${element.step || 1}`;
    throw new ProblemError('format', PICKER_EXAMPLES[element.type] ?? range);
  }
  element.focus();
  announce(element);
  return wanted;
}

export function optionCalled(select: HTMLSelectElement, text: string): HTMLOptionElement {
  const options = [...select.options].filter((option) => !matches(option, ':disabled'));
  const wanted = collapse(text);
  const option =
    options.find(({ label }) => collapse(label) === wanted) ??
    options.find(({ label }) => collapse(label).toLowerCase() === wanted.toLowerCase()) ??
    options.find(({ value }) => value === text);
  if (!option) throw new ProblemError('no-option', text);
  return option;
}

/** Returns whether the choice held once the page had heard of it. */
export function chooseOptions(element: Element, labels: readonly string[]): boolean {
  if (!(element instanceof HTMLSelectElement)) throw new ProblemError('gone');
  if (labels.length > 1 && !element.multiple) throw new ProblemError('single');
  const chosen = labels.map((label) => optionCalled(element, label));
  element.focus();
  element.selectedIndex = -1;
  for (const option of chosen) option.selected = true;
  const shown = shownValue(element);
  announce(element);
  return shownValue(element) === shown;
}
