import type { Completion, ModelRequest } from '../../agent/planner/model.ts';

export const EMBEDDED_CONTEXT_TOKENS = 8192;
export const EMBEDDED_REPLY_TOKENS = 1024;

/** A message without a request cancels the one with its id. */
export interface ToEmbedded {
  readonly id: number;
  readonly request?: ModelRequest;
}

export type FromEmbedded = { readonly id: number } & ({ readonly completion: Completion } | { readonly error: string });
