import { afterEach, describe, expect, test, vi } from 'vitest';
import { discoverServers, listModels } from './catalogue.ts';
import { testConnection } from './connection-test.ts';
import { refusalError } from './provider-error.ts';
import { remoteModel } from './providers.entry.ts';
import { DRAFT_REPLY } from '../../agent/drafting/prompt.ts';
import { events, json, mockServer } from './testing/mock-server.ts';
import { anthropicStream, chatCompletionStream, googleStream, openAiStream } from './testing/streams.ts';

const KEY = 'sk-test-0123456789';
const PIECES = ['{"action":"done",', '"answer":"ready"}'];
const REQUEST = {
  system: 'The rules',
  messages: [
    { role: 'user', text: 'The task' },
    { role: 'assistant', text: '{"action":"screenshot"}' },
    { role: 'user', text: 'The page', image: '/9j/4AAQ' },
  ],
  schema: { oneOf: [{ type: 'string' }] },
};

const openAiError = (status, code, message, headers?) =>
  json(status, { error: { message, type: code, param: null, code } }, headers);
const anthropicError = (status, type, message, headers?) =>
  json(status, { type: 'error', error: { type, message } }, headers);
const googleError = (code, status, message, details = []) => json(code, { error: { code, message, status, details } });
const openAiFailures = {
  badKey: openAiError(401, 'invalid_api_key', `Incorrect API key provided: ${KEY}.`),
  noModel: openAiError(404, 'model_not_found', 'The model does not exist.'),
  rateLimit: openAiError(429, 'rate_limit_exceeded', 'Rate limit reached.', { 'retry-after': '0' }),
  exhausted: openAiError(429, 'insufficient_quota', 'You exceeded your current quota.'),
  overloaded: openAiError(503, 'server_error', 'The engine is currently overloaded.'),
  listing: { object: 'list', data: [{ id: 'm', object: 'model' }] },
  keyHeader: { authorization: `Bearer ${KEY}` },
};

const PROVIDERS = [
  {
    provider: 'openai',
    ...openAiFailures,
    stream: openAiStream,
    path: '/v1/responses',
    body: { model: 'm', stream: true, store: false, text: { format: { type: 'json_schema', strict: true } } },
  },
  {
    provider: 'compatible',
    ...openAiFailures,
    stream: chatCompletionStream,
    path: '/v1/chat/completions',
    body: {
      model: 'm',
      stream: true,
      temperature: 0,
      stream_options: { include_usage: true },
      response_format: { type: 'json_schema', json_schema: { schema: REQUEST.schema } },
    },
  },
  {
    provider: 'anthropic',
    stream: anthropicStream,
    path: '/v1/messages',
    keyHeader: { 'x-api-key': KEY, 'anthropic-version': '2023-06-01' },
    body: {
      model: 'm',
      stream: true,
      system: [{ cache_control: { type: 'ephemeral' } }],
      messages: [{}, { content: [{ cache_control: { type: 'ephemeral' } }] }, {}],
    },
    badKey: anthropicError(401, 'authentication_error', 'invalid x-api-key'),
    noModel: anthropicError(404, 'not_found_error', 'model: m'),
    rateLimit: anthropicError(429, 'rate_limit_error', 'Rate limit exceeded.', { 'retry-after': '0' }),
    exhausted: anthropicError(402, 'billing_error', 'Check your billing details.'),
    overloaded: anthropicError(529, 'overloaded_error', 'Overloaded'),
    listing: { data: [{ type: 'model', id: 'm' }], has_more: false },
  },
  {
    provider: 'google',
    stream: googleStream,
    path: '/v1/models/m:streamGenerateContent?alt=sse',
    keyHeader: { 'x-goog-api-key': KEY },
    body: {
      systemInstruction: { parts: [{ text: 'The rules' }] },
      generationConfig: { responseMimeType: 'application/json' },
    },
    badKey: googleError(400, 'INVALID_ARGUMENT', 'API key not valid.', [{ reason: 'API_KEY_INVALID' }]),
    noModel: googleError(404, 'NOT_FOUND', 'models/m is not found.'),
    rateLimit: googleError(429, 'RESOURCE_EXHAUSTED', 'You exceeded your current quota.', [{ retryDelay: '0s' }]),
    exhausted: googleError(429, 'RESOURCE_EXHAUSTED', 'You exceeded your current quota.', [
      { violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel-FreeTier' }] },
    ]),
    overloaded: googleError(503, 'UNAVAILABLE', 'The model is overloaded.'),
    listing: {
      models: [
        { name: 'models/m', supportedGenerationMethods: ['generateContent'] },
        { name: 'models/embedder', supportedGenerationMethods: ['embedContent'] },
      ],
    },
  },
];

const servers = [];
afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));

