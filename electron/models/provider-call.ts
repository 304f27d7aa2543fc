import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { jsonSchema, type ModelMessage, Output, type streamText } from 'ai';
import { SEEDED_TEMPERATURE, type Message, type ModelRequest } from '../../agent/planner/model.ts';
import { fetchWithoutRedirects, type Endpoint } from './endpoint.ts';
import { stepSchema, strictSchema } from './strict-schema.ts';

const CACHE_UP_TO_HERE = { anthropic: { cacheControl: { type: 'ephemeral' } } };

type Call = Pick<
  Parameters<typeof streamText>[0],
  'model' | 'system' | 'maxOutputTokens' | 'temperature' | 'seed' | 'providerOptions' | 'output'
> & { messages: ModelMessage[] };

/** What a server is asked for, until it has refused it. */
export interface Terms {
  readonly constrained: boolean;
  readonly maxOutputTokens: number | undefined;
}

/** A request in one provider's terms. */
export function providerCall(endpoint: Endpoint, model: string, request: ModelRequest, terms: Terms): Call {
  const { constrained, maxOutputTokens } = terms;
  const client = { baseURL: endpoint.url, apiKey: endpoint.key ?? '', fetch: fetchWithoutRedirects };
  const messages = request.messages.map(toModelMessage);
  const call = { system: request.system, messages, maxOutputTokens };
  const structured = (): Pick<Call, 'output'> =>
    constrained
      ? { output: Output.object({ schema: jsonSchema(request.aside ? strictSchema(request.schema) : stepSchema()) }) }
      : {};
  switch (endpoint.provider) {
    case 'openai':
      return {
        ...call,
        ...structured(),
        model: createOpenAI(client)(model),
        providerOptions: { openai: { store: false } },
      };
    case 'anthropic':
      return {
        ...call,
        // It compiles at most 16 keys that may be null, and a step has more.
        ...(request.aside && structured()),
        providerOptions: { anthropic: { structuredOutputMode: 'outputFormat' } },
        model: createAnthropic(client)(model),
        system: { role: 'system', content: request.system, providerOptions: CACHE_UP_TO_HERE },
        // The last message is rewritten at the next step, so the cached prefix ends before it.
        messages: messages.map((message, index) =>
          index === messages.length - 2 ? { ...message, providerOptions: CACHE_UP_TO_HERE } : message,
        ),
      };
    case 'google':
      return { ...call, ...structured(), model: createGoogleGenerativeAI(client)(model), seed: request.seed };
    case 'compatible': {
      const format = { type: 'json_schema', json_schema: { name: 'action', schema: request.schema } };
      const temperature = request.seed === undefined ? 0 : SEEDED_TEMPERATURE;
      return {
        ...call,
        model: createOpenAICompatible({ ...client, name: 'compatible', includeUsage: true })(model),
        seed: request.seed,
        ...(constrained && { temperature, providerOptions: { compatible: { response_format: format } } }),
      };
    }
  }
}

function toModelMessage({ role, text, image }: Message): ModelMessage {
  if (role === 'assistant' || !image) return { role, content: text };
  return {
    role,
    content: [
      { type: 'text', text },
      { type: 'image', image, mediaType: 'image/jpeg' },
    ],
  };
}
