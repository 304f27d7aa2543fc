// Controls that offer one among several: radio buttons, and the options of native and drawn lists.
import {
  attribute,
  boxOf,
  closest,
  descendants,
  elementById,
  flatParent,
  focusedElement,
  innerText,
  isRendered,
  lineage,
  matches,
  queryAll,
  rootOf,
} from './dom.ts';
import { faceText } from './drawn.ts';
import { shownValue, TOGGLE_ROLES } from './fields.ts';
import { labelOf, nameOf } from './names.ts';
import { widgetRole } from './roles.ts';
import { proseIn } from './runs.ts';
import { move } from './scroll.ts';
import { queryNearby } from './view.ts';

const MAX_OPTIONS = 200;
const MAX_OPTION_LENGTH = 200;
export const RADIO = 'input[type=radio], [role=radio], [role=menuitemradio]';
export const TOGGLE = `input[type=checkbox], input[type=radio], ${TOGGLE_ROLES}`;
const GROUP = 'fieldset, [role=radiogroup], [role=group], [role=menu]';
const OPENER = '[role=combobox], [aria-haspopup]:not([aria-haspopup=false]), [aria-autocomplete]';

export interface Group {
  /** The same element for each of its members. */
  readonly anchor: Element;
  readonly label: string;
  readonly members: readonly Element[];
}

/** The tick box, switch, radio button or option that a click on an element works. */
export function toggledBy(element: Element): Element | null {
  if (matches(element, `${TOGGLE}, [role=option]`)) return element;
  return widgetRole(element) ? null : closest(element, `${TOGGLE}, [role=option]`);
}

export function optionLabel(option: Element): string {
  return (option instanceof HTMLOptionElement ? option.label : nameOf(option)).slice(0, MAX_OPTION_LENGTH);
}

export function otherOptions(all: readonly Element[], chosen: readonly Element[]): string[] {
  const taken = new Set(chosen);
  const others = all.filter((option) => !taken.has(option)).slice(0, MAX_OPTIONS);
  return others.map(optionLabel).filter(Boolean);
}

function namesakes(radio: HTMLInputElement): Element[] {
  if (!radio.name) return [radio];
  const named = queryAll(rootOf(radio), `input[type=radio][name="${CSS.escape(radio.name)}"]`);
  return named.filter((other) => other instanceof HTMLInputElement && other.form === radio.form);
}

export function groupOf(radio: Element): Group {
  const box = closest(radio, GROUP);
  const holder = box ?? flatParent(radio) ?? radio;
  const members = radio instanceof HTMLInputElement ? namesakes(radio) : queryNearby(RADIO, holder);
  const [legend] = box ? queryAll(box, ':scope > legend') : [];
  return { anchor: members[0] ?? radio, label: (box && labelOf(box)) || (legend ? proseIn(legend) : ''), members };
}

/** The control that opened a drawn list, which is often rendered far from it. */
function openerOf(list: Element): Element | null {
  const id = attribute(list, 'id');
  const names = (opener: Element): boolean =>
    ['aria-controls', 'aria-owns'].some((name) => id && attribute(opener, name)?.split(/\s+/).includes(id));
  const openers = queryNearby(OPENER).filter((opener) => isRendered(opener));
  const unattached = openers.filter(
    (opener) => !matches(opener, '[aria-controls], [aria-owns], [aria-expanded=false]'),
  );
  return (
    openers.find(names) ??
    closest(list, OPENER) ??
    unattached.find((opener) => opener === focusedElement() || matches(opener, '[aria-expanded=true]')) ??
    null
  );
}

/** The list that an entry belongs to. Its anchor is the control that opens it, where there is one. */
export function listOf(entry: Element, opener: Element | null): Group & { readonly box: Element } {
  const box = closest(entry, '[role=listbox]') ?? flatParent(entry) ?? entry;
  const anchor = opener ?? openerOf(box) ?? box;
  const members = queryNearby(matches(entry, '[role=option]') ? '[role=option]' : ':scope > *', box);
  const label = labelOf(anchor) || labelOf(box) || (attribute(anchor, 'placeholder') ?? '');
  return { anchor, box, label, members: members.filter((member) => isRendered(member)) };
}

const ALL_SCREENS = 100_000;
const POPUP = '[role=listbox], [role=menu], [role=tree], [role=grid], [role=dialog]';

/** The open list that a control says is its own. What has the role may be an empty stand-in beside the drawn entries. */
export function popupOf(opener: Element): Element | null {
  if (matches(opener, '[role=listbox], [role=menu], [role=tree]')) return opener;
  const ids = ['aria-controls', 'aria-owns'].flatMap((name) => attribute(opener, name)?.split(/\s+/) ?? []);
  const list = ids.map((id) => elementById(opener, id)).find((named) => named && matches(named, POPUP));
  if (!list || !isRendered(list)) return null;
  return [...lineage(list)].find((box) => boxOf(box).height > 1 && boxOf(box).width > 1) ?? null;
}

/** `ticked` is one of several choices, which a click would undo. `unchosen` is what both it and its control say. */
export type OptionState = 'ticked' | 'unchosen' | 'other';

export function optionState(option: Element, control: Element, label: string): OptionState {
  const isOneOfSeveral = matches(option, '[role=menuitemcheckbox], [aria-multiselectable=true] *');
  if (matches(option, '[aria-selected=true], [aria-checked=true]')) return isOneOfSeveral ? 'ticked' : 'other';
  if (!matches(option, '[aria-selected=false], [aria-checked=false]') || !isRendered(option)) return 'other';
  if (matches(control, '[aria-expanded=false]')) return 'other';
  const holdsList = [...lineage(option)].includes(control);
  const shown = holdsList ? '' : `${shownValue(control)} ${faceText(control) ?? innerText(control)}`;
  return shown.toLowerCase().includes(label.trim().toLowerCase()) ? 'other' : 'unchosen';
}

/** Scrolls a control's open list to its start, or on by a screen. False if it did not move. */
export function scrollList(opener: Element, rewind: boolean): boolean {
  const popup = popupOf(opener) ?? queryNearby('[role=listbox]').findLast((list) => isRendered(list));
  if (!popup) return false;
  const around = [...lineage(popup)].slice(1, 3).filter((box) => !matches(box, 'html, body'));
  return [popup, ...descendants(popup, { left: 30 }), ...around].some((box) =>
    rewind ? move(box, 'up', true, ALL_SCREENS) : move(box, 'down'),
  );
}