async function serve(provider, responders, silenceMs = 60_000) {
  const server = await mockServer(...responders);
  servers.push(server);
  const endpoint = { provider, url: `${server.url}/v1`, key: KEY };
  const model = remoteModel(endpoint, { model: 'm', vision: true }, { silenceMs, backOffMs: 1 });
  const complete = (signal = new AbortController().signal) => model.complete(REQUEST, signal);
  return { ...server, endpoint, model, complete };
}

describe.each(PROVIDERS)('$provider', (api) => {
  const reply = events(api.stream(PIECES));

  test('sends the conversation with its key, and reads the streamed reply and its usage', async () => {
    const { complete, received } = await serve(api.provider, [reply]);
    expect(await complete()).toEqual({ text: PIECES.join(''), usage: { inputTokens: 120, outputTokens: 9 } });
    expect(received).toMatchObject([{ url: api.path, headers: api.keyHeader }]);
    expect(JSON.parse(received[0].body)).toMatchObject(api.body);
    for (const part of ['The rules', 'The task', 'The page', '/9j/4AAQ']) expect(received[0].body).toContain(part);
  });

  test('tries again after a rate limit, an overload and a stream that breaks off', async () => {
    const cut = events(api.stream(PIECES).slice(0, api.provider === 'openai' || api.provider === 'anthropic' ? 4 : 1));
    const { complete, received } = await serve(api.provider, [api.rateLimit, api.overloaded, cut, reply]);
    expect((await complete()).text).toBe(PIECES.join(''));
    expect(received).toHaveLength(4);
  });

  test('gives up on a lasting rate limit', async () => {
    const { complete, received } = await serve(api.provider, [api.rateLimit]);
    await expect(complete()).rejects.toThrow('is limiting the rate of requests (429)');
    expect(received).toHaveLength(4);
  });

  test.each([
    ['badKey', 'rejected the key'],
    ['noModel', 'does not know that model'],
    ['exhausted', 'quota or credit is used up'],
  ])('reports %s at once, without quoting the key', async (failure, message) => {
    const { complete, received } = await serve(api.provider, [api[failure]]);
    const error = await complete().catch((caught) => caught);
    expect(error.message).toContain(message);
    expect(error.message).not.toContain(KEY);
    expect(received).toHaveLength(1);
  });

  test('does not follow a redirect', async () => {
    const elsewhere = await serve(api.provider, [reply]);
    const { complete, endpoint } = await serve(api.provider, [json(307, {}, { location: elsewhere.url })]);
    await expect(complete()).rejects.toThrow('redirected');
    await expect(listModels(endpoint)).rejects.toThrow('redirected');
    expect(elsewhere.received).toEqual([]);
  });

  test('gives up on a silent server', async () => {
    const { complete } = await serve(api.provider, [() => {}], 50);
    await expect(complete()).rejects.toThrow('sent nothing for');
  });

  test('hangs up when the task is stopped', async () => {
    const stop = new AbortController();
    const closed = vi.fn();
    const { complete } = await serve(api.provider, [
      (response) => {
        response.on('close', closed);
        stop.abort(new Error('Stopped'));
      },
    ]);
    await expect(complete(stop.signal)).rejects.toThrow('Stopped');
    await vi.waitFor(() => expect(closed).toHaveBeenCalled());
  });

  test('lists its models', async () => {
    const { endpoint, received } = await serve(api.provider, [json(200, api.listing)]);
    expect(await listModels(endpoint)).toEqual(['m']);
    expect(received[0].headers).toMatchObject(api.keyHeader);
  });
});

test('an error event within a stream is tried again', async () => {
  const error = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
  const { complete, received } = await serve('anthropic', [events([...anthropicStream(PIECES).slice(0, 4), error])]);
  await expect(complete()).rejects.toThrow('gave no complete reply. It said: Overloaded');
  expect(received).toHaveLength(4);
});

test.each([
  [{ 'retry-after': '7' }, '', 7000],
  [{}, '{"error":{"details":[{"retryDelay": "22s"}]}}', 22_000],
  [{}, '', 0],
  [{ 'retry-after': '3600' }, '', null],
])('the wait that a provider asks for is kept, up to a minute: %j %s', (headers, body, wait) => {
  const endpoint = { provider: 'compatible', url: 'http://models.test/v1', key: null };
  expect(refusalError(endpoint, { status: 429, headers, body }).retryAfterMs).toBe(wait);
});

test('Anthropic is given the schema of a draft, and asked again without it by a model that has no structured outputs', async () => {
  const refusal = anthropicError(400, 'invalid_request_error', 'This model does not support output_config.format.');
  const { model, received } = await serve('anthropic', [refusal, events(anthropicStream(PIECES))]);
  const request = { ...REQUEST, schema: DRAFT_REPLY, aside: true };
  expect((await model.complete(request, new AbortController().signal)).text).toBe(PIECES.join(''));
  expect(received.map(({ body }) => JSON.parse(body).output_config?.format.type)).toEqual(['json_schema', undefined]);
});

