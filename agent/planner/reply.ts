import { z } from 'zod';
import { actionSchema, type Action, type BrowserAction } from '../actions.ts';
import { MAX_BATCH_LENGTH } from './batch.ts';
import type { ActionName } from './repertoire.ts';

const MAX_NOTE_LENGTH = 1000;
const note = z.string().optional();
const single = z.looseObject({ action: z.string(), note, expect: z.string().optional().catch(undefined) });
const several = z.looseObject({ actions: z.array(single).min(1), note });

export interface Proposal {
  /** In order. None if the reply only asks or answers. */
  readonly actions: readonly BrowserAction[];
  readonly ending?: Exclude<Action, BrowserAction>;
  /** What the page will say once the actions have worked, where an answer follows them. */
  readonly expected?: string;
  /** The object as the model wrote it, without the words around it. */
  readonly json: string;
  /** What the model wants to remember. */
  readonly note?: string;
}

/** `problem` is in our words alone, so it can go back to the model unfenced. */
export type Reply = Proposal | { readonly problem: string };

/** Reads the actions in a model's reply, which may come after its reasoning or inside a code block. All or none. */
export function parseReply(text: string, allowed: readonly ActionName[]): Reply {
  const object = objectIn(text);
  const batch = several.safeParse(object).data;
  const lone = single.safeParse(object).data;
  const written = batch && lone ? undefined : (batch?.actions ?? (lone && [lone]));
  if (!written) return { problem: 'it is not one JSON object with an "action" or a list of "actions"' };
  if (written.length > MAX_BATCH_LENGTH) return { problem: `it holds more than ${MAX_BATCH_LENGTH} actions` };

  const actions: BrowserAction[] = [];
  let ending: Proposal['ending'];
  for (const [index, entry] of written.entries()) {
    const where = batch ? `action ${index + 1}: ` : '';
    if (ending) return { problem: `nothing can follow ${ending.action}` };
    if (!allowed.some((name) => name === entry.action)) return { problem: `${where}that action is not available` };
    const { data: action, error } = actionSchema.safeParse(entry);
    if (!action) {
      const issues = error.issues.slice(0, 3).map(({ path, message }) => `"${path.join('.')}": ${message}`);
      return { problem: where + issues.join('; ') };
    }
    if (action.action === 'ask' && index > 0) return { problem: 'ask must be the only action of its reply' };
    if (action.action === 'ask' || action.action === 'done') ending = action;
    else actions.push(action);
  }
  const notes = [batch, ...written].flatMap((entry) => entry?.note ?? []).join(' ');
  return {
    actions,
    ending,
    expected: written.at(-1)?.expect,
    json: JSON.stringify(batch ?? lone),
    note: notes.slice(0, MAX_NOTE_LENGTH),
  };
}

export function objectIn(text: string): unknown {
  const start = text.trimStart().startsWith('<think>') ? text.indexOf('</think>') : 0;
  if (start < 0) return undefined;
  try {
    const json = text.slice(text.indexOf('{', start), text.lastIndexOf('}') + 1);
    // Models often write null for an argument that they leave out.
    return JSON.parse(json, (_key, value: unknown) => value ?? undefined);
  } catch {
    return undefined;
  }
}
