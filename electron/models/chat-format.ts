import type { ChatWrapper, LlamaModel } from 'node-llama-cpp';

/**
 * The library's stand-ins for these templates differ from them. Its ChatML opens with a start token that the model may
 * not want, which doubles SmolLM2's `<|im_start|>`. Its Qwen leaves reasoning on.
 */
const INEXACT = new Set(['ChatML', 'Qwen', 'JinjaTemplate']);

/** How a conversation is written out for a model. Reasoning is off, since the grammar allows nothing before the JSON. */
export async function chatFormat(model: LlamaModel): Promise<ChatWrapper> {
  const { resolveChatWrapper } = await import('node-llama-cpp');
  const usual = resolveChatWrapper(model);
  if (!INEXACT.has(usual.wrapperName)) return usual;
  return resolveChatWrapper(model, {
    type: 'jinjaTemplate',
    customWrapperSettings: { jinjaTemplate: { reasoning: false } },
  });
}
