import { isConnected, ownerDocument } from './dom.ts';
import { ProblemError } from './problem.ts';

const ids = new WeakMap<Element, number>();
const elements: WeakRef<Element>[] = [];
/** File inputs that a page made only to open a chooser, and never put in the document. */
const detached = new Set<Element>();

/** An element keeps its id for as long as it lives, and no other element ever takes it. */
export function idOf(element: Element): number {
  const id = ids.get(element) ?? elements.push(new WeakRef(element)) - 1;
  ids.set(element, id);
  return id;
}

export function adoptChooser(input: Element): number {
  if (!isConnected(input)) detached.add(input);
  return idOf(input);
}

export function elementOf(id: number): Element {
  const element = elements[id]?.deref();
  if (element && ownerDocument(element) === document && (isConnected(element) || detached.has(element))) return element;
  throw new ProblemError('gone');
}
