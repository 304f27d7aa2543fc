// Puts text into each kind of field, and checks what the field then holds.
import { phrase, type Phrase } from '../../policy/phrase.ts';
import type { FieldState, Preparation } from '../injected/api.ts';
import { changing } from './changing.ts';
import { ActionError, GoneError } from './errors.ts';
import { replaceText, sendKeys } from './keyboard.ts';
import { readBack } from './read-back.ts';
import type { Target } from './references.ts';
import { settle } from './settle.ts';
import { admitOn, type Step } from './step.ts';

const MAX_QUOTED_LENGTH = 200;
const MAX_KEYED_LENGTH = 2000;
/** No mask is longer. */
const MAX_RETYPED_LENGTH = 64;
/** A terminal's echo comes from its server. */
const ECHO_PATIENCE_MS = 2000;
const ECHO_RECHECK_MS = 100;

export type Field = Target & FieldState;

export interface Manner {
  /** Wait for suggestions. */
  readonly patient?: boolean;
  /** Key by key. */
  readonly slowly?: boolean;
}

/** Text that the gate has admitted for a field. */
interface Typing extends Manner {
  readonly step: Step;
  readonly field: Field;
  readonly name: string;
  readonly text: string;
  /** What the field holds must not be quoted. */
  readonly hidden: boolean;
}

export async function fieldOf({ world, id }: Target): Promise<Field> {
  return { world, ...(await world.call('field', id)) };
}

/** Null once the page has replaced the field, as it may on the last digit of a code. */
export function fieldAfter(field: Target): Promise<Field | null> {
  return fieldOf(field).catch((error: unknown) => {
    if (error instanceof GoneError) return null;
    throw error;
  });
}

function quote({ step, hidden }: Typing, held: string): string {
  if (hidden && held) step.gate.noteSecret(held);
  return hidden ? `${held.length} characters` : `"${step.gate.redact(held).slice(0, MAX_QUOTED_LENGTH)}"`;
}

function notKept(typing: Typing, held: string): ActionError {
  return new ActionError(phrase`${typing.name} did not keep the text as typed. It holds ${quote(typing, held)}`);
}

/** Sends one key, and lets the page's timers run, from which a mask places its caret. */
async function strike(
  { step, field, name }: Typing,
  preparation: Preparation,
  send: () => Promise<unknown>,
): Promise<void> {
  await step.gate.idle();
  // A dialog that cuts typing short must not pass for its end.
  step.done = phrase`Began typing in ${name}, and the text may not all be there`;
  if ((await sendKeys(step, field, preparation, send)) !== 'landed')
    throw new ActionError(phrase`The page moved the keyboard away from ${name}, so not all of the text was typed`);
  await settle(step, 'nothing', field.world);
}

function pressKey(typing: Typing, key: string, preparation: Preparation = 'none'): Promise<void> {
  return strike(typing, preparation, () => typing.step.link.page.keyboard.press(key));
}

async function typeKeys(typing: Typing, first: Preparation): Promise<void> {
  const { keyboard } = typing.step.link.page;
  for (const [index, character] of Array.from(typing.text).entries()) {
    // Enter and Tab would act, and only text was admitted.
    const send = (): Promise<void> => (character < ' ' ? keyboard.insertText(character) : keyboard.type(character));
    await strike(typing, index === 0 ? first : 'none', send);
  }
}

async function retype(typing: Typing): Promise<void> {
  await pressKey(typing, 'Backspace', 'replace');
  await typeKeys(typing, 'none');
}

async function intoField(typing: Typing): Promise<Phrase> {
  const { step, field, name, text, slowly } = typing;
  const landing = await (slowly ? retype(typing).then(() => 'landed') : replaceText(step, field, text));
  await settle(step, field.suggests && typing.patient ? 'suggestions' : 'nothing', field.world);
  const after = await fieldAfter(field);
  if (landing !== 'landed' && after?.value !== text) {
    throw new ActionError(phrase`The page moved the keyboard away from ${name}, so nothing was typed`);
  }
  if (!after) return [', and the page then replaced the field'];
  const outcome = readBack(text, after.value, { before: field.around, after: after.around });
  if (outcome === 'same') return [];
  const seen = { ...typing, hidden: typing.hidden || after.secret };
  const held = quote(seen, after.value);
  if (outcome === 'formatted')
    return seen.hidden || after.value.length > MAX_QUOTED_LENGTH ? [] : phrase`, which now holds ${held}`;
  // A mask expects one key at a time. A field that is empty again may have sent the text, which must not go twice.
  const mayBeMask = !field.multiline && after.value !== '' && text.length <= MAX_RETYPED_LENGTH;
  if (mayBeMask && !slowly) return intoField({ ...typing, slowly: true });
  throw notKept(seen, after.value);
}

