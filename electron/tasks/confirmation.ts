// A program's words are not the user's until the user has said so on a card.
import type { Card } from '../../policy/card.ts';
import { mandateCard } from '../../policy/cards/mandate-card.ts';
import type { Mandate } from '../../policy/mandate.ts';
import { listPhrase, phrase } from '../../policy/phrase.ts';
import type { Policies } from '../../policy/policy-file.ts';
import { allowsUnconfirmedRun } from '../../policy/site-policy.ts';
import type { TaskPlan } from './task-plan.ts';

/** `borrowed` are the sites at which the task would be signed in as the user. */
export function confirmationCard(
  { text, files, driver, confirm }: TaskPlan,
  mandate: Mandate,
  borrowed: readonly string[] = [],
): Card {
  const card = mandateCard(confirm === true ? driver.label : 'countersign run', text, mandate, files);
  const lending = { rule: 'mandate.sign-in', text: phrase`It would be signed in as you at ${listPhrase(borrowed)}.` };
  return borrowed.length > 0 ? { ...card, reasons: [...card.reasons, { ...lending, calm: true }] } : card;
}

export function lendsUnasked(policies: Policies, borrowed: readonly string[]): boolean {
  return borrowed.every((site) => allowsUnconfirmedRun(policies, site, Date.now()));
}
