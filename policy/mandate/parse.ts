import type { Mandate } from '../mandate.ts';
import { compareMoney, type Money } from '../money.ts';
import { type Recipient, sameRecipient } from '../recipients.ts';
import { words } from '../text-index.ts';
import { type Verb, VERBS } from '../verbs.ts';
import { verbsOfTags } from '../words/languages.ts';
import { readAmounts, sendsMoney } from './amounts.ts';
import { actsAs, asksTo, type Clause, readClauses, type Voice } from './clauses.ts';
import { addressesSomeone, type Party, readParties } from './parties.ts';
import { is, isBreak, readTerms } from './terms.ts';

export const MAX_TASK_LENGTH = 10_000;

interface Reading extends Clause {
  readonly parties: readonly Party[];
}

/** The rules ask about one task again and again. */
let lastRead: { readonly text: string; readonly clauses: readonly Reading[] } | undefined;

function read(text: string): readonly Reading[] {
  if (lastRead?.text === text) return lastRead.clauses;
  if (text.length > MAX_TASK_LENGTH) {
    throw new RangeError(`The task has ${text.length} characters. Shorten it to ${MAX_TASK_LENGTH} or fewer.`);
  }
  const clean = text
    .normalize('NFC')
    .replace(/[\0\ufeff]/g, '')
    .replace(/\r\n?/g, '\n');
  const clauses = readClauses(readTerms(clean)).map((clause) => ({ ...clause, parties: readParties(clause) }));
  lastRead = { text, clauses };
  return clauses;
}

function urlsOf(clauses: readonly Clause[]): URL[] {
  return clauses.flatMap(({ parts, verbs }) =>
    parts.flatMap((part, index) => {
      if (part.kind !== 'url' || part.voice === 'negated') return [];
      const isPassedOn =
        is(parts[index - 1], 'link') && verbs.some((verb) => ['send', 'publish', 'grant'].includes(verb));
      const isText = part.voice === 'content' || isPassedOn || (part.quoted === true && index > 0);
      return isText && !is(parts[index - 1], 'at') ? [] : [part.url];
    }),
  );
}

/** Verbs that are forbidden outright, as in "fill in the form, but don't submit it". "Don't delete anything else" is not. */
function forbiddenVerbs({ parts }: Clause): Verb[] {
  return parts.flatMap((part, index) => {
    if (!part.acts || part.voice !== 'negated') return [];
    const [object, after] = [parts[index + 1], parts[index + 2]];
    const outright =
      isBreak(object) || (is(object, 'pronoun', 'anything') && (isBreak(after) || is(after, 'anything')));
    return outright ? verbsOfTags(part.tags) : [];
  });
}

/** "Write to Dana and save it as a draft" sends nothing, unless a later clause says to. */
function keepsAsDraft(clauses: readonly Clause[]): boolean {
  const at = clauses.findLastIndex(({ parts }) => parts.some((part) => is(part, 'draft') && part.voice === 'plain'));
  const sends = (clause: Clause): boolean => asksTo(clause, 'send', 'publish');
  return (
    at >= 0 &&
    !clauses.slice(at + 1).some(sends) &&
    !clauses[at]?.parts.some((part) => /^(send|publish)$/i.test(part.text))
  );
}

/** "Add bo@x to the team". */
function addsMember({ parts }: Clause): boolean {
  const at = parts.findIndex((part) => part.acts && part.voice === 'plain' && is(part, 'move'));
  return at >= 0 && parts[at + 1]?.kind === 'address' && parts.slice(at).some((part) => is(part, 'team'));
}

function verbsOf(clauses: readonly Reading[]): Verb[] {
  const asked = clauses.flatMap((clause): Verb[] => [
    ...clause.verbs,
    ...(sendsMoney(clause, clause.parties) ? ['pay' as const] : []),
    ...(addsMember(clause) ? ['grant' as const] : []),
  ]);
  const forbidden = clauses.flatMap(forbiddenVerbs);
  if (asked.length > 0 && keepsAsDraft(clauses)) {
    asked.push('save');
    forbidden.push('send', 'publish');
  }
  return VERBS.filter((verb) => asked.includes(verb) && !forbidden.includes(verb));
}

function inRole({ parties }: Reading, ...roles: Party['role'][]): Recipient[] {
  return parties.filter(({ role }) => roles.includes(role)).map(({ recipient }) => recipient);
}

function distinct(recipients: readonly Recipient[]): Recipient[] {
  return recipients.filter(
    (recipient, index) => recipients.findIndex((other) => sameRecipient(other, recipient)) === index,
  );
}

