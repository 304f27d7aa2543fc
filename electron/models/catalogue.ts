import { z } from 'zod';
import type { LocalServer } from '../ipc/model-state.ts';
import { fetchWithoutRedirects, type Endpoint } from './endpoint.ts';
import { refusalError, unreachableError } from './provider-error.ts';

const LIST_TIMEOUT_MS = 10_000;
const DISCOVERY_TIMEOUT_MS = 1500;

export type ServerAddress = Pick<LocalServer, 'name' | 'url'>;

/** Where each listens unless told otherwise. */
export const USUAL_SERVERS: readonly ServerAddress[] = [
  { name: 'Ollama', url: 'http://127.0.0.1:11434/v1' },
  { name: 'LM Studio', url: 'http://127.0.0.1:1234/v1' },
  { name: 'llama.cpp', url: 'http://127.0.0.1:8080/v1' },
  { name: 'vLLM', url: 'http://127.0.0.1:8000/v1' },
];

const listing = z.union([
  // Ollama gives null when it has no model yet.
  z
    .object({ data: z.array(z.object({ id: z.string() })).nullable() })
    .transform(({ data }) => (data ?? []).map(({ id }) => id)),
  z
    .object({ models: z.array(z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()) })) })
    .transform(({ models }) =>
      models
        .filter((model) => model.supportedGenerationMethods.includes('generateContent'))
        .map(({ name }) => name.replace(/^models\//, '')),
    ),
]);

export async function listModels(endpoint: Endpoint, timeoutMs = LIST_TIMEOUT_MS): Promise<string[]> {
  const { query, headers } = listRequest(endpoint);
  const signal = AbortSignal.timeout(timeoutMs);
  const response = await fetchWithoutRedirects(`${endpoint.url}/models${query}`, { headers, signal }).catch(() => {
    throw unreachableError(endpoint);
  });
  if (!response.ok) throw refusalError(endpoint, { status: response.status, headers: {}, body: await response.text() });
  const models = listing.safeParse(await response.json().catch(() => null));
  if (!models.success) throw new Error(`${endpoint.url} does not answer like a model server.`);
  return models.data;
}

/** The servers that answer with at least one model. No key is sent. */
export async function discoverServers(candidates: readonly ServerAddress[]): Promise<LocalServer[]> {
  const servers = await Promise.all(
    candidates.map(async ({ name, url }) => {
      const models = await listModels({ provider: 'compatible', url, key: null }, DISCOVERY_TIMEOUT_MS).catch(() => []);
      return { name, url, models };
    }),
  );
  return servers.filter(({ models }) => models.length > 0);
}

function listRequest({ provider, key }: Endpoint): { query: string; headers: Record<string, string> } {
  if (!key) return { query: '', headers: {} };
  if (provider === 'google') return { query: '?pageSize=1000', headers: { 'x-goog-api-key': key } };
  if (provider === 'anthropic') {
    return { query: '?limit=1000', headers: { 'x-api-key': key, 'anthropic-version': '2023-06-01' } };
  }
  return { query: '', headers: { authorization: `Bearer ${key}` } };
}
