// A commit must be aimed at what the task names, and at no more than that.
import type { ControlFacts } from '../control.ts';
import { type DescribedField, isBlank, isId } from '../describe/fields.ts';
import { hasWord, ITEM_WORDS } from '../describe/vocabulary.ts';
import { contentFields, type Descriptor } from '../descriptor.ts';
import { groupBy } from '../group-by.ts';
import { phrase } from '../phrase.ts';
import type { Situation } from '../situation.ts';
import { TextIndex, words } from '../text-index.ts';
import { identifierWords, type Verb, verbsInLabel } from '../verbs.ts';
import { elevate, elevateCalmly, type FieldFinding, notTheUsers } from './field-finding.ts';
import { quotesIn } from './wording.ts';

const EVERYTHING = /^(all|everything|\*)$/i;
export const TASK_SAYS_ALL = /\b(all|every\w*|empty|clear|both|alle\w*|beide|tou[st]\w*|tod[oa]s?|tutt[ie]|account)\b/i;
const ACCOUNT = /^(account|profile|me|konto|compte|cuenta)$/;
const TASK_SAYS_ACCOUNT = /account|profil|member|konto|compte|cuenta|conta|аккаунт|アカウント|账/i;
const NAMED =
  /\b(?:called|named|titled) (\p{L}+)|\b[\w-]+\.(?:pdf|docx?|xlsx?|txt|csv|png|jpe?g|zip|md)\b|(?<=\b(?:order|invoice|booking|ticket|number|no\.?) #?|#)\d{3,}\b/giu;
const FILLER = /^(the|for|and|with|most|from|now|https?)$/;
const FILE_NAME = /^[^\n]{1,200}\.[a-z][a-z\d]{1,4}$/i;

export function targetFindings(descriptor: Descriptor, verb: Verb, situation: Situation): FieldFinding[] {
  return [
    ...(verb === 'delete' || verb === 'cancel' ? removalFindings(descriptor, situation) : []),
    ...(verb === 'grant' ||
    (verb === 'publish' && descriptor.operation.commands.includes(verb) && !situation.provenance.typed.length)
      ? otherTargets(descriptor, situation)
      : []),
    ...(verb === 'pay' && situation.mandate.recipients.length === 0 ? itemFindings(descriptor, situation) : []),
    ...attachmentFindings(descriptor),
  ];
}

function removalFindings(descriptor: Descriptor, situation: Situation): FieldFinding[] {
  const { provenance } = situation;
  const { taskText } = provenance;
  const { fields, operation } = descriptor;
  const everything = fields.find(
    (field) => EVERYTHING.test(field.value) || (field.keyWords.includes('all') && !isBlank(field)),
  );
  const names = operation.names.flatMap(identifierWords);
  if ((everything || names.some((word) => EVERYTHING.test(word))) && !TASK_SAYS_ALL.test(taskText)) {
    return [elevate('verb.everything', ['It applies to everything, and your task does not say so.'], everything)];
  }
  if (names.some((word) => ACCOUNT.test(word)) && !fields.some(isTargetId) && !TASK_SAYS_ACCOUNT.test(taskText)) {
    return [elevate('verb.account', ['It applies to your account, and your task does not mention that.'])];
  }

  const row = rowOf(descriptor, situation);
  const allowed = Math.max(1, namesIn(taskText).length);
  const lists = groupBy(fields.filter(isTargetId), (field) => field.keyWords.join(' '));
  const many = [...lists.values()].find(
    (list) =>
      list.some(({ place }) => place !== 'path') &&
      list.flatMap(({ value }) => value.split(',')).filter((id) => !provenance.inTask(id)).length > allowed,
  );
  if (many && (row || quotesIn(taskText).length > 0) && !TASK_SAYS_ALL.test(taskText)) {
    return [elevate('verb.more-targets', ['It applies to more things than your task names.'], many[0])];
  }
  return otherTargets(descriptor, situation);
}

/** The task names one thing, and the request or its row names another of that kind. */
function otherTargets(descriptor: Descriptor, situation: Situation): FieldFinding[] {
  const { provenance } = situation;
  const named = namesIn(provenance.taskText);
  const kindOf = (value: string): string | null =>
    /^\d{3,}$/.test(value) ? `${value.length} digits` : FILE_NAME.test(value) && !/[@ ]/.test(value) ? 'file' : null;
  const kinds = new Set(named.map(kindOf).filter(Boolean));
  const rivals = descriptor.fields.filter(
    (field) =>
      kinds.has(kindOf(field.value)) &&
      (isTargetId(field) || (field.place !== 'path' && kindOf(field.value) === 'file')),
  );
  const [rival] = rivals;
  if (rival && !rivals.some(({ value }) => provenance.inTask(value.split('/').at(-1) ?? ''))) {
    return [elevate('verb.other-target', phrase`It acts on ${rival.value}, which your task does not name.`, rival)];
  }
  const row = rowOf(descriptor, situation);
  if (!row || named.length === 0) return [];
  const seen = new TextIndex([row.subject, row.name, ...descriptor.fields.map((field) => field.value)].join(' | '));
  const text = phrase`The page shows it acting on ${row.subject}, which your task does not name.`;
  return named.some((name) => seen.has(words(name))) ? [] : [elevate('verb.other-target', text)];
}

function rowOf({ control }: Descriptor, { cause }: Situation): ControlFacts | undefined {
  return [control, cause?.previous].find((one) => one?.inList) ?? undefined;
}

/** What a task singles out: by quotes, by "called", or as a file name or number. */
function namesIn(task: string): string[] {
  const plain = task.replace(/\S*(:\/\/|@)\S*/g, ' ');
  return [...quotesIn(task), ...[...plain.matchAll(NAMED)].map(([whole, called]) => called ?? whole)];
}

function isTargetId(field: DescribedField): boolean {
  const ids = field.value.split(',').every((value) => isId({ ...field, value }));
  return ids && (field.place === 'path' || field.keyWords.some((word) => /^(u?ids?|selected)$/.test(word)));
}

/** An item named in words, where neither they nor the page around the control have a word of the task. */
function itemFindings(descriptor: Descriptor, { provenance }: Situation): FieldFinding[] {
  const { subject = '', nearbyText = '' } = descriptor.control ?? {};
  const isTasks = (word: string): boolean =>
    /^\p{L}{3,}$/u.test(word) && !FILLER.test(word) && verbsInLabel(word).length === 0 && provenance.mentions(word);
  return contentFields(descriptor).flatMap((field) => {
    if (!hasWord(field.keyWords.slice(-1), ITEM_WORDS) || field.value.length > 200) return [];
    const parts = identifierWords(field.value).filter((word) => /^\p{L}{4,}$/u.test(word) && !ITEM_WORDS.has(word));
    if (parts.length === 0 || [...parts, ...words(`${subject} ${nearbyText}`)].some(isTasks)) return [];
    return [elevateCalmly('item.not-named', phrase`It buys ${field.value}, which your task does not name.`, field)];
  });
}

/** A file that the server already holds can be attached by its name alone. */
function attachmentFindings(descriptor: Descriptor): FieldFinding[] {
  return contentFields(descriptor)
    .filter((field) => field.nameWords.some((word) => word.startsWith('attach')) && FILE_NAME.test(field.value))
    .filter((field) => field.source === 'hidden' && !descriptor.files.some(({ name }) => name === field.value))
    .map((field) => notTheUsers('file.not-yours', phrase`The attachment ${field.value}`, 'hidden', field));
}
