import { phrase } from '../../policy/phrase.ts';
import { ActionError } from './errors.ts';

const NAVIGATION_KEYS = ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight', 'Home', 'End'];
const NAMED_KEYS = [
  ...NAVIGATION_KEYS,
  'PageUp',
  'PageDown',
  'Enter',
  'Tab',
  'Escape',
  'Backspace',
  'Delete',
  'Space',
  'F2',
];
/** With Control or Meta, these reach the clipboard, or mean the browser's tabs and windows to whoever presses them. */
const RESERVED_KEYS = new Set(['c', 'v', 'x', 'l', 'n', 'q', 'r', 't', 'w', 'Tab', 'PageUp', 'PageDown', 'Escape']);
const SPELLINGS = new Map([
  ...[...NAMED_KEYS, 'Shift', 'Control', 'Meta', 'ControlOrMeta'].map((key) => [key.toLowerCase(), key] as const),
  ...['Up', 'Down', 'Left', 'Right'].map((side) => [side.toLowerCase(), `Arrow${side}`] as const),
  ...Object.entries({
    return: 'Enter',
    numpadenter: 'Enter',
    esc: 'Escape',
    del: 'Delete',
    ' ': 'Space',
    '\n': 'Enter',
  }),
  ...Object.entries({ ctrl: 'Control', cmd: 'Meta', command: 'Meta' }),
]);
const MODIFIERS = new Set(['Shift', 'Control', 'Meta', 'ControlOrMeta']);

export interface Keystroke {
  /** The whole combination, as Playwright spells it. */
  readonly chord: string;
  /** The key without its modifiers. */
  readonly key: string;
  /** The character that it types, if any. */
  readonly text: string | null;
}

function spell(word: string): string {
  return SPELLINGS.get(word.toLowerCase()) ?? /^(?:Key|Digit)([A-Z\d])$/.exec(word)?.[1]?.toLowerCase() ?? word;
}

/** Throws for a key that does not exist, and for clipboard and browser shortcuts. */
export function parseKey(input: string): Keystroke {
  const words = input.split(/\+(?=.)/s).map(spell);
  const last = words.pop() ?? '';
  const isCharacter = /^[\p{L}\p{N}\p{P}\p{S}]$/u.test(last);
  const commanded = words.some((word) => word !== 'Shift');
  const shifted = words.includes('Shift');
  const key = isCharacter && commanded ? last.toLowerCase() : isCharacter && shifted ? last.toUpperCase() : last;
  const known = (isCharacter || NAMED_KEYS.includes(key)) && words.every((word) => MODIFIERS.has(word));
  const cuts = shifted && key === 'Delete';
  const opensTools = commanded && shifted && (key === 'i' || key === 'j');
  if (!known || cuts || opensTools || (commanded && (RESERVED_KEYS.has(key) || (isCharacter && key > '~')))) {
    throw new ActionError(
      phrase`${input} is not a key that can be pressed. Clipboard and browser shortcuts are refused`,
    );
  }
  const text = commanded ? null : key === 'Space' ? ' ' : isCharacter ? key : null;
  return { chord: [...words, key].join('+'), key, text };
}
