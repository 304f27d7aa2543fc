// Runs a GGUF model in the calling process.
import { availableParallelism } from 'node:os';
import type { ChatHistoryItem, GbnfJsonSchema, Llama, LlamaChat } from 'node-llama-cpp';
import { SEEDED_TEMPERATURE, type Completion, type ModelRequest } from '../../agent/planner/model.ts';
import { EMBEDDED_CONTEXT_TOKENS, EMBEDDED_REPLY_TOKENS } from './embedded-protocol.ts';

/** A cancelled request ends with its current batch, so batches are small. */
const BATCH_TOKENS = 128;

interface Loaded {
  readonly llama: Llama;
  readonly chat: LlamaChat;
}

export async function load(modelPath: string): Promise<Loaded> {
  const library = await import('node-llama-cpp');
  const llama = await library.getLlama({ build: 'never', progressLogs: false, logLevel: library.LlamaLogLevel.error });
  // The library's least is four threads, which on fewer cores is many times slower.
  llama.maxThreads = Math.min(llama.cpuMathCores, availableParallelism());
  const model = await llama.loadModel({ modelPath }).catch((error: Error) => {
    throw new Error(`it could not be loaded, so its file may be damaged or too large (${error.message}).`);
  });
  const context = await model.createContext({ contextSize: { max: EMBEDDED_CONTEXT_TOKENS }, batchSize: BATCH_TOKENS });
  return { llama, chat: new library.LlamaChat({ contextSequence: context.getSequence() }) };
}

export async function complete(
  { llama, chat }: Loaded,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<Completion> {
  const { system, messages, schema, seed } = request;
  const history: ChatHistoryItem[] = [
    { type: 'system', text: system },
    ...messages.map(({ role, text }): ChatHistoryItem => {
      return role === 'user' ? { type: 'user', text } : { type: 'model', response: [text] };
    }),
    { type: 'model', response: [] },
  ];
  const before = chat.sequence.tokenMeter.usedOutputTokens;
  const { response } = await chat.generateResponse(history, {
    grammar: await llama.createGrammarForJsonSchema<GbnfJsonSchema>(schema),
    maxTokens: EMBEDDED_REPLY_TOKENS,
    temperature: seed === undefined ? 0 : SEEDED_TEMPERATURE,
    seed,
    // Actions repeat references and the task's words by design.
    repeatPenalty: false,
    signal,
  });
  const outputTokens = chat.sequence.tokenMeter.usedOutputTokens - before;
  return { text: response, usage: { inputTokens: chat.sequence.nextTokenIndex - outputTokens + 1, outputTokens } };
}
