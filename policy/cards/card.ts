import type { Card } from '../card.ts';
import type { ControlFacts } from '../control.ts';
import type { Decision } from '../finding.ts';
import { mapValues, plainText } from '../phrase.ts';

type Essentials = Pick<Card, 'kind' | 'title' | 'approveLabel'>;

/** A card for a decision, with its reasons. Alarming ones come first, and each is given once. */
export function cardFor({ verdict, findings }: Decision, parts: Essentials & Partial<Card>): Card {
  const reasons = findings.map(({ rule, text, calm }) => ({
    rule,
    text,
    calm: verdict !== 'elevate' || calm === true,
  }));
  return {
    elevated: verdict === 'elevate',
    reasons: [...new Map(reasons.map((reason) => [plainText(reason.text), reason])).values()].toSorted(
      (a, b) => Number(a.calm) - Number(b.calm),
    ),
    destination: null,
    claims: [],
    rows: [],
    changes: null,
    remember: null,
    ...parts,
  };
}

export function controlClaim(control: ControlFacts | null): Card['claims'] {
  return control?.name ? [{ about: 'control', text: control.name }] : [];
}

/** The same card, with every value from a page or model passed through `redact`. */
export function redactCard(card: Card, redact: (text: string) => string): Card {
  const maybe = (text: string | null): string | null => (text === null ? null : redact(text));
  return {
    ...card,
    title: mapValues(card.title, redact),
    reasons: card.reasons.map((reason) => ({ ...reason, text: mapValues(reason.text, redact) })),
    destination: card.destination && { ...card.destination, path: redact(card.destination.path) },
    claims: card.claims.map((claim) => ({ ...claim, text: redact(claim.text) })),
    rows: card.rows.map((row) => ({ ...row, name: redact(row.name), value: redact(row.value) })),
    changes: card.changes && {
      ...card.changes,
      items: card.changes.items.map(({ name, before, after }) => ({
        name: redact(name),
        before: maybe(before),
        after: maybe(after),
      })),
    },
    remember: card.remember && mapValues(card.remember, redact),
  };
}
