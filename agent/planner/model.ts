import type { Usage } from '../task-session.ts';

/** The part of JSON Schema that every constrained decoder understands. All of an object's keys are required. */
export type ReplySchema =
  | { type: 'string' | 'integer' | 'boolean' }
  | { enum: (string | number | boolean | null)[] }
  | { type: 'array'; items: ReplySchema; minItems: number; maxItems: number }
  | { type: 'object'; properties: Record<string, ReplySchema>; required: string[]; additionalProperties: false }
  | { oneOf: ReplySchema[] };

export interface Message {
  readonly role: 'user' | 'assistant';
  readonly text: string;
  /** A JPEG in base64. */
  readonly image?: string;
}

export interface ModelRequest {
  readonly system: string;
  /** Alternating, from the user to the user. */
  readonly messages: readonly Message[];
  /** The replies that make sense now, for a model whose output can be constrained. */
  readonly schema: ReplySchema;
  /** With a seed the reply is sampled, repeatably. Without one a local model gives its likeliest. */
  readonly seed?: number;
  /** It is no step of a task, and should not push the task's prompt out of a cache. */
  readonly aside?: true;
}

export interface Completion {
  readonly text: string;
  readonly usage: Usage;
  /** It ended at the cap on a reply's length, which reasoning counts towards. */
  readonly cutOff?: true;
}

export interface Model {
  readonly label: string;
  readonly vision: boolean;
  /** It is small, and held to the schema in this app, so the schema may hold a page's words. It replies with sheets. */
  readonly guided?: boolean;
  /** The size of prompt, in tokens, at which the history is compacted. It may shrink once the server is known. */
  readonly promptBudget: number;
  /** Rejects with an error whose message is fit to show. */
  complete(request: ModelRequest, signal: AbortSignal): Promise<Completion>;
}

/** The model answered, but got nowhere: a cap, a loop, or no usable action. */
export class ModelGaveUp extends Error {}

export const SEEDED_TEMPERATURE = 0.3;

/** Errs on the high side for English, since pages are full of addresses and numbers. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}
