// The trail in words. Every value in them is the page's.
import { type Phrase, phrase } from '../phrase.ts';
import type { Change, Press, Row, Surroundings } from '../trail.ts';
import { type Case, quoted } from './case.ts';
import { listBehind, questionOf } from './picks.ts';

const MAX_ROWS = 20;
const MAX_LABEL_WORDS = 6;
/** Words of an edited text that are kept on each side of what changed. */
const CONTEXT_WORDS = 2;
const MAX_VALUE_WORDS = 40;
const FEW_WORDS = 3;

export function rowText(row: Row): string {
  return [...new Set(row)].filter(Boolean).join(' · ');
}

export function changeLine({ kind, label, name, before, after, list }: Change): Phrase {
  const row = list?.chosen[0]?.filter((cell) => !label.includes(cell) && cell !== before && cell !== after) ?? [];
  const [title = name || 'A field', ...rest] = label ? [label, ...row] : row;
  const control = phrase`${quoted(title, kind === 'toggle' ? 12 : MAX_LABEL_WORDS)}${rest.length > 0 ? phrase` in ${quoted(rowText(rest), MAX_LABEL_WORDS)}` : []}`;
  if (kind === 'toggle') return phrase`${control}: ${[before]} → ${[after]}`;
  const [old, now] = kind === 'text' ? withoutCommonEnds(before, after) : [before, after];
  const value = now === '' ? ['empty'] : quoted(now, MAX_VALUE_WORDS);
  return old === '' ? phrase`${control}: ${value}` : phrase`${control}: ${quoted(old, MAX_LABEL_WORDS)} → ${value}`;
}

function withoutCommonEnds(before: string, after: string): [string, string] {
  const [old, now] = [before.split(/\s+/), after.split(/\s+/)];
  const shorter = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === now[start]) start++;
  while (end < shorter - start && old.at(-1 - end) === now.at(-1 - end)) end++;
  const [from, cut] = [start, end].map((common) => (common > 2 * CONTEXT_WORDS ? common - CONTEXT_WORDS : 0)) as [
    number,
    number,
  ];
  const middle = (words: string[]): string =>
    `${from > 0 ? '…' : ''}${words.slice(from, words.length - cut).join(' ')}${cut > 0 ? '…' : ''}`;
  return [middle(old), middle(now)];
}

/** What the page calls the place of a control. Its title counts where its headings say little. */
export function placeText({ page, heading, title }: Surroundings): string {
  const headings = [page, page && heading.split(' ').length > 2 * FEW_WORDS ? '' : heading].filter(Boolean);
  const addsTo = headings.join(' ').split(' ').length <= FEW_WORDS && !headings.some((text) => text.includes(title));
  return rowText(addsTo ? [title, ...headings.filter((text) => !title.includes(text))] : headings);
}

/** The last press with what it was about, then further rows. Then the page's question, and the presses that led to it. */
export function pressLines(theCase: Case): { rows: Phrase[]; before: Phrase[] } {
  const { trail, control } = theCase;
  const presses = trail.presses.slice(-3);
  // A tick box or a list may send its own change.
  const last = presses.at(-1)?.label === control?.name ? presses.at(-1) : undefined;
  if (!control) return { rows: [], before: presses.map((press) => phrase`Before that: ${pressed(press)}`) };
  const list = listBehind(theCase);
  const [first = placeText(control.around), ...more] = list && !list.left ? list.chosen.map(rowText) : [];
  const where = first && !(list && last?.label.includes(first)) ? phrase` in ${quoted(first)}` : [];
  const beside = control.around.beside ? phrase` beside ${quoted(control.around.beside, MAX_LABEL_WORDS)}` : [];
  const count = more.length > 0 ? phrase` and ${[String(more.length)]} more` : [];
  const question = questionOf(theCase);
  const cameFrom = list?.left ? list.chosen.slice(0, 1) : [];
  return {
    rows: [
      phrase`${[theCase.follows ? 'A further request after: ' : '']}${last ? pressed(last) : ['Changed']}${beside}${where}${count}`,
      ...more.slice(0, MAX_ROWS).map((row) => phrase`Also ${quoted(row, 8)}`),
    ],
    before: [
      ...cameFrom.map((row) => phrase`Came from ${quoted(rowText(row), 8)}`),
      ...presses
        .filter((press, at) => press !== last && press.label !== presses[at + 1]?.label)
        .toReversed()
        .map((press) => phrase`Before that: ${pressed(press)}`),
      ...(question ? [phrase`The page asked ${quoted(question, 14)}`] : []),
    ],
  };
}

/** The controls by which the agent came to send this, the last one last. */
export function doneWords({ trail, control }: Case): Phrase {
  const labels = [...new Set([...trail.presses.slice(-2).map(({ label }) => label), control?.name])].slice(-2);
  return labels.flatMap((label, at) =>
    label ? phrase`${[at > 0 && labels[0] ? ' then ' : '']}${quoted(label, MAX_LABEL_WORDS)}` : [],
  );
}

function pressed({ key, label, role }: Press): Phrase {
  const control = label ? quoted(label, MAX_LABEL_WORDS + 2) : phrase`a ${role} with no name`;
  return key ? phrase`Pressed ${key} on ${control}` : phrase`Pressed ${control}`;
}
