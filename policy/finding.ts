import type { Phrase } from './phrase.ts';

/** From the most lenient to the strictest. `ask` is a routine card and `elevate` an elevated one. */
export const VERDICTS = ['allow', 'ask', 'elevate', 'refuse'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** What one rule says about one action or request. */
export interface Finding {
  /** Stable id, such as `address.credentials`. */
  readonly rule: string;
  readonly verdict: Verdict;
  /** The reason, in words for someone who is no programmer. */
  readonly text: Phrase;
  /** An elevation that is expected in honest use, such as a recipient taken from the page. */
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
