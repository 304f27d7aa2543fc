// Names follow Playwright MCP. Every word here is sent to the model on every turn, so descriptions say only what a
// name does not.
import path from 'node:path';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { browserActionSchema, modifiersSchema, type BrowserAction } from '../../agent/actions.ts';
import { MAX_BATCH_LENGTH } from '../../agent/planner/batch.ts';
import { draftSchema } from '../../policy/mandate.ts';
import type { McpCall, StepCall } from '../control/protocol.ts';

interface ToolEntry {
  readonly description: string;
  readonly schema: z.ZodType;
  readonly annotations: Tool['annotations'];
  call(input: Record<string, unknown>, client: string): McpCall;
}

/** Some clients ask the user before any tool that has no annotations. The defaults are left out, to save tokens. */
const ANNOTATIONS = {
  /** It neither types, clicks nor loads anything. */
  looks: { readOnlyHint: true },
  /** It changes only what the browser shows or holds. */
  moves: { destructiveHint: false, openWorldHint: false },
  loads: { destructiveHint: false, openWorldHint: true },
  /** It may send something, once the user has approved its card. */
  acts: { destructiveHint: true, openWorldHint: true },
} as const;

/** Arguments of Playwright MCP that change nothing here. Any other unknown one is refused, unless it is turned off. */
const IGNORED = new Set(['element', 'startElement', 'endElement', 'scale', 'type', 'depth', 'maxResults']);

const isOff = (value: unknown): boolean =>
  value === false || value === '' || (Array.isArray(value) && value.length === 0);

function tool<Shape extends z.ZodRawShape>(
  effect: keyof typeof ANNOTATIONS,
  shape: Shape,
  translate: (input: z.output<z.ZodObject<Shape>>, client: string) => BrowserAction | Exclude<McpCall, { op: 'act' }>,
  description: string,
): ToolEntry {
  const schema = z.strictObject(shape);
  return {
    description,
    schema,
    annotations: ANNOTATIONS[effect],
    call(input, client): McpCall {
      // Models write null, false or an empty list for an argument that they do not mean.
      const meant = Object.entries(input).filter(
        ([key, value]) => value !== null && (Object.hasOwn(shape, key) || !(IGNORED.has(key) || isOff(value))),
      );
      const call = translate(schema.parse(Object.fromEntries(meant)), client);
      return 'action' in call ? { op: 'act', client, action: browserActionSchema.parse(call) } : call;
    },
  };
}

const text = z.string();
const target = z.string();
const page = z.number().optional();
const number = z.number().optional();
const flag = z.boolean().optional();
const draft = draftSchema.describe(
  'One step per change asked for; none if it only reads. target: the thing acted on. to: who receives it. values: dictated texts, chosen options. not: ruled out. Copy each string exactly from task.',
);
const MAX_WAIT_SECONDS = 30;

