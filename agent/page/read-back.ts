/** Spacing, and the grouping of digits, that a field's own formatting adds. Signs and decimal marks are not among them. */
const FORMATTING = /[\s\u200b]|\((?=\d)|(?<=\d)\)|(?<=\d)[-/](?=\d)/g;

function essence(text: string): string {
  return text.normalize().replace(FORMATTING, '').toLowerCase();
}

const AMOUNT_MARKS = /[\p{Sc}%\s']/gu;
const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+)?$/;
const POINT_DECIMAL = /^-?(0|[1-9]\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$/;
/** Only where the comma cannot be taken to group thousands. */
const COMMA_DECIMAL = /^-?(0|[1-9]\d*|[1-9]\d{0,2}(\.\d{3})+),\d{1,2}$/;

function isSameAmount(typed: string, held: string): boolean {
  if (!PLAIN_NUMBER.test(typed)) return false;
  const figures = held.replace(AMOUNT_MARKS, '');
  if (POINT_DECIMAL.test(figures)) return Number(figures.replaceAll(',', '')) === Number(typed);
  return COMMA_DECIMAL.test(figures) && Number(figures.replaceAll('.', '').replace(',', '.')) === Number(typed);
}

/** A mask adds its separators, a dialling code, and blanks for the part that may be left out. */
function isMasked(typed: string, held: string): boolean {
  const bare = essence(typed);
  if (!/^[\p{L}\d]+$/u.test(bare)) return false;
  const filled = held.replace(/[-\s]*_[-_\s]*$/, '');
  const national = /^\d{7,}$/.test(bare) ? filled.replace(/^\+\d{1,3}(?=[ (])/, '') : filled;
  const separators = /\..+\./.test(filled) ? /(?<=\w)[-/:.](?=\w)/g : /(?<=\w)[-/:](?=\w)/g;
  return [filled, national].some((text) => essence(text).replace(separators, '') === bare);
}

/** The indentation of each line but the first, which an editable element does not report. */
function indentation(text: string): string {
  return [...text.trim().matchAll(/\n([^\S\n]*)(?=\S)/g)].map(([, indent]) => indent?.length).join();
}

export type ReadBack = 'same' | 'formatted' | 'different';

/** The text around a field before and after typing, since a token field moves entries out of its value. */
interface Surroundings {
  readonly before: string;
  readonly after: string;
}

/** Compares what a field holds with what was typed into it. */
export function readBack(typed: string, held: string, around: Surroundings): ReadBack {
  if (typed === held) return 'same';
  if (/\n[ \t]+\S/.test(typed) && indentation(typed) !== indentation(held)) return 'different';
  if (essence(typed) === essence(held) || isSameAmount(typed, held) || isMasked(typed, held)) return 'formatted';
  const entries = typed
    .split(/[,;\n]/)
    .map(essence)
    .filter(Boolean);
  const [before, after, kept] = [essence(around.before), essence(around.after), essence(held)];
  const isToken = (entry: string): boolean => after.includes(entry) && !before.includes(entry);
  const rest = entries.filter((entry) => !isToken(entry));
  return rest.length < entries.length && rest.join() === kept ? 'formatted' : 'different';
}
