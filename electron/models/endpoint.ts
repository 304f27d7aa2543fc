import type { Server } from '../../agent/planner/model-settings.ts';

/** Where a provider is reached, and with what key. */
export interface Endpoint {
  readonly provider: Server['provider'];
  readonly url: string;
  readonly key: string | null;
}

/** Named here, because the client libraries would otherwise let the environment redirect a saved key. */
const HOSTED_URLS = {
  openai: 'https://api.openai.com/v1',
  anthropic: 'https://api.anthropic.com/v1',
  google: 'https://generativelanguage.googleapis.com/v1beta',
} as const;

/** A key is stored under this address, so it cannot be sent to another. */
export function serverUrl(server: Server): string {
  return server.provider === 'compatible' ? server.url : HOSTED_URLS[server.provider];
}

/** A redirect would carry the key and the prompt to an address that the user never named. */
export const fetchWithoutRedirects: typeof fetch = (input, init) => fetch(input, { ...init, redirect: 'manual' });
