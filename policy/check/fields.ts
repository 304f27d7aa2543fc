// Gives each field that is no recipient and no amount an account. A name, or having been served, accounts for nothing.
import { decodeHTML } from 'entities/decode';
import { parse } from 'tldts';
import { type DescribedField, isOpaque, namePattern } from '../descriptor.ts';
import type { MandateStep } from '../mandate.ts';
import { phrase } from '../phrase.ts';
import { sameSite } from '../site.ts';
import type { Change } from '../trail.ts';
import { type Account, type Case, doubt, doubtWithTick, emptyAccount, quoted, sourceOf, wordsOf } from './case.ts';
import { fold, likeness, SAME, wholeWords, WITHIN } from './likeness.ts';
import { isValue } from './texts.ts';

const DAY_MS = 86_400_000;
const NOTHING = /^(|0|null|\[\]|\{\})$/;
const URL_IN_TEXT = /\bhttps?:\/\/[^\s"'<>]{1,2000}/gi;
/** Names that no registry holds, and that a network may use all the same (RFC 6761). */
const RESERVED_HOST = /\.(test|example|invalid|localhost)$/;
const MAX_MARKUP_LENGTH = 100_000;

/** An editor sends its text as HTML. */
export function withoutMarkup(value: string): string {
  return value.includes('<') && value.length < MAX_MARKUP_LENGTH ? decodeHTML(value.replace(/<[^<>]*>/g, ' ')) : value;
}

/** Whether a field holds what the agent put into a control, perhaps with more. */
export function carries(field: DescribedField, change: Change): boolean {
  if (change.name !== '' && field.input?.name === change.name) return true;
  if (change.kind !== 'text') return field.place !== 'header' && [change.value, change.after].includes(field.value);
  const { after } = change;
  if (after === '') return field.value === '';
  const value = withoutMarkup(field.value);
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
    text === field.value || (change.kind === 'text' && isValue(text, withoutMarkup(field.value)));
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
  const { descriptor, trail, mandate } = theCase;
  const account = emptyAccount();
  const wanted = wordsOf(step);
  const pays = step.verb === 'pay' || descriptor.fields.some(({ money }) => money.length > 0);
  const things = theCase.control?.around.list?.chosen.length ?? 1;
  const namesSomeone = descriptor.fields.some(({ recipients }) => recipients.length > 0);
  const repeats = new Map<string, number>();

  for (const [at, field] of descriptor.fields.entries()) {
    const { name, value, place, input } = field;
    const key = [place, namePattern(name)];
    if (taken.has(at) || field.container || isOverride(field, theCase)) continue;
    if (place === 'path') {
      // The card shows the path. An id in it stands for the target only where the page says what it is about.
      if (!aboutTarget && /\d/.test(value)) account.doubts.push(doubt('never', null, key, value));
      continue;
    }
    const text = withoutMarkup(value);
    const foreign = [...value.matchAll(URL_IN_TEXT)]
      .map(([url]) => url)
      .find(
        (url) =>
          ![descriptor.origin, ...mandate.sites].some((site) => sameSite(site, url)) &&
          !wanted.some((words) => words.includes(url)),
      );
    const hidden = !input?.visible && sourceOf(theCase, value) === 'hidden';
    const entered = trail.changes.some((change) => change.kind !== 'secret' && isExactly(field, change));
    const shown = phrase`${input?.label || name} ${field.naming === 'secret' ? [] : quoted(input?.shown ?? value, 8)}`;

    if (field.naming === 'secret' && sourceOf(theCase, value) === 'secret') account.fields.set(at, 'entered');
    else if (
      (foreign && !input?.visible && sourceOf(theCase, foreign) === 'hidden') ||
      (hidden && place !== 'header' && namesSomeone && isHost(value) && !wanted.includes(value))
    ) {
      if (theCase.served.includes(at) || /(^|\.)xmlns(:\w+)?$/.test(name))
        account.doubts.push(doubt('never', null, key, value));
      else {
        account.doubts.push(
          doubtWithTick(
            'field.elsewhere',
            phrase`It names ${foreign ?? value}, which the page did not show.`,
            key,
            foreign ?? value,
          ),
        );
        account.fields.set(at, 'flagged');
      }
    } else if (
      wanted.some((words) => likeness(words, text) === SAME) &&
      (entered || /\p{L}/u.test(text) || aboutTarget || input?.visible)
    )
      account.fields.set(at, 'yours');
    else if (entered) account.fields.set(at, 'entered');
    else if (isOpaque(value) || isNow(value, theCase.now)) {
      // A token changes from one visit to the next. An id must not, unless the page says what the commit is about.
      const count = (repeats.get(key.join()) ?? 0) + 1;
      repeats.set(key.join(), count);
      account.doubts.push(doubt('never', null, key, count > things ? count : 0));
    } else if (input?.visible && aboutTarget && input.value === value && ['text', 'textarea'].includes(input.type)) {
      account.doubts.push(doubt('never', null, key, 'kept'));
    } else if (
      NOTHING.test(value) ||
      input?.type === 'submit' ||
      theCase.served.includes(at) ||
      (place === 'header' && field.derived)
    ) {
      account.doubts.push(doubt('never', null, key, field.derived && place === 'header' ? '' : value));
    } else {
      const saysStep = field.naming === 'operation' && descriptor.commands.includes(step.verb);
      // In a payment any number could be a sum or a payee, and in a grant any id could be someone.
      const isReadable = pays || (/\p{L}/u.test(value) && (step.verb === 'grant' || !/^\S*\d\S*$/.test(value)));
      account.doubts.push(doubt(isReadable && !saysStep ? 'grave' : 'never', saysStep ? null : shown, key, value));
    }
  }
  return account;
}

/** Beside a recipient, a host's name may be the second half of another address. */
function isHost(value: string): boolean {
  return /^[\w-]+(\.[\w-]+)+$/.test(value) && (RESERVED_HOST.test(value) || parse(value).isIcann === true);
}

function isOverride({ name, value }: DescribedField, { descriptor }: Case): boolean {
  return value.toUpperCase() === descriptor.override && /method/i.test(name) && wholeWords(value).length === 1;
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
