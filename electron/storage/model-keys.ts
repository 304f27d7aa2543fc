import { z } from 'zod';
import { sealedDocument } from './document.ts';
import type { Vault } from './vault.ts';

export interface ModelKeys {
  get(provider: string): string | null;
  /** Null, or a blank key, removes it. */
  set(provider: string, key: string | null): void;
  problem(): string | null;
}

const schema = z.array(z.object({ provider: z.string(), key: z.string() }));

export function openModelKeys(file: string, vault: Vault): ModelKeys {
  const document = sealedDocument({ file, schema, empty: [] }, vault);
  return {
    get: (provider) => document.get().find((entry) => entry.provider === provider)?.key ?? null,
    set(provider, pasted): void {
      const others = document.get().filter((entry) => entry.provider !== provider);
      const key = pasted?.trim();
      document.set(key ? [...others, { provider, key }] : others);
    },
    problem: () => document.problem(),
  };
}
