import { modifiersSchema, type Action } from '../actions.ts';
import type { ObservedElement } from '../page/observation.ts';
import type { TaskFile } from '../task-session.ts';
import { MAX_BATCH_LENGTH } from './batch.ts';
import type { ReplySchema } from './model.ts';
import type { ActionName } from './repertoire.ts';

/** What decides which actions make sense at this step. */
export interface Situation {
  readonly elements: readonly ObservedElement[];
  readonly dialog: boolean;
  readonly tools: boolean;
  readonly files: readonly TaskFile[];
  /** The ids of refused requests that can be asked about. */
  readonly refusals: readonly string[];
  /** Actions that would get no further: repeated here to no effect, or typing into a field that was just filled. */
  readonly spent: readonly Action[];
  /** The last reply sent something. A small model then copies that reply, unless it must first say if it has `finished`. */
  readonly justSent?: boolean;
  /** By reference, what has been put in each field since something was last sent. */
  readonly entered?: ReadonlyMap<string, string>;
}

/** One way to write an action's arguments. An argument with nothing to choose from is null, and rules the form out. */
export type Form = Record<string, ReplySchema | null>;

const TEXT: ReplySchema = { type: 'string' };
const NUMBER: ReplySchema = { type: 'integer' };
const FLAG: ReplySchema = { type: 'boolean' };
const TRUE: ReplySchema = { enum: [true] };
const NOTE: Form = { note: TEXT };
const POINT: Form = { x: NUMBER, y: NUMBER };
const DRAWN_ROLES = /^canvas$/;
const SCROLLED_ROLES = /^scrollable$/;
const TYPED_ROLES = /^(textbox|searchbox|combobox|spinbutton|slider|cell)$/;
const CHOSEN_ROLES = /^(combobox|listbox)$/;
export const TICKED_ROLES = /^(checkbox|radio|switch)$/;
/** Repeating one of these with some argument does not rule out the others. */
const ALWAYS_OPEN: readonly ActionName[] = ['press', 'dialog', 'done'];
const WHILE_DIALOG: readonly ActionName[] = ['dialog', 'ask', 'done'];
/** A batch repeats each of its forms in the grammar, so it offers only those that work a form. */
const IN_BATCH: readonly ActionName[] = ['click', 'type', 'select', 'fill', 'upload', 'press'];

/** The replies that can be carried out now. It holds no text from a page: references and ids are ours. */
export function replySchema(allowed: readonly ActionName[], situation: Situation): ReplySchema {
  const some = (kept: (name: ActionName) => boolean): Form[] => actionForms(allowed.filter(kept), situation);
  const steps = some((name) => IN_BATCH.includes(name));
  const items = choiceOf([...steps, { action: oneOf(['done']), expect: TEXT, answer: TEXT }]);
  // One action is a batch too: made to write a second, a small model presses whatever comes next.
  const batch = { actions: steps.length > 0 ? list(items, MAX_BATCH_LENGTH) : null };
  const after = (finished: boolean, written: Form[]): Form[] =>
    written.map((form) => (situation.justSent ? { finished: { enum: [finished] }, ...form } : form));
  const done = some((name) => name === 'done');
  return choiceOf([...after(false, [...some((name) => name !== 'done'), batch]), ...after(true, done)]);
}

/** Every way to write these actions that can be carried out now. */
export function actionForms(names: readonly ActionName[], situation: Situation): Form[] {
  return names
    .filter((name) => !situation.dialog || WHILE_DIALOG.includes(name))
    .flatMap((name) => forms(name, situation).map((form) => ({ action: oneOf([name]), ...form })))
    .filter((form) => object(form));
}

export function choiceOf(written: readonly Form[]): ReplySchema {
  return { oneOf: written.flatMap((form) => object(form) ?? []) };
}

