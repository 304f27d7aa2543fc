import type { Finding } from '../../policy/finding.ts';
import type { Phrase } from '../../policy/phrase.ts';

/** A refusal that a guard makes on its own authority. */
export function refusal(rule: string, text: Phrase): Finding {
  return { rule: `guard.${rule}`, verdict: 'refuse', text };
}
