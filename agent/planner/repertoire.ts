import type { Role } from '../../policy/mandate.ts';
import type { Action } from '../actions.ts';

export type ActionName = Action['action'];

/** Each action's arguments as the prompt shows them, the common ones first. */
export const USAGE: Record<ActionName, string> = {
  click: '"ref" (optional "double":true, "button":"right", "modifiers":["Shift"], "x","y" on a canvas)',
  type: '"ref","text" replaces a field\'s text (optional "submit":true presses Enter, "slowly":true goes key by key)',
  select: '"ref","options":[label]',
  fill: '"fields":[{"ref","value"}] sets several fields',
  press: '"key"',
  navigate: '"url"',
  back: '',
  scroll: '"direction" (optional "ref", and "text" to go on until it shows)',
  find: '"text" searches the whole page',
  read: '"page":1 gives the full text',
  observe: '"page":2 lists more elements',
  wait: '"ms" or "text"',
  hover: '"ref"',
  drag: '"ref","to" (or "path":[{"x","y"}] on a canvas)',
  tab: '"op":list|new|select|close,"index"',
  dialog: '"accept" (optional "text")',
  screenshot: '',
  upload: '"ref","files":[id]',
  keep_download: '"file":id',
  tool: '"name","arguments" (JSON text) calls a tool that the page lists',
  request_card: '"id" asks the user about a refused request that the task needs; then repeat the step',
  ask: '"question" when only the user can know',
  done: '"answer" ends the task',
};

const COMMITTING: ReadonlySet<string> = new Set<ActionName>(['upload', 'keep_download', 'tool', 'request_card']);

/** The actions that a planner is offered. The gate enforces the role whatever is proposed. */
export function repertoire(role: Role, vision: boolean): ActionName[] {
  return (Object.keys(USAGE) as ActionName[]).filter(
    (name) => !(role === 'look-only' && COMMITTING.has(name)) && (vision || name !== 'screenshot'),
  );
}
