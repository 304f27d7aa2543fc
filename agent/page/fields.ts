import { listPhrase, phrase, type Phrase } from '../../policy/phrase.ts';
import type { OptionState } from '../injected/choices.ts';
import { changing } from './changing.ts';
import { ActionError, ignore } from './errors.ts';
import { focusOf, submitFrom } from './keyboard.ts';
import { SCROLL_SEARCH_MS } from './navigation.ts';
import { activate, clickOn, pick } from './pointer.ts';
import { readBack } from './read-back.ts';
import type { Target } from './references.ts';
import { settle } from './settle.ts';
import { slide } from './slider.ts';
import { admitOn, type Step } from './step.ts';
import { targetOf } from './targets.ts';
import { enterText, fieldAfter, fieldOf, type Field, type Manner } from './typing.ts';
import { itemsIn, viewFrames } from './views.ts';

const OPTION_SEARCH_LIMIT = 20_000;
const OPTION_ROLES = /^(option|menuitem|treeitem)/;
const TICKS = new Map([
  ...['true', 'yes', 'on', 'checked', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', 'unchecked', '0'].map((word) => [word, false] as const),
]);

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

async function optionCalled(step: Step, list: Target, label: string): Promise<Target | undefined> {
  const views = await viewFrames(step, { kind: 'find', text: label, limit: OPTION_SEARCH_LIMIT });
  const wanted = label.trim().toLowerCase();
  const items = itemsIn(views);
  const all = items.filter(({ item }) => item.name.toLowerCase() === wanted);
  // An option may have a description under its label.
  for (const entry of all.some(({ item }) => OPTION_ROLES.test(item.role)) ? [] : items) {
    const { world, item } = entry;
    if (!OPTION_ROLES.test(item.role) || !item.name.toLowerCase().startsWith(`${wanted} `)) continue;
    if ((await world.call('firstLine', item.id)).toLowerCase() === wanted) all.push(entry);
  }
  const near = all.filter(({ world }) => world === list.world);
  const own = await list.world
    .call(
      'inList',
      list.id,
      near.map(({ item }) => item.id),
    )
    .catch(ignore);
  const named = own ? near.filter(({ item }) => own.includes(item.id)) : all;
  const option =
    named.find(({ item }) => OPTION_ROLES.test(item.role)) ??
    named.findLast(({ item }) => item.role === 'clickable' || item.role === 'cell');
  return option && { world: option.world, id: option.item.id };
}

/** A long list draws only the options in view, and one that opens on its value starts part of the way down. */
async function seekOption(step: Step, list: Target, label: string): Promise<Target | undefined> {
  const deadline = performance.now() + SCROLL_SEARCH_MS;
  let option = await optionCalled(step, list, label);
  for (let rewind = true; !option && performance.now() < deadline; rewind = false) {
    step.link.activity.begin();
    if (!(await list.world.call('scrollList', list.id, rewind)) && !rewind) break;
    await list.world.call('nextFrame');
    await settle(step, 'nothing', list.world);
    option = await optionCalled(step, list, label);
  }
  return option;
}

/** A list that the page draws itself is opened if need be, and each option in it is clicked. */
async function chooseInCustomList(step: Step, list: Target, labels: readonly string[]): Promise<Phrase> {
  for (const label of labels) {
    if (!(await list.world.call('isOpen', list.id))) await clickOn(step, list);
    let option = await seekOption(step, list, label);
    const search = option ? null : await fieldAfter(list);
    if (search?.kind === 'text' && search.suggests) {
      await enterText({ ...step }, search, label, { patient: true });
      option = await optionCalled(step, list, label);
    }
    if (!option) throw new ActionError(phrase`The list shows no option ${label}`);
    const { world, id } = option;
    const state = async (): Promise<OptionState | undefined> =>
      world === list.world ? world.call('optionState', id, list.id, label).catch(ignore) : undefined;
    if ((await state()) === 'ticked') continue;
    await pick(step, option, list);
    if ((await state()) === 'unchosen') throw new ActionError(phrase`${label} was clicked, but is not chosen`);
  }
  return phrase`Chose ${listPhrase(labels)}`;
}

/** A grid's cell is opened with a double click, and takes its new text with Enter. */
async function editCell(step: Step, cell: Target, text: string, manner: Manner): Promise<Phrase> {
  const { name } = await clickOn(step, cell, { double: true });
  const focus = await focusOf(step);
  if (focus.kind !== 'text') throw new ActionError(phrase`A double click on ${name} opened no text field`);
  const typed = await enterText(step, await fieldOf(focus), text, manner);
  await submitFrom(step, focus);
  const shown = await cell.world.call('name', cell.id).catch(ignore);
  if (shown === undefined) return phrase`${typed}, and the page then replaced the cell`;
  if (readBack(text, shown, { before: '', after: '' }) === 'different')
    throw new ActionError(phrase`The cell reads ${shown}, which is not what was typed`);
  return phrase`Set the cell to ${shown}`;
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

async function setField(step: Step, target: Target, field: Field, value: string, manner: Manner): Promise<Phrase> {
  switch (field.kind) {
    case 'text':
    case 'picker':
      return enterText(step, field, value, manner);
    case 'slider':
      return slide(step, field, value);
    case 'cell':
      return editCell(step, field, value, manner);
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

export async function type(
  step: Step,
  target: Target,
  text: string,
  { submit, slowly }: { submit?: boolean; slowly?: boolean },
): Promise<Phrase> {
  const field = await fieldOf(target);
  const typed = await setField(step, target, field, text, { patient: !submit, slowly });
  if (!submit || field.kind === 'cell') return typed;
  return phrase`${typed}. ${await submitFrom(step, await fieldOf(target), field.code?.boxes)}`;
}

interface Entry {
  readonly ref: string;
  readonly value: string;
}

/** How many of the entries, from the first on, spell one code across a field's boxes. They are typed as one. */
async function spanOfCode(step: Step, { world, code }: Field, entries: readonly Entry[]): Promise<number> {
  if (!code) return 1;
  for (const [index, id] of code.boxes.entries()) {
    const entry = entries[index];
    const target = entry?.value.length === code.size ? await targetOf(step, entry.ref, 'field').catch(ignore) : null;
    if (target?.world !== world || target.id !== id) return 1;
  }
  return code.boxes.length;
}

/** Stops at the first field that fails, and says how far it got. */
export async function fill(step: Step, fields: readonly Entry[]): Promise<Phrase> {
  const count = (filled: number): Phrase => [`Filled ${filled} of ${fields.length} fields`];
  let filled = 0;
  for (const [index, { ref }] of fields.entries()) {
    if (index < filled) continue;
    try {
      const target = await targetOf(step, ref, 'field');
      const field = await fieldOf(target);
      filled += await spanOfCode(step, field, fields.slice(index));
      const text = fields
        .slice(index, filled)
        .map(({ value }) => value)
        .join('');
      await setField({ ...step }, target, field, text, {});
    } catch (error) {
      throw error instanceof ActionError
        ? new ActionError(phrase`${count(index)}, and stopped at ${ref}: ${error.reason}`)
        : error;
    }
    step.done = count(filled);
  }
  return count(fields.length);
}
