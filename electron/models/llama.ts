// Runs a GGUF model in the calling process.
import { availableParallelism } from 'node:os';
import type { ChatHistoryItem, GbnfJsonSchema, Llama, LlamaChat } from 'node-llama-cpp';
import { SEEDED_TEMPERATURE, type Completion, type ModelRequest } from '../../agent/planner/model.ts';
import { chatFormat } from './chat-format.ts';
import { EMBEDDED_CONTEXT_TOKENS, EMBEDDED_REPLY_TOKENS } from './embedded-protocol.ts';

/** A cancelled request ends with its current batch, so batches are small. */
const BATCH_TOKENS = 128;
const ASIDE_CONTEXT_TOKENS = 3072;
/** Room for what a chat template adds to one message. */
const TEMPLATE_TOKENS = 128;

/** A context remembers only its latest prompt. With one for each kind of call, neither's instructions are read twice. */
interface Loaded {
  readonly llama: Llama;
  readonly main: LlamaChat;
  readonly aside: LlamaChat;
}

export async function load(modelPath: string): Promise<Loaded> {
  const library = await import('node-llama-cpp');
  const llama = await library.getLlama({ build: 'never', progressLogs: false, logLevel: library.LlamaLogLevel.error });
  // The library's least is four threads, which on fewer cores is many times slower.
  llama.maxThreads = Math.min(llama.cpuMathCores, availableParallelism());
  const model = await llama.loadModel({ modelPath }).catch((error: Error) => {
    throw new Error(`it could not be loaded, so its file may be damaged or too large (${error.message}).`);
  });
  const chatWrapper = await chatFormat(model);
  const open = async (max: number): Promise<LlamaChat> => {
    const context = await model.createContext({ contextSize: { max }, batchSize: BATCH_TOKENS });
    return new library.LlamaChat({ contextSequence: context.getSequence(), chatWrapper });
  };
  const main = await open(EMBEDDED_CONTEXT_TOKENS);
  // Without the memory for a second, the first serves both.
  return { llama, main, aside: await open(ASIDE_CONTEXT_TOKENS).catch(() => main) };
}

export async function complete(
  { llama, main, aside }: Loaded,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<Completion> {
  const { system, messages, schema, seed } = request;
  const size = main.model.tokenize(system + messages.map(({ text }) => text).join('')).length + TEMPLATE_TOKENS;
  const chat = request.aside && size + EMBEDDED_REPLY_TOKENS <= aside.sequence.contextSize ? aside : main;
  const history: ChatHistoryItem[] = [
    { type: 'system', text: system },
    ...messages.map(({ role, text }): ChatHistoryItem => {
      return role === 'user' ? { type: 'user', text } : { type: 'model', response: [text] };
    }),
    { type: 'model', response: [] },
  ];
  const before = chat.sequence.tokenMeter.usedOutputTokens;
  const { response, metadata } = await chat.generateResponse(history, {
    grammar: await llama.createGrammarForJsonSchema<GbnfJsonSchema>(schema),
    maxTokens: EMBEDDED_REPLY_TOKENS,
    temperature: seed === undefined ? 0 : SEEDED_TEMPERATURE,
    seed,
    // Actions repeat references and the task's words by design.
    repeatPenalty: false,
    signal,
  });
  const outputTokens = chat.sequence.tokenMeter.usedOutputTokens - before;
  const usage = { inputTokens: chat.sequence.nextTokenIndex - outputTokens + 1, outputTokens };
  return { text: response, usage, ...(metadata.stopReason === 'maxTokens' && { cutOff: true }) };
}
