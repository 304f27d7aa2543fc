import { isLargePage, queryAll, rootOf } from './dom.ts';

type LabelIndex = Map<Element, HTMLLabelElement[]>;

const indexes = new Map<Node, LabelIndex>();
/** Kept between calls on a large page, where finding them means reading every element. */
let documentLabels: Element[] | null = null;

/** Labels are matched with their controls once for each call from the executor. */
export function forgetLabels(): void {
  indexes.clear();
  if (!isLargePage()) documentLabels = null;
}

export function noteInsertions(records: readonly MutationRecord[]): void {
  const holdsLabel = (node: Node): boolean =>
    node instanceof HTMLLabelElement || (node instanceof Element && queryAll(node, 'label').length > 0);
  if (documentLabels && records.some(({ addedNodes }) => [...addedNodes].some(holdsLabel))) documentLabels = null;
}

function indexOf(root: Node): LabelIndex {
  const index: LabelIndex = new Map();
  for (const label of root === document ? (documentLabels ??= queryAll(root, 'label')) : queryAll(root, 'label')) {
    const control = label instanceof HTMLLabelElement && label.isConnected ? label.control : null;
    if (control) index.set(control, [...(index.get(control) ?? []), label as HTMLLabelElement]);
  }
  return index;
}

/** The same as `element.labels`, which searches the whole document anew for each element. */
export function labelsOf(element: Element): HTMLLabelElement[] {
  if (!('labels' in element)) return [];
  const root = rootOf(element);
  const index = indexes.get(root) ?? indexOf(root);
  indexes.set(root, index);
  return index.get(element) ?? [];
}
