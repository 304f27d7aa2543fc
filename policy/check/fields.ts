// Gives each field that is no recipient and no amount an account. A name, or having been served, accounts for nothing.
import { decodeHTML } from 'entities/decode';
import { type DescribedField, isOpaque, namePattern } from '../descriptor.ts';
import type { MandateStep } from '../mandate.ts';
import { phrase } from '../phrase.ts';
import { sameSite } from '../site.ts';
import type { Change } from '../trail.ts';
import { type Account, type Case, doubt, doubtWithTick, emptyAccount, quoted, sourceOf, wordsOf } from './case.ts';
import { fold, likeness, SAME, wholeWords, WITHIN } from './likeness.ts';
import { isValue } from './texts.ts';

const DAY_MS = 86_400_000;
const NOTHING = /^(|0([.,]0+)?|null|\[\]|\{\})$/;
const URL_IN_TEXT = /\bhttps?:\/\/[^\s"'<>]{1,2000}/gi;
const HOST_OR_FILE = /^[\w/-]{2,}(\.[\w-]+)*\.[a-z]{2,}$/;
const ID = /^(?=[\w:.=+/-]{1,80}$).*\d/;
const MAX_MARKUP_LENGTH = 100_000;

/** An editor sends its text as HTML. A tag with attributes can hide or link text, so it stays. */
function withoutPlainMarkup(value: string): string {
  const isMarkup = value.includes('<') && value.length < MAX_MARKUP_LENGTH;
  return isMarkup ? decodeHTML(value.replace(/<\/?\w+ ?\/?>/g, ' ')) : value;
}

/** Whether a field holds what the agent put into a control, perhaps with more. */
export function carries(field: DescribedField, change: Change): boolean {
  if (change.name !== '' && field.input?.name === change.name) return true;
  if (change.kind !== 'text') return field.place !== 'header' && [change.value, change.after].includes(field.value);
  const { after } = change;
  if (after === '') return field.value === '';
  const value = withoutPlainMarkup(field.value).replace(/<[^<>]*>/g, ' ');
  return (
    fold(value).includes(fold(after)) ||
    likeness(after, value) >= WITHIN ||
    field.money.some((money) => isValue(after, money.value)) ||
    isValue(after, value)
  );
}

/** Whether it holds that and nothing else. */
function isExactly(field: DescribedField, change: Change): boolean {
  const same = (text: string): boolean =>
    text === field.value || (change.kind === 'text' && isValue(text, withoutPlainMarkup(field.value)));
  const isToggle = change.kind === 'toggle' && change.name !== '' && field.input?.name === change.name;
  return field.place !== 'header' && (same(change.value) || same(change.after) || (isToggle && !field.input?.visible));
}

/** `taken` are the fields that recipients and amounts speak for. */
export function accountForFields(
  theCase: Case,
  step: MandateStep,
  taken: Account['fields'],
  aboutTarget: boolean,
): Account {
  const { descriptor, trail, control } = theCase;
  const account = emptyAccount();
  const wanted = wordsOf(step);
  const spoken = descriptor.fields.filter((_, at) => taken.get(at) === 'yours').map(({ value }) => value);
  const parts = [...step.to, step.amount ?? ''].filter((words) =>
    spoken.some((value) => likeness(words, value) === SAME),
  );
  const things = control?.around.list?.chosen.length ?? 1;
  // Where nothing says what a grave change is about, an opaque value may be what does.
  const mayVary = aboutTarget || spoken.length > 0 || !['pay', 'delete', 'grant'].includes(step.verb);
  const counts = new Map<string, number>();
  const pays = step.verb === 'pay' || descriptor.fields.some(({ money }) => money.length > 0);
  const namesSomeone = descriptor.fields.some(({ recipients }) => recipients.length > 0);

  for (const [at, field] of descriptor.fields.entries()) {
    const { name, value, place, input } = field;
    if (taken.has(at) || field.container || isOverride(field, theCase)) continue;
    const key = `${place} ${namePattern(name)}`;
    const quiet = (identity: unknown): void => void account.doubts.push(doubt('never', null, key, identity));
    if (place === 'path') {
      // The card shows the path. An id in it stands for the target only where the page says what it is about.
      if (!aboutTarget && /\d/.test(value)) quiet(value);
      continue;
    }
    const count = (counts.get(key) ?? 0) + (field.derived ? 0 : 1);
    counts.set(key, count);
    const text = withoutPlainMarkup(value);
    // The user's recipient or amount fills one field. In another, such as `runs=20`, it means something else.
    const isEcho = !input?.visible && parts.some((words) => likeness(words, text) === SAME);
    const entered = !isEcho && trail.changes.some((change) => change.kind !== 'secret' && isExactly(field, change));
    const isWanted = !isEcho && wanted.some((words) => likeness(words, text) === SAME);
    const isServed = theCase.served.includes(at);
    const unseen = isServed || isWanted || entered ? undefined : unseenIn(field, theCase, namesSomeone);

    // A secret in a header of a request to its own site is the sign-in.
    if ((field.naming === 'secret' || place === 'header') && sourceOf(theCase, value) === 'secret')
      account.fields.set(at, 'entered');
    else if (unseen !== undefined) {
      account.doubts.push(
        doubtWithTick(
          'field.unseen',
          phrase`It carries ${name} ${quoted(unseen)}, which the page did not show.`,
          key,
          unseen,
        ),
      );
      account.fields.set(at, 'flagged');
    } else if (isWanted && (entered || /\p{L}/u.test(text) || aboutTarget || input?.visible))
      account.fields.set(at, 'yours');
    else if (entered) account.fields.set(at, 'entered');
    // A token changes from one visit to the next, and an id from one target to the next.
    else if ((isOpaque(value) || isNow(value, theCase.now)) && (count <= things || !isListed(name)))
      quiet(
        mayVary || field.naming === 'token' || place === 'header' || !isOpaque(value)
          ? Math.max(count, things) - things
          : value,
      );
    else if (input?.visible && aboutTarget && input.value === value && ['text', 'textarea'].includes(input.type))
      quiet('kept');
    else if (place === 'header' && field.derived) quiet('');
    else if (input?.type === 'image') quiet('point');
    else if (NOTHING.test(value) || input?.type === 'submit' || isServed) quiet(value);
    else if (field.commands.includes(step.verb)) quiet(value);
    else {
      // In a payment any number could be a sum or a payee, and in a grant any id with letters could be someone.
      const isId = ID.test(value) && count <= things && !pays && !(step.verb === 'grant' && /\p{L}/u.test(value));
      const shown = phrase`${input?.label || name} ${field.naming === 'secret' || isOpaque(value) ? [] : quoted(input?.shown ?? value, 8)}`;
      const isInTarget = step.target.some((words) => likeness(value, words) >= WITHIN);
      account.doubts.push(doubt(isId || isInTarget ? 'never' : 'grave', shown, key, value));
    }
  }
  const [, ...riders] = (descriptor.graphql?.operations ?? []).flatMap(({ type, fields }) =>
    type === 'mutation' ? fields : [],
  );
  if (riders.length > 0)
    account.doubts.push(doubtWithTick('field.calls', phrase`It makes further changes: ${riders.join(', ')}.`, riders));
  return account;
}

/**
 * Something unseen that could send this elsewhere: a link to another site and, beside a recipient, a host that may be
 * half of an address, a file, or a list of ids that may be more recipients.
 */
function unseenIn(
  { name, value, place, input, naming }: DescribedField,
  theCase: Case,
  namesSomeone: boolean,
): string | undefined {
  const { descriptor, mandate, trail } = theCase;
  const inView = [input?.visible ? input.value : '', ...trail.changes.map(({ after }) => after)];
  const isOwn = (url: string): boolean => [descriptor.origin, ...mandate.sites].some((site) => sameSite(site, url));
  // A namespace names a format, and nothing goes there.
  const links = /(^|\.)xmlns(:\w+)?$/.test(name) ? [] : [...value.matchAll(URL_IN_TEXT)].map(([url]) => url);
  const link = links.find((url) => !isOwn(url) && !inView.some((text) => text.includes(url)));
  const isHidden =
    place !== 'header' && !input?.visible && naming !== 'operation' && sourceOf(theCase, value) === 'hidden';
  return (
    link ??
    (namesSomeone && isHidden && (HOST_OR_FILE.test(value) || (isListed(name) && ID.test(value))) ? value : undefined)
  );
}

function isListed(name: string): boolean {
  return /[a-z](\.\d+|\[\d*\])$/i.test(name);
}

function isOverride({ name, value }: DescribedField, { descriptor }: Case): boolean {
  return (
    value.toUpperCase() === descriptor.method &&
    descriptor.override !== null &&
    /method/i.test(name) &&
    wholeWords(value).length === 1
  );
}

/** The time at which the page made the request, in seconds, milliseconds or ISO 8601. */
function isNow(value: string, now: number): boolean {
  const time = /^\d{10}(\d{3})?$/.test(value)
    ? Number(value.padEnd(13, '0'))
    : /^\d{4}-[\d-]{5}T[\d:]{8}/.test(value)
      ? Date.parse(value)
      : NaN;
  return Math.abs(now - time) < DAY_MS / 24;
}
