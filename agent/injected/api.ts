// Everything that the executor may ask of a frame. Arguments and results are plain data.
import { activatorOf, aimAt, aimThrough, type Aim } from './aim.ts';
import { beginAction, nextChange, nextFrame, react } from './changes.ts';
import { focusedElement, fromDocument, matches, rememberClosedRoot } from './dom.ts';
import { chooseOptions, fieldIn, selectContents, setPicker, textAround } from './edit.ts';
import {
  editByClick,
  editByKey,
  editByOptions,
  editByPick,
  editByText,
  heldBy,
  type Edit,
  type Held,
} from './edits.ts';
import { factsOf, type Facts } from './facts.ts';
import { fieldKind, isChecked, isDisabled, isSecretField, secretValues, shownValue } from './fields.ts';
import { guardDrop, guardKeys, guardNothing, guardPointer, lowerGuard, type Device } from './guard.ts';
import { mask, textsOnScreen, unmask } from './mask.ts';
import { nameOf } from './names.ts';
import { ProblemError } from './problem.ts';
import type { FieldKind, Input, Use } from './protocol.ts';
import { adoptChooser, elementOf, idOf } from './registry.ts';
import { scroll, type Direction } from './scroll.ts';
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
}

function usable(id: number): Element {
  const element = elementOf(id);
  if (isDisabled(element)) throw new ProblemError('disabled');
  return element;
}

function editBy(element: Element, use: Use, input: Input | null, activator: Element | null): Edit | null {
  if (!input) return use === 'click' ? (editByClick(activator ?? element) ?? editByClick(element)) : null;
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
  name: (id: number): string => nameOf(elementOf(id)),

  held: (id: number): Held => heldBy(elementOf(id)),

  inspect(id: number, use: Use, input: Input | null): Inspection {
    const element = usable(id);
    // Its menu would be the system's, which only a person can use.
    if (use === 'click' && matches(element, 'select:not([multiple], [size])')) throw new ProblemError('drop-down');
    const aim = use === 'click' ? aimAt(element) : null;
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
    const kind = fieldKind(element);
    return {
      id: idOf(element),
      kind: kind === 'none' && matches(element, '[role=combobox], [role=listbox], [aria-haspopup]') ? 'list' : kind,
      value: shownValue(element),
      checked: isChecked(element),
      secret: isSecretField(element),
      multiple: matches(element, '[multiple]'),
      suggests: matches(element, SUGGESTING),
      around: textAround(element),
    };
  },

  focused(): { id: number; isFrame: boolean; isPage: boolean; kind: FieldKind } {
    const element = focusedElement() ?? fromDocument('documentElement');
    const kind = fieldKind(element);
    const isPage = kind === 'none' && matches(element, 'body, html');
    return { id: idOf(element), isFrame: matches(element, 'iframe, frame'), isPage, kind };
  },

  /** Guards a click, and says where to make it. */
  expectClick(id: number, activator: number | null): Sighting {
    const element = usable(id);
    const aim = aimAt(element);
    beginAction();
    guardPointer(element, activator === null ? null : elementOf(activator));
    return sighting(aim);
  },

  expectDrop: (id: number): void => guardDrop(elementOf(id)),

  expectKeys(id: number, replace: boolean): void {
    const element = usable(id);
    if (replace) selectContents(element);
    beginAction();
    guardKeys(element);
  },

  expectNothing(device: Device): void {
    beginAction();
    guardNothing(device);
  },

  setPicker(id: number, text: string): void {
    beginAction();
    setPicker(usable(id), text);
  },

  choose(id: number, labels: readonly string[]): boolean {
    beginAction();
    return chooseOptions(usable(id), labels);
  },

  scroll(direction: Direction, id: number | null): boolean {
    beginAction();
    return scroll(direction, id === null ? null : elementOf(id));
  },

  watchForChange(timeoutMs: number): Promise<void> {
    beginAction();
    return nextChange(timeoutMs);
  },
};

/** The calls that take or give nodes, which cross as CDP handles. */
export const nodeApi = { elementOf, takeUninspected, rememberClosedRoot, adoptChooser };

export type Api = typeof api;
export type NodeApi = typeof nodeApi;
