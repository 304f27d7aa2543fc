// Which choices a card may offer to store. Each is offered only where it could not be mistaken for the commit itself.
import { hostOf } from './cards/card.ts';
import { chargesOf, MAY_COST } from './check/amounts.ts';
import { type Case, wordsOf } from './check/case.ts';
import { type Comparison, EARLIER, withEarlier } from './check/check.ts';
import { partiesOf } from './check/recipients.ts';
import { isGrave } from './check/steps.ts';
import type { Choice } from './choice.ts';
import { type Descriptor, isLegible } from './descriptor.ts';
import { type Finding, isWarning } from './finding.ts';
import { protocolReadOf } from './kernel/shape.ts';
import { type Phrase, phrase } from './phrase.ts';

const MAX_ACCEPTED = 2000;

/** A choice with the words that offer it, and those under which Settings lists it. */
export interface Storable {
  readonly choice: Choice;
  readonly offer: Phrase;
  readonly label: Phrase;
}

export function loadChoice(origin: string): Storable {
  const label = ['Its pages may send it what they send as they load'];
  return { choice: { origin, kind: 'load', value: '' }, offer: label, label };
}

export function readChoice(origin: string, value: string, what: Phrase, opensPage: boolean): Storable {
  const offer = [
    `This only reads${opensPage ? ': it opens a page or a form' : ''}. Let requests of this form through on this site`,
  ];
  return { choice: { origin, kind: 'read', value }, offer, label: phrase`${what} only reads` };
}

function stepChoice(origin: string, value: string, what: Phrase): Storable {
  const offer = ['This is a step, such as a basket or a draft. Let it through in tasks that change things here'];
  return { choice: { origin, kind: 'step', value }, offer, label: phrase`${what} is a step` };
}

function chainChoice(origin: string, value: string, pressed: string | undefined): Storable {
  const offer = [
    'This is a step of what I just approved. Let the page finish that action by itself, now and next time',
  ];
  const label = phrase`What the page sends by itself, once you have approved ${pressed ? phrase`“${pressed}”` : ['one of its actions']}, is a step`;
  return { choice: { origin, kind: 'step', value }, offer, label };
}

export function pairChoice(page: string, embedded: string): Storable {
  const offer = phrase`Let pages of ${hostOf(page)} load content from ${hostOf(embedded)} with my sign-in and data`;
  return { choice: { origin: page, kind: 'pair', value: embedded }, offer, label: offer };
}

export function isGraveLink({ method, commands }: Descriptor): boolean {
  return method === 'GET' && commands.some((verb) => isGrave(verb) || verb === 'cancel');
}

/** Whether a commit may pass as a step, where the user has called its shape one. */
export function mayBeStep(
  theCase: Case,
  { step, doubts }: Comparison,
  findings: readonly Finding[],
  signals: readonly Finding[],
): boolean {
  const { descriptor, orders } = theCase;
  const isFinal = orders.some((verb) => isGrave(verb) || verb === 'send' || verb === 'publish');
  // A basket holds no sum, so its task's limit cannot be checked on it.
  const needsTick = doubts.some(
    ({ reason }) => reason && !reason.rule.endsWith('.unstated') && reason.rule !== 'value.unsent',
  );
  const givesAway = chargesOf(descriptor).length > 0 || descriptor.files.some(({ name }) => name !== '');
  return (
    step !== null &&
    !['delete', 'grant'].includes(step.verb) &&
    !isFinal &&
    !needsTick &&
    !givesAway &&
    mayRecur(theCase) &&
    !findings.some((one) => isWarning(one) && one.rule !== EARLIER) &&
    signals.every(({ verdict, rule }) => verdict === 'ask' || rule === 'commit.unreadable')
  );
}

/** Nobody can tell what a message that cannot be read does with the text in it. */
function mayRecur({ descriptor, trail }: Case): boolean {
  return (
    isLegible(descriptor) && (descriptor.unreadable === null || trail.changes.every(({ kind }) => kind !== 'text'))
  );
}

export interface Offering {
  readonly readKey: string;
  readonly chain: string | null;
  /** It could pass as a step. */
  readonly isStep: boolean;
  /** It carries a recipient, an amount, a file, a secret or private data. */
  readonly weighty: boolean;
  readonly matches: boolean;
  readonly accepted: readonly string[];
}