async function intoBoxes(typing: Typing, { boxes, size }: NonNullable<Field['code']>): Promise<Phrase> {
  const { field, name } = typing;
  const room = boxes.length * size;
  const code = typing.text.length > room ? typing.text.replace(/[\s-]/g, '') : typing.text;
  if (code.length > room) throw new ActionError(phrase`The boxes from ${name} on take only ${String(room)} characters`);
  if (typing.hidden) typing.step.gate.noteSecret(code);
  for (const [index, id] of boxes.entries()) {
    const box = { ...typing, field: { ...field, id }, text: code.slice(index * size, (index + 1) * size) };
    if (box.text) await typeKeys(box, 'replace');
  }
  const after = await Promise.all(boxes.map((id) => fieldAfter({ ...field, id })));
  if (after.includes(null)) return [', and the page then replaced the boxes'];
  const held = after.map((box) => box?.value).join('');
  if (held.toLowerCase() !== code.toLowerCase()) throw notKept(typing, held);
  return [' and the boxes after it'];
}

function withoutSpacing(text: string): string {
  return text.replace(/[\s\u200b]/g, '');
}

function tooLongForKeys(): ActionError {
  return new ActionError([`At most ${MAX_KEYED_LENGTH} characters can be typed key by key`]);
}

async function intoTerminal(typing: Typing): Promise<Phrase> {
  const { step, field, name, text } = typing;
  if (/\p{Cc}/u.test(text)) throw new ActionError(['A terminal takes one line at a time. Use submit to run it']);
  if (text.length > MAX_KEYED_LENGTH) throw tooLongForKeys();
  const screen = async (): Promise<string | null> => {
    const drawn = await field.world.call('drawnText', field.id);
    return drawn && withoutSpacing(drawn);
  };
  const before = await screen();
  await typeKeys(typing, 'focus');
  if (before === null || typing.hidden) return [', where the text cannot be read back'];
  const line = withoutSpacing(text);
  for (let waited = 0; waited <= ECHO_PATIENCE_MS; waited += ECHO_RECHECK_MS) {
    const now = await screen();
    if (!line || (now !== before && now?.includes(line))) return [];
    await step.gate.idle();
    await field.world.call('nextChange', ECHO_RECHECK_MS);
  }
  throw new ActionError(phrase`The keys were sent to ${name}, but it does not show the text. Look before typing again`);
}

async function intoEditor(typing: Typing): Promise<Phrase> {
  const { step, field, text } = typing;
  const { world, id } = field;
  const before = await world.call('drawnText', id);
  await pressKey(typing, 'ControlOrMeta+a', 'focus');
  if (await world.call('learnIfTerminal', id)) {
    // It took the chord for "go to the start of the line", or for a letter.
    if ((await world.call('drawnText', id)) !== before) await pressKey(typing, 'Backspace');
    await pressKey(typing, 'End');
    return intoTerminal(typing);
  }
  if (!text) await pressKey(typing, 'Backspace');
  else if (typing.slowly) await typeKeys(typing, 'none');
  else {
    step.signal.throwIfAborted();
    step.link.activity.begin();
    if (!(await world.call('paste', id, text))) await replaceSelection(typing);
    await settle(step, 'result', world);
  }
  await pressKey(typing, 'ControlOrMeta+a');
  const held = (await world.call('selected', id)).replace(/\r\n?/g, '\n');
  await pressKey(typing, 'ArrowRight');
  if (held.trimEnd() === text.trimEnd()) return [];
  const drawn = (await world.call('drawnText', id)) ?? '';
  if (held.trim() === '' && withoutSpacing(drawn) === withoutSpacing(text)) return [];
  throw notKept(typing, held || drawn);
}

function replaceSelection({ step, field, text }: Typing): Promise<unknown> {
  return sendKeys(step, field, 'none', () => step.link.page.keyboard.insertText(text));
}

async function intoPicker(typing: Typing): Promise<Phrase> {
  const { step, field, text } = typing;
  step.link.activity.begin();
  const value = await field.world.call('setPicker', field.id, text);
  await settle(step, 'nothing', field.world);
  const after = await fieldAfter(field);
  if (after && after.value !== value) throw notKept(typing, after.value);
  return [];
}

export async function enterText(step: Step, field: Field, given: string, manner: Manner): Promise<Phrase> {
  if (manner.slowly && given.length > MAX_KEYED_LENGTH) throw tooLongForKeys();
  const admitted = await admitOn(step, field, 'other', (control) => ({ kind: 'type', control, text: given }), {
    text: given,
  });
  const { name, secret, edit } = admitted;
  const text = (secret ?? given).replace(/\r\n?/g, '\n');
  if (field.secret && text) step.gate.noteSecret(text);
  const typing = { ...manner, step, field, name, text, hidden: field.secret || secret !== undefined };
  const code = field.code && text.length > field.code.size ? field.code : null;
  const enter = (): Promise<Phrase> => {
    if (field.kind === 'picker') return intoPicker(typing);
    if (field.drawn) return field.drawn === 'terminal' ? intoTerminal(typing) : intoEditor(typing);
    return code ? intoBoxes(typing, code) : intoField(typing);
  };
  const done = phrase`Typed in ${name}`;
  step.done = done;
  const partial = code !== null || field.drawn !== null;
  const remark = await changing(step, field.world, { secret, edit, partial }, enter);
  step.done = done;
  if (field.kind === 'picker') return phrase`Set ${name} to ${(await fieldAfter(field))?.value ?? given}`;
  return [...done, ...remark];
}
