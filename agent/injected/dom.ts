// A form's controls shadow its own properties by name, even in an isolated world: `<input name="parentNode">`.
// So whatever might be a form or a document is read through the prototype.

export function getter<T extends object, K extends keyof T>(prototype: T, key: K): (target: T) => T[K] {
  const { get } = Reflect.getOwnPropertyDescriptor(prototype, key) ?? {};
  if (!get) throw new TypeError(`${String(key)} has no getter`);
  return (target) => get.call(target) as T[K];
}

export const parentNode = getter(Node.prototype, 'parentNode');
export const firstChild = getter(Node.prototype, 'firstChild');
export const nextSibling = getter(Node.prototype, 'nextSibling');
export const isConnected = getter(Node.prototype, 'isConnected');
export const ownerDocument = getter(Node.prototype, 'ownerDocument');
export const textContent = getter(Node.prototype, 'textContent');
export const tag = getter(Element.prototype, 'localName');
export const childElements = getter(Element.prototype, 'children');
export const previousElement = getter(Element.prototype, 'previousElementSibling');
export const nextElement = getter(Element.prototype, 'nextElementSibling');
export const scrollTop = getter(Element.prototype, 'scrollTop');
export const scrollLeft = getter(Element.prototype, 'scrollLeft');
export const scrollHeight = getter(Element.prototype, 'scrollHeight');
export const scrollWidth = getter(Element.prototype, 'scrollWidth');
export const clientHeight = getter(Element.prototype, 'clientHeight');
export const clientWidth = getter(Element.prototype, 'clientWidth');
const openRoot = getter(Element.prototype, 'shadowRoot');
const contentEditable = getter(HTMLElement.prototype, 'isContentEditable');

export function fromDocument<K extends keyof Document>(key: K): Document[K] {
  return Reflect.get(Document.prototype, key, document);
}

export function attribute(element: Element, name: string): string | null {
  return Element.prototype.getAttribute.call(element, name);
}

export function matches(element: Element, selector: string): boolean {
  return Element.prototype.matches.call(element, selector);
}

export function boxOf(element: Element): DOMRect {
  return Element.prototype.getBoundingClientRect.call(element);
}

/** An element's box, or that of its content where it has none, as with a link around a floated image. */
export function extentOf(element: Element): DOMRect {
  const box = boxOf(element);
  if (box.width > 0 && box.height > 0) return box;
  const range = new Range();
  range.selectNodeContents(element);
  return range.getBoundingClientRect();
}

export function isRendered(element: Element, options?: CheckVisibilityOptions): boolean {
  return Element.prototype.checkVisibility.call(element, options);
}

export function isEditable(element: Element): boolean {
  return element instanceof HTMLElement && contentEditable(element);
}

/** Such an element takes text like a field, and hands it to a script to draw. */
export function hasEditContext(element: Element): boolean {
  return element instanceof HTMLElement && Boolean(Reflect.get(HTMLElement.prototype, 'editContext', element));
}

export function innerText(element: Element): string {
  return element instanceof HTMLElement ? Reflect.get(HTMLElement.prototype, 'innerText', element) : '';
}

export function rootOf(node: Node): Node {
  return Node.prototype.getRootNode.call(node);
}

export function queryAll(root: Node, selector: string): Element[] {
  const { prototype } = root instanceof Element ? Element : root instanceof Document ? Document : DocumentFragment;
  return [...prototype.querySelectorAll.call(root, selector)];
}

export function elementById(near: Node, id: string): Element | null {
  const root = rootOf(near);
  return root instanceof ShadowRoot ? root.getElementById(id) : Document.prototype.getElementById.call(document, id);
}

const closedRoots = new WeakMap<Element, ShadowRoot>();

/** Scripts cannot reach a closed shadow root, so the executor finds it over CDP and hands it in. */
export function rememberClosedRoot(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
}

export function shadowOf(element: Element): ShadowRoot | null {
  return openRoot(element) ?? closedRoots.get(element) ?? null;
}

/** Children as they are rendered: a host's are its shadow root's, and a slot's are those assigned to it. */
export function* flatChildren(element: Element): Generator<Node> {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length > 0) return yield* assigned;
  for (let child = firstChild(shadowOf(element) ?? element); child; child = nextSibling(child)) yield child;
}

/** The first few hundred elements inside one, as they are rendered. */
export function* descendants(element: Element, budget = { left: 300 }): Generator<Element> {
  for (const child of flatChildren(element)) {
    if (!(child instanceof Element)) continue;
    if (budget.left-- <= 0) return;
    yield child;
    yield* descendants(child, budget);
  }
}

export function flatParent(node: Node): Element | null {
  const parent = parentNode(node);
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const slots = shadowOf(parent)?.querySelectorAll('slot') ?? [];
  return [...slots].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/** The element, then its rendered ancestors. */
export function* lineage(element: Element): Generator<Element> {
  for (let current: Element | null = element; current; current = flatParent(current)) yield current;
}

export function closest(element: Element, selector: string): Element | null {
  for (const ancestor of lineage(element)) if (matches(ancestor, selector)) return ancestor;
  return null;
}

export function isWithin(element: Element, container: Element): boolean {
  return [...lineage(element)].includes(container);
}

function descend(start: Element | null, step: (root: ShadowRoot) => Element | null): Element | null {
  const root = start && shadowOf(start);
  const inner = root && step(root);
  return inner && inner !== start && rootOf(inner) === root ? descend(inner, step) : start;
}

export function elementAt(x: number, y: number): Element | null {
  return descend(Document.prototype.elementFromPoint.call(document, x, y), (root) => root.elementFromPoint(x, y));
}

export function focusedElement(): Element | null {
  return descend(fromDocument('activeElement'), (root) => root.activeElement);
}

const LARGE_PAGE_ELEMENTS = 15_000;

/** On a large page, even a query or a hit test is too slow to make for every action. */
export function isLargePage(): boolean {
  return Document.prototype.getElementsByTagName.call(document, '*').item(LARGE_PAGE_ELEMENTS) !== null;
}

/** A frame sandboxed without scripts runs no listener or timer, not even ours. */
export function runsScripts(): boolean {
  return !matchMedia('(scripting: none)').matches;
}

export function collapse(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
