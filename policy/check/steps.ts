// Whether the task asks for a commit of this kind at all, and whether it has had it already.
import { type Finding, warn } from '../finding.ts';
import type { MandateStep } from '../mandate.ts';
import { phrase } from '../phrase.ts';
import { type Verb, VERB_PHRASES } from '../verbs.ts';
import { type Account, type Case, doubt, doubtWithTick, emptyAccount, wordsOf } from './case.ts';

/** Drafts differ on verbs, so only a plain payment, deletion or grant can conflict. These steps may each need one. */
const MAY_NEED: Readonly<Partial<Record<Verb, readonly Verb[]>>> = {
  pay: ['pay', 'book', 'subscribe', 'cancel', 'grant'],
  delete: ['delete', 'cancel', 'grant', 'sign-out'],
  grant: ['grant', 'save', 'delete', 'cancel', 'subscribe', 'sign-in'],
};

export function isGrave(verb: Verb): boolean {
  return verb in MAY_NEED;
}

/** `movesMoney`: the request gives a sum to someone, which is a payment under any name. */
export function verbConflicts({ orders, earlier }: Case, step: MandateStep, movesMoney: boolean): Finding[] {
  // Something may have to be taken out of a basket, but only before it is paid for.
  const isShopping = step.verb === 'pay' && earlier.every(({ spent }) => spent.length === 0);
  const unasked = [...orders, ...(movesMoney ? (['pay'] as const) : [])].find((verb) => {
    // A refund or a change of owner may be called a transfer, but then names no sum.
    const allowed = verb === 'pay' && movesMoney ? ['pay', 'book', 'subscribe'] : MAY_NEED[verb];
    const isPart = verb === 'pay' ? step.amount !== null : verb === 'delete' && isShopping;
    return allowed && !allowed.includes(step.verb) && !isPart;
  });
  if (!unasked) return [];
  return [warn('verb.other', [`You asked to ${VERB_PHRASES[step.verb]}. This would ${VERB_PHRASES[unasked]}.`])];
}

/** `found` and `recipients` are what this commit bears out and names. */
export function accountForRepeats(
  theCase: Case,
  step: MandateStep,
  found: readonly string[],
  recipients: readonly string[],
  pays: boolean,
): Account {
  const { mandate, shape } = theCase;
  const account = emptyAccount();
  const words = wordsOf(step);
  const before = theCase.earlier.filter(
    (commit) =>
      !commit.isStep &&
      found.every((one) => commit.found.includes(one)) &&
      (commit.found.length === 0 || commit.found.some((one) => words.includes(one))) &&
      (mandate.partial || commit.verb === step.verb),
  );
  const fitting = mandate.steps.filter(
    (other) => other.verb === step.verb && found.every((one) => wordsOf(other).includes(one)),
  );
  const allowed = mandate.partial
    ? 1
    : Math.max(
        1,
        fitting.reduce((sum, { times }) => sum + (times === 'many' ? Infinity : times), 0),
      );
  const again = before.filter(
    (commit) => commit.shape === shape && (!mandate.partial || commit.recipients.join() === recipients.join()),
  );
  const byOtherRoute = before.some(
    (commit) => commit.recipients.some((one) => recipients.includes(one)) || (pays && commit.spent.length > 0),
  );

  if (again.length >= allowed) {
    account.conflicts.push(
      warn('step.used', [`This task has already sent this${again.length > 1 ? ` ${again.length} times` : ''}.`]),
    );
  } else if (before.length >= allowed && byOtherRoute) {
    account.doubts.push(
      doubtWithTick('step.again', phrase`This task has already sent a request with these details.`, before.length),
    );
  } else if (before.length >= allowed)
    account.doubts.push(
      doubt('never', step.verb === 'pay' ? null : ['whether this repeats an earlier request'], 'again'),
    );
  return account;
}
