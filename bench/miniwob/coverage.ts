// The expected elements come from Chromium's accessibility tree and its list of listeners, not from our own walk.
import type { CDPSession, Page } from 'playwright-core';
import type { TaskSession } from '../../agent/task-session.ts';
import type { Coverage } from './job.ts';

const INTERACTIVE_ROLE =
  /^(button|link|textbox|searchbox|checkbox|radio|combobox|listbox|option|menuitem\w*|slider|spinbutton|switch|tab|treeitem|Date|DateTime|InputTime|ColorWell|DisclosureTriangle)$/;
const MAX_PAGES = 20;

/**
 * Gives a visible element a name to know it by, and describes it. The parts of a native control, such as a list's
 * options, are used through that control; `<body>` hears every click.
 */
const MARK = `function (name) {
  if (!(this instanceof Element) || this.getRootNode() !== document || this.matches('html, body, option')) return '';
  const { width, height } = this.getBoundingClientRect();
  if (width * height === 0 || !this.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return '';
  this.removeAttribute('aria-labelledby');
  this.setAttribute('aria-label', name);
  return this.localName + (this.id ? '#' + this.id : [...this.classList].map((word) => '.' + word).join(''));
}`;

async function interactiveNodes(cdp: CDPSession): Promise<Set<number>> {
  const { result } = await cdp.send('Runtime.evaluate', { expression: 'document' });
  const { listeners } = await cdp.send('DOMDebugger.getEventListeners', { objectId: result.objectId ?? '', depth: -1 });
  const { nodes } = await cdp.send('Accessibility.getFullAXTree');
  return new Set([
    ...listeners.flatMap(({ type, backendNodeId }) => (type === 'click' && backendNodeId) || []),
    ...nodes.flatMap(
      ({ role, backendDOMNodeId }) => (INTERACTIVE_ROLE.test(String(role?.value)) && backendDOMNodeId) || [],
    ),
  ]);
}

async function markExpected(page: Page): Promise<Map<string, string>> {
  const cdp = await page.context().newCDPSession(page);
  const marked = new Map<string, string>();
  for (const backendNodeId of await interactiveNodes(cdp)) {
    const name = `node ${backendNodeId}`;
    const { object } = await cdp.send('DOM.resolveNode', { backendNodeId });
    const call = { objectId: object.objectId, functionDeclaration: MARK, arguments: [{ value: name }] };
    const { result } = await cdp.send('Runtime.callFunctionOn', call);
    if (result.value) marked.set(name, String(result.value));
  }
  return marked;
}

/** Counts the expected elements that the observation, with its further pages, offers. */
export async function measureCoverage(session: TaskSession, page: Page): Promise<Coverage> {
  const missed = await markExpected(page);
  const expected = missed.size;
  for (let number = 1; number <= MAX_PAGES && missed.size > 0; number++) {
    const { observation } = await session.perform({ action: 'observe', page: number });
    for (const { name } of observation?.elements ?? []) missed.delete(name);
    if (!observation?.text.includes(`observe page ${number + 1}`)) break;
  }
  return { expected, missed: [...missed.values()] };
}