const TOOLS: Record<string, ToolEntry> = {
  browser_task: tool(
    'loads',
    { task: text, url: text.optional(), files: z.array(text).max(20).optional(), mandate: draft.optional() },
    ({ task, url, files = [], mandate }, client) => ({
      op: 'declare',
      client,
      text: task,
      url,
      mandate,
      files: files.map((file) => path.resolve(file)),
    }),
    "Call first, with the user's request (sites, recipients, amounts), its mandate and paths of files to upload. The user confirms it.",
  ),
  browser_batch: tool(
    'acts',
    { calls: z.array(z.object({ name: text, arguments: z.looseObject({}).optional() })) },
    ({ calls }, client) => ({ op: 'batch', client, steps: toSteps(calls, client) }),
    'Several of these tools in order, such as fill_form then click. For an element not yet shown, target may be its exact label. Stops at a surprise.',
  ),
  browser_navigate: tool('loads', { url: text }, ({ url }) => ({ action: 'navigate', url }), 'Open an address.'),
  browser_navigate_back: tool('loads', {}, () => ({ action: 'back' }), 'Go back.'),
  browser_snapshot: tool(
    'looks',
    { page },
    (input) => ({ action: 'observe', ...input }),
    'Elements and their refs, which other tools take as target. Actions return it, or its changes.',
  ),
  browser_find: tool('looks', { text, page }, (input) => ({ action: 'find', ...input }), 'Search the whole page.'),
  browser_read: tool(
    'looks',
    { target: target.optional(), page },
    (input) => ({ action: 'read', ref: input.target, page: input.page }),
    'Full text.',
  ),
  browser_click: tool(
    'acts',
    {
      target,
      doubleClick: flag,
      button: z.enum(['left', 'right', 'middle']).optional(),
      modifiers: modifiersSchema.optional(),
      x: number,
      y: number,
    },
    ({ target: ref, doubleClick: double, ...rest }) => ({ action: 'click', ref, double, ...rest }),
    'Click an element, or at x, y from its top left.',
  ),
  browser_type: tool(
    'acts',
    { target, text, submit: flag, slowly: flag },
    ({ target: ref, ...rest }) => ({
      action: 'type',
      ref,
      ...rest,
    }),
    "Replace a field's text.",
  ),
  browser_fill_form: tool(
    'acts',
    { fields: z.array(z.object({ target, value: text })) },
    ({ fields }) => ({ action: 'fill', fields: fields.map(({ target: ref, value }) => ({ ref, value })) }),
    'Checkboxes take "true" or "false".',
  ),
  browser_select_option: tool(
    'acts',
    { target, values: z.array(text) },
    (input) => ({
      action: 'select',
      ref: input.target,
      options: input.values,
    }),
    'Choose options by label.',
  ),
  browser_press_key: tool(
    'acts',
    { key: text },
    ({ key }) => ({ action: 'press', key }),
    'Press a key, such as Enter.',
  ),
  browser_hover: tool('moves', { target }, (input) => ({ action: 'hover', ref: input.target }), 'Point at an element.'),
  browser_drag: tool(
    'acts',
    {
      startTarget: target,
      endTarget: target.optional(),
      path: z.array(z.object({ x: z.number(), y: z.number() })).optional(),
    },
    (input) => ({
      action: 'drag',
      ref: input.startTarget,
      to: input.endTarget,
      path: input.path?.length ? input.path : undefined,
    }),
    'Drag to an element, or along a path.',
  ),
  browser_scroll: tool(
    'moves',
    { direction: z.enum(['up', 'down', 'left', 'right']), target: target.optional(), text: text.optional() },
    (input) => ({ action: 'scroll', direction: input.direction, ref: input.target, text: input.text }),
    'Scroll the page or an element, once or until text shows.',
  ),
  browser_wait_for: tool(
    'looks',
    { time: z.number().optional().describe('Seconds'), text: text.optional(), textGone: text.optional() },
    ({ time, ...texts }) => ({ action: 'wait', ms: time && Math.min(time, MAX_WAIT_SECONDS) * 1000, ...texts }),
    'Wait for text, a time, or an unfinished call.',
  ),
  browser_tabs: tool(
    'loads',
    { action: z.enum(['list', 'new', 'close', 'select']), index: z.number().optional(), url: text.optional() },
    ({ action, ...rest }) => ({ action: 'tab', op: action, ...rest }),
    'List, open, select or close tabs.',
  ),
  browser_handle_dialog: tool(
    'acts',
    { accept: z.boolean(), promptText: text.optional() },
    (input) => ({
      action: 'dialog',
      accept: input.accept,
      text: input.promptText,
    }),
    "Answer the page's dialog.",
  ),
  browser_file_upload: tool(
    'acts',
    { paths: z.array(text), target: target.optional() },
    (input, client) => ({ op: 'upload', client, ref: input.target, paths: input.paths }),
    'Only files of browser_task, or ids of kept downloads.',
  ),
  browser_take_screenshot: tool('looks', {}, () => ({ action: 'screenshot' }), 'Picture of the screen.'),
  browser_page_tool: tool(
    'acts',
    { name: text, arguments: text.describe('JSON') },
    (input) => ({ action: 'tool', ...input }),
    'Call a tool that the page lists.',
  ),
  browser_request_card: tool(
    'moves',
    { id: text },
    ({ id }) => ({ action: 'request_card', id }),
    'Ask the user about a held-back request.',
  ),
  browser_keep_download: tool(
    'moves',
    { file: text },
    ({ file }) => ({ action: 'keep_download', file }),
    'Ask the user to keep a download.',
  ),
  browser_close: tool('moves', {}, () => ({ op: 'close' }), 'End the task.'),
};

/** One bad call refuses them all, before any is made. */
function toSteps(calls: { name: string; arguments?: Record<string, unknown> }[], client: string): StepCall[] {
  if (calls.length === 0 || calls.length > MAX_BATCH_LENGTH) throw new Error(`Give 1 to ${MAX_BATCH_LENGTH} calls.`);
  return calls.map(({ name, arguments: input = {} }, index) => {
    try {
      // Clients put a prefix of their own before a tool's name, and models leave ours out.
      const tool = `browser_${name.split('browser_').at(-1)}`;
      const call = tool === 'browser_batch' ? null : toCall(tool, input, client);
      if (call?.op === 'act' || call?.op === 'upload') return call;
      throw new Error(`${tool} cannot be in a batch.`);
    } catch (error) {
      throw new Error(`Nothing was done. Call ${index + 1}: ${(error as Error).message}`, { cause: error });
    }
  });
}

/** Bounds and defaults cost tokens on every turn. A call that breaks one is told so. */
const UNLISTED = ['default', 'minLength', 'maxLength', 'maxItems', 'minimum', 'maximum'];

function abridge({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  for (const keyword of UNLISTED) delete jsonSchema[keyword];
  if (JSON.stringify(jsonSchema.additionalProperties) === '{}') delete jsonSchema.additionalProperties;
  // Null only ever means "left out".
  const [value, alternative] = jsonSchema.anyOf ?? [];
  if (alternative?.type !== 'null') return;
  delete jsonSchema.anyOf;
  jsonSchema.type = value?.type;
}

export function listTools(): Tool[] {
  return Object.entries(TOOLS).map(([name, { description, schema, annotations }]) => {
    const { properties, required } = z.toJSONSchema(schema, { io: 'input', override: abridge });
    return {
      name,
      description,
      inputSchema: { type: 'object', properties: properties as Record<string, object>, required },
      annotations,
    };
  });
}

/** Throws an error from which a model can correct its call. */
export function toCall(name: string, input: Record<string, unknown>, client: string): McpCall {
  const entry = Object.hasOwn(TOOLS, name) ? TOOLS[name] : undefined;
  if (!entry) throw new Error(`There is no tool ${name}. This browser runs no scripts and takes no selectors.`);
  try {
    return entry.call(input, client);
  } catch (error) {
    throw error instanceof z.ZodError ? new Error(`Invalid arguments.\n${z.prettifyError(error)}`) : error;
  }
}
