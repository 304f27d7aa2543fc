// Tells the tick of a clock, countdown or progress bar from a result, the first time that it is seen.
import { attribute, textContent } from './dom.ts';

/** No ticker is longer, and comparing whole sections would be slow. */
const MAX_TICK_CHARACTERS = 300;
const FIGURES = /[\d\s.,:%-]+/g;

function textOf(nodes: NodeList): string | null {
  const all = [...nodes];
  return all.every((node) => node instanceof Text) ? all.map(textContent).join('') : null;
}

function beforeAndAfter(record: MutationRecord): [string | null, string | null] {
  const { type, target, oldValue, attributeName } = record;
  if (type === 'childList') return [textOf(record.removedNodes), textOf(record.addedNodes)];
  return [oldValue, target instanceof Element ? attribute(target, attributeName ?? '') : textContent(target)];
}

/**
 * Whether a timer changed nothing but figures. Call it from a mutation observer, which runs while the event whose
 * listener made the change is still current. Frameworks render a timer's update from a message.
 */
export function isTick(record: MutationRecord): boolean {
  if (window.event && !(window.event instanceof MessageEvent)) return false;
  const [before, after] = beforeAndAfter(record);
  if (before === null || after === null || after.length > MAX_TICK_CHARACTERS) return false;
  return before.replace(FIGURES, '') === after.replace(FIGURES, '');
}
