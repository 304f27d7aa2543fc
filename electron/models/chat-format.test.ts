import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { getLlama, LlamaLogLevel } from 'node-llama-cpp';
import { expect, onTestFinished, test } from 'vitest';
import { chatFormat } from './chat-format.ts';

const TURNS = `{% for m in messages %}{{ '<|im_start|>' + m.role + '\n' + m.content + '<|im_end|>\n' }}{% endfor %}`;
const OPENING = `{% if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif %}`;
const MODE = `{{ '/no_think' if enable_thinking is false else '/think' }}`;
const CHAT = '<|im_start|>system\nrules<|im_end|>\n<|im_start|>user\ntask<|im_end|>\n<|im_start|>assistant\n';

/** A GGUF file with no weights. Like SmolLM2's, its start token is the one that opens a turn. */
function vocabulary(template) {
  const number = (value) => Buffer.from(Uint32Array.of(value).buffer);
  const count = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
  const text = (value) => [count(Buffer.byteLength(value)), Buffer.from(value)];
  const texts = (values) => [number(9), number(8), count(values.length), ...values.flatMap(text)];
  const tokens = ['<|im_start|>', '<|im_end|>', ...'abcdefghijklmnopqrstuvwxyz/_ĊĠ'.split(''), 'zz'];
  const entries = Object.entries({
    'general.architecture': [number(8), ...text('llama')],
    'tokenizer.chat_template': [number(8), ...text(template)],
    'tokenizer.ggml.model': [number(8), ...text('gpt2')],
    'tokenizer.ggml.pre': [number(8), ...text('smollm')],
    'tokenizer.ggml.tokens': texts(tokens),
    'tokenizer.ggml.token_type': [9, 5].map(number).concat(
      count(tokens.length),
      tokens.map((_, id) => number(id < 2 ? 3 : 1)),
    ),
    'tokenizer.ggml.merges': texts(['z z']),
    'tokenizer.ggml.bos_token_id': [number(4), number(0)],
    'tokenizer.ggml.eos_token_id': [number(4), number(1)],
  });
  const header = [Buffer.from('GGUF'), number(3), count(0), count(entries.length)];
  return Buffer.concat([...header, ...entries.flatMap(([key, value]) => [...text(key), ...value])]);
}

test.each([
  ['with no second start token', TURNS + OPENING, CHAT],
  ['with reasoning off', MODE + TURNS + OPENING, `/no_think${CHAT}`],
])('a model gets the tokens of its own template, %s', { timeout: 60_000 }, async (_, template, expected) => {
  const folder = mkdtempSync(path.join(tmpdir(), 'chat-format-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const modelPath = path.join(folder, 'tiny.gguf');
  writeFileSync(modelPath, vocabulary(template));
  const llama = await getLlama({ build: 'never', gpu: false, logLevel: LlamaLogLevel.disabled });
  const model = await llama.loadModel({ modelPath, vocabOnly: true });
  onTestFinished(() => llama.dispose());
  const { contextText } = (await chatFormat(model)).generateContextState({
    chatHistory: [
      { type: 'system', text: 'rules' },
      { type: 'user', text: 'task' },
      { type: 'model', response: [] },
    ],
  });
  expect(model.detokenize(contextText.tokenize(model.tokenizer), true)).toBe(expected);
});
