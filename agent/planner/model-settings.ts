import { z } from 'zod';

export const HOSTED_PROVIDERS = ['openai', 'anthropic', 'google'] as const;
export const DEFAULT_LIMITS = { maxSteps: 50, maxTokens: 500_000 } as const;

const limits = {
  /** Caps on one task. Tokens count both ways, over all of its model calls. */
  maxSteps: z.number().int().min(1).max(1000).optional(),
  maxTokens: z.number().int().min(1000).optional(),
};

const remote = {
  ...limits,
  model: z.string().trim().min(1, 'Name a model.').max(200),
  /** Whether the model may ask for screenshots. */
  vision: z.boolean().optional(),
};

/** The base address of an OpenAI-compatible API, in one spelling however it was pasted. */
const serverUrl = z
  .url({ protocol: /^https?$/, error: 'Give the server’s address, such as http://localhost:11434/v1.' })
  .max(2000)
  .pipe(
    z.string().refine((text) => {
      const { username, password, search } = new URL(text);
      return !username && !password && !search;
    }, 'The server’s address cannot hold a password or a query. Put the key in its own field.'),
  )
  .transform((text) => {
    const url = new URL(text);
    const folders = url.pathname.split('/').filter(Boolean);
    if (folders.slice(-2).join('/') === 'chat/completions') folders.length -= 2;
    else if (folders.length === 0) folders.push('v1');
    return `${url.origin}/${folders.join('/')}`;
  });

const hosted = z.object({ provider: z.enum(HOSTED_PROVIDERS) });
const compatible = z.object({ provider: z.literal('compatible'), url: serverUrl });
export const serverSchema = z.discriminatedUnion('provider', [hosted, compatible]);
export type Server = z.infer<typeof serverSchema>;

/** A key goes in a header, and an error about a bad header would quote it. */
export const apiKeySchema = z
  .string()
  .trim()
  .max(4000)
  .regex(/^[!-~]*$/, 'A key has no spaces, line breaks or accented letters. Copy it again.');

/** Which model plans. Keys are stored apart. */
export const modelSettingsSchema = z.discriminatedUnion('provider', [
  hosted.extend(remote),
  compatible.extend(remote),
  /** `file` is the user's own GGUF; without it the default model is used. */
  z.object({ provider: z.literal('embedded'), file: z.string().min(1).optional(), ...limits }),
]);
export type ModelSettings = z.infer<typeof modelSettingsSchema>;
export type RemoteSettings = Exclude<ModelSettings, { provider: 'embedded' }>;
