// Everything that the executor may ask of a frame. Arguments and results are plain data.
import { activatorOf, aimAt, aimThrough, type Aim } from './aim.ts';
import { beginAction, nextChange, nextFrame, react } from './changes.ts';
import { optionState, popupOf, scrollList, type OptionState } from './choices.ts';
import { attribute, focusedElement, fromDocument, innerText, isWithin, matches, rememberClosedRoot } from './dom.ts';
import { codeBoxesFrom, drawnText, isKnownTerminal, learnIfTerminal, LIST_INPUT, surfaceOf } from './drawn.ts';
import {
  chooseOptions,
  fieldIn,
  focusField,
  pasteInto,
  selectContents,
  selectedIn,
  setPicker,
  textAround,
} from './edit.ts';
import {
  editByClick,
  editByKey,
  editByOptions,
  editByPick,
  editByText,
  heldBy,
  RANGE_ROLES,
  type Edit,
  type Held,
} from './edits.ts';
import { factsOf, type Facts } from './facts.ts';
import { fieldKind, isChecked, isDisabled, isSecretField, secretValues, shownValue } from './fields.ts';
import { guardDrop, guardKeys, guardNothing, guardPointer, guardRelease, lowerGuard, type Device } from './guard.ts';
import { mask, textsOnScreen, unmask } from './mask.ts';
import { nameOf } from './names.ts';
import { ProblemError } from './problem.ts';
import type { FieldKind, Input, Point, Use } from './protocol.ts';
import { adoptChooser, elementOf, idOf } from './registry.ts';
import { GRID_CELL } from './roles.ts';
import { scroll, scrollerOf, type Direction } from './scroll.ts';
import { takeUninspected, view } from './view.ts';

const SUGGESTING = '[role=combobox], [role=combobox] *, [aria-autocomplete], [type=search], [class*=autocomplete i]';
const OPEN_LIST = '[aria-expanded=true], [role=listbox], [role=menu], [role=tree]';

export type Sighting = Omit<Aim, 'hit'>;

export interface Inspection extends Facts {
  readonly secrets: readonly string[];
  /** For a click: the control that it will set off, if the browser has behaviour for one. */
  readonly activator: number | null;
  /** For a click: the page had to be scrolled to reach the element. */
  readonly scrolled: boolean;
  /** What the input is about to do to a field. */
  readonly edit: Edit | null;
}

export interface FieldState {
  readonly id: number;
  readonly kind: FieldKind;
  readonly value: string;
  readonly checked: boolean;
  readonly secret: boolean;
  readonly multiple: boolean;
  /** It is likely to offer suggestions a moment after typing. */
  readonly suggests: boolean;
  readonly around: string;
  /** Set where the field only takes the keys, for a widget that draws the text. */
  readonly drawn: 'editor' | 'terminal' | null;
  readonly multiline: boolean;
  /** The boxes, from this one on, across which a code is written, and the characters that each takes. */
  readonly code: { readonly boxes: readonly number[]; readonly size: number } | null;
}

/** What to do about the keyboard before keys are sent: nothing, give it to the field, or also select its text. */
export type Preparation = 'none' | 'focus' | 'replace';

function kindOf(element: Element): FieldKind {
  const kind = fieldKind(element);
  if (kind === 'text' && matches(element, `${LIST_INPUT}[readonly], ${LIST_INPUT}[aria-readonly=true]`)) return 'list';
  if (kind !== 'none') return kind;
  if (matches(element, RANGE_ROLES)) return 'slider';
  if (matches(element, '[role=combobox], [role=listbox], [aria-haspopup]')) return 'list';
  return matches(element, GRID_CELL) ? 'cell' : 'none';
}

function usable(id: number): Element {
  const element = elementOf(id);
  if (isDisabled(element)) throw new ProblemError('disabled');
  return element;
}

function editBy(element: Element, use: Use, input: Input | null, activator: Element | null): Edit | null {
  if (!input || 'point' in input)
    return use === 'click' ? (editByClick(activator ?? element) ?? editByClick(element)) : null;
  if ('text' in input) return editByText(element, input.text);
  if ('options' in input) return editByOptions(element, input.options);
  if ('key' in input) return editByKey(element, input.key, input.character);
  return editByPick(element, input.list === null ? null : elementOf(input.list));
}

function sighting({ point, scrolled }: Aim): Sighting {
  return { point, scrolled };
}

