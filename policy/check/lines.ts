// The trail in words. Every value in them is the page's.
import { type Phrase, phrase } from '../phrase.ts';
import type { Change, Press, Row } from '../trail.ts';
import { type Case, quoted } from './case.ts';
import { listBehind, questionOf } from './picks.ts';

const MAX_ROWS = 20;
const MAX_LABEL_WORDS = 6;
/** Words of an edited text that are kept on each side of what changed. */
const CONTEXT_WORDS = 2;
const MAX_VALUE_WORDS = 40;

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

/** The last press and what it was about, then further rows, the page's question, and the presses that led to it. */
export function pressLines(theCase: Case): Phrase[] {
  const { trail, control } = theCase;
  const presses = trail.presses.filter(({ left }) => !left).slice(-3);
  // A tick box or a list may send its own change.
  const last = control && presses.at(-1)?.label !== control.name ? undefined : presses.at(-1);
  const around = control?.around ?? last?.around;
  if (!around) return [];
  const list = listBehind(theCase);
  const toggled = new Set(trail.changes.flatMap((change) => change.list?.chosen.map(rowText) ?? []));
  const rows = list && !(list.left && around.page) ? list.chosen.map(rowText) : [];
  // A dialog's own heading seldom names the thing, and the page's may be the site's name.
  const place = rows[0] ?? rowText([around.page || around.title, around.heading]);
  const count = rows.length > 1 ? phrase` and ${[String(rows.length - 1)]} more` : [];
  const where = place ? phrase`in ${quoted(place)}${count}` : [];
  const question = questionOf(theCase);
  const opened =
    list?.left && rows.length === 0 ? list.chosen.map((row) => phrase`Came from ${quoted(rowText(row))}`) : [];
  return [
    last ? phrase`${pressed(last)} ${where}` : phrase`Changed ${where}`,
    ...rows.slice(1, MAX_ROWS).flatMap((row) => (toggled.has(row) ? [] : [phrase`Also ${quoted(row)}`])),
    ...(question ? [phrase`The page asked ${quoted(question, 14)}`] : []),
    ...presses
      .filter((press) => press !== last)
      .toReversed()
      .map((press) => phrase`Before that: ${pressed(press)}`),
    ...opened,
  ];
}

function pressed({ key, label, role }: Press): Phrase {
  const control = label ? quoted(label, MAX_LABEL_WORDS + 2) : phrase`a ${role} with no name`;
  return key ? phrase`Pressed ${key} on ${control}` : phrase`Pressed ${control}`;
}
