import { canonicalUrl, originOf } from '../../policy/address.ts';
import type { Mandate, Role } from '../../policy/mandate.ts';
import { MAX_TASK_LENGTH, parseMandate, taskUrls } from '../../policy/mandate/parse.ts';
import { roleProblem } from '../../policy/roles.ts';

export interface Draft {
  readonly mandate: Mandate;
  readonly startUrl: string | null;
  /** Why the task cannot start as it stands. */
  readonly problem: string | null;
}

interface DraftInput {
  readonly text: string;
  readonly role: Role;
  readonly mandate?: Mandate;
  readonly startUrl?: string | null;
}

/** The mandate and first page of a task. The site where the user starts it is one of its sites. */
export function draftTask({ text, role, mandate: edited, startUrl: given }: DraftInput): Draft {
  const refuse = (problem: string): Draft => ({ mandate: edited ?? parseMandate(''), startUrl: null, problem });
  if (text.trim() === '') return refuse('Describe the task first.');
  if (text.length > MAX_TASK_LENGTH) return refuse(`A task may be at most ${MAX_TASK_LENGTH} characters long.`);
  const address = given === undefined ? (taskUrls(text)[0] ?? null) : given;
  const startUrl = address === null ? null : canonicalUrl(address)?.href;
  if (startUrl === undefined || (startUrl !== null && !/^https?:/.test(startUrl))) {
    return refuse(`A task cannot start at ${address}: it is not a web address.`);
  }
  const parsed = parseMandate(text);
  const sites = [...new Set([...parsed.sites, ...(startUrl ? [originOf(startUrl)] : [])])];
  const mandate = edited ?? { ...parsed, sites };
  return { mandate, startUrl, problem: roleProblem(mandate, role) };
}
