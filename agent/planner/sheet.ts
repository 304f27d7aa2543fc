// A small model mixes up references, presses before it has typed, and goes on pressing. It does fill in a sheet well.
/* oxlint-disable unicorn/no-thenable -- `then` is a word for the model, and never holds a function. */
import { z } from 'zod';
import type { ObservedElement } from '../page/observation.ts';
import type { ReplySchema } from './model.ts';
import type { ActionName } from './repertoire.ts';
import { actionForms, choiceOf, object, oneOf, TICKED_ROLES, type Form, type Situation } from './reply-schema.ts';
import { objectIn, parseReply, type Reply } from './reply.ts';

/** Each costs a few tokens at every step. A page with more is filled in with ordinary actions. */
const MAX_FIELDS = 16;
const MAX_LABEL_LENGTH = 60;
/** A label is a page's text in a grammar and in the model's own turn. It keeps nothing that either reads as syntax. */
const NOT_IN_LABEL = /[^\p{L}\p{M}\p{N}\p{Sc}.,:'’?!@#&()%+*/-]+/gu;
const TEXT_ROLES = /^(textbox|searchbox|spinbutton)$/;
const FIELD_ROLES = /^(textbox|searchbox|combobox|listbox|spinbutton|slider)$/;
/** In the page's own word. Given true and false, a small model says whether the task mentions the box. */
const TICKS: Record<string, string> = { checked: 'true', unchecked: 'false' };

const sheetSchema = z.object({
  fill: z.record(z.string(), z.string().optional()).default({}),
  then: z.looseObject({ action: z.string(), name: z.string().optional() }),
});

/**
 * A reply for a model whose grammar we hold: `{"fill":{"To":"Ada","Cc":null},"then":{"action":"click","name":"Send"}}`.
 * The grammar writes each field's label in turn, and the model only its value. It becomes an ordinary batch.
 */
export class Sheet {
  readonly #allowed: readonly ActionName[];
  readonly #situation: Situation;
  readonly #elements: ReadonlyMap<string, ObservedElement>;

  constructor(allowed: readonly ActionName[], situation: Situation) {
    this.#allowed = allowed;
    this.#situation = situation;
    this.#elements = byLabel(situation.dialog ? [] : situation.elements);
  }

  schema(): ReplySchema {
    const fill = this.#fields();
    const names = this.#allowed.filter((name) => name !== 'click' && !(fill && name === 'fill'));
    const then = choiceOf([...this.#clicks(), ...actionForms(names, this.#situation)]);
    const form: Form = fill ? { fill, then } : { then };
    if (!this.#situation.justSent) return choiceOf([form]);
    const done = choiceOf(actionForms(['done'], this.#situation));
    return choiceOf([
      { finished: { enum: [true] }, then: done },
      { finished: { enum: [false] }, ...form },
    ]);
  }

  read(text: string): Reply {
    const sheet = sheetSchema.safeParse(objectIn(text)).data;
    if (!sheet) return parseReply(text, this.#allowed);
    const entries = Object.entries(sheet.fill).flatMap(([label, value]) => this.#entry(label, value));
    const fields = entries.filter(({ role }) => role !== 'file');
    const { then } = sheet;
    const clicked = then.action === 'click' && this.#elements.get(then.name ?? '');
    const edits = [
      ...(fields.length > 0 ? [{ action: 'fill', fields }] : []),
      ...entries.flatMap(({ role, ref, value }) => (role === 'file' ? { action: 'upload', ref, files: [value] } : [])),
    ];
    const actions = [...(then.action === 'ask' ? [] : edits), clicked ? { ...then, ref: clicked.ref } : then];
    const reply = parseReply(JSON.stringify({ actions }), this.#allowed);
    return 'problem' in reply ? reply : { ...reply, json: text };
  }

  #fields(): ReplySchema | null {
    const ids = this.#situation.files.filter(({ state }) => state !== 'quarantined').map(({ id }) => id);
    const fields = [...this.#elements].flatMap(([label, { role }]): [string, ReplySchema][] => {
      if (role === 'file') return this.#allowed.includes('upload') ? [[label, { enum: [...ids, null] }]] : [];
      if (TICKED_ROLES.test(role)) return [[label, { enum: [...Object.keys(TICKS), null] }]];
      return FIELD_ROLES.test(role) ? [[label, { oneOf: [{ type: 'string' }, { enum: [null] }] }]] : [];
    });
    return fields.length > 0 && fields.length <= MAX_FIELDS ? object(Object.fromEntries(fields)) : null;
  }

  /** Never on a text field: where only Enter sends, a small model would click on those for ever. */
  #clicks(): Form[] {
    const { spent } = this.#situation;
    const pressable = [...this.#elements].filter(([, { role }]) => !TEXT_ROLES.test(role));
    const labels = pressable
      .filter(([, { ref }]) => !spent.some((action) => action.action === 'click' && action.ref === ref))
      .map(([label]) => label);
    const elements = pressable.map(([, element]) => element);
    const rare = actionForms(['click'], { ...this.#situation, elements }).filter((form) => !('name' in form));
    return [{ action: oneOf(['click']), name: oneOf(labels) }, ...rare];
  }

  /** A model writes its values out again at each step. Typing one again would reopen a list that it is choosing from. */
  #entry(label: string, given = ''): { role: string; ref: string; value: string }[] {
    const element = this.#elements.get(label);
    if (!element) return [];
    const value = TICKED_ROLES.test(element.role) ? TICKS[given] : given;
    if (!value || (element.role === 'radio' && value === 'false')) return [];
    return this.#situation.entered?.get(element.ref) === value ? [] : [{ ...element, value }];
  }
}

/** A label is the name, with the reference where the name alone would not do. */
function byLabel(elements: readonly ObservedElement[]): Map<string, ObservedElement> {
  const names = elements.map(({ name }) =>
    Array.from(name.replace(NOT_IN_LABEL, ' ').trim()).slice(0, MAX_LABEL_LENGTH).join('').trim(),
  );
  // A name that ends like a reference could pass for another element's label.
  const plain = (name: string): boolean => !/^$|e\d+$/.test(name);
  return new Map(
    elements.map((element, index) => {
      const name = names[index] ?? '';
      const alone = plain(name) && names.indexOf(name) === names.lastIndexOf(name);
      return [alone ? name : `${name} ${element.ref}`.trim(), element];
    }),
  );
}
