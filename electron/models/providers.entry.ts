import { setTimeout as delay } from 'node:timers/promises';
import { APICallError, streamText } from 'ai';
import pRetry from 'p-retry';
import { z } from 'zod';
import type { RemoteSettings } from '../../agent/planner/model-settings.ts';
import { estimateTokens, type Completion, type Model, type ModelRequest } from '../../agent/planner/model.ts';
import type { Endpoint } from './endpoint.ts';
import { providerCall } from './provider-call.ts';
import { brokenReplyError, ProviderError, refusalError, timeoutError, unreachableError } from './provider-error.ts';

export interface Patience {
  /** The longest silence, before the reply or within it. A model on a CPU can take minutes over a prompt. */
  readonly silenceMs: number;
  /** The first wait between tries, which then doubles. */
  readonly backOffMs: number;
}

const PATIENCE: Patience = { silenceMs: 280_000, backOffMs: 500 };
const RETRIES = 3;
/** Local servers often run with a context of 8,192 tokens or fewer. */
const PROMPT_BUDGETS = { compatible: 6000, openai: 24_000, anthropic: 24_000, google: 24_000 } as const;
const withMessage = z.object({ message: z.string() });

// The library would print its warnings to standard output, which the MCP server uses for its protocol.
globalThis.AI_SDK_LOG_WARNINGS = false;

export function remoteModel(
  endpoint: Endpoint,
  { model, vision = false }: Pick<RemoteSettings, 'model' | 'vision'>,
  { silenceMs, backOffMs } = PATIENCE,
): Model {
  let constrained = endpoint.provider === 'compatible';

  async function stream(request: ModelRequest, signal: AbortSignal): Promise<Completion> {
    const silence = new AbortController();
    const timer = setTimeout(() => silence.abort(timeoutError(endpoint, silenceMs)), silenceMs);
    const abortSignal = AbortSignal.any([signal, silence.signal]);
    const call = providerCall(endpoint, model, request, constrained);
    let text = '';
    try {
      // Errors also arrive as parts of the stream; the default handler would log them with the prompt.
      for await (const part of streamText({ ...call, abortSignal, maxRetries: 0, onError: () => {} }).fullStream) {
        timer.refresh();
        if (part.type === 'text-delta') text += part.text;
        if (part.type === 'error') throw part.error;
        if (part.type === 'finish' && part.finishReason !== 'other' && part.finishReason !== 'error') {
          const prompt = request.system + request.messages.map((message) => message.text).join('');
          const { inputTokens = estimateTokens(prompt), outputTokens = estimateTokens(text) } = part.totalUsage;
          return { text, usage: { inputTokens, outputTokens } };
        }
      }
      throw brokenReplyError(endpoint, '');
    } catch (error) {
      abortSignal.throwIfAborted();
      throw explain(endpoint, error);
    } finally {
      clearTimeout(timer);
      silence.abort();
    }
  }

  /** Not every compatible server takes a schema or a temperature. The reply is checked either way. */
  async function attempt(request: ModelRequest, signal: AbortSignal): Promise<Completion> {
    try {
      return await stream(request, signal);
    } catch (error) {
      if (!constrained || !(error instanceof ProviderError) || ![400, 422].includes(error.status ?? 0)) throw error;
      constrained = false;
      return stream(request, signal);
    }
  }

  return {
    label: model,
    vision,
    promptBudget: PROMPT_BUDGETS[endpoint.provider],
    complete: (request, signal) =>
      pRetry(() => attempt(request, signal), {
        retries: RETRIES,
        minTimeout: backOffMs,
        randomize: true,
        signal,
        async shouldRetry({ error }) {
          if (!(error instanceof ProviderError) || error.retryAfterMs === null) return false;
          return delay(error.retryAfterMs, true, { signal });
        },
      }),
  };
}

function explain(endpoint: Endpoint, error: unknown): ProviderError {
  if (error instanceof ProviderError) return error;
  if (APICallError.isInstance(error)) {
    const { statusCode: status, responseHeaders: headers = {}, responseBody: body = '' } = error;
    if (status === undefined) return unreachableError(endpoint);
    if (status >= 300) return refusalError(endpoint, { status, headers, body });
  }
  return brokenReplyError(endpoint, withMessage.safeParse(error).data?.message ?? '');
}
