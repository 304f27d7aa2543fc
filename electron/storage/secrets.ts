import { z } from 'zod';
import { canonicalUrl, classifyHost, originOf } from '../../policy/address.ts';
import { sealedDocument } from './document.ts';
import type { Vault } from './vault.ts';

export const secretSchema = z.object({
  name: z.string().max(200),
  origin: z.string().max(2000),
  kind: z.enum(['password', 'one-time-code', 'card-number']),
  value: z.string().max(10_000),
});
export type Secret = z.infer<typeof secretSchema>;
export type SecretLabel = Omit<Secret, 'value'>;

export interface Secrets {
  list(): SecretLabel[];
  /** For the gate alone. No command returns a value. */
  reveal(name: string): string | null;
  /** For tasks alone. It is the same array until a secret is added or removed. */
  all(): readonly Secret[];
  /** The origin may be written as people do: `Bank.example/login`. */
  add(secret: Secret): void;
  remove(name: string): void;
  /** Undoes a removal. The value has waited in memory, and never goes to the chrome. */
  restore(name: string): void;
  problem(): string | null;
}

/** A name goes into the placeholder `{{secret:NAME}}`. */
const NAME = /^[\w.-]{1,64}$/;

function secretOrigin(typed: string): string {
  const url = canonicalUrl(typed.includes('://') ? typed : `https://${typed}`);
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && classifyHost(url.hostname) === 'loopback')) {
    if (!url.username && !url.password && !url.hostname.includes('*')) return originOf(url.href);
  }
  throw new Error('A secret belongs to one HTTPS site, such as https://bank.example.');
}

export function openSecrets(file: string, vault: Vault): Secrets {
  const document = sealedDocument({ file, schema: z.array(secretSchema), empty: [] }, vault);
  const named = (name: string): Secret | undefined => document.get().find((secret) => secret.name === name);
  const removed = new Map<string, Secret>();
  const secrets: Secrets = {
    list: () => document.get().map(({ name, origin, kind }) => ({ name, origin, kind })),
    reveal: (name) => named(name)?.value ?? null,
    all: () => document.get(),
    add(secret): void {
      const name = secret.name.trim();
      if (!NAME.test(name))
        throw new Error('A name takes 1 to 64 letters (A to Z), digits, dots, hyphens or underscores.');
      if (named(name))
        throw new Error(`There is already a secret named ${name}. Remove it first, or use another name.`);
      if (!secret.value) throw new Error('The secret is empty.');
      document.set([...document.get(), { ...secret, name, origin: secretOrigin(secret.origin.trim()) }]);
    },
    remove(name): void {
      const secret = named(name);
      document.set(document.get().filter((other) => other !== secret));
      if (secret) removed.set(name, secret);
    },
    restore(name): void {
      const secret = removed.get(name);
      if (!secret) throw new Error(`No secret named ${name} has been removed.`);
      secrets.add(secret);
      removed.delete(name);
    },
    problem: () => document.problem(),
  };
  return secrets;
}
