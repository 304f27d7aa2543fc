import { z } from 'zod';

const id = z.string().min(1).max(40);
/** A reference, or an element's whole label. */
const ref = z.string().min(1).max(200);
const text = z.string().max(100_000);
const coordinate = z.number().min(-100_000).max(100_000);
export const modifiersSchema = z.array(z.enum(['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift'])).max(5);
const page = z.number().int().min(1).optional();

/** What can be done in the browser. Elements are named by reference or label, never by selector. */
export const browserActionSchema = z.discriminatedUnion('action', [
  z.object({ action: z.literal('navigate'), url: z.string().min(1).max(8192) }),
  z.object({ action: z.literal('back') }),
  z.object({
    action: z.literal('click'),
    ref,
    double: z.boolean().optional(),
    button: z.enum(['left', 'right', 'middle']).optional(),
    modifiers: modifiersSchema.optional(),
    /** A point, in CSS pixels from the element's top left corner. */
    x: coordinate.optional(),
    y: coordinate.optional(),
  }),
  /** Replaces the field's text. `{{secret:NAME}}` as the whole text enters a stored secret. */
  z.object({ action: z.literal('type'), ref, text, submit: z.boolean().optional(), slowly: z.boolean().optional() }),
  /** A checkbox or radio takes `true` or `false`, and a select an option's label. */
  z.object({
    action: z.literal('fill'),
    fields: z
      .array(z.object({ ref, value: text }))
      .min(1)
      .max(100),
  }),
  z.object({ action: z.literal('select'), ref, options: z.array(text).min(1).max(100) }),
  z.object({ action: z.literal('press'), key: z.string().min(1).max(40) }),
  z.object({ action: z.literal('hover'), ref }),
  /** To another element, or along a path of points that are measured like a click's. */
  z.object({
    action: z.literal('drag'),
    ref,
    to: ref.optional(),
    path: z
      .array(z.object({ x: coordinate, y: coordinate }))
      .min(2)
      .max(200)
      .optional(),
  }),
  /** With `text`, it goes on until that is shown. */
  z.object({
    action: z.literal('scroll'),
    direction: z.enum(['up', 'down', 'left', 'right']),
    ref: ref.optional(),
    text: z.string().max(1000).optional(),
  }),
  z.object({
    action: z.literal('wait'),
    ms: z.number().min(0).max(120_000).optional(),
    text: text.optional(),
    textGone: text.optional(),
  }),
  z.object({ action: z.literal('observe'), page }),
  z.object({ action: z.literal('find'), text: z.string().min(1).max(1000), page }),
  z.object({ action: z.literal('read'), ref: ref.optional(), page }),
  z.object({ action: z.literal('screenshot') }),
  z.object({ action: z.literal('upload'), ref, files: z.array(id).min(1).max(20) }),
  z.object({ action: z.literal('dialog'), accept: z.boolean(), text: text.optional() }),
  z.object({
    action: z.literal('tab'),
    op: z.enum(['list', 'new', 'select', 'close']),
    index: z.number().int().min(0).optional(),
    url: z.string().max(8192).optional(),
  }),
  /** Calls a structured tool that the page offers (WebMCP), with its arguments as JSON. */
  z.object({ action: z.literal('tool'), name: z.string().min(1).max(200), arguments: text }),
  /** Asks for the card of a request that was held back. */
  z.object({ action: z.literal('request_card'), id }),
  /** Asks the user to let a download out of quarantine. */
  z.object({ action: z.literal('keep_download'), file: id }),
]);
export type BrowserAction = z.infer<typeof browserActionSchema>;
/** The actions that the executor carries out in a tab. */
export type PageAction = Exclude<BrowserAction, { action: 'request_card' | 'keep_download' }>;

export function isReference(target: string): boolean {
  return /^e\d+$/.test(target);
}

/** The references or labels by which an action names elements. */
export function targetsOf(action: BrowserAction): string[] {
  if (action.action === 'fill') return action.fields.map((field) => field.ref);
  return ['ref' in action && action.ref, 'to' in action && action.to].flatMap((target) => target || []);
}

export function withTargets(action: BrowserAction, change: (target: string) => string): BrowserAction {
  if (action.action === 'fill')
    return { ...action, fields: action.fields.map((field) => ({ ...field, ref: change(field.ref) })) };
  if (action.action === 'drag') return { ...action, ref: change(action.ref), to: action.to && change(action.to) };
  return 'ref' in action && action.ref ? { ...action, ref: change(action.ref) } : action;
}

export const actionSchema = z.discriminatedUnion('action', [
  ...browserActionSchema.options,
  z.object({ action: z.literal('ask'), question: z.string().min(1).max(2000) }),
  z.object({ action: z.literal('done'), answer: z.string().max(20_000) }),
]);
export type Action = z.infer<typeof actionSchema>;
