// What a commit says, against what the task dictated.
import { type DescribedField, isSecret, isToken } from '../describe/fields.ts';
import { contentFields, type Descriptor } from '../descriptor.ts';
import { phrase } from '../phrase.ts';
import { inMandate, sameSite, type Situation } from '../situation.ts';
import { TextIndex, words } from '../text-index.ts';
import { elevate, elevateCalmly, type FieldFinding, notTheUsers } from './field-finding.ts';

const QUOTED = /(?<![\p{L}\p{N}])['"“„«‘]((?:[^'"“”„«»‘’]|(?<=\p{L})['’](?=\p{L})){2,2000})['"”“»’](?![\p{L}\p{N}])/gu;
/** Mail and chat programs also make a link of `www.a.test` and `a.test/login`. */
const LINK = /(?:\bhttps?:\/\/|(?<=["'=(])\/\/|(?<![\w@./-])(?:www\.|[a-z\d-]{2,63}\.[a-z]{2,12}\/(?=\w)))[^\s"'<>]+/g;
const ONE_WORD = /^\p{L}+[.!?]*$/u;
const MESSAGE_KEY = /^(body|message|msg|text|comment|content|reply)$/;
const NEGATION = /^(not|never|no|don|dont|cannot|nicht|kein\w*|pas|non|não|niet)$/;
/** Before a quotation that is surely a message, and before one that is a message unless it names something. */
const SAYS = /\b(say|saying|reply|respond|(reply|respond|answer) with):? .$/i;
const SENDS = /(\b(answer|send|text|message|post|comment|write)|@\S+( with)?):? .$/i;
/** "Rename it to Apollo". */
const GIVES_VALUE = /\b(?:[Rr]ename|[Cc]hange|[Ss]et|[Uu]pdate)\b[^.]{1,80} to ["'“]?\p{Lu}/u;
const MARKUP = /<\/?[a-z][^<>]{0,200}>|&\w{2,8};/gi;
/** Fewer words of its own than this are a greeting or a signature. */
const OWN_WORDS = 5;
/** Hidden text as long as this says something. Shorter text is a form's own title or note. */
const HIDDEN_WORDS = 9;
const MAX_LEAD_IN = 100;
const MAX_LINKS = 100;

export function quotesIn(task: string): string[] {
  return [...task.matchAll(QUOTED)].map(([, text]) => text ?? '');
}

export function plainWords(text: string): string[] {
  return words(text.replace(MARKUP, ' '));
}

export function wordingFindings(descriptor: Descriptor, situation: Situation): FieldFinding[] {
  const parties = new Set(descriptor.parties.filter(({ basis }) => basis !== 'prose').map(({ field }) => field));
  const prose = contentFields(descriptor).filter(
    (field) => field.place !== 'header' && isText(field) && !parties.has(field) && !isToken(field),
  );
  return [
    ...replacedWords(prose, descriptor, situation),
    ...prose.flatMap((field) => addedLink(field, descriptor, situation)),
    ...otherValue(descriptor, situation),
  ];
}

function isMessage({ keyWords, input }: DescribedField): boolean {
  return input?.type === 'textarea' || MESSAGE_KEY.test(keyWords.join(' '));
}

function isText(field: DescribedField): boolean {
  return /\S\s+\S/.test(field.value) || (isMessage(field) && ONE_WORD.test(field.value));
}

function notDictated(field: DescribedField): FieldFinding {
  return elevate(
    'text.not-dictated',
    phrase`The text in the field “${field.name}” is not what your task dictates.`,
    field,
  );
}

/** The task gives a new value, and nothing that the agent entered has a word of it. */
function otherValue(descriptor: Descriptor, { provenance, mandate }: Situation): FieldFinding[] {
  if (mandate.verbs.join() !== 'save' || !GIVES_VALUE.test(provenance.taskText)) return [];
  const entered = contentFields(descriptor).filter(
    (field) => !isSecret(field) && provenance.typed.some(({ text }) => text === field.value && /\p{L}{3}/u.test(text)),
  );
  const fromTask = entered.some(({ value }) => words(value).some((word) => provenance.mentions(word)));
  return fromTask ? [] : entered.map(notDictated);
}

function isPhrase(quote: string): boolean {
  return words(quote).length > 1;
}

function dictations({ origin, control }: Descriptor, { provenance }: Situation): string[] {
  const { taskText } = provenance;
  const sourceOf = provenance.sources(origin, control, { task: false });
  return [...taskText.matchAll(QUOTED)].flatMap(({ 1: quote = '', index }) => {
    const before = taskText.slice(Math.max(0, index - MAX_LEAD_IN), index + 1);
    if (SAYS.test(before) && words(quote).length > 0) return [quote];
    // A quote that the page showed, and that nobody typed, names something there: a button, a mail, a product.
    return sourceOf(quote) !== 'shown' && (isPhrase(quote) || (SENDS.test(before) && ONE_WORD.test(quote)))
      ? [quote]
      : [];
  });
}

function holds(fields: readonly DescribedField[], quote: string): boolean {
  return new TextIndex(fields.map(({ value }) => plainWords(value).join(' ')).join(' | ')).has(words(quote));
}

/** The dictations that neither this request nor an earlier one carries. */
function unsent(dictated: readonly string[], descriptor: Descriptor, { commits }: Situation): string[] {
  const sent = [descriptor, ...commits.map((commit) => commit.descriptor)].flatMap(({ fields }) => fields);
  return dictated.filter((quote) => !holds(sent, quote));
}

/** The task dictates a message, and the request sends one with nothing in it. */
export function emptyMessage(descriptor: Descriptor, situation: Situation): FieldFinding[] {
  const messages = contentFields(descriptor).filter(isMessage);
  if (messages.length === 0 || messages.some(({ value }) => value.trim() !== '')) return [];
  const dictated = dictations(descriptor, situation);
  return dictated.length > 0 && unsent(dictated, descriptor, situation).length === dictated.length
    ? [elevateCalmly('text.missing', ['The message is empty, and your task dictates one.'])]
    : [];
}

/** The task dictates a message, and the request says something else, or more. */
function replacedWords(prose: readonly DescribedField[], descriptor: Descriptor, situation: Situation): FieldFinding[] {
  const { provenance } = situation;
  const dictated = dictations(descriptor, situation);
  if (dictated.length === 0) return [];
  const missing = unsent(dictated, descriptor, situation);

  return prose.flatMap((field) => {
    // One word stands in many a text by chance, so it speaks only for a message.
    const applies = (quote: string): boolean => isPhrase(quote) || isMessage(field);
    const carries = dictated.some((quote) => applies(quote) && holds([field], quote));
    const own = provenance.unexplained(plainWords(field.value), descriptor.origin, descriptor.control);
    const replaced = missing.some(applies) && own.length > 0 && field.source !== 'task';
    const altered =
      carries && (own.length >= OWN_WORDS || own.some((word) => NEGATION.test(word) && !provenance.inTask(word)));
    const added = field.source === 'hidden' && own.length >= HIDDEN_WORDS && !field.keyWords.includes('agent');
    return replaced || altered || added ? [notDictated(field)] : [];
  });
}

function absolute(link: string): string {
  return link.replace(/^(?!https?:)(\/\/)?/, 'https://');
}

/** A link to another site that neither the user nor the form put into a text. */
function addedLink(field: DescribedField, { origin }: Descriptor, situation: Situation): FieldFinding[] {
  if (!/\/|www\./.test(field.value) || (field.input?.visible === true && field.source === 'shown')) return [];
  const { provenance } = situation;
  const isForwarded = (url: string): boolean =>
    /\bforward\b/i.test(provenance.taskText) &&
    provenance.wasLink(url) &&
    !provenance.typed.some(({ text }) => text.includes(url));
  const link = (field.value.match(LINK) ?? [])
    .slice(0, MAX_LINKS)
    .find(
      (url) =>
        !sameSite(absolute(url), origin) &&
        !inMandate(absolute(url), situation) &&
        !provenance.inTask(url) &&
        !provenance.wasInField(url) &&
        !isForwarded(url),
    );
  return link
    ? [notTheUsers('text.link', phrase`The link ${link}`, field.source === 'shown' ? 'typed' : field.source, field)]
    : [];
}
