// The decision on a request that the kernel holds: its card, or its refusal. Pure, and its input is plain data.
import type { Card, CardChange } from './card.ts';
import { commitCard } from './cards/commit-card.ts';
import { maskChanges } from './cards/rows.ts';
import { chargesOf, MAY_COST } from './check/amounts.ts';
import type { Case, Commit } from './check/case.ts';
import { compare, type Comparison, isSignIn, stand } from './check/check.ts';
import { forget } from './check/memo.ts';
import { partiesOf } from './check/recipients.ts';
import type { Choice, ChoiceKind } from './choice.ts';
import { isOpaque } from './descriptor.ts';
import { ask, type Decision, type Finding, isWarning, refuse, strictest, tick, warn } from './finding.ts';
import type { Role } from './mandate.ts';
import { mayBeStep, offersFor, type Storable } from './offers.ts';
import { phrase } from './phrase.ts';
import type { Policies } from './policy-file.ts';
import { contradictions } from './signals/warnings.ts';
import { consultPolicy } from './site-policy.ts';
import { type Verb, VERB_PHRASES } from './verbs.ts';

const MAX_RECIPIENTS = 200;
/** What else a task that is limited to one operation may have to do for it. */
const PARTS: Readonly<Partial<Record<Verb, readonly Verb[]>>> = {
  pay: ['send'],
  grant: ['send', 'delete'],
  cancel: ['delete'],
  book: ['pay', 'send'],
  subscribe: ['pay', 'send'],
  publish: ['send'],
  submit: ['send'],
};

export interface Question extends Case {
  readonly role: Role;
  readonly driver: 'agent' | 'user';
  readonly policies: Policies;
  /** What the policy files and the signals say about the request. */
  readonly findings: readonly Finding[];
  /** The actions that the user has remembered on this site. */
  readonly actions: readonly Choice[];
  /** The kinds of choice that the policy lets the user store. */
  readonly storable: readonly ChoiceKind[];
  readonly readKey: string;
  /** The action that it follows up, where the user has just approved that one's commit. */
  readonly chain: string | null;
  readonly weighty: boolean;
  /** Hashes of the files that the user has let the agent give to a page. */
  readonly givenFiles: readonly string[];
  /** How it differs from what the user approved a moment ago. */
  readonly sinceApproval: readonly CardChange[] | null;
}

export interface Judgement extends Decision {
  readonly card: Card;
  readonly storable: readonly Storable[];
  /** What the task has spent if it is released. */
  readonly commit: Commit;
  /** It may pass where the user has called its shape a step. */
  readonly mayBeStep: boolean;
  /** It names no recipient and no amount, and nothing conflicts, so the card for its secret or file may cover it. */
  readonly onlyCarries: boolean;
}

export function decide(question: Question): Judgement {
  try {
    return judge(question);
  } finally {
    forget();
  }
}

function judge(given: Question): Judgement {
  // The user's own clicks are no part of the task, though a page may have waited for one.
  const question = given.driver === 'user' ? { ...given, mandate: { ...given.mandate, partial: true } } : given;
  const { descriptor, control, sinceApproval, sinceServed } = question;
  const parties = partiesOf(question);
  const tooMany = parties.length > MAX_RECIPIENTS;
  const theCase = tooMany ? { ...question, descriptor: { ...descriptor, fields: [] } } : question;
  const comparison = compare(theCase);
  const contradicted = contradictions(descriptor, control);
  const signals = [
    ...(tooMany ? [refuse('limit.recipients', [`It names more than ${MAX_RECIPIENTS} recipients.`])] : []),
    // A token may be renewed as a form is sent.
    ...(sinceApproval?.some(({ after, before }) => !isOpaque(after ?? '') || (before && !isOpaque(before)))
      ? [warn('binding.changed', ['It changed after you approved it. What you approved was not sent.'])]
      : []),
    ...contradicted.map(({ name }) =>
      warn('page.contradicted', phrase`The page changed “${name}” as it sent the request.`),
    ),
    ...question.findings,
    ...roleFindings(question, comparison),
    ...capFindings(question, comparison),
  ];
  const remembered = question.actions.find(({ value }) => value === comparison.action);
  const checked = stand(theCase, comparison, remembered?.accepted ?? null, signals);
  const findings = checked.findings.filter(({ rule }) => given.driver === 'agent' || rule !== 'mandate.partial');
  const decision = strictest([ask('commit', []), ...findings]);
  const { readKey, chain, weighty, givenFiles } = question;
  const isStep = !question.mandate.partial && mayBeStep(theCase, comparison, findings, signals);
  const offering = {
    readKey,
    chain,
    weighty,
    isStep,
    matches: checked.standing === 'matches',
    accepted: remembered?.accepted ?? [],
  };
  const storable = offersFor(theCase, comparison, findings, offering).filter(({ choice }) =>
    question.storable.includes(choice.kind),
  );
  const [since, items] = sinceApproval
    ? (['approval', sinceApproval] as const)
    : contradicted.length > 0
      ? (['form', contradicted] as const)
      : (['earlier', sinceServed] as const);
  const card = commitCard(theCase, comparison, checked, decision, {
    changes: items && { since, items: maskChanges(items, descriptor) },
    offers: storable.map(({ choice, offer }) => ({ kind: choice.kind, text: offer })),
    givenFiles,
  });
  const { step, used: found, spent } = comparison;
  const recipients = parties.map(({ recipient }) => recipient.value);
  const lines = (question.follows ? [] : checked.trail).filter(
    ({ whose }, at) => (at === 0 && control !== null) || whose !== null,
  );
  return {
    ...decision,
    card,
    storable,
    commit: {
      origin: descriptor.origin,
      shape: question.shape,
      verb: step?.verb ?? null,
      found,
      recipients,
      spent,
      isStep: false,
      // A step's hidden fields are the ones that the user called a step. What the agent chose in it is new.
      doubts: comparison.doubts.filter(
        ({ print }) =>
          !question.follows && comparison.lines.some((line) => line.print === print && line.whose !== 'yours'),
      ),
      conflicts: question.mandate.partial ? [] : comparison.conflicts.filter(({ rule }) => rule.startsWith('value.')),
      lines,
    },
    mayBeStep: isStep,
    onlyCarries: onlyCarries(question, comparison, signals),
  };
}

