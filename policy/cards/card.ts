import type { Card, TrailLine } from '../card.ts';
import type { ControlFacts } from '../control.ts';
import { type Decision, isWarning } from '../finding.ts';
import { mapValues, plainText } from '../phrase.ts';

type Essentials = Pick<Card, 'kind' | 'title' | 'approveLabel'>;

/** A card for a decision. Conflicts come first, and each reason is given once. */
export function cardFor({ verdict, findings }: Decision, parts: Essentials & Partial<Card>): Card {
  const reasons = findings
    .filter(({ text }) => text.length > 0)
    .map((finding) => ({ rule: finding.rule, text: finding.text, calm: !isWarning(finding) }));
  return {
    standing: findings.some(isWarning) ? 'warning' : 'review',
    elevated: verdict === 'elevate',
    destination: null,
    reasons: [...new Map(reasons.map((reason) => [plainText(reason.text), reason])).values()].toSorted(
      (a, b) => Number(a.calm) - Number(b.calm),
    ),
    changes: null,
    trail: [],
    claims: [],
    unchecked: [],
    checked: [],
    earlier: [],
    rows: [],
    offers: [],
    ...parts,
  };
}

export function controlClaim(control: ControlFacts | null): Card['claims'] {
  return control?.name ? [{ about: 'control', text: control.name }] : [];
}

export function hostOf(origin: string): string {
  return URL.parse(origin)?.host ?? origin;
}

/** The same card, with every value from a page or model passed through `redact`. */
export function redactCard(card: Card, redact: (text: string) => string): Card {
  const maybe = <Absent>(text: string | Absent): string | Absent => (typeof text === 'string' ? redact(text) : text);
  const line = <Line extends Pick<TrailLine, 'text'>>(one: Line): Line => ({
    ...one,
    text: mapValues(one.text, redact),
  });
  return {
    ...card,
    title: mapValues(card.title, redact),
    destination: card.destination && { ...card.destination, path: redact(card.destination.path) },
    reasons: card.reasons.map(line),
    changes: card.changes && {
      ...card.changes,
      items: card.changes.items.map(({ name, before, after }) => ({
        name: redact(name),
        before: maybe(before),
        after: maybe(after),
      })),
    },
    trail: card.trail.map(line),
    claims: card.claims.map((claim) => ({ ...claim, text: redact(claim.text) })),
    unchecked: card.unchecked.map((text) => mapValues(text, redact)),
    checked: card.checked.map((text) => mapValues(text, redact)),
    earlier: card.earlier.map(line),
    rows: card.rows.map((row) => ({
      ...row,
      name: redact(row.name),
      label: maybe(row.label),
      value: redact(row.value),
      shown: maybe(row.shown),
    })),
    offers: card.offers.map(line),
  };
}

/** What is kept of a card once it has closed. */
export function closedCard(card: Card): Card {
  return { ...card, rows: card.rows.map(({ unmasked, ...row }) => row) };
}
