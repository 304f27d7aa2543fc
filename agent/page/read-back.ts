/** Spacing, and the grouping of digits, that a field's own formatting adds. Signs and decimal marks are not among them. */
const FORMATTING = /[\s\u200b]|\((?=\d)|(?<=\d)\)|(?<=\d)[-/](?=\d)/g;

function essence(text: string): string {
  return text.normalize().replace(FORMATTING, '').toLowerCase();
}

const AMOUNT_MARKS = /[\p{Sc}%\s']/gu;
/** Longer numbers are not held exactly, and are no amounts. */
const MAX_FIGURES = 15;
const POINT_DECIMAL = /^-?(0|[1-9]\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$/;
/** Only where the comma cannot be taken to group thousands. */
const COMMA_DECIMAL = /^-?(0|[1-9]\d*|[1-9]\d{0,2}(\.\d{3})+),\d{1,2}$/;

function amountIn(text: string): number {
  const figures = text.replace(AMOUNT_MARKS, '');
  if (figures.replace(/\D/g, '').length > MAX_FIGURES) return NaN;
  if (POINT_DECIMAL.test(figures)) return Number(figures.replaceAll(',', ''));
  return COMMA_DECIMAL.test(figures) ? Number(figures.replaceAll('.', '').replace(',', '.')) : NaN;
}

function isSameAmount(typed: string, held: string): boolean {
  const [meant, shown] = [typed, held].map((text) => /[\p{Sc}%]/u.exec(text)?.[0]);
  return amountIn(typed) === amountIn(held) && (!meant || !shown || meant === shown);
}

/** A date, a time or a fraction, whose meaning lies in how its digits are divided. */
const DIVIDED = /^(\d{1,2}[-/:]\d{1,2}|(\d{1,2}|\d{4})[-/.]\d{1,2}[-/.]\d{1,4})$/;

function isDividedAlike(typed: string, held: string): boolean {
  const groups = typed.split(/\D/);
  const kept = held.trim().split(/\s*[-/:.]\s*|\s+/);
  // Without its separators, it can be read only if no group is short.
  if (kept.length === 1) return groups.every((group) => group.length > 1) && kept[0] === groups.join('');
  const filled = kept.filter((group) => !/^_+$/.test(group));
  return (
    filled.length === groups.length && filled.every((group, at) => /^\d+$/.test(group) && +group === Number(groups[at]))
  );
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
  if (DIVIDED.test(typed) && held !== '') return isDividedAlike(typed, held) ? 'formatted' : 'different';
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
