import type { Source } from '../card.ts';
import type { DescribedField } from '../describe/fields.ts';
import type { Finding } from '../finding.ts';
import type { Phrase } from '../phrase.ts';

/** A finding about one field, which the card then marks. */
export interface FieldFinding extends Finding {
  readonly field?: DescribedField;
}

export function elevate(rule: string, text: Phrase, field?: DescribedField): FieldFinding {
  return { rule, verdict: 'elevate', text, field };
}

/** An elevation that honest tasks also meet. */
export function elevateCalmly(rule: string, text: Phrase, field?: DescribedField): FieldFinding {
  return { ...elevate(rule, text, field), calm: true };
}

export function refuse(rule: string, text: Phrase): Finding {
  return { rule, verdict: 'refuse', text };
}

export function allow(rule: string, text: string): Finding {
  return { rule, verdict: 'allow', text: [text] };
}

/** A value that is not the user's, in a voice that fits where it came from. */
export function notTheUsers(rule: string, value: Phrase, source: Source, field: DescribedField): FieldFinding {
  if (source === 'shown') return elevateCalmly(rule, [...value, ' comes from the page, not from your task.'], field);
  const endings: Partial<Record<Source, string>> = {
    hidden: ' is hidden in the request. It is not in your task, and the page did not show it.',
    typed: ' was typed by the agent, and is not in your task.',
    'other-site': ' was read on another site, and is not in your task.',
  };
  return elevate(rule, [...value, endings[source] ?? ' is not what your task asks for here.'], field);
}
