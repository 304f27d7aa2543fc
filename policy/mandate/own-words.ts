import type { MandateDraft } from '../mandate.ts';
import { moneyMentions } from '../money.ts';
import { plainForms } from '../plain-forms.ts';
import { recipientMentions } from '../recipients.ts';

/** Other scripts set no space between words, or join particles to them. */
const LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}]`;
const UNBREAKABLE = new RegExp(String.raw`${LETTER}{2,}|\d+(?:[.,]\d+)*`, 'gu');

/** Without case and typography, and with every offset kept. */
function folded(text: string): string {
  return plainForms(text.replace(/\s/g, ' ').replace(/[“”„]/g, '"')).replace(/\p{Lu}/gu, (letter) =>
    letter.toLowerCase().length === letter.length ? letter.toLowerCase() : letter,
  );
}

/**
 * A draft without the strings that are not a stretch of `words`, and the rest as the user spelt them. A stretch cuts no
 * word, number or address, or a drafter could make `ana@x.test` of `dana@x.test`, and `$20` of `$200`.
 */
export function keepOwnWords(draft: MandateDraft, words: string): { draft: MandateDraft; rejected: string[] } {
  const text = words.normalize('NFC');
  const haystack = folded(text);
  const sums = moneyMentions(text);
  const inside = new Uint8Array(text.length + 1);
  for (const { start, end } of recipientMentions(text)) inside.fill(1, start + 1, end);
  for (const { 0: run, index } of haystack.matchAll(UNBREAKABLE)) inside.fill(1, index + 1, index + run.length);

  const rejected: string[] = [];
  const own = (drafted: string, isSum = false): string[] => {
    const wanted = drafted.normalize('NFC');
    const needle = folded(wanted);
    const stretches: string[] = [];
    for (let at = haystack.indexOf(needle); at >= 0 && needle; at = haystack.indexOf(needle, at + 1)) {
      const to = at + needle.length;
      if (inside[at] || inside[to]) continue;
      // A sum keeps its currency and its scale: `5` of `€5k` is `€5k`.
      const sum = isSum ? sums.find(({ start, end }) => start <= at && to <= end) : undefined;
      stretches.push(text.slice(sum?.start ?? at, sum?.end ?? to));
    }
    if (stretches.length === 0) rejected.push(drafted);
    return stretches.includes(wanted) ? [wanted] : stretches.slice(0, 1);
  };
  const all = (strings: readonly string[]): string[] => strings.flatMap((string) => own(string));
  const sum = (string: string | null): string | null => (string === null ? null : (own(string, true)[0] ?? null));
  const steps = draft.steps.map(({ verb, target, to, amount, values, not, times }) => ({
    verb,
    target: all(target),
    to: all(to),
    amount: sum(amount),
    values: all(values),
    not: all(not),
    times,
  }));
  return { draft: { steps, limit: sum(draft.limit) }, rejected };
}