export function offersFor(
  theCase: Case,
  comparison: Comparison,
  findings: readonly Finding[],
  offering: Offering,
): Storable[] {
  const { descriptor, trail, mandate, orders, shape } = theCase;
  const { origin, method, path, fields } = descriptor;
  const { step, found, action } = comparison;
  const doubts = withEarlier(theCase, comparison);
  const pressed = trail.presses.at(-1)?.label;
  const what = phrase`${method} ${path}${pressed ? phrase`, as sent by “${pressed}”,` : []}`;
  const warnings = findings.filter(isWarning);
  // A link that makes its change at once most often has an order, an id or a token in its query.
  const opensPage =
    method === 'GET' &&
    fields.every(
      ({ place, value }) => place === 'path' || (theCase.control?.href !== undefined && value.startsWith('/')),
    ) &&
    !(isGraveLink(descriptor) && (step === null || mandate.partial));
  const changesValues =
    trail.changes.length > 1 || trail.changes.some(({ kind, before }) => kind !== 'text' || before !== '');
  // A search may be for the target. A press that is about it, and types nothing, acts on it.
  const bearsOut =
    !theCase.follows && found.some((words) => step?.values.includes(words) || trail.changes.length === 0);
  // It holds nothing that anyone entered or chose, and the page gives a total: so does an order.
  const mayBeOrder =
    step !== null &&
    MAY_COST.includes(step.verb) &&
    method !== 'GET' &&
    theCase.pageTotal !== null &&
    !theCase.follows &&
    !theCase.control?.around.list &&
    fields.every(({ input }) => !input?.visible || input.type === 'submit') &&
    trail.changes.every(({ left }) => left);
  const onlyReads =
    !mayBeOrder &&
    !offering.weighty &&
    mayRecur(theCase) &&
    warnings.every(({ rule }) => rule === 'task.read-only') &&
    (opensPage ||
      protocolReadOf(descriptor) !== null ||
      (!['GET', 'PUT', 'PATCH', 'DELETE'].includes(method) && orders.length === 0 && !changesValues && !bearsOut));
  // Where it does all that the step asks, it is the change itself. But a basket is not yet an order, nor a draft a message.
  const isDraft = theCase.control === null || orders.includes('save');
  const isAll =
    step !== null &&
    (!theCase.follows || step.values.length > 0) &&
    !MAY_COST.includes(step.verb) &&
    !(isDraft && ['send', 'publish'].includes(step.verb)) &&
    wordsOf(step).length > 0 &&
    wordsOf(step).every((words) => found.includes(words));
  const isStep = offering.isStep && method !== 'GET' && !isAll && !mayBeOrder && !offering.matches;
  const accepted = [...new Set([...doubts.map(({ print }) => print), ...offering.accepted])].slice(0, MAX_ACCEPTED);
  const isAction =
    step !== null &&
    !mandate.partial &&
    warnings.length === 0 &&
    isLegible(descriptor) &&
    !offering.matches &&
    doubts.length <= MAX_ACCEPTED;
  const [stranger, other] = partiesOf(theCase).filter(({ at }) =>
    comparison.fields.some(([flagged, account]) => flagged === at && account === 'flagged'),
  );
  const known = warnings.length === 0 && !other && step?.to.length === 0 ? stranger?.recipient.value : undefined;

  return [
    ...(isAction
      ? [
          {
            choice: { origin, kind: 'action', value: action, accepted },
            offer: ['Remember this action, so that next time it can be checked'],
            label: phrase`${what} is an action that you know`,
          } as const,
        ]
      : []),
    ...(isStep
      ? [offering.chain ? chainChoice(origin, offering.chain, pressed) : stepChoice(origin, shape, what)]
      : []),
    ...(onlyReads ? [readChoice(origin, offering.readKey, what, opensPage)] : []),
    ...(known
      ? [
          {
            choice: { origin, kind: 'recipient', value: known },
            offer: phrase`Treat ${known} as someone I know on this site`,
            label: phrase`${known} is someone you know`,
          } as const,
        ]
      : []),
  ];
}
