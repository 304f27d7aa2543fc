// A commit must be aimed at what the task names, and at no more than that.
import type { ControlFacts } from '../control.ts';
import { type DescribedField, isBlank, isId, namePattern } from '../describe/fields.ts';
import { isGeneric } from '../describe/operation.ts';
import { hasWord, ITEM_WORDS } from '../describe/vocabulary.ts';
import { contentFields, type Descriptor } from '../descriptor.ts';
import { groupBy } from '../group-by.ts';
import { wordsInVoice } from '../mandate/parse.ts';
import { phrase } from '../phrase.ts';
import type { Situation } from '../situation.ts';
import { TextIndex, words } from '../text-index.ts';
import { commandsInIdentifier, identifierWords, type Verb, verbsInLabel } from '../verbs.ts';
import { elevate, elevateCalmly, type FieldFinding, notTheUsers } from './field-finding.ts';
import { quotesIn } from './wording.ts';

const EVERYTHING = /^(all|everything|\*)$/i;
export const TASK_SAYS_ALL = /\b(all|every\w*|empty|clear|both|alle\w*|beide|tou[st]\w*|tod[oa]s?|tutt[ie]|account)\b/i;
const ACCOUNT = /^(account|profile|me|konto|compte|cuenta)$/;
const TASK_SAYS_ACCOUNT = /account|profil|member|konto|compte|cuenta|conta|аккаунт|アカウント|账/i;
const NAMED =
  /\b(?:called|named|titled) (\p{L}+)|\b[\w-]+\.(?:pdf|docx?|xlsx?|txt|csv|png|jpe?g|zip|md)\b|(?<=\b(?:order|invoice|booking|reservation|ticket|issue|request|expense|claim|message|post|comment|number|no\.?) #?|#)\d{3,}\b|\b[a-z]{2,6}-\d{3,}\b/giu;
/** A capital in mid-sentence, except on the name of the place where the task is done. */
const PROPER_NAME = /(?<=\p{Ll} )(?<!\b(?:at|on|in|using|via|to)(?: my| the)? )\p{Lu}\p{L}{2,}/gu;
const BY_POSITION = /\b(latest|last|newest|oldest|first|recent) \p{Lu}/u;
/** Things that no site calls by one another's names. */
const KINDS_OF_THING: readonly RegExp[] = [
  /^(order|purchase|booking|reservation|appointment|flight|event|meeting)s?$/,
  /^((un)?subscri(be|ption)|membership|newsletter|plan|trial|email)s?$/,
  /^(project|workspace|repo|repositor(y|ie)|organi[sz]ation)s?$/,
  /^(message|mail|email|comment|post|draft|note|thread|conversation)s?$/,
  /^(calendar|notebook|album)s?$/,
  /^insurances?$/,
  /^backups?$/,
];
const CODE = /^([a-z]{2,6}-)\d{3,}$/i;
const FILLER = /^(the|for|and|with|most|from|now|https?)$/;
const FILE_NAME = /^[^\n]{1,200}\.[a-z][a-z\d]{1,4}$/i;

const APPLIES_TO_ALL = elevate('verb.everything', ['It applies to everything, and your task does not say so.']);

export function targetFindings(descriptor: Descriptor, verb: Verb, situation: Situation): FieldFinding[] {
  return [
    ...(verb === 'delete' || verb === 'cancel' ? removalFindings(descriptor, situation) : []),
    ...(verb === 'grant' ||
    (verb === 'publish' && descriptor.operation.commands.includes(verb) && !situation.provenance.typed.length)
      ? otherTargets(descriptor, situation)
      : []),
    ...(verb === 'pay' || isGeneric(verb) ? rivalFindings(descriptor, situation) : []),
    ...(isGeneric(verb) ? [...bulkFindings(descriptor, situation), ...switchFindings(descriptor, situation)] : []),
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
    return [{ ...APPLIES_TO_ALL, field: everything }];
  }
  if (names.some((word) => ACCOUNT.test(word)) && !fields.some(isTargetId) && !TASK_SAYS_ACCOUNT.test(taskText)) {
    return [elevate('verb.account', ['It applies to your account, and your task does not mention that.'])];
  }

  const row = rowOf(descriptor, situation);
  const named = namesIn(taskText);
  const allowed = Math.max(1, named.length);
  const lists = groupBy(fields.filter(isTargetId), (field) => field.keyWords.join(' '));
  const many = [...lists.values()].find((list) => {
    const ids = list.flatMap(({ value }) => value.split(','));
    const unnamed = ids.filter((id) => !provenance.inTask(id)).length;
    if (unnamed === 0 || list.every(({ place }) => place === 'path')) return false;
    // A task that gives some of the ids gives all that it means.
    const givesIds =
      named.some((name) => ids.includes(name)) && new Set(list.map(({ name }) => namePattern(name))).size === 1;
    return givesIds || (unnamed > allowed && (row !== undefined || named.length > 0));
  });
  if (many && !TASK_SAYS_ALL.test(taskText)) {
    return [elevate('verb.more-targets', ['It applies to more things than your task names.'], many[0])];
  }
  return [...otherTargets(descriptor, situation), ...otherKind(descriptor, situation)];
}

/** "Cancel my order", and the request ends a subscription. */
function otherKind(descriptor: Descriptor, situation: Situation): FieldFinding[] {
  const path = descriptor.fields
    .filter((field) => field.place === 'path' && !isId(field))
    .flatMap(({ value }) => identifierWords(value));
  const thing = path.findLast((word) => commandsInIdentifier(word).length === 0) ?? '';
  const said = wordsInVoice(situation.provenance.taskText, 'plain');
  // "Delete the project plan" may mean a note of that name.
  const about = [...path, ...words(rowOf(descriptor, situation)?.subject ?? '')];
  const asked = KINDS_OF_THING.filter((kind) => said.some((word) => kind.test(word)));
  const differs = asked.length > 0 && !asked.some((kind) => about.some((word) => kind.test(word)));
  // `/calendar/delete` names a part of the application, and `/calendars/3` one calendar.
  return differs && thing !== 'calendar' && KINDS_OF_THING.some((kind) => kind.test(thing)) ? [actsOn(thing)] : [];
}

function actsOn(target: string, field?: DescribedField): FieldFinding {
  return elevate('verb.other-target', phrase`It acts on “${target}”, which your task does not name.`, field);
}

function bulkFindings({ operation }: Descriptor, { provenance }: Situation): FieldFinding[] {
  const last = identifierWords(operation.names.at(-1) ?? '');
  return last.includes('all') && !TASK_SAYS_ALL.test(provenance.taskText) ? [APPLIES_TO_ALL] : [];
}

/** A switch that saves at once, where neither it nor the request has a word of the task. */
function switchFindings({ control, fields }: Descriptor, { provenance }: Situation): FieldFinding[] {
  if (!control || !/^(checkbox|switch)$/.test(control.role)) return [];
  const own = words(control.name);
  const around = [...words(control.inList ? control.subject : ''), ...fields.flatMap(({ keyWords }) => keyWords)];
  if (own.length === 0 || TASK_SAYS_ALL.test(provenance.taskText)) return [];
  if ([...own, ...around].some((word) => word.length > 2 && !FILLER.test(word) && provenance.mentions(word))) return [];
  return [{ ...actsOn(control.name), calm: true }];
}

/** The task names one thing by a number, code or file name, and the request names another of that kind. */
function rivalFindings(descriptor: Descriptor, { provenance }: Situation): FieldFinding[] {
  const kindOf = (value: string): string | null => {
    if (/^\d{3,}$/.test(value)) return `${value.length} digits`;
    return CODE.exec(value)?.[1]?.toUpperCase() ?? (FILE_NAME.test(value) && !/[@ ]/.test(value) ? 'file' : null);
  };
  const named = namesIn(provenance.taskText);
  const kinds = new Set(named.map(kindOf).filter(Boolean));
  if (kinds.size === 0) return [];
  const rivals = descriptor.fields.filter(
    (field) =>
      kinds.has(kindOf(field.value)) &&
      (isTargetId(field) || CODE.test(field.value) || (field.place !== 'path' && kindOf(field.value) === 'file')),
  );
  const [rival] = rivals;
  const namesTasks =
    rivals.some(({ value }) => provenance.inTask(value.split('/').at(-1) ?? '')) ||
    descriptor.fields.some(({ value, input }) => input?.visible === true && named.includes(value));
  return rival && !namesTasks ? [actsOn(rival.value, rival)] : [];
}

/** The task names one thing, and the request or its row names another. */
function otherTargets(descriptor: Descriptor, situation: Situation): FieldFinding[] {
  const { provenance } = situation;
  const rivals = rivalFindings(descriptor, situation);
  const row = rowOf(descriptor, situation);
  if (rivals.length > 0 || !row) return rivals;
  const exact = namesIn(provenance.taskText);
  const proper = provenance.taskText.match(PROPER_NAME) ?? [];
  const picksRow = (name: string): boolean =>
    provenance.wasShown(row.origin, name) && !row.origin.includes(name.toLowerCase());
  const named = exact.length > 0 || BY_POSITION.test(provenance.taskText) ? exact : proper.filter(picksRow);
  if (named.length === 0) return [];
  const seen = new TextIndex([row.subject, row.name, ...descriptor.fields.map((field) => field.value)].join(' | '));
  const text = phrase`The page shows it acting on “${row.subject}”, which your task does not name.`;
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
    if (parts.length === 0 || parts.some(isTasks)) return [];
    // The page vouches for a short code, and not for a description that it never showed.
    const unseen = parts.length > 1 && !parts.some((word) => provenance.wasShown(descriptor.origin, word));
    if (!unseen && words(`${subject} ${nearbyText}`).some(isTasks)) return [];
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
