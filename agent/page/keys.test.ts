import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ActionError } from './errors.ts';
import { parseKey } from './keys.ts';

test.each([
  ['enter', 'Enter', null],
  ['Return', 'Enter', null],
  ['ctrl+Enter', 'Control+Enter', null],
  ['Control+A', 'Control+a', null],
  ['Control+s', 'Control+s', null],
  ['Control+Shift+P', 'Control+Shift+p', null],
  ['Shift+Tab', 'Shift+Tab', null],
  ['down', 'ArrowDown', null],
  ['x', 'x', 'x'],
  ['KeyX', 'x', 'x'],
  ['Shift+x', 'Shift+X', 'X'],
  ['+', '+', '+'],
  [' ', 'Space', ' '],
  ['é', 'é', 'é'],
])('%j is %s, and types %j', (input, chord, text) => {
  expect(parseKey(input)).toMatchObject({ chord, text });
});

test.each([
  'Control+c',
  'Meta+V',
  'ControlOrMeta+KeyX',
  'Control+Shift+v',
  'Shift+Insert',
  'Control+Insert',
  'Shift+Delete',
  'Control+l',
  'Control+w',
  'Control+Tab',
  'Control+Shift+i',
  'Alt+ArrowLeft',
  'F5',
  'F12',
  'BrowserBack',
  'Paste',
  'hello',
  'a+b',
  'Control+',
  '\u0016',
])('%j is refused', (input) => {
  expect(() => parseKey(input)).toThrow(ActionError);
});

test('no spelling of a chord reaches the clipboard', () => {
  const modifier = fc.mixedCase(fc.constantFrom('control', 'ctrl', 'meta', 'cmd', 'controlormeta'));
  const key = fc.constantFrom('c', 'C', 'v', 'V', 'x', 'X', 'KeyC', 'KeyV', 'KeyX', 'Insert');
  fc.assert(
    fc.property(fc.array(modifier, { minLength: 1 }), fc.subarray(['Shift']), key, (modifiers, shift, last) => {
      expect(() => parseKey([...shift, ...modifiers, last].join('+'))).toThrow(ActionError);
    }),
    { seed: 1 },
  );
});
