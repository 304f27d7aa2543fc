import { z } from 'zod';
import { actionSchema, type Action } from '../actions.ts';
import type { ActionName } from './repertoire.ts';

const MAX_NOTE_LENGTH = 1000;
const envelope = z.looseObject({ action: z.string(), note: z.string().optional() });

export interface Proposal {
  readonly action: Action;
  /** The object as the model wrote it, without the words around it. */
  readonly json: string;
  /** What the model wants to remember. */
  readonly note?: string;
}

/** `problem` is in our words alone, so it can go back to the model unfenced. */
export type Reply = Proposal | { readonly problem: string };

/** Reads the one action in a model's reply, which may come after its reasoning or inside a code block. */
export function parseReply(text: string, allowed: readonly ActionName[]): Reply {
  const outer = envelope.safeParse(objectIn(text));
  if (!outer.success) return { problem: 'it is not one JSON object with an "action"' };
  if (!allowed.some((name) => name === outer.data.action)) return { problem: 'that action is not available' };
  const parsed = actionSchema.safeParse(outer.data);
  if (!parsed.success) {
    const issues = parsed.error.issues.slice(0, 3).map(({ path, message }) => `"${path.join('.')}": ${message}`);
    return { problem: issues.join('; ') };
  }
  return { action: parsed.data, json: JSON.stringify(outer.data), note: outer.data.note?.slice(0, MAX_NOTE_LENGTH) };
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
