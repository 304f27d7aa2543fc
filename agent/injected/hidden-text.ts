import { collapse, matches, queryAll } from './dom.ts';

/** Shorter runs are the labels of closed menus and hints for screen readers. */
const MIN_PROSE_LENGTH = 40;
const MAX_PROSE_LENGTH = 2000;
const MAX_PASSAGES = 10;
const MAX_SCANNED_NODES = 500;
/** What holds one of these is a closed dialog, menu or form, whose text shows when it opens. */
const CONTROL = 'button, select, textarea, input:not([type=hidden]), [role=button], [role=menuitem]';

/** Collects the prose in a view that a person cannot see. */
export class HiddenText {
  readonly passages: string[] = [];
  #nodesLeft = MAX_SCANNED_NODES;

  note(text: string): void {
    if (text.length < MIN_PROSE_LENGTH || this.passages.length >= MAX_PASSAGES) return;
    const prose = collapse(text.slice(0, MAX_PROSE_LENGTH));
    if (prose.length >= MIN_PROSE_LENGTH) this.passages.push(prose);
  }

  noteSubtree(element: Element): void {
    if (this.#nodesLeft <= 0 || queryAll(element, CONTROL).length > 0) return;
    const texts = Document.prototype.createTreeWalker.call(document, element, NodeFilter.SHOW_TEXT);
    while (this.#nodesLeft > 0 && texts.nextNode()) {
      this.#nodesLeft--;
      const { nodeValue, parentElement } = texts.currentNode;
      if (nodeValue && parentElement && !matches(parentElement, 'script, style, noscript, textarea'))
        this.note(nodeValue);
    }
  }
}