function roleFindings(question: Question, { spent }: Comparison): Finding[] {
  const { role, driver, descriptor } = question;
  if (driver === 'user' || role === 'full') return [];
  if (role === 'look-only') return [refuse('role.look-only', ['This task may only look.'])];
  const addressed = descriptor.fields.some((field) => field.role !== null);
  const does: Verb[] = [
    ...question.orders,
    ...(spent.length > 0 ? ['pay' as const] : addressed ? ['send' as const] : []),
  ];
  const allowed = [role.only, 'save', 'submit', ...(PARTS[role.only] ?? [])];
  return does.every((verb) => allowed.includes(verb))
    ? []
    : [refuse('role.one-operation', [`This task may only ${VERB_PHRASES[role.only]}.`])];
}

/** A sum in the request that passes a cap is refused. The page's total is only its claim, so that warns. */
function capFindings(question: Question, { step, spent }: Comparison): Finding[] {
  const { policies, descriptor, earlier, pageTotal, now, orders } = question;
  const { origin } = descriptor;
  const under = (sums: typeof spent): Finding[] =>
    consultPolicy(
      policies,
      { kind: 'spend', origin, amounts: [...earlier.flatMap((commit) => commit.spent), ...sums] },
      now,
    );
  const stated = chargesOf(descriptor).map(({ money }) => money);
  if (stated.length > 0 || (spent.length > 0 && spent[0] !== pageTotal))
    return under(stated.length > 0 ? stated : spent);
  if (step?.verb !== 'pay' && !orders.includes('pay') && !(pageTotal && step && MAY_COST.includes(step.verb)))
    return [];
  if (pageTotal)
    return under([pageTotal]).map(({ rule, text }) => warn(rule, [...text, ' That is by the page’s total.']));
  const isCapped =
    consultPolicy(policies, { kind: 'spend', origin, amounts: [{ value: '1e30', currency: null }] }, now).length > 0;
  return isCapped
    ? [tick('policy.spending', ['The request holds no sum, so your spending cap cannot be checked.'])]
    : [];
}

function onlyCarries(
  question: Question,
  { step, conflicts, doubts }: Comparison,
  signals: readonly Finding[],
): boolean {
  const { descriptor, trail, orders } = question;
  const isTyped = (value: string): boolean => trail.changes.some(({ after }) => after === value);
  // The name that goes with a password may be an address.
  const namesSomeone = partiesOf(question).some(
    ({ field }) => field.role !== null || !isTyped(field.value) || step?.to.includes(field.value),
  );
  const secrets = descriptor.fields.filter(({ naming }) => naming === 'secret').length;
  // A sign-in is no change, so a task that only reads may need one.
  const objections = [
    ...conflicts.filter(({ rule }) => rule !== 'task.read-only' || secrets === 0),
    ...signals.filter(isWarning),
    ...doubts
      .flatMap(({ reason }) => reason ?? [])
      .filter(({ rule }) => rule !== (secrets === 0 ? 'value.unsent' : 'recipient.not-yours')),
  ];
  return (
    !namesSomeone &&
    chargesOf(descriptor).length === 0 &&
    objections.length === 0 &&
    descriptor.unreadable === null &&
    orders.every((verb) => verb === 'submit' || (secrets === 0 && (verb === 'save' || verb === 'send'))) &&
    (secrets === 0 || isSignIn(question))
  );
}
