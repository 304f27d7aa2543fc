// Keys that someone meant for a form must never answer a card that has just appeared.
import { useApp } from '../app-state.ts';

/** Keys this close together are one run of typing. */
const TYPING_MS = 2000;
/** Long enough for the panel to open and draw what the user turned to. */
const TURN_MS = 1000;

let typedAt = -Infinity;
let turnedAt = -Infinity;

export const isTyping = (): boolean => performance.now() - typedAt < TYPING_MS;

/** A key that writes, and so cannot be meant for a button. */
export function writes({ key, ctrlKey, metaKey }: Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey'>): boolean {
  return !ctrlKey && !metaKey && /^(?:\S|Backspace|Dead|Process)$/u.test(key);
}

/** The user has pressed something or sent what they wrote, so their next key is a new decision. */
export function endTyping(): void {
  typedAt = -Infinity;
}

/** The user has asked for the panel, wherever the keyboard was. */
export function turnToPanel(): void {
  endTyping();
  turnedAt = performance.now();
}

/** Whether the panel may take the keyboard. Someone who is in a page, a field or a form may only be pausing. */
export function keyboardIsFree(): boolean {
  if (performance.now() - turnedAt < TURN_MS && !isTyping()) return true;
  const focused = document.activeElement;
  const inForm = focused?.matches('textarea, select, input:not(.card *), form *') && focused.checkVisibility();
  return !isTyping() && !inForm && !useApp.getState().keyboardInPage;
}

export function watchKeyboard(): void {
  const noteKey = (event: KeyboardEvent): void => {
    if (writes(event) || (event.key === 'Tab' && isTyping())) typedAt = performance.now();
  };
  window.addEventListener('keydown', noteKey, { capture: true });
  // Someone who presses elsewhere has turned away from the panel again.
  const notePress = (): void => void (typedAt = turnedAt = -Infinity);
  window.addEventListener('pointerdown', notePress, { capture: true });
  window.countersign.onShortcut((shortcut) => shortcut === 'focus-task' && turnToPanel());
}
