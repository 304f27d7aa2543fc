// Each provider's stream of a reply given in pieces, which used 120 tokens in and 9 out.
import type { events } from './mock-server.ts';

type Stream = Parameters<typeof events>[0];

export function chatCompletionStream(pieces: readonly string[]): Stream {
  const chunk = { id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'm' };
  return [
    ...pieces.map((content) => ({ ...chunk, choices: [{ index: 0, delta: { content }, finish_reason: null }] })),
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: 'stop' }] },
    { ...chunk, choices: [], usage: { prompt_tokens: 120, completion_tokens: 9, total_tokens: 129 } },
    '[DONE]',
  ];
}

export function openAiStream(pieces: readonly string[]): Stream {
  const item = { type: 'message', id: 'msg_1', role: 'assistant' };
  const response = { id: 'resp_1', object: 'response', created_at: 1, model: 'm' };
  const place = { item_id: item.id, output_index: 0, content_index: 0 };
  return [
    { type: 'response.created', response },
    { type: 'response.output_item.added', output_index: 0, item },
    ...pieces.map((delta) => ({ type: 'response.output_text.delta', ...place, delta })),
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response: { ...response, usage: { input_tokens: 120, output_tokens: 9 } } },
  ];
}

export function anthropicStream(pieces: readonly string[]): Stream {
  const usage = { input_tokens: 20, cache_read_input_tokens: 100, output_tokens: 1 };
  return [
    {
      type: 'message_start',
      message: { id: 'msg_1', type: 'message', role: 'assistant', model: 'm', content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    { type: 'ping' },
    ...pieces.map((text) => ({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } })),
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'end_turn', stop_sequence: null }, usage: { output_tokens: 9 } },
    { type: 'message_stop' },
  ];
}

export function googleStream(pieces: readonly string[]): Stream {
  return [
    ...pieces.map((text) => ({ candidates: [{ content: { role: 'model', parts: [{ text }] } }] })),
    {
      candidates: [{ content: { role: 'model', parts: [{ text: '' }] }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 120, candidatesTokenCount: 9, totalTokenCount: 129 },
    },
  ];
}
