// Shops raise a price's cents and leave out its point, so that $903.00 would read as $90300.
import { tag, textContent } from './dom.ts';

const CENTS = /^\d\d(?!\d)/;
const RAISED = new Set(['super', 'top', 'text-top']);
const WHOLE_SUM = /(?<![\d.,])(?:\d+|\d{1,3}(?<group>[.,])\d{3}(?:[.,]\d{3})*)$/;
const CURRENCY = /\p{Sc}/u;
/** A currency sign is looked for this many characters from the number. */
const NEAR = 4;
const MAX_SIBLINGS = 3;

function textBeside(element: Element, side: 'previousSibling' | 'nextSibling'): string {
  const texts: string[] = [];
  for (let node = element[side]; node && texts.length < MAX_SIBLINGS; node = node[side])
    texts.push(node instanceof Comment ? '' : (textContent(node) ?? ''));
  return (side === 'previousSibling' ? texts.toReversed() : texts).join('');
}

/** The decimal mark that is understood before this text, if it is a price's cents. A power has no currency. */
export function markBeforeCents(node: Text, holder: Element): string {
  if (!CENTS.test(node.data) || textContent(holder) !== node.data) return '';
  if (tag(holder) !== 'sup' && !RAISED.has(getComputedStyle(holder).verticalAlign)) return '';
  const before = textBeside(holder, 'previousSibling').slice(-40);
  const whole = WHOLE_SUM.exec(before);
  if (!whole) return '';
  const after = node.data.slice(2) + textBeside(holder, 'nextSibling');
  if (!CURRENCY.test(`${before.slice(0, whole.index).slice(-NEAR)} ${after.slice(0, NEAR)}`)) return '';
  return whole.groups?.group === '.' ? ',' : '.';
}
