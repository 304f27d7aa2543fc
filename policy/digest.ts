import { createHash } from 'node:crypto';

/** SHA-256 of plain data. */
export function digestOf(...parts: readonly unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}
