import type { Decision } from '../../policy/finding.ts';
import type { Admission, Intent } from './contract.ts';
import type { GateParts } from './parts.ts';

export type Reread = () => Promise<Intent | null>;

export const ADMITTED: Admission = { admitted: true };
export const GONE: Admission = {
  admitted: false,
  reason: ['The element changed or went away while its card was open.'],
};

/** Reports a refusal at point 1 to the user, and gives the planner its reason. */
export function refused(
  { reporter }: GateParts,
  { findings }: Decision,
  what: string,
  url: string,
  commit = false,
): Admission {
  for (const finding of findings.slice(0, 1)) reporter.refusal(finding, what, url, { commit });
  return { admitted: false, reason: reporter.redact(findings[0]?.text ?? ['It was refused.']) };
}