function forms(name: ActionName, { elements, dialog, tools, files, refusals, spent }: Situation): Form[] {
  const repeated = spent.filter(({ action }) => action === name);
  const refs = (...roles: RegExp[]): ReplySchema | null =>
    oneOf(
      elements
        .filter(({ role }) => roles.length === 0 || roles.some((pattern) => pattern.test(role)))
        .map(({ ref }) => ref)
        .filter((ref) => !repeated.some((action) => 'ref' in action && action.ref === ref)),
    );
  const fileIds = (quarantined: boolean): ReplySchema | null =>
    oneOf(files.filter(({ state }) => (state === 'quarantined') === quarantined).map(({ id }) => id));
  if (!ALWAYS_OPEN.includes(name) && repeated.some((action) => !('ref' in action))) return [];

  switch (name) {
    // Nothing reads `name`. Having to write it out leads a small model to the right element, and to the right text for it.
    case 'click':
      return [
        ...withOptions({ name: TEXT, ref: refs() }, NOTE),
        // The rare kinds of click are declared first, so that a model does not slip into one after the reference.
        { double: TRUE, ref: refs() },
        { button: oneOf(['right']), ref: refs() },
        { modifiers: list(oneOf(modifiersSchema.element.options)), ref: refs() },
        { ...POINT, ref: refs(DRAWN_ROLES) },
      ];
    case 'type':
      return [
        ...withOptions({ name: TEXT, ref: refs(TYPED_ROLES), text: TEXT }, { submit: TRUE }),
        { slowly: TRUE, ref: refs(TYPED_ROLES), text: TEXT },
      ];
    case 'select':
      return [{ ref: refs(CHOSEN_ROLES), options: list(TEXT) }];
    case 'fill':
      return [
        { fields: list(object({ name: TEXT, ref: refs(TYPED_ROLES, CHOSEN_ROLES, TICKED_ROLES), value: TEXT })) },
      ];
    case 'press':
      return [{ key: TEXT }];
    case 'navigate':
      return withOptions({ url: TEXT }, NOTE);
    case 'back':
      return withOptions({}, NOTE);
    case 'screenshot':
      return [{}];
    case 'scroll':
      return withOptions(
        { direction: oneOf(['down', 'up', 'left', 'right']) },
        { ref: refs(SCROLLED_ROLES) },
        { ref: refs(SCROLLED_ROLES), text: TEXT },
      );
    case 'find':
      return withOptions({ text: TEXT }, { page: NUMBER });
    case 'read':
    case 'observe':
      return withOptions({ page: NUMBER }, NOTE);
    case 'wait':
      return [{ ms: NUMBER }, { text: TEXT }];
    case 'hover':
      return [{ ref: refs() }];
    case 'drag':
      return [
        { ref: refs(), to: refs() },
        { ref: refs(DRAWN_ROLES), path: list(object(POINT)) },
      ];
    case 'tab':
      return [{ op: oneOf(['list', 'new']) }, { op: oneOf(['select', 'close']), index: NUMBER }];
    case 'dialog':
      return dialog ? withOptions({ accept: FLAG }, { text: TEXT }) : [];
    case 'upload':
      return [{ ref: refs(), files: list(fileIds(false)) }];
    case 'keep_download':
      return [{ file: fileIds(true) }];
    case 'tool':
      return tools ? [{ name: TEXT, arguments: TEXT }] : [];
    case 'request_card':
      return [{ id: oneOf(refusals) }];
    case 'ask':
      return [{ question: TEXT }];
    case 'done':
      return [{ answer: TEXT }];
  }
}

function withOptions(form: Form, ...options: Form[]): Form[] {
  return [form, ...options.map((option) => ({ ...form, ...option }))];
}

export function oneOf(values: readonly string[]): ReplySchema | null {
  return values.length > 0 ? { enum: [...new Set(values)] } : null;
}

function list(items: ReplySchema | null, maxItems = 12): ReplySchema | null {
  return items && { type: 'array', items, minItems: 1, maxItems };
}

export function object(form: Form): ReplySchema | null {
  const properties: Record<string, ReplySchema> = {};
  for (const [key, schema] of Object.entries(form)) {
    if (!schema) return null;
    properties[key] = schema;
  }
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}
