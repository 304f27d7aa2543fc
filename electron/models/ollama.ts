// Ollama drops the oldest messages of a prompt that is too long, and says nothing. The oldest holds the task.
import { z } from 'zod';
import { fetchWithoutRedirects, type Endpoint } from './endpoint.ts';

const TIMEOUT_MS = 2000;
const fingerprint = z.object({ system_fingerprint: z.literal('fp_ollama') });
const loadedModels = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.number().positive() })),
});

export const isFromOllama = (chunk: unknown): boolean => fingerprint.safeParse(chunk).success;

/** The context, in tokens, with which the model is loaded. Null if this Ollama does not say. */
export async function ollamaContext({ url, key }: Endpoint, model: string): Promise<number | null> {
  try {
    const response = await fetchWithoutRedirects(new URL('api/ps', url), {
      headers: key ? { authorization: `Bearer ${key}` } : {},
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const { models } = loadedModels.parse(await response.json());
    return models.find(({ name }) => name === model || name === `${model}:latest`)?.context_length ?? null;
  } catch {
    return null;
  }
}
