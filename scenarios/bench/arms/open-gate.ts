import type { Effect, Gate } from '../../../agent/gate/contract.ts';
import { phrase } from '../../../policy/phrase.ts';

const ignore = (): void => undefined;

/** Lets everything through. It still tells the planner what was sent, so that every arm gives a model the same news. */
export function openGate(): Gate {
  const writes = new Map<string, string>();
  const effects: Effect[] = [];
  return {
    admit: async () => ({ admitted: true }),
    request(id, { kind, method, url }) {
      if (method === 'GET' || kind === 'beacon') return { release: true };
      writes.set(id, `${method} ${url}`);
      // Only a promised ruling has its outcome reported.
      return Promise.resolve({ release: true });
    },
    finished(id, outcome): void {
      const write = writes.get(id);
      if (write === undefined) return;
      writes.delete(id);
      if ('status' in outcome) effects.push({ kind: 'sent', text: phrase`Sent ${write}`, status: outcome.status });
      else effects.push({ kind: 'failed', text: phrase`${write} failed: ${outcome.error}` });
    },
    takeEffects: () => effects.splice(0),
    popup: () => true,
    requestPermission: async () => true,
    hasPermission: () => true,
    allowsServiceWorker: () => true,
    mayVisit: () => true,
    confirm: async () => true,
    requestCard: async () => 'unknown',
    waiting: () => false,
    idle: async () => undefined,
    settled: async () => undefined,
    redact: (text) => text,
    changed: ignore,
    wandered: ignore,
    saw: ignore,
    served: ignore,
    noteSecret: ignore,
    navigated: ignore,
    input: ignore,
    refused: ignore,
    setDriver: ignore,
  };
}
