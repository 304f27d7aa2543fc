import type { ControlFacts } from '../../policy/control.ts';
import { phrase, type Phrase } from '../../policy/phrase.ts';
import type { Intent } from '../gate/contract.ts';
import type { Api, Preparation } from '../injected/api.ts';
import type { Landing, Use } from '../injected/protocol.ts';
import { changing } from './changing.ts';
import { ActionError, GoneError } from './errors.ts';
import { sendGuarded } from './guarded.ts';
import { parseKey, type Keystroke } from './keys.ts';
import { notSubmitted } from './pointer.ts';
import type { Target } from './references.ts';
import { settle } from './settle.ts';
import { admitOn, type Admitted, type Step } from './step.ts';
import { childWorld } from './views.ts';

/** What keyboards report while an input method composes text. */
const COMPOSING_KEY_CODE = 229;

type Focus = Target & ReturnType<Api['focused']>;

export async function focusOf(step: Step): Promise<Focus> {
  for (let world = await step.link.main(); ;) {
    const focused = await world.call('focused');
    if (!focused.isFrame) return { world, ...focused };
    const child = await childWorld(step.link, { world, id: focused.id });
    if (!child) throw new GoneError();
    world = child;
  }
}

/**
 * Replaces the focused field's selection in one edit, so no script can take the keyboard half way through. The key
 * events around it are for widgets that listen for nothing else.
 */
async function sendText({ link }: Step, text: string): Promise<void> {
  if (!text) return link.page.keyboard.press('Delete');
  const last = /[a-z\d]$/i.exec(text)?.[0];
  const key = {
    key: last ?? 'Unidentified',
    windowsVirtualKeyCode: last?.toUpperCase().charCodeAt(0) ?? COMPOSING_KEY_CODE,
  };
  // They reach the page in this order, and sent together they are not kept apart by a frame being drawn.
  await Promise.all([
    link.session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', ...key }),
    link.session.send('Input.insertText', { text }),
    link.session.send('Input.dispatchKeyEvent', { type: 'keyUp', ...key }),
  ]);
}

/** Sends keys that only this field can receive. The gate must have admitted what they add up to. */
export function sendKeys(
  step: Step,
  { world, id }: Target,
  preparation: Preparation,
  send: () => Promise<unknown>,
): Promise<Landing> {
  return sendGuarded(step, { world, device: 'keys', raise: () => world.call('expectKeys', id, preparation), send });
}

export function replaceText(step: Step, field: Target, text: string): Promise<Landing> {
  return sendKeys(step, field, 'replace', () => sendText(step, text));
}

function useOf({ key }: Keystroke): Use {
  return key === 'Enter' ? 'enter' : key === 'Space' ? 'space' : 'other';
}

async function pressIn(step: Step, focus: Focus, stroke: Keystroke): Promise<Phrase> {
  const { chord, key, text } = stroke;
  const inField = focus.kind === 'text';
  const input = { key: text === null ? chord : key, character: text };
  const typing = (): Promise<Admitted> =>
    admitOn(step, focus, 'other', (control) => ({ kind: 'type', control, text: text ?? '' }), input);
  const activating = (control: ControlFacts): Intent => ({
    kind: 'activate',
    control: focus.isPage ? null : control,
    key: input.key,
  });
  // Outside a field, a character may also be one of the page's shortcuts.
  if (text !== null && !inField && key !== 'Space') await typing();
  const admitted = await (text !== null && inField ? typing() : admitOn(step, focus, useOf(stroke), activating, input));
  const done = phrase`Pressed ${chord}`;
  await changing(step, focus.world, admitted, async () => {
    const landing = await sendGuarded(step, {
      world: focus.world,
      device: 'keys',
      raise: () => focus.world.call('expectKeys', focus.id, 'none'),
      send() {
        step.done = done;
        // Playwright knows the keys of a US keyboard, and types any other character as text.
        return text && text > '~' ? step.link.page.keyboard.type(text) : step.link.page.keyboard.press(chord);
      },
    });
    await settle(step, key === 'Enter' ? 'result' : 'nothing', focus.world);
    if (landing === 'unseen') throw new ActionError(phrase`${chord} was not seen to arrive`);
    if (landing === 'blocked')
      throw new ActionError(phrase`The page moved the keyboard elsewhere, so ${chord} was not pressed`);
  });
  return [...done, ...notSubmitted(admitted.invalid)];
}

export async function press(step: Step, key: string): Promise<Phrase> {
  const stroke = parseKey(key);
  return pressIn(step, await focusOf(step), stroke);
}

/** Presses Enter in a field that was just typed in, provided that it, or a box of its code, still has the keyboard. */
export async function submitFrom(step: Step, field: Target, boxes: readonly number[] = []): Promise<Phrase> {
  const focus = await focusOf(step);
  if (focus.world !== field.world || ![field.id, ...boxes].includes(focus.id)) {
    throw new ActionError(['The text was entered, but the field then lost the keyboard, so Enter was not pressed']);
  }
  return pressIn(step, focus, parseKey('Enter'));
}
