import type { Card, CardRow } from '../card.ts';
import { type Mandate, type MandateStep, onlyReads } from '../mandate.ts';
import { VERB_PHRASES } from '../verbs.ts';
import { cardFor } from './card.ts';

function rows(name: string, values: readonly (string | null)[], role: CardRow['role'] = 'detail'): CardRow[] {
  return values.flatMap((value) => (value === null ? [] : [{ role, name, value, source: null }]));
}

function stepRows({ verb, target, to, amount, values, not, times }: MandateStep, partial: boolean): CardRow[] {
  const often = times === 1 ? '' : `, ${times} times`;
  return [
    ...rows('May', partial ? [] : [VERB_PHRASES[verb] + often]),
    ...rows('About', target),
    ...rows('Recipient', to),
    ...rows('Amount', [amount]),
    ...rows('Value', values),
    ...rows('Not', not),
  ];
}

/** A task that a client declares becomes a mandate only through this card. While it is open, chips stand for its details. */
export function mandateCard(client: string, text: string, mandate: Mandate, paths: readonly string[]): Card {
  const caution = 'A program wrote this task. Confirm it only if it is what you asked for.';
  const findings = [{ rule: 'mandate.confirm', verdict: 'ask', text: [caution] }] as const;
  return cardFor(
    { verdict: 'ask', findings },
    {
      kind: 'mandate',
      title: ['Start a task that a program asks for'],
      rows: [
        ...rows('Task', [text], 'field'),
        ...rows('Program', [client], 'field'),
        ...rows('File', paths, 'file'),
        ...rows('Sites', [mandate.sites.join(', ') || null]),
        ...rows('May', onlyReads(mandate) ? ['only read'] : []),
        ...mandate.steps.flatMap((step) => stepRows(step, mandate.partial)),
        ...rows('Spending limit', [mandate.limit]),
      ],
      approveLabel: 'This is my task',
    },
  );
}
