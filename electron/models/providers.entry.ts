import { setTimeout as delay } from 'node:timers/promises';
import { APICallError, streamText } from 'ai';
import pRetry from 'p-retry';
import { z } from 'zod';
import type { RemoteSettings } from '../../agent/planner/model-settings.ts';
import { estimateTokens, type Completion, type Model, type ModelRequest } from '../../agent/planner/model.ts';
import type { Endpoint } from './endpoint.ts';
import { isFromOllama, ollamaContext } from './ollama.ts';
import { providerCall } from './provider-call.ts';
import {
  brokenReplyError,
  ProviderError,
  refusalError,
  smallContextError,
  timeoutError,
  unreachableError,
} from './provider-error.ts';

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
/** The cap counts reasoning, for which OpenAI advises at least 25,000 tokens. */
const REASONING_CAP = 32_000;
/** A small model can ramble until its cap, at a few tokens a second. */
const PLAIN_CAP = 4096;
const REPLY_ROOM = 1024;
/** How providers refuse a cap that is over the model's own, or over what the prompt leaves of the context. */
const CAP_REFUSED = /max.?(?:output.?|completion.?)?tokens|context length/i;
const withMessage = z.object({ message: z.string() });

// The library would print its warnings to standard output, which the MCP server uses for its protocol.
globalThis.AI_SDK_LOG_WARNINGS = false;

export function remoteModel(
  endpoint: Endpoint,
  { model, vision = false }: Pick<RemoteSettings, 'model' | 'vision'>,
  { silenceMs, backOffMs } = PATIENCE,
): Model {
  let constrained = true;
  let maxOutputTokens: number | undefined = endpoint.provider === 'compatible' ? PLAIN_CAP : REASONING_CAP;
  let ollama = false;
  /** Undefined until the server has been asked. */
  let contextTokens: number | null | undefined;

  async function stream(request: ModelRequest, signal: AbortSignal): Promise<Completion> {
    const silence = new AbortController();
    const timer = setTimeout(() => silence.abort(timeoutError(endpoint, silenceMs)), silenceMs);
    const abortSignal = AbortSignal.any([signal, silence.signal]);
    const call = providerCall(endpoint, model, request, { constrained, maxOutputTokens });
    const includeRawChunks = endpoint.provider === 'compatible';
    // OpenAI may say the same thing twice: as commentary, and then as its final answer.
    const commentary = new Map<string, string>();
    let answer = '';
    let reasoned = false;
    try {
      // Errors also arrive as parts of the stream; the default handler would log them with the prompt.
      for await (const part of streamText({ ...call, abortSignal, includeRawChunks, maxRetries: 0, onError: () => {} })
        .fullStream) {
        timer.refresh();
        if (part.type === 'raw') ollama ||= isFromOllama(part.rawValue);
        if (part.type === 'reasoning-delta') reasoned = true;
        if (part.type === 'text-start' && part.providerMetadata?.openai?.phase === 'commentary')
          commentary.set(part.id, '');
        if (part.type === 'text-delta') {
          if (commentary.has(part.id)) commentary.set(part.id, commentary.get(part.id) + part.text);
          else answer += part.text;
        }
        if (part.type === 'error') throw part.error;
        if (part.type === 'finish' && part.finishReason !== 'other' && part.finishReason !== 'error') {
          const text = answer || ([...commentary.values()].at(-1) ?? '');
          const { inputTokens = promptTokens(request), outputTokens = estimateTokens(text) } = part.totalUsage;
          const usage = { inputTokens, outputTokens };
          if (part.finishReason !== 'length') return { text, usage };
          if (maxOutputTokens && (reasoned || text.includes('<think>'))) maxOutputTokens = REASONING_CAP;
          return { text, usage, cutOff: true };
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

  /** Not every server takes a schema, a temperature or our cap. The reply is checked either way. */
  async function attempt(request: ModelRequest, signal: AbortSignal): Promise<Completion> {
    try {
      const completion = await stream(request, signal);
      if (ollama && contextTokens === undefined) contextTokens = await ollamaContext(endpoint, model);
      // The estimate errs high by about a third.
      if (contextTokens && promptTokens(request) * 0.75 > contextTokens) throw smallContextError(model, contextTokens);
      return completion;
    } catch (error) {
      if (!(error instanceof ProviderError) || ![400, 422].includes(error.status ?? 0)) throw error;
      if (maxOutputTokens && CAP_REFUSED.test(error.message)) maxOutputTokens = undefined;
      else if (constrained) constrained = false;
      else throw error;
      return attempt(request, signal);
    }
  }

  return {
    label: model,
    vision,
    get promptBudget() {
      return Math.min(PROMPT_BUDGETS[endpoint.provider], (contextTokens ?? Infinity) - REPLY_ROOM);
    },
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

function promptTokens({ system, messages }: ModelRequest): number {
  return estimateTokens(system + messages.map(({ text }) => text).join(''));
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
