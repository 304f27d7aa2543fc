import type { Socket } from 'node:net';

/** Chromium remembers a verdict on a certificate for half an hour, so this is well before it can be asked anew. */
const REMEMBERED_MS = 60_000;
const HANDSHAKE_MS = 5000;

/**
 * While Electron is asking us about a certificate that Chromium does not trust, any other connection that meets the
 * same certificate gets Chromium's refusal from a cache, and we are never asked. So the first one to a host goes alone.
 */
export class FirstHandshakes {
  readonly #first = new Map<string, Promise<void>>();

  /** Resolves when this client's greeting may be passed on. */
  turn(hostname: string, client: Socket): Promise<void> | undefined {
    const first = this.#first.get(hostname);
    if (first || client.destroyed) return first;
    const judged = new Promise<void>((resolve) => {
      // A client says nothing after its greeting until it has judged the certificate.
      setImmediate(() => client.once('data', () => resolve()).once('close', () => resolve()));
      setTimeout(resolve, HANDSHAKE_MS).unref();
    });
    this.#first.set(hostname, judged);
    setTimeout(() => this.#first.delete(hostname), REMEMBERED_MS).unref();
    return undefined;
  }
}
