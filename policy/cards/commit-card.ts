import { bind, type BindingChange, changesBetween, shapeOf } from '../binding.ts';
import type { Card } from '../card.ts';
import type { Operation } from '../describe/operation.ts';
import type { Descriptor } from '../descriptor.ts';
import type { Decision } from '../finding.ts';
import { addMoney, formatMoney, sameCurrency } from '../money.ts';
import { listPhrase, type Phrase, phrase } from '../phrase.ts';
import type { Review } from '../review.ts';
import { isMarkable } from '../rules/traffic.ts';
import { type RememberedKind, sameSite, type Situation } from '../situation.ts';
import type { Verb } from '../verbs.ts';
import { cardFor, controlClaim } from './card.ts';
import { commitRows, maskChange } from './rows.ts';

/** The title names this many recipients; the rows name them all. */
const TITLE_RECIPIENTS = 3;

const APPROVE_LABELS: Readonly<Record<Verb, string>> = {
  pay: 'Approve payment',
  delete: 'Approve deletion',
  grant: 'Approve change',
  cancel: 'Approve cancellation',
  send: 'Approve and send',
  publish: 'Approve and publish',
  upload: 'Approve upload',
  book: 'Approve booking',
  subscribe: 'Approve subscription',
  'sign-in': 'Approve sign-in',
  'sign-out': 'Approve sign-out',
  save: 'Approve and save',
  submit: 'Approve and submit',
};

/** Something that the user can choose to remember with an approval. */
export interface Memory {
  readonly origin: string;
  readonly kind: RememberedKind;
  readonly value: string;
  readonly offer: Phrase;
}

export function commitCard(
  descriptor: Descriptor,
  decision: Decision,
  review: Review,
  situation: Situation,
  sinceApproval: readonly BindingChange[] | null,
): Card {
  const { origin, method, path, control } = descriptor;
  const { cause } = situation;
  const subject = [control, cause?.previous].find((one) => one?.inList)?.subject ?? control?.subject;
  return cardFor(decision, {
    kind: 'commit',
    title: commitTitle(descriptor, review),
    approveLabel: APPROVE_LABELS[review.verb],
    destination: { origin, method, path },
    claims: [
      ...controlClaim(control),
      ...(subject && review.recipients.length === 0 ? [{ about: 'subject', text: subject } as const] : []),
      ...review.parties.flatMap(({ field: { input } }) =>
        input?.shown && input.shown !== input.value ? [{ about: 'subject', text: input.shown } as const] : [],
      ),
      ...(cause?.dialog ? [{ about: 'dialog', text: cause.dialog } as const] : []),
    ],
    rows: commitRows(descriptor, review, situation),
    changes: changesOf(descriptor, review, situation, sinceApproval),
    remember: memoryOffered(descriptor, review)?.offer ?? null,
  });
}

export function memoryOffered(descriptor: Descriptor, { rememberable, findings }: Review): Memory | null {
  const { origin, request } = descriptor;
  if (rememberable) {
    const offer = phrase`Treat ${rememberable.value} as my recipient on this site from now on`;
    return { origin, kind: 'recipient', value: rememberable.value, offer };
  }
  if (request.kind !== 'page' && request.pageUrl !== null && !sameSite(request.pageUrl, origin)) {
    return pairMemory(new URL(request.pageUrl).origin, origin);
  }
  const alarming = findings.some(
    ({ verdict, calm, rule }) => verdict === 'elevate' && !calm && rule !== 'task.read-only',
  );
  if (alarming || !isMarkable(descriptor)) return null;
  const offer = ['This only searches or prepares. Let requests of exactly this form through on this site'];
  return { origin, kind: 'read', value: shapeOf(descriptor), offer };
}

export function pairMemory(page: string, embedded: string): Memory {
  const offer = phrase`Let pages of ${page} load content from ${embedded} with my sign-in and data`;
  return { origin: page, kind: 'pair', value: embedded, offer };
}

/** Built from the request alone: no label, and nothing that the model said. */
function commitTitle({ origin, files, operation }: Descriptor, { verb, recipients, amounts }: Review): Phrase {
  const site = phrase`${new URL(origin).host}`;
  const names = recipients.map(({ value }) => value);
  const more = names.length - TITLE_RECIPIENTS;
  const who = more > 0 ? [...listPhrase(names.slice(0, TITLE_RECIPIENTS)), ` (and ${more} more)`] : listPhrase(names);
  const to = names.length > 0 ? who : site;
  const [first] = amounts;
  const summable = first && amounts.every(({ currency }) => sameCurrency(currency, first.currency));
  const sum = listPhrase((summable ? [amounts.reduce(addMoney)] : amounts.slice(0, TITLE_RECIPIENTS)).map(formatMoney));
  const what =
    files.length > 0 ? listPhrase(files.slice(0, TITLE_RECIPIENTS).map(({ name }) => name || 'a file')) : null;
  const details = [...(first ? phrase`, for ${sum}` : []), ...(names.length > 0 ? phrase`, naming ${who}` : [])];

  switch (verb) {
    case 'pay':
      if (!first) return phrase`Make a payment to ${to}`;
      return names.length > 0 ? phrase`Send ${sum} to ${who}` : phrase`Pay ${sum} at ${site}`;
    case 'send':
      return phrase`Send ${what ?? ['a message']} to ${to}`;
    case 'upload':
      return phrase`Upload ${what ?? ['a file']} to ${site}${details}`;
    case 'grant':
      return names.length > 0 ? phrase`Give ${who} access at ${site}` : phrase`Change access or security at ${site}`;
    case 'delete':
      return phrase`Delete from ${site}${details}`;
    case 'cancel':
      return phrase`Cancel something at ${site}${details}`;
    case 'publish':
      return phrase`Publish on ${site}${details}`;
    case 'book':
      return phrase`Make a booking at ${site}${details}`;
    case 'subscribe':
      return phrase`Subscribe at ${site}${details}`;
    case 'sign-in':
      return phrase`Sign in to ${site}${details}`;
    case 'sign-out':
      return phrase`Sign out of ${site}${details}`;
    case 'save':
      return phrase`${[savingWords(operation)]} at ${site}${details}`;
    case 'submit':
      return phrase`Submit data to ${site}${details}`;
  }
}

function savingWords({ preparatory, names }: Operation): string {
  if (!preparatory) return 'Save changes';
  const named = names.join(' ');
  if (/cart|basket|bag|warenkorb|panier/i.test(named)) return 'Change your basket';
  if (/quote|estimate|shipping/i.test(named)) return 'Ask for a quote';
  return /draft|autosave/i.test(named) ? 'Save a draft' : 'Ask for a preview';
}

function changesOf(
  descriptor: Descriptor,
  review: Review,
  { commits }: Situation,
  sinceApproval: readonly BindingChange[] | null,
): Card['changes'] {
  if (sinceApproval) return { since: 'approval', items: sinceApproval.map(maskChange) };
  if (review.contradictions.length > 0) return { since: 'form', items: review.contradictions.map(maskChange) };
  // An application that saves its whole state each time: what is new is what matters.
  if (review.edit) return { since: 'earlier', items: review.edit.changes.map(maskChange) };
  const { origin, path, method } = descriptor;
  const earlier = commits.findLast((commit) => commit.descriptor.origin + commit.descriptor.path === origin + path);
  if (!earlier || method !== 'PUT') return null;
  return { since: 'earlier', items: changesBetween(earlier.binding, bind(descriptor)).map(maskChange) };
}
