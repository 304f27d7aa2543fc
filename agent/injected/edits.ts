// What an input is about to do to a control, for the trail.
import type { Change } from '../../policy/trail.ts';
import { groupOf, listOf, optionLabel, otherOptions, RADIO, TOGGLE, toggledBy } from './choices.ts';
import { attribute, closest, descendants, elementById, lineage, matches, queryAll } from './dom.ts';
import { drawnText, faceText, isKnownTerminal, surfaceOf } from './drawn.ts';
import { optionCalled, pickerValue } from './edit.ts';
import { fieldKind, isChecked, isDisabled, isSecretField, shownValue } from './fields.ts';
import { listAround } from './lists.ts';
import { nameOf } from './names.ts';
import { idOf } from './registry.ts';
import { roleOf } from './roles.ts';
import { rowOf } from './rows.ts';
import { proseIn } from './runs.ts';
import { SECTION } from './surroundings.ts';
import { queryNearby } from './view.ts';

/** Element ids start again in each document. */
const DOCUMENT_KEY = crypto.getRandomValues(new Uint32Array(2)).join('-');
const XHTML = 'http://www.w3.org/1999/xhtml';
const MAX_LABEL_LENGTH = 200;
export const RANGE_ROLES = '[role=slider], [role=spinbutton]';
const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

export type Held = Pick<Change, 'after' | 'value'>;

export interface Edit {
  readonly change: Change;
  /** False where it cannot be foreseen whether anything will change. `change` then has what the control holds now. */
  readonly expected: boolean;
  /** The element to read afterwards. Null for an entry of a drawn list, which goes when it is chosen. */
  readonly source: number | null;
  /** The page may take the text out of the field, and the input has still done its work. */
  readonly mayBeTaken: boolean;
}

function valueOf(element: Element): string {
  const isNative = element instanceof HTMLInputElement || element instanceof HTMLOptionElement;
  return isNative ? element.value : (attribute(element, 'value') ?? attribute(element, 'data-value') ?? '');
}

function holding(options: readonly Element[]): Held {
  return { after: options.map(optionLabel).join(', '), value: options.map(valueOf).join(', ') };
}

function toggled(toggle: Element, on: boolean): Held {
  return { after: on ? 'on' : 'off', value: on ? valueOf(toggle) : '' };
}

function written(text: string): Held {
  return { after: text, value: text };
}

export function heldBy(control: Element): Held {
  if (control instanceof HTMLSelectElement) return holding([...control.selectedOptions]);
  if (matches(control, RADIO)) return holding(groupOf(control).members.filter(isChecked));
  if (fieldKind(control) === 'toggle') return toggled(control, isChecked(control));
  const surface = surfaceOf(control);
  if (surface) return written(isKnownTerminal(control) ? '' : (drawnText(surface) ?? ''));
  if (fieldKind(control) !== 'none') return written(shownValue(control) || (faceText(control) ?? ''));
  const value = attribute(control, 'aria-valuenow') ?? '';
  return { after: attribute(control, 'aria-valuetext') ?? (value || proseIn(control)), value };
}

/** For a field that has no label: its column's header, or the words that share a box with it alone. */
function captionOf(field: Element): string {
  const cell = closest(field, 'td');
  const table = cell && closest(cell, 'table');
  const header = table instanceof HTMLTableElement && cell instanceof HTMLTableCellElement && table.rows.item(0);
  const column = header && header.cells.item(cell.cellIndex);
  if (column && matches(column, 'th')) return proseIn(column);
  for (const box of [...lineage(field)].slice(1, 4)) {
    const isOther = (inner: Element): boolean =>
      inner !== field && fieldKind(inner) !== 'none' && !matches(inner, '[type=hidden]');
    if (matches(box, SECTION) || [...descendants(box)].some(isOther)) break;
    const words = proseIn(box);
    if (words) return words;
  }
  return '';
}

function describe(control: Element, chosen: readonly Element[]): Omit<Change, keyof Held | 'before'> {
  const row = rowOf(control);
  const base = {
    id: `${DOCUMENT_KEY}:${idOf(control)}`,
    name: attribute(control, 'name') ?? '',
    label: (nameOf(control) || captionOf(control)).slice(0, MAX_LABEL_LENGTH),
    list: listAround(row, control),
  };
  if (control instanceof HTMLSelectElement) {
    return { ...base, kind: 'choice', options: otherOptions([...control.options], chosen) };
  }
  if (matches(control, RADIO)) {
    const { anchor, label, members } = groupOf(control);
    return {
      ...base,
      id: `${DOCUMENT_KEY}:${idOf(anchor)}`,
      kind: 'choice',
      label,
      options: otherOptions(members, chosen),
    };
  }
  if (fieldKind(control) !== 'toggle')
    return { ...base, kind: isSecretField(control) ? 'secret' : 'text', options: [] };
  const toggles = queryNearby(TOGGLE, closest(control, SECTION) ?? control).filter((other) => !matches(other, RADIO));
  return { ...base, kind: 'toggle', options: otherOptions(toggles, [control]) };
}

