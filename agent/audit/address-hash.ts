import { createHmac, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { readTextIfPresent, writeAtomically } from './durable-file.ts';
import { AUDIT_VERSION } from './record.ts';
import { parseVersioned } from './versioned.ts';

export type Addresses = Record<string, string | readonly string[]>;

const keySchema = z.object({ key: z.hex().length(64) });

function loadKey(file: string): string {
  const text = readTextIfPresent(file);
  if (text !== null) return parseVersioned(file, text, AUDIT_VERSION, keySchema).key;
  const key = randomBytes(32).toString('hex');
  writeAtomically(file, JSON.stringify({ version: AUDIT_VERSION, key }));
  return key;
}

/** Addresses are easy to guess, so a plain hash would give them away to whoever is handed the log. */
export function addressHasher(keyFile: string): (addresses: Addresses) => Addresses {
  const key = Buffer.from(loadKey(keyFile), 'hex');
  const hash = (address: string): string => createHmac('sha256', key).update(address).digest('hex');
  return (addresses) =>
    Object.fromEntries(
      Object.entries(addresses).map(([name, value]) => [
        name,
        typeof value === 'string' ? hash(value) : value.map(hash),
      ]),
    );
}
