// Finds the lines off the screen that hold the task's own words, which saves the planner a search.
import { boxOf, closest, collapse, flatParent, fromDocument, isConnected, isRendered, textContent } from './dom.ts';
import { wordsOf } from './lines.ts';
import type { Line } from './protocol.ts';
import { wholeScope } from './scopes.ts';
import { isShown } from './visibility.ts';
import { Walk } from './walk.ts';

const BLOCK = 'p, li, dd, dt, h1, h2, h3, h4, h5, h6, pre, div, section, article, fieldset, form, body';
/** A term that the page has more often than this singles nothing out. */
const MAX_USES = 12;
const MAX_BLOCKS = 4;
const MAX_BLOCK_LENGTH = 1000;
/** One word of five letters that the page has only once. */
const MIN_SCORE = 5;
/** Of the best score. */
const MIN_SHARE = 0.3;
const MAX_LETTERS_SCORED = 8;
const DIGIT_SCORE = 4;
/** Scripts that put no space between words have no edge to check. */
const WORD_CHARACTER = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u;

interface Match {
  readonly block: Element;
  readonly terms: string[];
  score: number;
}

/** A word may go on, as a plural does. A number may not. */
function holds(text: string, term: string): boolean {
  for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + 1)) {
    const runsOn = /\d\d/.test(text.slice(at + term.length - 1, at + term.length + 1));
    if (!runsOn && !WORD_CHARACTER.test(text[at - 1] ?? '')) return true;
  }
  return false;
}

function weightOf(term: string): number {
  // A character outside the alphabets says about as much as three letters.
  const length = term.length * (WORD_CHARACTER.test(term) ? 1 : 3);
  return Math.min(length, MAX_LETTERS_SCORED) + (/\d/.test(term) ? DIGIT_SCORE : 0);
}

/** The elements whose own text holds each term, for the terms that are rare. */
function usesOf(terms: readonly string[]): Map<string, Element[]> {
  const page = fromDocument('documentElement');
  const whole = (textContent(page) ?? '').toLowerCase();
  const uses = new Map(terms.filter((term) => whole.includes(term)).map((term) => [term, [] as Element[]]));
  const walker = Document.prototype.createTreeWalker.call(document, page, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node && uses.size > 0; node = walker.nextNode()) {
    const text = (node as Text).data.toLowerCase();
    for (const [term, holders] of uses) {
      const holder = holds(text, term) ? flatParent(node) : null;
      if (holder && isRendered(holder) && holders.push(holder) > MAX_USES) uses.delete(term);
    }
  }
  return uses;
}

function bestMatches(terms: readonly string[]): Match[] {
  const matches = new Map<Element, Match>();
  for (const [term, holders] of usesOf(terms)) {
    const blocks = new Set(holders.flatMap((holder) => closest(holder, 'tr') ?? closest(holder, BLOCK) ?? []));
    for (const block of blocks) {
      const match = matches.get(block) ?? { block, terms: [], score: 0 };
      match.terms.push(term);
      match.score += weightOf(term) / Math.sqrt(blocks.size);
      matches.set(block, match);
    }
  }
  const ranked = [...matches.values()]
    .filter(({ block, score }) => score >= MIN_SCORE && isShown(block))
    .sort((a, b) => b.score - a.score);
  return ranked.filter(({ score }) => score >= (ranked[0]?.score ?? 0) * MIN_SHARE).slice(0, MAX_BLOCKS);
}

let searched: { key: string; height: number; matches: Match[] } | undefined;

/** The page is searched once, and again only when its address changes or it has doubled in length. */
export function relevantLines(terms: readonly string[], pageHeight: number): Line[] {
  const key = [location.href.split('#')[0], ...terms].join('\n');
  if (searched?.key !== key || pageHeight > 2 * searched.height) {
    searched = { key, height: pageHeight, matches: bestMatches(terms) };
  }
  return searched.matches.flatMap(({ block, terms: held }) => {
    const { top, bottom } = boxOf(block);
    if (!isConnected(block) || (top >= 0 && bottom <= innerHeight)) return [];
    const holdsOne = (text: string): boolean => held.some((term) => text.toLowerCase().includes(term));
    const scope = {
      ...wholeScope(MAX_BLOCK_LENGTH),
      enters: (element: Element): boolean => holdsOne(textContent(element) ?? ''),
      keeps: (line: Line): boolean => holdsOne(collapse(wordsOf(line))),
    };
    return new Walk(block, scope, 'items').lines;
  });
}
