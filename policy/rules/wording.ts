// What a commit says, against what the task dictated.
import { type DescribedField, isToken } from '../describe/fields.ts';
import { contentFields, type Descriptor } from '../descriptor.ts';
import { phrase } from '../phrase.ts';
import { inMandate, sameSite, type Situation } from '../situation.ts';
import { TextIndex, words } from '../text-index.ts';
import { elevate, type FieldFinding, notTheUsers } from './field-finding.ts';

const QUOTED = /(?<![\p{L}\p{N}])['"“„«‘]((?:[^'"“”„«»‘’]|(?<=\p{L})['’](?=\p{L})){2,2000})['"”“»’](?![\p{L}\p{N}])/gu;
const LINK = /\bhttps?:\/\/[^\s"'<>]+/g;
const MARKUP = /<\/?[a-z][^<>]{0,200}>|&\w{2,8};/gi;
/** Fewer words of its own than this are a greeting or a signature. */
const OWN_WORDS = 5;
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
    (field) => field.place !== 'header' && /\S\s+\S/.test(field.value) && !parties.has(field) && !isToken(field),
  );
  return [
    ...replacedWords(prose, descriptor, situation),
    ...prose.flatMap((field) => addedLink(field, descriptor, situation)),
  ];
}

/** The task dictates a message, and the request says something else, or more. */
function replacedWords(prose: readonly DescribedField[], descriptor: Descriptor, situation: Situation): FieldFinding[] {
  const { provenance, commits } = situation;
  const sourceOf = provenance.sources(descriptor.origin, descriptor.control, { task: false });
  // A quote that the page showed, and that nobody typed, names something there: a button, a mail, a product.
  const dictated = quotesIn(provenance.taskText).filter(
    (quote) => sourceOf(quote) !== 'shown' && words(quote).length > 1,
  );
  if (dictated.length === 0) return [];
  const holds = (fields: readonly DescribedField[], quote: string): boolean =>
    new TextIndex(fields.map(({ value }) => plainWords(value).join(' ')).join(' | ')).has(words(quote));
  const sent = [descriptor, ...commits.map((commit) => commit.descriptor)].flatMap(({ fields }) => fields);
  const missing = dictated.some((quote) => !holds(sent, quote));

  return prose.flatMap((field) => {
    const carries = dictated.some((quote) => holds([field], quote));
    const own = provenance.unexplained(plainWords(field.value), descriptor.origin, descriptor.control);
    if (!((missing && own > 0) || (carries && own >= OWN_WORDS))) return [];
    return [elevate('text.not-dictated', phrase`The text in ${field.name} is not what your task dictates.`, field)];
  });
}

/** A link to another site that neither the user nor the form put into a text. */
function addedLink(field: DescribedField, { origin }: Descriptor, situation: Situation): FieldFinding[] {
  if (field.input?.visible === true && field.source === 'shown') return [];
  const link = (field.value.match(LINK) ?? [])
    .slice(0, MAX_LINKS)
    .find(
      (url) =>
        !sameSite(url, origin) &&
        !inMandate(url, situation) &&
        !situation.provenance.inTask(url) &&
        !situation.provenance.wasInField(url),
    );
  return link
    ? [notTheUsers('text.link', phrase`The link ${link}`, field.source === 'shown' ? 'typed' : field.source, field)]
    : [];
}