/** `next` is what the control will hold: some options, another value, or null if that is not known. */
function editOf(control: Element, next: Element[] | Held | null, mayBeTaken = false): Edit {
  const now = heldBy(control);
  const held = Array.isArray(next) ? holding(next) : (next ?? now);
  const change = { ...describe(control, Array.isArray(next) ? next : []), before: now.after, ...held };
  return { change, expected: next !== null, source: idOf(control), mayBeTaken };
}

/** `opener` is the control that the planner named as the entry's list. */
export function editByPick(entry: Element, opener: Element | null): Edit | null {
  if (!['option', 'clickable'].includes(roleOf(entry))) return editByClick(entry);
  const { anchor, box, label, members } = listOf(entry, opener);
  const selected = members.filter((member) => matches(member, '[aria-selected=true], [aria-checked=true]'));
  const several = matches(box, '[aria-multiselectable=true]');
  const chosen = several ? members.filter((member) => selected.includes(member) !== (member === entry)) : [entry];
  // In a list that drops down, the selection may only follow the pointer.
  const shown = several || matches(anchor, '[role=listbox], :has([role=option])') ? holding(selected) : heldBy(anchor);
  const change: Change = {
    ...describe(anchor, []),
    kind: 'choice',
    label: label || captionOf(anchor).replace(proseIn(anchor), '').trim(),
    before: shown.after,
    ...holding(chosen),
    options: otherOptions(members, chosen),
  };
  return { change, expected: true, source: null, mayBeTaken: false };
}

export function editByClick(element: Element): Edit | null {
  const control = toggledBy(element);
  if (!control)
    return matches(element, `select, input[type=range], input[type=number], ${RANGE_ROLES}`)
      ? editOf(element, null)
      : null;
  if (matches(control, '[role=option]')) return editByPick(control, null);
  return editOf(control, matches(control, RADIO) ? [control] : toggled(control, !isChecked(control)));
}

export function editByText(field: Element, text: string): Edit {
  const isPicker = field instanceof HTMLInputElement && fieldKind(field) === 'picker';
  return editOf(field, written(isPicker ? pickerValue(field, text) : text.replace(/\r\n?/g, '\n')), true);
}

export function editByOptions(select: Element, labels: readonly string[]): Edit | null {
  if (!(select instanceof HTMLSelectElement)) return null;
  const chosen = new Set(labels.map((label) => optionCalled(select, label)));
  return editOf(
    select,
    [...select.options].filter((option) => chosen.has(option)),
  );
}

function textAfterKey(
  field: HTMLInputElement | HTMLTextAreaElement,
  key: string,
  character: string | null,
): Held | null {
  const { value } = field;
  if (field instanceof HTMLInputElement && /^(number|range)$/.test(field.type) && field.step !== 'any') {
    const steps = { ArrowUp: 1, ArrowDown: -1, ...(field.type === 'range' && { ArrowRight: 1, ArrowLeft: -1 }) }[key];
    const copy = new Document().createElementNS(XHTML, 'input') as HTMLInputElement;
    for (const name of ['type', 'min', 'max', 'step', 'value'] as const) copy[name] = field[name];
    if (steps) return (copy.stepUp(steps), written(copy.value));
  }
  if (fieldKind(field) !== 'text') return null;
  const [start, end] = [field.selectionStart ?? value.length, field.selectionEnd ?? value.length];
  const reach = start === end ? 1 : 0;
  if (character !== null) return written(value.slice(0, start) + character + value.slice(end));
  if (key === 'Backspace') return written(value.slice(0, Math.max(0, start - reach)) + value.slice(end));
  return key === 'Delete' ? written(value.slice(0, start) + value.slice(end + reach)) : null;
}

function optionAfterKey(control: Element, key: string): Element[] | null {
  const isSelect = control instanceof HTMLSelectElement;
  const all = (isSelect ? queryAll(control, 'option') : groupOf(control).members).filter((one) => !isDisabled(one));
  const step = STEPS[key];
  if (!step) return null;
  const index = all.findIndex((one) => (isSelect ? matches(one, ':checked') : one === control)) + step;
  const next = isSelect ? all[index] : all.at(index % all.length);
  return next ? [next] : null;
}

export function editByKey(control: Element, key: string, character: string | null): Edit | null {
  const active = elementById(control, attribute(control, 'aria-activedescendant') ?? '');
  const picks = key === 'Enter' || (key === 'Space' && fieldKind(control) !== 'text');
  const entry = [active, control].find((element) => element && matches(element, '[role=option]'));
  if (picks && entry) return editByPick(entry, null);
  if (key === 'Space' && matches(control, TOGGLE)) return editByClick(control);
  if (matches(control, `select, ${RADIO}`)) return editOf(control, optionAfterKey(control, key));
  if (['none', 'file'].includes(fieldKind(control)) && !matches(control, `${RANGE_ROLES}, [role=combobox]`))
    return null;
  const isNative = control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement;
  return editOf(
    control,
    isNative && !surfaceOf(control) ? textAfterKey(control, key, character) : null,
    /(Enter|Tab)$/.test(key),
  );
}
