import { useEffect, useRef, useState, type HTMLAttributes, type RefObject } from 'react';
import { useShortcut } from '../hooks.ts';
import { isTyping, keyboardIsFree, writes } from '../task/keyboard.ts';

const DECIDING_KEYS = ['Enter', ' ', 'Escape'];

interface CardKeys {
  readonly deny: RefObject<HTMLButtonElement | null>;
  /** Whether keys reach the card and count. */
  readonly listening: boolean;
  /** For the card's outermost element. */
  readonly handlers: HTMLAttributes<HTMLElement>;
}

/** Gives Deny the keyboard if nobody is using it, and lets only keys that are meant for the card decide. */
export function useCardKeys(onEscape: () => void): CardKeys {
  const deny = useRef<HTMLButtonElement>(null);
  const [focused, setFocused] = useState(false);
  // Text has been typed at the card, so the user believes that they are somewhere else.
  const [strayed, setStrayed] = useState(false);

  useEffect(() => {
    if (keyboardIsFree()) deny.current?.focus({ preventScroll: true });
  }, []);
  useShortcut('focus-task', () => {
    setStrayed(false);
    deny.current?.focus();
  });

  return {
    deny,
    listening: focused && !strayed,
    handlers: {
      tabIndex: -1,
      onFocus: () => setFocused(true),
      onBlur: () => setFocused(false),
      onPointerDown: () => setStrayed(false),
      onKeyDownCapture(event): void {
        // The mandate's confirmation has fields of its own.
        const inField = (event.target as Element).matches('textarea, select, input:not([type=checkbox], [type=radio])');
        if (inField) return;
        if (writes(event)) setStrayed(true);
        if (!DECIDING_KEYS.includes(event.key)) return;
        if (strayed || isTyping() || event.repeat) event.preventDefault();
        else if (event.key === 'Escape') onEscape();
      },
    },
  };
}
