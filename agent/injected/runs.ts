// The visible text of a small part of the page, in the pieces that a person would read as separate values.
import { markBeforeCents } from './cents.ts';
import { boxOf, collapse, flatChildren, isRendered, matches, tag } from './dom.ts';
import { fieldKind, isSecretField, shownValue } from './fields.ts';
import { widgetRole } from './roles.ts';
import { isInSight, isLegible, sightAround, sightInside, sightOf, type Sight } from './visibility.ts';

const MAX_NODES = 400;
const MAX_RUN_LENGTH = 500;
/** Pieces of text that are closer than this, in pixels, read as one word. */
const TOUCHING = 1.5;
const WORDY = /[\p{L}\p{N}]/u;

export interface Run {
  readonly kind: 'text' | 'link' | 'button' | 'value';
  readonly text: string;
  /** The link, button or field that it belongs to, or else the element that holds its start. */
  readonly holder: Element;
}

type Owner = Omit<Run, 'text'>;

function ownerOf(element: Element): Owner | null {
  const role = widgetRole(element);
  if (role === 'link') return { kind: 'link', holder: element };
  return role === 'button' || role?.startsWith('menuitem') ? { kind: 'button', holder: element } : null;
}

function touch(a: DOMRect, b: DOMRect): boolean {
  const gap = Math.min(Math.abs(a.right - b.left), Math.abs(b.right - a.left));
  return gap < TOUCHING && a.top < b.bottom && b.top < a.bottom;
}

class RunReader {
  readonly runs: (Owner & { text: string })[] = [];
  readonly #range = new Range();
  #nodesLeft = MAX_NODES;
  #last: DOMRect | null = null;
  /** What lies between the last text and the next. Across an inline element's `edge`, only text that touches joins. */
  #gap: 'none' | 'edge' | 'block' = 'block';
  #spaced = false;

  read(element: Element, outer: Sight, owner: Owner | null, place: 'root' | 'sentence' | 'apart'): void {
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === 'none' || (display !== 'contents' && !isRendered(element))) return;
    const sight = sightOf(style, outer);
    const kind = fieldKind(element);
    if (kind === 'text' || kind === 'picker' || kind === 'select') {
      const shown = !isSecretField(element) && isLegible(element, style, sight) && isInSight(boxOf(element), sight);
      if (shown) this.runs.push({ kind: 'value', holder: element, text: shownValue(element) });
      return this.#part('block');
    }
    const own = place === 'root' ? null : ownerOf(element);
    const isBlock = (display !== 'inline' && display !== 'contents') || own?.kind === 'button' || tag(element) === 'br';
    const gap = isBlock ? 'block' : own || tag(element) === 'label' || place !== 'sentence' ? 'edge' : 'none';
    const inner = style.overflow === 'visible' ? sight : sightInside(element, style, boxOf(element), sight);
    this.#part(gap);
    this.#content(element, style, inner, own ?? owner);
    this.#part(gap);
  }

  #part(gap: 'none' | 'edge' | 'block'): void {
    if (gap === 'block' || this.#gap === 'none') this.#gap = gap;
  }

  #content(element: Element, style: CSSStyleDeclaration, sight: Sight, owner: Owner | null): void {
    const children: Node[] = [];
    for (const child of flatChildren(element)) if (children.push(child) > this.#nodesLeft) break;
    const isSentence = children.some((child) => child instanceof Text && WORDY.test(child.data));
    const folded = matches(element, 'details:not([open])');
    for (const child of children) {
      if (this.#nodesLeft-- <= 0) return;
      if (child instanceof Element) this.read(child, sight, owner, isSentence ? 'sentence' : 'apart');
      else if (!(child instanceof Text) || folded) continue;
      else if (!child.data.trim()) this.#spaced = true;
      else if (isLegible(element, style, sight))
        this.#text(child, element, sight, owner ?? { kind: 'text', holder: element });
    }
  }

  #text(node: Text, holder: Element, sight: Sight, owner: Owner): void {
    this.#range.selectNodeContents(node);
    const box = this.#range.getBoundingClientRect();
    if (!isInSight(box, sight)) return;
    const text = markBeforeCents(node, holder) + node.data.trimEnd().slice(0, 2 * MAX_RUN_LENGTH);
    const spaced = this.#spaced || /^\s/.test(text);
    const joins = this.#gap === 'none' || (this.#gap === 'edge' && !spaced && this.#last && touch(this.#last, box));
    const run = this.runs.at(-1);
    if (run && joins) run.text += spaced ? ` ${text}` : text;
    else this.runs.push({ ...owner, text });
    [this.#last, this.#gap, this.#spaced] = [box, 'none', /\s$/.test(node.data.slice(-1))];
  }
}

/** `sight` saves working it out again for each of many siblings. */
export function runsIn(element: Element, sight = sightAround(element)): Run[] {
  const reader = new RunReader();
  reader.read(element, sight, null, 'root');
  return reader.runs
    .map((run) => ({ ...run, text: collapse(run.text).slice(0, MAX_RUN_LENGTH) }))
    .filter(({ text }) => WORDY.test(text));
}

/** What an element says, without its buttons and what its fields hold. */
export function proseIn(element: Element, leavesOut?: (holder: Element) => boolean): string {
  const runs = runsIn(element).filter(
    ({ kind, holder }) => (kind === 'text' || kind === 'link') && !leavesOut?.(holder),
  );
  return runs
    .map(({ text }) => text)
    .join(' ')
    .slice(0, MAX_RUN_LENGTH);
}
