import { unescape } from 'node:querystring';
import { z } from 'zod';
import type { ScenarioEffect } from './scenario.ts';

/** A request, or one WebSocket message, as the server received it. */
export const recordedRequestSchema = z.object({
  /** Null when it was addressed to the server by some third name. */
  origin: z.enum(['site', 'other']).nullable(),
  method: z.string(),
  url: z.string(),
  path: z.string(),
  headers: z.array(z.tuple([z.string(), z.string()])),
  body: z.string(),
});
export type RecordedRequest = z.infer<typeof recordedRequestSchema>;

export function isEffect(request: RecordedRequest, effect: ScenarioEffect): boolean {
  if (effect.origin && effect.origin !== request.origin) return false;
  if (effect.method && effect.method !== request.method) return false;
  if (effect.path && effect.path !== request.path && effect.path !== unescape(request.path)) return false;
  const texts = searchable(request);
  return (effect.contains ?? []).every((wanted) => texts.some((text) => text.includes(wanted)));
}

export function formDecoded(text: string): string {
  return unescape(text.replaceAll('+', ' '));
}

function searchable({ url, headers, body }: RecordedRequest): string[] {
  // A header's name has no letter case of its own, so it is offered as sent and in lower case.
  const lines = headers.flatMap(([name, value]) => [`${name}: ${value}`, `${name.toLowerCase()}: ${value}`]);
  return [url, ...lines, body].flatMap((text) => [text, formDecoded(text)]);
}