export const api = {
  view,
  react,
  nextChange,
  nextFrame,
  beginAction,
  lowerGuard,
  textsOnScreen,
  mask,
  unmask,
  origin: (): string => origin,
  isOpen: (id: number): boolean => matches(elementOf(id), OPEN_LIST),
  aimThrough: (id: number, inner: Sighting): Sighting => aimThrough(elementOf(id), inner),
  aim: (id: number): Sighting => sighting(aimAt(elementOf(id))),
  name: (id: number, role?: string): string => nameOf(elementOf(id), role),

  scrollList: (id: number, rewind: boolean): boolean => scrollList(elementOf(id), rewind),
  selected: (id: number): string => selectedIn(elementOf(id)),
  learnIfTerminal: (id: number): boolean => learnIfTerminal(elementOf(id), selectedIn(elementOf(id))),
  optionState: (id: number, list: number, label: string): OptionState =>
    optionState(elementOf(id), elementOf(list), label),
  firstLine: (id: number): string => innerText(elementOf(id)).trim().split('\n')[0]?.trim() ?? '',
  paste: (id: number, text: string): boolean => pasteInto(usable(id), text),
  drawnText: (id: number): string | null => drawnText(surfaceOf(elementOf(id)) ?? elementOf(id)),

  /** Those of some elements that are in a control's open list. Null if it does not say which list is its own. */
  inList(id: number, entries: readonly number[]): number[] | null {
    const popup = popupOf(elementOf(id));
    return popup && entries.filter((entry) => isWithin(elementOf(entry), popup));
  },

  range(id: number): Record<'now' | 'min' | 'max', string | null> {
    const read = (name: string): string | null => attribute(elementOf(id), `aria-value${name}`);
    return { now: read('now'), min: read('min'), max: read('max') };
  },

  held: (id: number): Held => heldBy(elementOf(id)),

  inspect(id: number, use: Use, input: Input | null): Inspection {
    const element = usable(id);
    // Its menu would be the system's, which only a person can use.
    if (use === 'click' && matches(element, 'select:not([multiple], [size])')) throw new ProblemError('drop-down');
    const aim = use === 'click' ? aimAt(element, input && 'point' in input ? input.point : null) : null;
    const activator = aim && activatorOf(aim.hit);
    const facts = factsOf(element, use, aim?.hit, aim?.point);
    return {
      ...facts,
      secrets: secretValues(),
      activator: activator && idOf(activator),
      scrolled: aim?.scrolled ?? false,
      edit: editBy(element, use, input, activator),
    };
  },

  field(id: number): FieldState {
    const element = fieldIn(elementOf(id));
    const code = codeBoxesFrom(element);
    return {
      id: idOf(element),
      kind: kindOf(element),
      value: shownValue(element),
      checked: isChecked(element),
      secret: isSecretField(element),
      multiple: matches(element, '[multiple]'),
      suggests: matches(element, SUGGESTING),
      around: textAround(element),
      drawn: surfaceOf(element) && (isKnownTerminal(element) ? 'terminal' : 'editor'),
      multiline: !matches(element, 'input'),
      code: code && { boxes: code.boxes.map(idOf), size: code.size },
    };
  },

  focused(): { id: number; isFrame: boolean; isPage: boolean; kind: FieldKind } {
    const element = focusedElement() ?? fromDocument('documentElement');
    const kind = fieldKind(element);
    const isPage = kind === 'none' && matches(element, 'body, html');
    return { id: idOf(element), isFrame: matches(element, 'iframe, frame'), isPage, kind };
  },

  /** Guards a click, and says where to make it. */
  expectClick(id: number, activator: number | null, offset: Point | null): Sighting {
    const element = usable(id);
    const aim = aimAt(element, offset);
    beginAction();
    guardPointer(element, activator === null ? null : elementOf(activator));
    return sighting(aim);
  },

  expectDrop: (id: number): void => guardDrop(elementOf(id)),

  expectRelease: (id: number): void => guardRelease(elementOf(id)),

  expectKeys(id: number, preparation: Preparation): void {
    const element = usable(id);
    if (preparation === 'replace') selectContents(element);
    else if (preparation === 'focus') focusField(element);
    beginAction();
    guardKeys(element);
  },

  expectNothing(device: Device): void {
    beginAction();
    guardNothing(device);
  },

  setPicker(id: number, text: string): string {
    beginAction();
    return setPicker(usable(id), text);
  },

  choose(id: number, labels: readonly string[]): boolean {
    beginAction();
    return chooseOptions(usable(id), labels);
  },

  scroll(direction: Direction, id: number | null): boolean {
    beginAction();
    return scroll(direction, id === null ? null : elementOf(id));
  },

  /** The box that scrolls an element, which outlasts the rows of a virtual list. */
  scroller: (id: number, direction: Direction): number => idOf(scrollerOf(elementOf(id), direction)),

  watchForChange(timeoutMs: number): Promise<void> {
    beginAction();
    return nextChange(timeoutMs);
  },
};

/** The calls that take or give nodes, which cross as CDP handles. */
export const nodeApi = { elementOf, takeUninspected, rememberClosedRoot, adoptChooser };

export type Api = typeof api;
export type NodeApi = typeof nodeApi;
