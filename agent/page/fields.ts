import { listPhrase, phrase, type Phrase } from '../../policy/phrase.ts';
import type { FieldState } from '../injected/api.ts';
import { changing } from './changing.ts';
import { ActionError, GoneError } from './errors.ts';
import { replaceText, submitFrom } from './keyboard.ts';
import { activate, clickOn, pick } from './pointer.ts';
import { readBack } from './read-back.ts';
import type { Target } from './references.ts';
import { settle } from './settle.ts';
import { admitOn, type Step } from './step.ts';
import { itemsIn, viewFrames } from './views.ts';

const MAX_QUOTED_LENGTH = 200;
const OPTION_SEARCH_LIMIT = 20_000;
const TICKS = new Map([
  ...['true', 'yes', 'on', 'checked', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', 'unchecked', '0'].map((word) => [word, false] as const),
]);

type Field = Target & FieldState;

async function fieldOf({ world, id }: Target): Promise<Field> {
  return { world, ...(await world.call('field', id)) };
}

/** Null once the page has replaced the field, as it may on the last digit of a code. */
function fieldAfter(field: Field): Promise<Field | null> {
  return fieldOf(field).catch((error: unknown) => {
    if (error instanceof GoneError) return null;
    throw error;
  });
}

async function enterText(step: Step, field: Field, text: string, patient: boolean): Promise<Phrase> {
  const { world, id } = field;
  const admitted = await admitOn(step, field, 'other', (control) => ({ kind: 'type', control, text }), { text });
  const { name, secret } = admitted;
  const typed = (secret ?? text).replace(/\r\n?/g, '\n');
  if (field.secret && typed) step.gate.noteSecret(typed);
  const done = (step.done = phrase`Typed in ${name}`);
  if (field.kind === 'picker') {
    await changing(step, world, admitted, async () => {
      step.link.activity.begin();
      await world.call('setPicker', id, typed);
      await settle(step, 'nothing', world);
    });
    return phrase`Set ${name} to ${(await fieldAfter(field))?.value ?? text}`;
  }
  const landing = await changing(step, world, admitted, async () => {
    const landed = await replaceText(step, field, typed);
    await settle(step, field.suggests && patient ? 'suggestions' : 'nothing', world);
    return landed;
  });
  const after = await fieldAfter(field);
  if (landing !== 'landed' && after?.value !== typed) {
    throw new ActionError(phrase`The page moved the keyboard away from ${name}, so nothing was typed`);
  }
  if (!after) return phrase`${done}, and the page then replaced the field`;
  const outcome = readBack(typed, after.value, { before: field.around, after: after.around });
  if (outcome === 'same') return done;
  const hidden = after.secret || secret !== undefined;
  if (hidden && after.value) step.gate.noteSecret(after.value);
  const held = hidden
    ? `${after.value.length} characters`
    : `"${step.gate.redact(after.value).slice(0, MAX_QUOTED_LENGTH)}"`;
  if (outcome === 'formatted')
    return hidden || after.value.length > MAX_QUOTED_LENGTH ? done : phrase`${done}, which now holds ${held}`;
  throw new ActionError(phrase`${name} did not keep the text as typed. It holds ${held}`);
}

async function tick(step: Step, field: Field, value: string): Promise<Phrase> {
  const wanted = TICKS.get(value.trim().toLowerCase());
  if (wanted === undefined) throw new ActionError(['A checkbox or radio button takes true or false']);
  const state = [wanted ? 'ticked' : 'unticked'];
  if (field.checked === wanted) return phrase`${await field.world.call('name', field.id)} was already ${state}`;
  const { name } = await clickOn(step, field);
  if ((await fieldAfter(field))?.checked === field.checked)
    throw new ActionError(phrase`${name} did not become ${state}`);
  return phrase`${[wanted ? 'Ticked' : 'Unticked']} ${name}`;
}

async function optionCalled(step: Step, label: string): Promise<Target | undefined> {
  const views = await viewFrames(step, { kind: 'find', text: label, limit: OPTION_SEARCH_LIMIT });
  const named = itemsIn(views).filter(({ item }) => item.name.toLowerCase() === label.trim().toLowerCase());
  const option =
    named.find(({ item }) => /^(option|menuitem|treeitem)/.test(item.role)) ??
    named.findLast(({ item }) => item.role === 'clickable');
  return option && { world: option.world, id: option.item.id };
}

/** A list that the page draws itself is opened if need be, and each option in it is clicked. */
async function chooseInCustomList(step: Step, list: Target, labels: readonly string[]): Promise<Phrase> {
  for (const label of labels) {
    if (!(await list.world.call('isOpen', list.id))) await clickOn(step, list);
    const option = await optionCalled(step, label);
    if (!option) throw new ActionError(phrase`The list shows no option ${label}`);
    await pick(step, option, list);
  }
  return phrase`Chose ${listPhrase(labels)}`;
}

async function chooseNative(step: Step, field: Field, labels: readonly string[]): Promise<Phrase> {
  const admitted = await admitOn(step, field, 'other', activate, { options: labels });
  const { name } = admitted;
  const done = (step.done = phrase`Chose ${listPhrase(labels)} in ${name}`);
  await changing(step, field.world, admitted, async () => {
    step.link.activity.begin();
    const held = await field.world.call('choose', field.id, labels);
    await settle(step, 'nothing', field.world);
    if (!held) throw new ActionError(phrase`The page changed the choice in ${name}`);
  });
  return done;
}

export async function select(step: Step, target: Target, labels: readonly string[]): Promise<Phrase> {
  const field = await fieldOf(target);
  return field.kind === 'select' ? chooseNative(step, field, labels) : chooseInCustomList(step, target, labels);
}

async function setField(step: Step, target: Target, value: string, patient: boolean): Promise<Phrase> {
  const field = await fieldOf(target);
  switch (field.kind) {
    case 'text':
    case 'picker':
      return enterText(step, field, value, patient);
    case 'select':
      return chooseNative(step, field, [value]);
    case 'toggle':
      return tick(step, field, value);
    case 'list':
      return chooseInCustomList(step, target, [value]);
    case 'file':
      throw new ActionError(['That is a file input. Use upload']);
    case 'none':
      throw new ActionError(['That element is not a field. If it opens one, click it first']);
  }
}

export async function type(step: Step, target: Target, text: string, submit: boolean): Promise<Phrase> {
  const typed = await setField(step, target, text, !submit);
  return submit ? phrase`${typed}. ${await submitFrom(step, await fieldOf(target))}` : typed;
}

/** Stops at the first field that fails, and says how far it got. */
export async function fill(step: Step, fields: readonly { ref: string; value: string }[]): Promise<Phrase> {
  const count = (filled: number): Phrase => [`Filled ${filled} of ${fields.length} fields`];
  for (const [index, { ref, value }] of fields.entries()) {
    try {
      await setField({ ...step }, await step.references.resolve(ref), value, false);
    } catch (error) {
      throw error instanceof ActionError
        ? new ActionError(phrase`${count(index)}, and stopped at ${ref}: ${error.reason}`)
        : error;
    }
    step.done = count(index + 1);
  }
  return count(fields.length);
}
