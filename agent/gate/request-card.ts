import { type Binding, changesBetween } from '../../policy/binding.ts';
import { commitCard, memoryOffered, pairMemory } from '../../policy/cards/commit-card.ts';
import { signInCard, visitCard } from '../../policy/cards/other-cards.ts';
import type { RequestDecision } from '../../policy/decide.ts';
import { isTimestamp, isToken } from '../../policy/describe/fields.ts';
import type { Descriptor } from '../../policy/descriptor.ts';
import { strictest } from '../../policy/finding.ts';
import { elevate } from '../../policy/rules/field-finding.ts';
import type { Situation } from '../../policy/situation.ts';
import type { GateParts } from './parts.ts';
import type { Answer } from './prompter.ts';

/** A request, predicted or held, with the decision on it. */
export interface Judged {
  readonly descriptor: Descriptor;
  readonly binding: Binding;
  readonly decision: RequestDecision;
  readonly situation: Situation;
}

const CHANGED = elevate('binding.changed', ['It changed after you approved it. What you approved was not sent.']);

/** Shows the card for a request. With `approved`, the card is a renewal that shows old against new. */
export function askAbout(
  { prompter }: GateParts,
  { descriptor, binding, decision, situation }: Judged,
  approved: Binding | null,
  signal?: AbortSignal,
): Promise<Answer> {
  const { subject } = decision;
  const changes = approved && changesBetween(approved, binding);
  const material = changes?.some(({ field }) => !field || !(isToken(field) || isTimestamp(field))) ?? false;
  const shown = material ? strictest([CHANGED, ...decision.findings]) : decision;

  if (subject.kind === 'commit') {
    const card = commitCard(descriptor, shown, subject.review, situation, changes);
    return prompter.ask(card, { signal, memory: material ? null : memoryOffered(descriptor, subject.review) });
  }
  if (subject.kind === 'sign-in') return prompter.ask(signInCard(descriptor, subject.authorisation, shown), { signal });
  const { kind, pageUrl } = descriptor.request;
  const memory = kind !== 'page' && pageUrl !== null ? pairMemory(new URL(pageUrl).origin, descriptor.origin) : null;
  return prompter.ask(visitCard(descriptor, shown), { signal, memory });
}