test('a server that refuses the schema is asked without it from then on', async () => {
  const refusal = openAiError(400, 'invalid_request_error', 'response_format is not supported');
  const { complete, received } = await serve('compatible', [refusal, events(chatCompletionStream(PIECES))]);
  await complete();
  await complete();
  expect(received.map(({ body }) => 'response_format' in JSON.parse(body))).toEqual([true, false, false]);
});

test('commentary that OpenAI repeats as its final answer is read once', async () => {
  const [created, ...rest] = openAiStream(PIECES);
  const phased = (phase) =>
    rest
      .slice(0, -1)
      .map((event) =>
        event.item ? { ...event, item: { ...event.item, id: phase, phase } } : { ...event, item_id: phase },
      );
  for (const phases of [['commentary', 'final_answer'], ['commentary']]) {
    const { complete } = await serve('openai', [events([created, ...phases.flatMap(phased), rest.at(-1)])]);
    expect((await complete()).text).toBe(PIECES.join(''));
  }
});

test.each([
  ['openai', 'max_output_tokens', 32_000, 'max_output_tokens is too large: 32000.', openAiStream],
  ['compatible', 'max_tokens', 4096, "This model's maximum context length is 8192 tokens.", chatCompletionStream],
])(
  '%s is asked without the cap once it has refused it, and nothing else changes',
  async (provider, key, cap, message, stream) => {
    const { complete, received } = await serve(provider, [
      openAiError(400, 'invalid_value', message),
      events(stream(PIECES)),
    ]);
    await complete();
    const [first, second] = received.map(({ body }) => JSON.parse(body));
    expect(first).toEqual({ ...second, [key]: cap });
    expect(second).not.toHaveProperty(key);
  },
);

test('a reply that is cut off while it reasons says so, and the next has more room', async () => {
  const cut = JSON.parse(JSON.stringify(chatCompletionStream(['<think>Hm'])).replace('"stop"', '"length"'));
  const { complete, received } = await serve('compatible', [events(cut)]);
  expect(await complete()).toMatchObject({ cutOff: true });
  await complete();
  expect(received.map(({ body }) => JSON.parse(body).max_tokens)).toEqual([4096, 32_000]);
});

test('Ollama’s context shortens the prompt, and a reply to one that it has cut is not used', async () => {
  const reply = events(
    chatCompletionStream(PIECES).map((chunk) => (chunk.id ? { ...chunk, system_fingerprint: 'fp_ollama' } : chunk)),
  );
  const loaded = json(200, { models: [{ name: 'm:latest', context_length: 4096 }] });
  const { complete, model, received } = await serve('compatible', [reply, loaded, reply]);
  await complete();
  expect([received[1].url, model.promptBudget]).toEqual(['/api/ps', 3072]);
  const long = { ...REQUEST, system: 'word '.repeat(4000) };
  await expect(model.complete(long, new AbortController().signal)).rejects.toThrow('OLLAMA_CONTEXT_LENGTH');
});

test('usage is estimated when the server reports none, so that the token cap still holds', async () => {
  const { complete } = await serve('compatible', [events(chatCompletionStream(PIECES).filter((item) => !item.usage))]);
  expect((await complete()).usage).toEqual({ inputTokens: 16, outputTokens: 12 });
});

test('a server that drops the connection is named', async () => {
  const { complete, url } = await serve('compatible', [(response) => response.destroy()]);
  await expect(complete()).rejects.toThrow(`server at ${new URL(url).host} cannot be reached`);
});

test('the connection test wants an action, not just an answer', async () => {
  const { model } = await serve('compatible', [
    events(chatCompletionStream(PIECES)),
    events(chatCompletionStream(['Hi!'])),
  ]);
  expect(await testConnection(model)).toBe('m answered with a valid action.');
  await expect(testConnection(model)).rejects.toThrow('no usable action');
});

test('discovery keeps the servers that list a model, and sends them no key', async () => {
  const replies = [json(200, openAiFailures.listing), json(200, { data: null }), json(200, '<html>'), json(404, {})];
  const mocks = await Promise.all(replies.map((responder) => serve('compatible', [responder])));
  const found = await discoverServers(mocks.map(({ endpoint }, index) => ({ name: `${index}`, url: endpoint.url })));
  expect(found).toEqual([{ name: '0', url: mocks[0].endpoint.url, models: ['m'] }]);
  expect(mocks[0].received[0].headers.authorization).toBeUndefined();
});
