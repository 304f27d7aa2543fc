import path from 'node:path';

/** The path of a built file of the product, from the shipped entry point or a test's. */
export function asset(name: string): string {
  return path.join(__dirname, '..', 'app', name);
}
