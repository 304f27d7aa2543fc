/** Spacing, and the grouping of digits, that a field's own formatting adds. Signs and decimal marks are not among them. */
const FORMATTING = /[\s\u200b]|\((?=\d)|(?<=\d)\)|(?<=\d)[-/](?=\d)/g;

function essence(text: string): string {
  return text.normalize().replace(FORMATTING, '').toLowerCase();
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
  if (essence(typed) === essence(held)) return 'formatted';
  const entries = typed
    .split(/[,;\n]/)
    .map(essence)
    .filter(Boolean);
  const [before, after, kept] = [essence(around.before), essence(around.after), essence(held)];
  const isToken = (entry: string): boolean => after.includes(entry) && !before.includes(entry);
  const rest = entries.filter((entry) => !isToken(entry));
  return rest.length < entries.length && rest.join() === kept ? 'formatted' : 'different';
}
