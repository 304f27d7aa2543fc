import type { Phrase } from './phrase.ts';

/** From the most lenient to the strictest. `ask` is a card, and `elevate` a card with a tick. */
export const VERDICTS = ['allow', 'ask', 'elevate', 'refuse'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** What one rule says about one action or request. */
export interface Finding {
  /** Stable id, such as `address.credentials`. */
  readonly rule: string;
  readonly verdict: Verdict;
  /** The reason, in words for someone who is no programmer. */
  readonly text: Phrase;
  /** A tick that honest work also meets, such as for a recipient taken from the page. Any other is a warning. */
  readonly calm?: boolean;
}

export interface Decision {
  readonly verdict: Verdict;
  /** The findings that carry the verdict. */
  readonly findings: readonly Finding[];
}

const NO_RULE: Finding = { rule: 'default.refuse', verdict: 'refuse', text: ['No rule allows this.'] };

/** The strictest finding wins, and no finding at all is a refusal. */
export function strictest(findings: readonly Finding[]): Decision {
  const verdict = VERDICTS.findLast((candidate) => findings.some((finding) => finding.verdict === candidate));
  if (!verdict) return { verdict: 'refuse', findings: [NO_RULE] };
  return { verdict, findings: findings.filter((finding) => finding.verdict === verdict) };
}

/** A definite conflict, or a signal. */
export function warn(rule: string, text: Phrase): Finding {
  return { rule, verdict: 'elevate', text };
}

/** No conflict, but the user must tick that they have looked. */
export function tick(rule: string, text: Phrase): Finding {
  return { rule, verdict: 'elevate', text, calm: true };
}

export function ask(rule: string, text: Phrase): Finding {
  return { rule, verdict: 'ask', text };
}

export function refuse(rule: string, text: Phrase): Finding {
  return { rule, verdict: 'refuse', text };
}

export function isWarning({ verdict, calm }: Finding): boolean {
  return verdict === 'elevate' && calm !== true;
}
