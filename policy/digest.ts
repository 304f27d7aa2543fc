import { hash } from 'node:crypto';

/** SHA-256 of plain data. */
export function digestOf(...parts: readonly unknown[]): string {
  return hash('sha256', JSON.stringify(parts));
}
