import { fromDocument, textContent } from './dom.ts';
import { isSecretField, shownValue } from './fields.ts';
import { Zone } from './protocol.ts';
import { landmarks, screenScope } from './scopes.ts';
import { Walk } from './walk.ts';

/** Makes an element one flat grey, without touching the DOM. */
const GREY_BOX = { filter: 'contrast(0)', backgroundColor: 'grey', textShadow: 'none' };
const MAX_TEXT_LENGTH = 100_000;

let candidates: Element[] = [];
let masks: Animation[] = [];

/** The text of each field and passage on screen, for the executor to check against the secrets it knows. */
export function textsOnScreen(): { origin: string; url: string; texts: string[]; secrets: string[] } {
  const scope = screenScope(Zone.screen, Infinity, landmarks(), []);
  const walk = new Walk(fromDocument('documentElement'), scope, 'text');
  candidates = [...walk.fields, ...walk.textHolders];
  const texts = candidates.map((element) =>
    (shownValue(element) || (textContent(element) ?? '')).slice(0, MAX_TEXT_LENGTH),
  );
  return {
    origin,
    url: location.href,
    texts,
    secrets: candidates
      .filter(isSecretField)
      .map(({ value }) => value)
      .filter(Boolean),
  };
}

/** Covers secret fields and the texts at these indexes. Returns false if the page's styles defeat a cover. */
export function mask(indexes: readonly number[]): boolean {
  const covered = candidates.filter((element, index) => indexes.includes(index) || isSecretField(element));
  masks.push(...covered.map((element) => Element.prototype.animate.call(element, GREY_BOX, { fill: 'forwards' })));
  return covered.every((element) => {
    const { filter, backgroundColor } = getComputedStyle(element);
    return filter === GREY_BOX.filter && backgroundColor.startsWith('rgb(');
  });
}

export function unmask(): void {
  for (const animation of masks) animation.cancel();
  masks = [];
  candidates = [];
}