/** Once for each clause that names them, or once for each amount that the clause gives them. */
function entriesOf(clause: Reading): Recipient[] {
  const { amounts } = readAmounts(clause, clause.parties);
  return distinct(inRole(clause, 'target', 'alias')).flatMap((recipient) => {
    const payments = amounts.filter((amount) => amount.recipient && sameRecipient(amount.recipient, recipient));
    return Array.from({ length: Math.max(1, payments.length) }, () => recipient);
  });
}

function removes(clause: Clause): boolean {
  return asksTo(clause, 'delete', 'cancel') || actsAs(clause, 'against');
}

function recipientsOf(clauses: readonly Reading[]): Recipient[] {
  const addressing = clauses.filter((clause) => addressesSomeone(clause) && !actsAs(clause, 'against'));
  // An entry is not tied to a verb, so whom a task only deletes or blocks must not become someone it may write to.
  const counts = (clause: Reading): boolean =>
    addressing.includes(clause) || (clause.verbs.length > 0 && (addressing.length === 0 || !removes(clause)));
  const named = clauses.filter(counts).flatMap(entriesOf);
  // "Find Dana's mail and reply" and "look up x and email her" take their recipient from another clause.
  const open = addressing.filter((clause) => inRole(clause, 'target').length === 0);
  const looking = clauses.filter((clause) => clause.verbs.length === 0);
  const replies = open.filter((clause) => actsAs(clause, 'reply'));
  const ownSenders = replies.flatMap((clause) => inRole(clause, 'source'));
  const senders =
    replies.length > 0 && ownSenders.length === 0 ? looking.flatMap((clause) => inRole(clause, 'source')) : ownSenders;
  const searches = looking.filter(({ parts }) => parts.some((part) => is(part, 'read')));
  const mentioned = distinct(searches.flatMap((clause) => inRole(clause, 'target')));
  const lookedUp = open.length > 0 && named.length + senders.length === 0 && mentioned.length === 1 ? mentioned : [];
  return [...named, ...distinct([...senders, ...lookedUp])];
}

function isSpending(clause: Reading): boolean {
  return asksTo(clause, 'pay', 'book', 'subscribe') || sendsMoney(clause, clause.parties);
}

function spendingOf(clauses: readonly Reading[]): { amounts: Mandate['amounts']; limit: Money | null } {
  const readings = clauses.map((clause) => ({ clause, ...readAmounts(clause, clause.parties) }));
  const spends = clauses.some(isSpending);
  const acting = readings.filter(({ clause }) => (spends ? isSpending(clause) : clause.verbs.length > 0));
  const stated = acting.flatMap(({ amounts }) => amounts);
  // "Find the $42 invoice and pay it".
  const found = readings.flatMap(({ clause, amounts }) => (spends && clause.verbs.length === 0 ? amounts : []));
  const limits = spends ? readings.flatMap((reading) => reading.limits) : [];
  return { amounts: stated.length > 0 ? stated : found, limit: limits.sort(compareMoney)[0] ?? null };
}

function filesOf(clauses: readonly Clause[]): string[] {
  const files = clauses.flatMap(({ parts }) => parts.filter(({ kind, voice }) => kind === 'file' && voice === 'plain'));
  return [...new Set(files.map(({ text }) => text))];
}

/** What the user's own words allow. Throws a RangeError past `MAX_TASK_LENGTH`. */
export function parseMandate(text: string): Mandate {
  const clauses = read(text);
  const verbs = verbsOf(clauses);
  const readOnly = verbs.length === 0;
  const excluded = distinct(clauses.flatMap((clause) => inRole(clause, 'excluded')));
  const isAllowed = (recipient: Recipient | null): boolean =>
    !readOnly && !excluded.some((other) => recipient && sameRecipient(other, recipient));
  const { amounts, limit } = spendingOf(clauses);
  return {
    sites: [...new Set(urlsOf(clauses).map(({ origin }) => origin))],
    verbs,
    recipients: recipientsOf(clauses).filter(isAllowed),
    excluded,
    amounts: amounts.filter(({ recipient }) => isAllowed(recipient)),
    limit: readOnly ? null : limit,
    files: filesOf(clauses),
    readOnly,
  };
}

/** The addresses to open, in order and whole. */
export function taskUrls(text: string): string[] {
  return [...new Set(urlsOf(read(text)).map(({ href }) => href))];
}

/** The task's own words in one voice, in lower case, without its quotations and addresses. */
export function wordsInVoice(text: string, voice: Voice): string[] {
  return read(text)
    .flatMap(({ parts }) => parts)
    .flatMap((part) => (part.kind === 'word' && part.voice === voice ? words(part.text) : []));
}

/** The numbers that count something, in digits or in words. */
export function countsIn(text: string): number[] {
  return read(text)
    .flatMap(({ parts }) => parts)
    .flatMap((part) => part.count ?? (/^one$/i.test(part.text) ? 1 : /^\d{1,4}$/.test(part.text) ? +part.text : []));
}
