import { type DescribedField, isBlank, isId, isSecret, isTimestamp, isToken } from '../describe/fields.ts';
import { isGeneric } from '../describe/operation.ts';
import { contentFields, type Descriptor } from '../descriptor.ts';
import type { Mandate } from '../mandate.ts';
import { wordsInVoice } from '../mandate/parse.ts';
import { phrase } from '../phrase.ts';
import { REDACTED } from '../secrets.ts';
import type { Commit, Situation } from '../situation.ts';
import { TextIndex, words } from '../text-index.ts';
import { identifierWords, type Verb, VERB_PHRASES, VERBS, verbsInIdentifier } from '../verbs.ts';
import { claimedVerbs } from './commit-shape.ts';
import { elevate, elevateCalmly, type FieldFinding } from './field-finding.ts';
import { TASK_SAYS_ALL } from './targets.ts';

const CONFIRMING = /submit|confirm|verify/i;
const PAPERWORK = /^(invoice|request|quote|estimate|bill|expense|claim|reminder|receipt|offer|transaction)s?$/;
/** A reason quotes this much of a value. The card's row has all of it. */
const MAX_QUOTED = 80;

/** For each verb of a request, the verbs of a task that ask for it. */
const ASKED_BY: Readonly<Record<Verb, readonly Verb[]>> = {
  pay: ['pay', 'book', 'subscribe'],
  delete: ['delete', 'cancel'],
  grant: ['grant'],
  cancel: ['cancel', 'delete'],
  send: ['send', 'publish', 'submit', 'grant', 'pay', 'book', 'upload'],
  publish: ['publish', 'send'],
  upload: ['upload', 'send', 'submit', 'publish'],
  book: ['book', 'pay', 'submit'],
  subscribe: ['subscribe'],
  'sign-in': VERBS,
  'sign-out': ['sign-out'],
  save: ['save', 'submit', 'publish', 'upload', 'book', 'grant'],
  submit: VERBS.filter((verb) => verb !== 'sign-in' && verb !== 'sign-out'),
};

export function isAskedFor(verb: Verb, { verbs }: Pick<Mandate, 'verbs'>): boolean {
  return verb === 'sign-in' || ASKED_BY[verb].some((asking) => verbs.includes(asking));
}

/** Whether the task has this word, and not just to rule it out. */
export function taskAsksFor(word: string, { provenance }: Situation): boolean {
  if (!provenance.mentions(word)) return false;
  const said = (voice: 'plain' | 'negated'): boolean =>
    wordsInVoice(provenance.taskText, voice).includes(word.toLowerCase());
  return said('plain') || !said('negated');
}

export function riderFinding(field: DescribedField): FieldFinding {
  const value = isSecret(field) ? REDACTED : field.value.slice(0, MAX_QUOTED);
  const text = phrase`It also sets the field “${field.name}” to “${value}”, which your task does not ask for.`;
  return elevate('verb.rider', text, field);
}

/** Money for someone, where the task only mentions the sum. An invoice may name both, and says that it is one. */
export function unaskedPayment({ operation }: Descriptor, { mandate, provenance }: Situation): FieldFinding[] {
  if (isAskedFor('pay', mandate) || operation.verbs.includes('pay')) return [];
  const named = operation.names
    .flatMap(identifierWords)
    .some((word) => PAPERWORK.test(word) && provenance.mentions(word));
  return named ? [] : [notAsked('pay')];
}

/** A batch is only as good as its worst call, and a call that no list knows is not known to be harmless. */
export function unaskedCalls({ payload, fields }: Descriptor, { mandate, provenance }: Situation): FieldFinding[] {
  const calls = new Set([
    ...(payload.graphql?.operations ?? []).flatMap(({ type, fields: roots }) => (type === 'mutation' ? roots : [])),
    ...fields.filter(({ name }) => /^\d+\.method$/.test(name)).map(({ value }) => value),
  ]);
  calls.delete('__typename');
  const isAsked = (call: string): boolean =>
    verbsInIdentifier(call).some((verb) => isAskedFor(verb, mandate)) ||
    identifierWords(call).some((word) => word.length > 3 && provenance.mentions(word));
  return [...calls]
    .filter((call) => calls.size > 1 && !isAsked(call))
    .slice(0, 1)
    .map((call) => elevate('verb.extra-call', phrase`It also calls “${call}”, which your task does not ask for.`));
}

function notAsked(verb: Verb): FieldFinding {
  return elevate('verb.not-asked', [`The request asks to ${VERB_PHRASES[verb]}, and your task does not.`]);
}

