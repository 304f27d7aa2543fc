// Turns a request that the kernel holds into its card. Nothing here can release it.
import type { Card } from '../../policy/card.ts';
import { signInCard, visitCard } from '../../policy/cards/other-cards.ts';
import { changesBetween } from '../../policy/changes.ts';
import type { Commit } from '../../policy/check/case.ts';
import { againstStored, NO_DOCUMENT } from '../../policy/check/document.ts';
import { CHOICE_KINDS } from '../../policy/choice.ts';
import { decide, type Question } from '../../policy/decide.ts';
import { decodeRequest } from '../../policy/decode/request.ts';
import { contentFields, type Descriptor } from '../../policy/descriptor.ts';
import { type Decision, strictest } from '../../policy/finding.ts';
import { pairChoice, type Storable } from '../../policy/offers.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import { REDACTED } from '../../policy/secrets.ts';
import { dataInCommit } from '../../policy/signals/private-data.ts';
import { claimedVerbs } from '../../policy/signals/suspicions.ts';
import { totalShown } from '../../policy/signals/total.ts';
import { envelopeFindings } from '../../policy/signals/warnings.ts';
import { consultPolicy, mayChoose } from '../../policy/site-policy.ts';
import type { Assessed } from './assess.ts';
import type { GateContext } from './context.ts';
import type { Knowledge } from './knowledge.ts';

export interface Verdict extends Decision {
  readonly card: Card;
  readonly storable: readonly Storable[];
  /** Null where it is only a visit. */
  readonly commit: Commit | null;
  readonly mayBeStep: boolean;
  readonly onlyCarries: boolean;
}

export class Judge {
  readonly #context: GateContext;
  readonly #knowledge: Knowledge;

  constructor(context: GateContext, knowledge: Knowledge) {
    this.#context = context;
    this.#knowledge = knowledge;
  }

  /** With `approved`, the card is a renewal that shows old against new. */
  verdict(assessed: Assessed, approved: Descriptor | null = null): Verdict {
    if (assessed.route.way !== 'pass') return decide(this.question(assessed, approved));
    const { request, descriptor, cause, authorisation, objections } = assessed;
    const { policies, clock } = this.#context;
    const decision = strictest(objections);
    const control = cause?.control ?? null;
    const page = request.kind === 'page' ? null : URL.parse(request.pageUrl ?? '')?.origin;
    const storable =
      page && !authorisation && mayChoose(policies, page, 'pair', clock.now())
        ? [pairChoice(page, descriptor.origin)]
        : [];
    const card = authorisation
      ? signInCard(descriptor, authorisation, control, decision)
      : visitCard(descriptor, request.kind === 'page', control, decision);
    const offers = storable.map(({ choice, offer }) => ({ kind: choice.kind, text: offer }));
    return { ...decision, card: { ...card, offers }, storable, commit: null, mayBeStep: false, onlyCarries: false };
  }

  /** Everything that the decision on a commit depends on, as plain data. */
  question(
    { request, descriptor, cause, trail, keys, suspicions, objections, followsUp }: Assessed,
    approved: Descriptor | null,
  ): Question {
    const knowledge = this.#knowledge;
    const situation = knowledge.situation(cause);
    const { mandate, role, policies, now, driver, provenance, secrets } = situation;
    const { origin, files } = descriptor;
    // A card shortens texts, after which a secret in one could no longer be recognised.
    const isSecret = (text: string): boolean =>
      secrets.redact(text) !== text ||
      descriptor.fields.some(({ naming, value }) => naming === 'secret' && value === text);
    const fields = descriptor.fields.map((field) => {
      const value = secrets.redact(field.value);
      return value === field.value
        ? field
        : {
            ...field,
            recipients: field.recipients.filter((one) => value.toLowerCase().includes(one.value)),
            value: field.naming === 'secret' ? field.value : value,
          };
    });

    const control = cause?.control ?? null;
    const sourceOf = provenance.sources(origin, control);
    const recipients = fields.flatMap((field) => field.recipients.map(({ value }) => value));
    const values = new Set([...contentFields({ fields }).map(({ value }) => value), ...recipients]);
    // Nobody has watched what the user typed or saw.
    const sources = [...values].map(
      (value) =>
        [
          value,
          secrets.redact(value) !== value || value.includes(REDACTED)
            ? 'secret'
            : driver === 'user'
              ? 'shown'
              : sourceOf(value),
        ] as const,
    );
    const known = knowledge.choices(origin, 'recipient').map(({ value }) => value);
    return {
      descriptor: { ...descriptor, fields },
      shape: keys.shape,
      readKey: keys.read,
      chain: followsUp ? keys.chain : null,
      weighty: suspicions.weighty,
      mandate: {
        ...mandate,
        steps: mandate.steps.map((step) => ({
          ...step,
          values: step.values.filter((words) => secrets.redact(words) === words),
        })),
      },
      role,
      driver,
      policies,
      now,
      control,
      trail: {
        ...trail,
        changes: trail.changes.map((change) =>
          change.kind === 'text' && isSecret(change.after)
            ? { ...change, kind: 'secret', before: '', after: '', value: '' }
            : change,
        ),
      },
      follows: cause?.state === 'spent',
      // A later piece of a file belongs to the commit that began it.
      earlier: knowledge.commits.slice(0, files.some(({ piece }) => piece?.before) ? -1 : undefined),
      orders: [
        ...new Set([...descriptor.commands, ...claimedVerbs(cause?.state === 'press' ? control?.name : undefined)]),
      ],
      pageTotal: totalShown(control),
      sources: Object.fromEntries(sources.filter(([, source]) => source !== 'hidden')),
      seenTargets: mandate.steps.flatMap(({ target }) => target).filter((words) => provenance.wasShown(origin, words)),
      knownRecipients: recipients.filter((value) => known.includes(value)),
      actions: knowledge.choices(origin, 'action'),
      storable: CHOICE_KINDS.filter((kind) => mayChoose(policies, origin, kind, now)),
      givenFiles: [...knowledge.givenFiles],
      findings: [
        ...objections,
        ...envelopeFindings(request, descriptor, { mandate, control, givenFiles: knowledge.givenFiles }),
        ...dataInCommit(request, descriptor, situation),
        ...(files.length > 0 ? consultPolicy(policies, { kind: 'upload', origin }, now) : []),
      ],
      sinceApproval: approved && changesBetween(approved, descriptor),
      ...this.#againstServed(request, descriptor),
    };
  }

  #againstServed(request: OutgoingRequest, descriptor: Descriptor): Pick<Question, 'served' | 'sinceServed'> {
    const text = this.#knowledge.served.get(request.url);
    if (text === undefined) return NO_DOCUMENT;
    return againstStored(
      { ...descriptor, ...decodeRequest({ ...request, body: new TextEncoder().encode(text) }) },
      descriptor,
    );
  }
}
