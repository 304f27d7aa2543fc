// While the executor sends input, every frame drops what does not reach the one element that the gate admitted.
import { activatorOf, reaches } from './aim.ts';
import { elementAt, focusedElement, isWithin, lineage, runsScripts, shadowOf } from './dom.ts';
import type { Landing } from './protocol.ts';
import { widgetRole } from './roles.ts';

const EVENTS = {
  pointer: ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'],
  drop: ['pointerup', 'mouseup', 'drop'],
  keys: ['keydown', 'keypress', 'beforeinput', 'textInput'],
};
export type Device = keyof typeof EVENTS;

/** A guard that the executor could not take down must not lock the user out. */
const LIFETIME_MS = 15_000;

interface Guard {
  readonly events: readonly string[];
  readonly accepts: (target: Element, event: Event) => boolean;
  readonly expires: number;
  landed: boolean;
  blocked: boolean;
}

let guard: Guard | null = null;

/** The innermost target. From the window, an event's path stops at the host of a closed shadow root. */
export function targetOf(event: Event): Element | null {
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return null;
  if (shadowOf(target)?.mode !== 'closed') return target;
  return event instanceof MouseEvent ? elementAt(event.clientX, event.clientY) : focusedElement();
}

function check(event: Event): void {
  if (!guard?.events.includes(event.type) || !event.isTrusted || event.timeStamp > guard.expires) return;
  const target = targetOf(event);
  if (!guard.blocked && target && guard.accepts(target, event)) {
    guard.landed = true;
    // The browser's own menu is for the user.
    if (event.type === 'contextmenu') event.preventDefault();
    return;
  }
  guard.blocked = true;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Called before the page's scripts run, so that the guard hears each event first. */
export function listenForInput(): void {
  for (const type of Object.values(EVENTS).flat()) addEventListener(type, check, true);
}

function raise(device: Device, accepts: Guard['accepts']): void {
  // `document.open()` erases listeners.
  listenForInput();
  guard = { events: EVENTS[device], accepts, expires: performance.now() + LIFETIME_MS, landed: false, blocked: false };
}

export function guardNothing(device: Device): void {
  raise(device, () => false);
}

/** `activator` is the control that the admitted facts describe; a click that would set off another is dropped. */
export function guardPointer(element: Element, activator: Element | null): void {
  let clicked = false;
  raise('pointer', (target, event) => {
    // What follows a click that landed is the browser passing it on, as from a label.
    if (clicked && event.type === 'click') return true;
    const accepted = reaches(target, element) && activatorOf(target) === activator;
    clicked = accepted && event.type === 'click';
    return accepted;
  });
}

/** The dragged element, or the page's stand-in for it, travels under the pointer and may hear the release. */
export function guardDrop(element: Element): void {
  raise('drop', (target, event) => event.type !== 'drop' || reaches(target, element));
}

/** A path may end off its element, as a handle's does at the end of its track, but never on another control. */
export function guardRelease(element: Element): void {
  const isPlain = (target: Element): boolean => ![...lineage(target)].some(widgetRole);
  raise('drop', (target, event) => reaches(target, element) || (event.type !== 'drop' && isPlain(target)));
}

export function guardKeys(element: Element): void {
  const isPage = element instanceof HTMLBodyElement && !element.isContentEditable;
  raise('keys', (target) => (isPage ? target === element : isWithin(target, element) && focusedElement() === element));
}

export function lowerGuard(): Landing {
  const { landed = false, blocked = false } = guard ?? {};
  guard = null;
  if (landed) return blocked ? 'cut' : 'landed';
  return blocked ? 'blocked' : runsScripts() ? 'unseen' : 'unwatched';
}
