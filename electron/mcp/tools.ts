// Names follow Playwright MCP. Every word here is sent to the model on every turn, so descriptions say only what a
// name does not.
import path from 'node:path';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { browserActionSchema, type BrowserAction } from '../../agent/actions.ts';
import type { McpCall } from '../control/protocol.ts';

interface ToolEntry {
  readonly description?: string;
  readonly schema: z.ZodType;
  /** It neither types, clicks nor loads anything. */
  readonly readOnly: boolean;
  call(input: unknown, client: string): McpCall;
}

/** Arguments of Playwright MCP that change nothing here. Any other unknown one is refused, because it would. */
const IGNORED = new Set(['element', 'startElement', 'endElement', 'slowly', 'scale', 'type', 'depth', 'maxResults']);

function tool<Shape extends z.ZodRawShape>(
  effect: 'looks' | 'acts',
  shape: Shape,
  translate: (input: z.output<z.ZodObject<Shape>>, client: string) => BrowserAction | Exclude<McpCall, { op: 'act' }>,
  description?: string,
): ToolEntry {
  const schema = z.strictObject(shape);
  return {
    description,
    schema,
    readOnly: effect === 'looks',
    call(input, client): McpCall {
      const call = translate(schema.parse(input), client);
      return 'action' in call ? { op: 'act', client, action: browserActionSchema.parse(call) } : call;
    },
  };
}

const text = z.string();
const target = z.string();
const page = z.number().optional();
const flag = z.boolean().optional();
const MAX_WAIT_SECONDS = 30;

const TOOLS: Record<string, ToolEntry> = {
  browser_task: tool(
    'acts',
    { task: text, url: text.optional(), files: z.array(text).max(20).optional() },
    ({ task, url, files = [] }, client) => ({
      op: 'declare',
      client,
      text: task,
      url,
      files: files.map((file) => path.resolve(file)),
    }),
    "Call first, with the user's request (sites, recipients, amounts) and paths of files to upload. The user confirms it.",
  ),
  browser_navigate: tool('acts', { url: text }, ({ url }) => ({ action: 'navigate', url })),
  browser_navigate_back: tool('acts', {}, () => ({ action: 'back' })),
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
    { target, doubleClick: flag, button: z.enum(['left', 'right', 'middle']).optional() },
    (input) => ({ action: 'click', ref: input.target, double: input.doubleClick, button: input.button }),
  ),
  browser_type: tool('acts', { target, text, submit: flag }, ({ target: ref, ...rest }) => ({
    action: 'type',
    ref,
    ...rest,
  })),
  browser_fill_form: tool(
    'acts',
    { fields: z.array(z.object({ target, value: text })) },
    ({ fields }) => ({ action: 'fill', fields: fields.map(({ target: ref, value }) => ({ ref, value })) }),
    'Checkboxes take "true" or "false".',
  ),
  browser_select_option: tool('acts', { target, values: z.array(text) }, (input) => ({
    action: 'select',
    ref: input.target,
    options: input.values,
  })),
  browser_press_key: tool('acts', { key: text }, ({ key }) => ({ action: 'press', key })),
  browser_hover: tool('acts', { target }, (input) => ({ action: 'hover', ref: input.target })),
  browser_drag: tool('acts', { startTarget: target, endTarget: target }, (input) => ({
    action: 'drag',
    ref: input.startTarget,
    to: input.endTarget,
  })),
  browser_scroll: tool(
    'acts',
    { direction: z.enum(['up', 'down', 'left', 'right']), target: target.optional() },
    (input) => ({ action: 'scroll', direction: input.direction, ref: input.target }),
  ),
  browser_wait_for: tool(
    'looks',
    { time: z.number().optional().describe('Seconds'), text: text.optional(), textGone: text.optional() },
    ({ time, ...texts }) => ({ action: 'wait', ms: time && Math.min(time, MAX_WAIT_SECONDS) * 1000, ...texts }),
  ),
  browser_tabs: tool(
    'acts',
    { action: z.enum(['list', 'new', 'close', 'select']), index: z.number().optional(), url: text.optional() },
    ({ action, ...rest }) => ({ action: 'tab', op: action, ...rest }),
  ),
  browser_handle_dialog: tool('acts', { accept: z.boolean(), promptText: text.optional() }, (input) => ({
    action: 'dialog',
    accept: input.accept,
    text: input.promptText,
  })),
  browser_file_upload: tool(
    'acts',
    { paths: z.array(text), target: target.optional() },
    (input, client) => ({ op: 'upload', client, ref: input.target, paths: input.paths }),
    'Only files of browser_task, or ids of kept downloads.',
  ),
  browser_take_screenshot: tool('looks', {}, () => ({ action: 'screenshot' })),
  browser_page_tool: tool(
    'acts',
    { name: text, arguments: text.describe('JSON') },
    (input) => ({ action: 'tool', ...input }),
    'Call a tool that the page lists.',
  ),
  browser_request_card: tool(
    'acts',
    { id: text },
    ({ id }) => ({ action: 'request_card', id }),
    'Ask the user about a refused request, then repeat the step.',
  ),
  browser_keep_download: tool('acts', { file: text }, ({ file }) => ({ action: 'keep_download', file })),
  browser_close: tool('acts', {}, () => ({ op: 'close' }), 'End the task.'),
};

export function listTools(): Tool[] {
  return Object.entries(TOOLS).map(([name, { description, schema, readOnly }]) => {
    const { properties, required } = z.toJSONSchema(schema, { io: 'input' });
    return {
      name,
      description,
      inputSchema: { type: 'object', properties: properties as Record<string, object>, required },
      annotations: readOnly ? { readOnlyHint: true } : undefined,
    };
  });
}

/** Throws an error from which a model can correct its call. */
export function toCall(name: string, input: Record<string, unknown>, client: string): McpCall {
  const entry = Object.hasOwn(TOOLS, name) ? TOOLS[name] : undefined;
  if (!entry) throw new Error(`There is no tool ${name}. This browser runs no scripts and takes no selectors.`);
  try {
    return entry.call(Object.fromEntries(Object.entries(input).filter(([key]) => !IGNORED.has(key))), client);
  } catch (error) {
    throw error instanceof z.ZodError ? new Error(`Invalid arguments.\n${z.prettifyError(error)}`) : error;
  }
}