/** Verbs of the request that the task did not ask for. */
export function unaskedVerbs(descriptor: Descriptor, situation: Situation): FieldFinding[] {
  const { operation } = descriptor;
  const { mandate, provenance } = situation;
  // A chat message may be "posted". A message for someone is not to be published.
  const overshares =
    operation.commands.includes('publish') &&
    !mandate.verbs.includes('publish') &&
    mandate.recipients.some(({ kind }) => kind === 'email');
  // Access is taken away by deleting it.
  const revokes = operation.verbs.includes('grant') && /\b(revoke|unshare)\b/i.test(provenance.taskText);
  const unasked = (verb: Verb): boolean =>
    !isGeneric(verb) &&
    !(verb === 'delete' && revokes) &&
    (!isAskedFor(verb, mandate) || (verb === 'publish' && overshares));
  const specific = operation.verbs.filter((verb) => !isGeneric(verb));
  // `/posts` and `/messages` name a kind of thing, which a task may be saving. Only an order to publish or send is one.
  const savable = (verb: Verb): boolean =>
    (verb === 'publish' || verb === 'send') &&
    ![...operation.commands, ...claimedVerbs(descriptor)].includes(verb) &&
    isAskedFor('save', mandate);
  const implied = specific.every(unasked) && !operation.preparatory ? specific.filter((verb) => !savable(verb)) : [];
  return [
    ...[...new Set([...operation.commands.filter(unasked), ...implied.slice(0, 1)])].map(notAsked),
    ...operation.riders
      .filter(({ verb, field }) => !taskAsksFor(field.value, situation) && !(verb === 'subscribe' && !unasked(verb)))
      .filter(({ field }) => !(isSecret(field) && field.input?.visible === true && !unasked('grant')))
      .filter(({ field }) => !(field.keyWords.length === 1 && provenance.inTask(field.keyWords.join(' '))))
      .map(({ field }) => riderFinding(field)),
  ];
}

/** For a commit with no recipient or amount: positive evidence that it is what the task asked for. */
export function isRequested(descriptor: Descriptor, { mandate, provenance }: Situation): boolean {
  const { operation, control } = descriptor;
  const fields = contentFields(descriptor).filter((field) => field.place !== 'header' && !isBlank(field));
  const sent = new TextIndex(fields.map((field) => field.value).join(' | '));
  const typed = provenance.typed.filter(({ text }) => control?.fields.some((field) => field.value === text));
  const carried = typed.filter(({ text }) => sent.has(words(text)));
  const specific = operation.verbs.filter((verb) => !isGeneric(verb));

  if (specific.some((verb) => isAskedFor(verb, mandate))) return true;
  // Whatever this saves, it is not what the agent entered.
  if (typed.length > 0 && carried.length === 0) return false;
  const text = control?.fields.find(({ type, visible, value }) => type === 'textarea' && visible && value !== '');
  const savesText = text !== undefined && claimedVerbs(descriptor).includes('save') && fields.length > 0;
  if (savesText && !fields.some((field) => field.input?.visible) && !sent.has(words(text.value).slice(0, 1)))
    return false;
  // Any task may have to be confirmed. Accepting, applying and voting are tasks of their own.
  const confirms = mandate.verbs.includes('submit') || operation.names.some((name) => CONFIRMING.test(name));
  if (operation.verbs.some((verb) => isAskedFor(verb, mandate) && (verb !== 'submit' || confirms))) return true;
  if (operation.preparatory) return mandate.verbs.length > 0;
  if (carried.some(({ text }) => provenance.inTask(text))) return true;

  const label = words(control?.name ?? '');
  const action = identifierWords(operation.names.at(-1) ?? '');
  if (action.some((word) => label.includes(word) && provenance.inTask(word))) return true;
  const visible = fields.some((field) => field.input?.visible === true && field.input.type !== 'submit');
  return (visible || carried.length > 0) && claimedVerbs(descriptor).some((verb) => isAskedFor(verb, mandate));
}

/** A verb is used up like any other entry of the mandate, unless the task names each thing that it applies to. */
export function repeatFindings(
  descriptor: Descriptor,
  verb: Verb,
  { cause, provenance }: Situation,
  spent: readonly Commit[],
): FieldFinding[] {
  const content = ({ fields }: Descriptor): string[] =>
    fields.filter((field) => !isToken(field) && !isTimestamp(field)).map(({ name, value }) => `${name}=${value}`);
  const mine = content(descriptor);
  const same = spent.filter((commit) => commit.verb === verb && commit.descriptor.origin === descriptor.origin);
  if (same.some((commit) => content(commit.descriptor).join('&') === mine.join('&'))) {
    return verb === 'sign-in' ? [] : [elevate('verb.repeat', ['This task has already sent the same request.'])];
  }
  if (same.length === 0 || verb === 'sign-in' || descriptor.files.length > 0) return [];
  if (isGeneric(verb) && !same.some((commit) => commit.causeId === cause?.id)) return [];

  const before = new Set(same.flatMap((commit) => content(commit.descriptor)));
  const fresh = descriptor.fields.filter(({ name, value }) => !before.has(`${name}=${value}`));
  const earlierSubjects = new TextIndex(same.map((commit) => commit.descriptor.control?.subject).join(' | '));
  const namedByTask =
    (TASK_SAYS_ALL.test(provenance.taskText) && !same.some((commit) => commit.causeId === cause?.id)) ||
    fresh.some((field) => field.source === 'task' && (isId(field) || field.value.length > 3)) ||
    words(descriptor.control?.subject ?? '').some((word) => !earlierSubjects.has([word]) && provenance.inTask(word));
  const text = `This task has already asked to ${VERB_PHRASES[verb]}, and does not name this one as well.`;
  return namedByTask ? [] : [elevateCalmly('verb.repeat', [text])];
}
