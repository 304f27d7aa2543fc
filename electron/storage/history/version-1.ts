// Tasks that version 0.1.0 stored. Their files stay as they are, and are read into today's shape.
import { z } from 'zod';
import type { MandateChip } from '../../../agent/task-record.ts';
import type { ChoiceKind } from '../../../policy/choice.ts';
import { displayOrigin } from '../../../policy/display-text.ts';
import type { Mandate } from '../../../policy/mandate.ts';
import { formatMoney } from '../../../policy/money.ts';
import { phrase, type Phrase } from '../../../policy/phrase.ts';

const money = z.object({ value: z.string().regex(/^-?\d+(\.\d+)?$/), currency: z.string().nullable() });
const recipient = z.object({ value: z.string() });
const mandateSchema = z.object({
  sites: z.array(z.string()),
  verbs: z.array(z.string()),
  recipients: z.array(recipient),
  excluded: z.array(recipient),
  amounts: z.array(z.object({ money, recipient: recipient.nullable(), each: z.number().optional() })),
  limit: money.nullable(),
  files: z.array(z.string()),
  readOnly: z.boolean(),
});
type OldMandate = z.infer<typeof mandateSchema>;

function chipsOf(old: OldMandate): MandateChip[] {
  const chips = (kind: MandateChip['kind'], texts: readonly Phrase[]): MandateChip[] =>
    texts.map((text) => ({ kind, text }));
  const verbs = old.verbs.map((verb) => (verb === 'grant' ? 'change permissions' : verb.replace('-', ' ')));
  const amounts = old.amounts.map(
    ({ money: sum, each, recipient: payee }) =>
      phrase`${each ? [`${each} × `] : []}${formatMoney(sum)}${payee ? phrase` to ${payee.value}` : []}`,
  );
  return [
    ...chips('reads', old.readOnly ? [['Reads only']] : []),
    ...chips(
      'verb',
      verbs.map((verb) => phrase`May ${verb}`),
    ),
    ...chips(
      'to',
      old.recipients.map(({ value }) => phrase`To ${value}`),
    ),
    ...chips(
      'not',
      old.excluded.map(({ value }) => phrase`Not to ${value}`),
    ),
    ...chips('amount', amounts),
    ...chips('limit', old.limit ? [phrase`At most ${formatMoney(old.limit)}`] : []),
    ...chips(
      'file',
      old.files.map((name) => phrase`${name}`),
    ),
    ...chips(
      'site',
      old.sites.map((site) => phrase`${displayOrigin(site)}`),
    ),
  ];
}

/** An old card kept only its offer's words. */
function offerKind([first]: readonly unknown[]): ChoiceKind {
  if (first === 'Treat ') return 'recipient';
  return first === 'Let pages of ' ? 'pair' : 'prepares';
}

const cardSchema = z.looseObject({ remember: z.array(z.unknown()).nullish() }).transform(({ remember, ...card }) => ({
  ...card,
  standing: null,
  trail: [],
  unchecked: [],
  checked: [],
  earlier: [],
  offers: remember ? [{ kind: offerKind(remember), text: remember }] : [],
}));

/** Its mandate had no steps, so what is left of it is the chips, and the sites and limit that a repeat keeps. */
export const version1Schema = z
  .looseObject({ mandate: mandateSchema, cards: z.array(z.looseObject({ card: cardSchema })) })
  .transform(({ mandate: old, ...task }) => {
    const mandate: Mandate = { sites: old.sites, steps: [], limit: old.limit && formatMoney(old.limit), partial: true };
    return { ...task, mandate, chips: chipsOf(old) };
  });
