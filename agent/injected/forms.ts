// The HTML standard's form submission, repeated here because `new FormData(form)` would run the page's scripts.
import type { ControlField, FormFacts } from '../../policy/control.ts';
import { groupOf, otherOptions } from './choices.ts';
import { attribute, closest, fromDocument, getter, matches, queryAll, rootOf, tag } from './dom.ts';
import { fieldKind, fieldType, isSecretField } from './fields.ts';
import { nameOf } from './names.ts';
import type { Point } from './protocol.ts';
import { isFieldShown } from './visibility.ts';

type Submitter = HTMLButtonElement | HTMLInputElement;

export interface Submission {
  readonly form: HTMLFormElement;
  readonly submitter: Submitter | null;
}

const ENCTYPES = ['multipart/form-data', 'text/plain'];
const elementsOf = getter(HTMLFormElement.prototype, 'elements');

export function formOf(element: Element): HTMLFormElement | null {
  const listed = matches(element, 'input, button, select, textarea') && 'form' in element;
  return listed && element.form instanceof HTMLFormElement ? element.form : null;
}

export function controlsOf(form: HTMLFormElement): Element[] {
  return [...elementsOf(form)];
}

function isSubmitter(element: Element): element is Submitter {
  const isControl = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  return isControl && (element.type === 'submit' || element.type === 'image');
}

/** In tree order. Unlike `form.elements`, this has image buttons. */
function submittableElements(form: HTMLFormElement): Element[] {
  const images = queryAll(rootOf(form), 'input[type=image i]').filter((image) => formOf(image) === form);
  const controls = controlsOf(form).filter((element) => formOf(element) === form);
  if (images.length === 0) return controls;
  return [...controls, ...images].sort((a, b) =>
    a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
  );
}

export function submissionByClick(element: Element): Submission | null {
  const form = formOf(element);
  return form && isSubmitter(element) ? { form, submitter: element } : null;
}

/** Enter in a field presses the form's first submit button, or submits a form that has none and a single field. */
export function submissionByEnter(element: Element): Submission | null {
  const form = formOf(element);
  if (!form || isSubmitter(element)) return submissionByClick(element);
  if (!(element instanceof HTMLInputElement) || ['none', 'file'].includes(fieldKind(element))) return null;
  const controls = submittableElements(form);
  const submitter = controls.find(isSubmitter);
  if (submitter) return matches(submitter, ':disabled') ? null : { form, submitter };
  const blocking = controls.filter(
    (control) => matches(control, 'input:not([type=hidden i])') && fieldKind(control) === 'text',
  );
  return blocking.length === 1 && blocking[0] === element ? { form, submitter: null } : null;
}

/** The submitter's `formaction`, `formmethod` and so on override the form's. */
function setting({ form, submitter }: Submission, name: string): string | null {
  return (submitter && attribute(submitter, `form${name}`)) ?? attribute(form, name);
}

/** Why the browser would refuse to submit, if it would. */
export function validationProblem(submission: Submission): string | null {
  if (setting(submission, 'novalidate') !== null) return null;
  const field = controlsOf(submission.form).find(
    (control) => tag(control) !== 'fieldset' && matches(control, ':invalid'),
  );
  if (!field) return null;
  return `${nameOf(field)}: ${'validationMessage' in field ? String(field.validationMessage) : 'invalid'}`;
}

export function hasCustomControls(form: HTMLFormElement): boolean {
  return controlsOf(form).some((control) => tag(control).includes('-'));
}

function encodingCalled(label: string): string[] {
  try {
    return [new TextDecoder(label).encoding];
  } catch {
    return [];
  }
}

/** The encoding in which a form, or else the document, writes what it sends. Nothing is sent as UTF-16. */
export function charsetOf(form: HTMLFormElement | null): string {
  const labels = (form && attribute(form, 'accept-charset')?.split(/[\s,]+/)) ?? [];
  const [encoding = 'utf-8'] = [...labels, fromDocument('characterSet')].flatMap(encodingCalled);
  return encoding.startsWith('utf-16') ? 'utf-8' : encoding;
}

/** The entries that one element adds, named or not. `clickedAt` is where an image button is hit. */
export function entriesOf(element: Element, clickedAt: Point = { x: 0, y: 0 }): ControlField[] {
  const name = attribute(element, 'name') ?? '';
  const type = fieldType(element) ?? '';
  const isHidden = type === 'hidden';
  const base = { name, type, label: isHidden ? '' : nameOf(element), visible: !isHidden && isFieldShown(element) };
  if (element instanceof HTMLSelectElement) {
    const chosen = [...element.selectedOptions].filter((option) => !matches(option, ':disabled'));
    const options = otherOptions([...element.options], chosen);
    return chosen.map(({ value, label }, index) => ({ ...base, value, shown: label, options: index ? [] : options }));
  }
  if (element instanceof HTMLButtonElement || element instanceof HTMLTextAreaElement) {
    return [{ ...base, value: element.value }];
  }
  if (!(element instanceof HTMLInputElement)) return [];
  // Asking registers a secret field, so that its value is reported for redaction.
  isSecretField(element);
  if (type === 'image') {
    return (['x', 'y'] as const).map((axis) => ({
      ...base,
      name: name ? `${name}.${axis}` : axis,
      value: `${clickedAt[axis]}`,
    }));
  }
  if (element.files) {
    const names = [...element.files].map((file) => file.name);
    return (names.length > 0 ? names : ['']).map((value) => ({ ...base, value }));
  }
  if (fieldKind(element) === 'toggle' && !element.checked) return [];
  if (type === 'radio') {
    const { label, members } = groupOf(element);
    const options = otherOptions(members, [element]);
    return [{ ...base, label: label || base.label, value: element.value, shown: base.label, options }];
  }
  if (isHidden && name.toLowerCase() === '_charset_') return [{ ...base, value: element.ownerDocument.characterSet }];
  return [{ ...base, value: type === 'submit' && attribute(element, 'value') === null ? 'Submit' : element.value }];
}

function directionEntry(element: Element): ControlField[] {
  const name = attribute(element, 'dirname');
  if (!name || fieldKind(element) !== 'text') return [];
  return [{ name, value: matches(element, ':dir(rtl)') ? 'rtl' : 'ltr', label: '', type: 'hidden', visible: false }];
}

/** Null for a form that only closes its dialog, or whose action is not a URL. */
export function formFacts(submission: Submission, clickedAt?: Point): FormFacts | null {
  const { form, submitter } = submission;
  const method = setting(submission, 'method')?.toLowerCase();
  const enctype = setting(submission, 'enctype')?.toLowerCase() ?? '';
  const target = setting(submission, 'action')?.trim();
  const action = target ? URL.parse(target, Reflect.get(Node.prototype, 'baseURI', form))?.href : location.href;
  if (method === 'dialog' || !action) return null;
  const entries = submittableElements(form)
    .filter((element) => element === submitter || fieldKind(element) !== 'none')
    .filter((element) => attribute(element, 'name') || fieldType(element) === 'image')
    .filter((element) => !matches(element, ':disabled') && !closest(element, 'datalist'))
    .flatMap((element) => [...entriesOf(element, clickedAt), ...directionEntry(element)]);
  return {
    action,
    method: method === 'post' ? 'POST' : 'GET',
    enctype: ENCTYPES.includes(enctype) ? enctype : 'application/x-www-form-urlencoded',
    entries,
  };
}
