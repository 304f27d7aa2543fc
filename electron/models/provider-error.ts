import { z } from 'zod';
import type { Endpoint } from './endpoint.ts';

const MAX_DETAIL_LENGTH = 300;
const MAX_RETRY_WAIT_MS = 60_000;
/** Limits that waiting a minute does not lift. */
const EXHAUSTED = /insufficient_quota|credit_balance|spend_limit|PerDay/;

const errorBody = z.object({ error: z.union([z.string(), z.object({ message: z.string() })]) });
/** Gemini gives its wait in the body, as a google.rpc.RetryInfo. */
const RETRY_DELAY = /"retryDelay":\s*"([\d.]+)s"/;

/** A failed call to a provider, in words fit to show. */
export class ProviderError extends Error {
  /** The least wait before trying again; null if that cannot help. */
  readonly retryAfterMs: number | null;
  readonly status: number | undefined;

  constructor(message: string, retryAfterMs: number | null, status?: number) {
    super(message);
    this.retryAfterMs = retryAfterMs;
    this.status = status;
  }
}

export interface Refusal {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
}

export function refusalError(endpoint: Endpoint, { status, headers, body }: Refusal): ProviderError {
  const fail = (cause: string, retryAfterMs: number | null = null): ProviderError =>
    new ProviderError(
      `${host(endpoint)} ${cause} (${status}).${detail(endpoint, messageIn(body))}`,
      retryAfterMs,
      status,
    );
  const asked = Number(headers['retry-after'] ?? RETRY_DELAY.exec(body)?.[1]) * 1000 || 0;
  const wait = asked <= MAX_RETRY_WAIT_MS ? asked : null;

  if (status < 400) return fail('redirected the request, which is never followed. Give its final address');
  // Gemini answers a wrong key with 400, which would otherwise be put down to our terms.
  if (status === 401 || body.includes('API_KEY_INVALID'))
    return new ProviderError(fail(endpoint.key ? 'rejected the key' : 'needs a key').message, null, 401);
  if (status === 404) return fail('does not know that model or address');
  if (status === 402 || (status === 429 && EXHAUSTED.test(body)))
    return fail('says that the quota or credit is used up');
  if (status === 429) return fail('is limiting the rate of requests', wait);
  if (status >= 500 || status === 408) return fail('is overloaded or failing', wait);
  return fail('refused the request');
}

export function unreachableError(endpoint: Endpoint): ProviderError {
  const advice = 'Check its address, and that it is running.';
  return new ProviderError(`The model’s server at ${host(endpoint)} cannot be reached. ${advice}`, 0);
}

export function brokenReplyError(endpoint: Endpoint, message: string): ProviderError {
  return new ProviderError(`${host(endpoint)} gave no complete reply.${detail(endpoint, message)}`, 0);
}

export function timeoutError(endpoint: Endpoint, ms: number): ProviderError {
  return new ProviderError(`${host(endpoint)} sent nothing for ${ms / 1000} seconds.`, null);
}

export function smallContextError(model: string, tokens: number): ProviderError {
  const advice = 'Raise the context length in its settings, or start it with OLLAMA_CONTEXT_LENGTH=16384.';
  return new ProviderError(`Ollama gives ${model} ${tokens} tokens of context, too few for this page. ${advice}`, null);
}

function host(endpoint: Endpoint): string {
  return new URL(endpoint.url).host;
}

function messageIn(body: string): string {
  try {
    const { error } = errorBody.parse(JSON.parse(body));
    return typeof error === 'string' ? error : error.message;
  } catch {
    return '';
  }
}

/** Some servers quote the key that they reject. */
function detail({ key }: Endpoint, message: string): string {
  return message && ` It said: ${(key ? message.replaceAll(key, '[key]') : message).slice(0, MAX_DETAIL_LENGTH)}`;
}
