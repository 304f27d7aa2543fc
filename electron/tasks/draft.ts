import type { z } from 'zod';
import type { Drafted } from '../../agent/drafting/drafter.ts';
import { passwordsIn, withoutPasswords } from '../../agent/task-passwords.ts';
import { canonicalUrl, originOf, upgraded } from '../../policy/address.ts';
import { draftSchema, type Mandate, type MandateDraft, type Role } from '../../policy/mandate.ts';
import { draftedMandate, MAX_TASK_LENGTH, namedStart, partialMandate } from '../../policy/mandate/build.ts';
import { roleProblem } from '../../policy/roles.ts';
import { REDACTED } from '../../policy/secrets.ts';
import { applyEdits, type MandateEdit } from './mandate-edits.ts';

/** What a task's mandate is made of. */
export interface MandateSources {
  /** What the user has written in these tabs, ending with this task's text. Without passwords. */
  readonly words: readonly string[];
  /** A client's, a scenario's or a model's. Without one, the mandate is found by shape. */
  readonly drafted?: Drafted;
  /** Parts that no draft changes: the sites, and what a repeated task keeps from last time. */
  readonly fixed: Partial<Mandate>;
  readonly edits: readonly MandateEdit[];
}

/** A password has a card of its own, and is no part of a mandate. */
export function withoutSecrets(draft: MandateDraft, passwords: readonly string[] = []): MandateDraft {
  const open = (value: string): boolean => ![REDACTED, ...passwords].some((secret) => value.includes(secret));
  return { ...draft, steps: draft.steps.map((step) => ({ ...step, values: step.values.filter(open) })) };
}

export function mandateOf({ words, drafted, fixed, edits }: MandateSources): { mandate: Mandate; rejected: string[] } {
  const text = words.join('\n');
  const { mandate, rejected } = drafted
    ? draftedMandate(text, drafted.draft, drafted.reliable)
    : { mandate: partialMandate(text), rejected: [] };
  return { mandate: applyEdits({ ...mandate, ...fixed }, edits), rejected };
}

export interface Draft {
  readonly sources: MandateSources;
  readonly mandate: Mandate;
  readonly startUrl: string | null;
  /** Why the task cannot start as it stands. */
  readonly problem: string | null;
}

export interface DraftInput {
  readonly text: string;
  /** What the user wrote before, if this is a follow-up. */
  readonly earlier?: readonly string[];
  readonly role?: Role;
  /** A client's or a scenario's draft. Without it, the driver drafts one if it can. */
  readonly mandate?: z.input<typeof draftSchema>;
  /** What is kept of the mandate of a task that is run again. */
  readonly kept?: Partial<Mandate>;
  readonly edits?: readonly MandateEdit[];
  /** Without it, the address that the text names, or else the page in view. Null begins in an empty tab. */
  readonly startUrl?: string | null;
  readonly pageInView?: string;
}

function textProblem(text: string): string | null {
  if (text.trim() === '') return 'Describe the task first.';
  return text.length > MAX_TASK_LENGTH ? `A task may be at most ${MAX_TASK_LENGTH} characters long.` : null;
}

/** The mandate and first page of a task, before any model is asked. The site where it starts is one of its sites. */
export function draftTask(input: DraftInput): Draft {
  const { earlier = [], role = 'full', mandate: draft, kept, edits = [], startUrl: given, pageInView } = input;
  const refuse = (problem: string): Draft => ({
    sources: { words: [], fixed: {}, edits: [] },
    mandate: partialMandate(''),
    startUrl: null,
    problem,
  });
  const unusable = textProblem(input.text);
  if (unusable) return refuse(unusable);
  const text = withoutPasswords(input.text);
  const address = given === undefined ? (namedStart(text, pageInView !== undefined) ?? pageInView ?? null) : given;
  const url = address === null ? null : canonicalUrl(upgraded(address))?.href;
  if (url === undefined || (url !== null && !/^https?:/.test(url))) {
    return refuse(`A task cannot start at ${address}: it is not a web address.`);
  }
  const sites = [...new Set([...partialMandate(text).sites, ...(url ? [originOf(url)] : [])])];
  const drafted = draft && { draft: withoutSecrets(draftSchema.parse(draft), passwordsIn(input.text)), reliable: true };
  const sources = { words: [...earlier, text], drafted, fixed: { sites, ...kept }, edits };
  const { mandate } = mandateOf(sources);
  // The user may have removed the chip of the site where it would start.
  const startUrl = url === null || mandate.sites.includes(originOf(url)) ? url : (mandate.sites[0] ?? null);
  return { sources, mandate, startUrl, problem: earlier.length > 0 ? null : roleProblem(mandate, role) };
}
