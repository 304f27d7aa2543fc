import { markBeforeCents } from './cents.ts';
import {
  attribute,
  boxOf,
  closest,
  collapse,
  extentOf,
  isRendered,
  isWithin,
  matches,
  queryAll,
  rootOf,
  shadowOf,
  tag,
  textContent,
} from './dom.ts';
import { faceOf, isFixedPitch, surfaceOf } from './drawn.ts';
import { fieldKind } from './fields.ts';
import { HiddenText } from './hidden-text.ts';
import { isClickable, isUnderlay, isWorkedFromAbove, itemFor, scrollerItem, repeatsControl } from './items.ts';
import { LineWriter } from './lines.ts';
import { labelOf, menuName, nameOf } from './names.ts';
import { SHOWN_NAME_LENGTH, Zone, type Item, type Line } from './protocol.ts';
import { idOf } from './registry.ts';
import { inDrawnOrder } from './scroll.ts';
import { isCollection, roleOf, widgetRole } from './roles.ts';
import type { Placement, Scope } from './scopes.ts';
import * as visibility from './visibility.ts';

const SKIPPED_TAGS = new Set(['head', 'script', 'style', 'noscript', 'template', 'datalist', 'title', 'defs', 'desc']);
const LEAF_TAGS = new Set(['input', 'select', 'textarea', 'img', 'video', 'audio', 'canvas']);
const OVERLAY = 'dialog, [role=dialog], [role=alertdialog], [role=alert], [role=menu], [role=listbox], [popover]';
const DIALOG = 'dialog, [role=dialog], [role=alertdialog]';
const MENU = 'header, nav, footer, [role=banner], [role=navigation], [role=contentinfo], #header, #footer, div.nav';
/** A header or footer in one of these belongs to the content. */
const CONTENT = `main, [role=main], article, ${DIALOG}`;
const FORM_CONTROLS = 'button, textarea, select, input:not([type=hidden])';
const TICKED_ROLES = /^(checkbox|radio|switch|menuitem(checkbox|radio))$/;
/** Long text is placed piece by piece, since only some of it is on screen. */
const TEXT_PIECES = /[^\n]{1,1000}\S{0,200}|\n/g;
/** Nesting past this is left out; the HTML parser itself stops at 512. */
const MAX_DEPTH = 600;

interface Context {
  readonly sight: visibility.Sight;
  readonly cursor: string;
  /** A name already written, whose words need not be repeated. */
  readonly said: string;
  /** Blocks inside a table row stay on its line. */
  readonly inRow: boolean;
  readonly inControl: boolean;
  /** The nearest control around it that was offered. */
  readonly control?: { readonly element: Element; readonly item: Item; readonly box: DOMRect };
  /** Inside a list or table that listens for the clicks on its items. */
  readonly delegated: boolean;
  readonly inert: boolean;
  readonly overlay: boolean;
  readonly featured: boolean;
  readonly depth: number;
}

/** How white space is drawn: run together, as line breaks alone, or all as written. */
type Spacing = 'collapsed' | 'lines' | 'kept';

function spacingOf(text: string, style: CSSStyleDeclaration): Spacing {
  const collapsing = style.getPropertyValue('white-space-collapse');
  if (collapsing !== 'collapse') return collapsing === 'preserve-breaks' ? 'lines' : 'kept';
  // Some editors write every space as a no-break space.
  return text.includes('\u00a0') && !/[ \n]/.test(text) && isFixedPitch(style) ? 'kept' : 'collapsed';
}

function isSiteMenu(element: Element): boolean {
  return matches(element, MENU) && !closest(element, CONTENT);
}

function lettersIn(element: Element): string {
  return (textContent(element) ?? '').replace(/[^\p{L}\p{N}]/gu, '');
}

/** Whether an element is only the working part of the control around it, so that a click on that is a click on it. */
function isTwin(item: Item, element: Element, { control }: Context): boolean {
  if (!control) return false;
  const kind = fieldKind(element);
  if (kind === 'toggle')
    return TICKED_ROLES.test(control.item.role) && matches(element, '[aria-hidden=true], [tabindex="-1"]');
  if (kind !== 'none' || !['clickable', 'link', 'button', 'textbox'].includes(item.role)) return false;
  const isAllOfIt = item.role === 'clickable' && lettersIn(element) === lettersIn(control.element);
  if (item.name !== control.item.name && !isAllOfIt) return false;
  const { left, right, top, bottom } = boxOf(element);
  const [x, y] = [control.box.x + control.box.width / 2, control.box.y + control.box.height / 2];
  return left < x && x < right && top < y && y < bottom;
}

/** Turns the rendered page into lines of text and elements, leaving out what a person cannot see. */
export class Walk {
  readonly hidden = new HiddenText();
  /** Every field met, and every element whose text was written. */
  readonly fields: Element[] = [];
  readonly textHolders = new Set<Element>();
  /** Every element entered that has no known shadow root, and the shadow roots of the others. */
  readonly entered: Element[] = [];
  readonly shadowRoots: ShadowRoot[] = [];
  readonly leftOut = { above: false, below: false };
  readonly #scope: Scope;
  readonly #withItems: boolean;
  readonly #writer: LineWriter;
  readonly #offered = new Set<Element>();
  /** Where the editors and terminals that were offered draw their text. */
  readonly #surfaces: Element[] = [];
  readonly #range = new Range();

  constructor(root: Element, scope: Scope, content: 'items' | 'text') {
    this.#scope = scope;
    this.#withItems = content === 'items';
    this.#writer = new LineWriter((line) => scope.keeps(line));
    const flags = { inRow: false, inControl: false, delegated: false, inert: false, overlay: false, featured: false };
    this.#visit(root, { ...flags, sight: visibility.sightAround(root), cursor: 'auto', said: '', depth: 0 });
    this.#writer.end();
  }

  get lines(): readonly Line[] {
    return this.#writer.lines;
  }

  #hasRoom(zone: Zone): boolean {
    const { limit, nearLimit } = this.#scope;
    const used = this.#writer.used(zone);
    return used <= limit && (zone !== Zone.near || used + this.#writer.used(Zone.screen) <= nearLimit);
  }

  /** Null for what is out of scope, or in a zone that is full. */
  #zoneOf(placement: Placement, context: Context): Zone | null {
    const inFront = context.featured || (context.overlay && placement === Zone.screen);
    const zone = inFront ? Zone.front : placement;
    if (typeof zone === 'number' && this.#hasRoom(zone)) return zone;
    this.leftOut[zone === 'above' ? 'above' : 'below'] = true;
    return null;
  }

  #visit(element: Element, outer: Context): void {
    const name = tag(element);
    if (SKIPPED_TAGS.has(name) || outer.depth > MAX_DEPTH) return;
    if (name === 'br') return this.#break(outer);
    const skips = (): boolean => !outer.inRow && !outer.inControl && !this.#scope.enters(element);
    // A row is a line of its own whatever its style, which would take longer to read than its text.
    if (name === 'tr' && skips()) return this.#writer.end();
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === 'none' || (display !== 'contents' && !isRendered(element))) return this.#unrendered(element, outer);

    const isBlock = !display.startsWith('inline') && display !== 'contents';
    if (isBlock && skips()) return this.#writer.end();
    const box = name === 'a' ? extentOf(element) : boxOf(element);
    const context = {
      ...outer,
      sight: visibility.sightOf(style, outer.sight),
      inert: outer.inert || attribute(element, 'inert') !== null,
      overlay: outer.overlay || style.position === 'fixed' || matches(element, OVERLAY),
      featured: outer.featured || this.#scope.featured.has(element),
    };
    // A box with no area says nothing about where its content is.
    const placed = box.width > 0 && box.height > 0;
    const offPage = box.bottom <= context.sight.clip.top;
    const zone = placed && !offPage ? this.#zoneOf(this.#scope.place(box, element), context) : null;
    if (placed && zone === null && !offPage && !this.#scope.anchors.has(element)) return;

    const isCell = display === 'table-cell' || matches(element, '[role=cell], [role=gridcell]');
    if (isCell) this.#writer.separate(' | ');
    else if (isBlock) this.#break(outer);
    else if (display !== 'inline' && !this.#withItems) this.#writer.separate(' ');
    const isHeading = this.#withItems && !outer.inRow && /^h[1-6]$/.test(name);
    if (isHeading) this.#writer.prefix(`${'#'.repeat(Number(name[1]))} `);
    const opensMenu = isBlock && !outer.inRow && !this.#writer.menu && isSiteMenu(element);
    if (opensMenu) this.#writer.menu = true;
    const item = this.#own(element, style, box, zone, context);

    const kind = fieldKind(element);
    if (kind !== 'none') this.fields.push(element);
    if (!LEAF_TAGS.has(name) && !(element instanceof HTMLIFrameElement) && !(item && kind === 'text')) {
      const isRow = (display === 'table-row' || attribute(element, 'role') === 'row') && box.height < innerHeight / 4;
      const shortName = item && !item.spelledOut ? item.name : '';
      this.#content(element, style, {
        ...context,
        sight: visibility.sightInside(element, style, box, context.sight),
        cursor: style.cursor,
        said: shortName || this.#labelled(element, zone, context) || outer.said,
        inRow: outer.inRow || isRow,
        inControl: outer.inControl || shortName !== '',
        control: item && shortName ? { element, item, box } : outer.control,
        delegated: isCollection(element) ? item !== null || (outer.delegated && name === 'tbody') : outer.delegated,
        depth: outer.depth + 1,
      });
    }
    if (isBlock && !isCell) this.#break(outer);
    if (isHeading) this.#writer.prefix('');
    if (opensMenu) this.#writer.menu = false;
  }

  #break(context: Context): void {
    if (context.inRow || context.inControl) this.#writer.separate(' ');
    else this.#writer.end();
  }

  #unrendered(element: Element, context: Context): void {
    this.hidden.noteSubtree(element);
    // A file input is often hidden behind a button that opens it.
    if (fieldKind(element) === 'file') this.#offer(element, 'file', Zone.screen, context);
  }

  /** Writes what the element itself adds, apart from its content. */
  #own(element: Element, style: CSSStyleDeclaration, box: DOMRect, zone: Zone | null, context: Context): Item | null {
    if (!this.#withItems) return null;
    if (element instanceof HTMLInputElement && element.files)
      return this.#offer(element, 'file', zone ?? Zone.near, context);
    if (style.visibility !== 'visible') return null;
    const inSight = zone !== null && visibility.isInSight(box, context.sight);
    const role = inSight || ['text', 'picker'].includes(fieldKind(element)) ? widgetRole(element) : null;
    const drawing = role && /^(textbox|combobox|slider)$/.test(role) ? (surfaceOf(element) ?? faceOf(element)) : null;
    if (role && drawing && visibility.isShown(drawing)) {
      const place = this.#zoneOf(this.#scope.place(boxOf(drawing), drawing), context);
      if (role === 'textbox') this.#surfaces.push(drawing);
      const sight = { ...context.sight, opacity: 1 };
      return place === null ? null : this.#offer(element, role, place, { ...context, sight });
    }
    if (!inSight || (role === 'textbox' && (matches(element, '[readonly][aria-hidden=true]') || isUnderlay(element))))
      return null;
    if (visibility.isFaded(context.sight)) {
      // Controls that appear on hover, and transparent ones laid over a drawing of themselves, can still be used.
      return role && style.pointerEvents !== 'none' ? this.#offer(element, role, zone, context) : null;
    }
    if (element instanceof HTMLIFrameElement || tag(element) === 'frame') {
      this.#writer.end();
      this.#writer.add({ frame: idOf(element) }, zone);
      this.#writer.end();
      return null;
    }
    const isDialog = context.overlay && matches(element, DIALOG);
    if (isDialog) {
      this.#writer.add(`Dialog: ${labelOf(element).slice(0, SHOWN_NAME_LENGTH)}`, zone);
      this.#writer.end();
    }
    const menu = /^menu(bar)?$/.test(attribute(element, 'role') ?? '') ? menuName(element) : '';
    if (menu) {
      this.#writer.add(`Menu: ${menu.slice(0, SHOWN_NAME_LENGTH)}`, zone);
      this.#writer.end();
    }
    if (element instanceof HTMLImageElement) this.#imageMap(element, zone, context);
    if (role) return this.#offer(element, role, zone, context);
    const scroller = scrollerItem(element, style);
    if (scroller) {
      this.#writer.add(scroller, zone);
      return null;
    }
    const labelsControl = element instanceof HTMLLabelElement && element.control;
    const isEntry = context.delegated && (tag(element) === 'li' || tag(element) === 'tr');
    if (
      isEntry ||
      isWorkedFromAbove(element, style, box) ||
      (!labelsControl && isClickable(element, style.cursor, context.cursor))
    ) {
      const isPart =
        (context.control && style.pointerEvents === 'none') ||
        this.#isPartOfEditor(element, box) ||
        this.#isPartOfLabel(element, context);
      // A dialog or a form listens for the clicks on what it holds. One with no controls may be a button.
      const isHolder = isDialog || (tag(element) === 'form' && queryAll(element, FORM_CONTROLS).length > 0);
      return isPart || isHolder || repeatsControl(element)
        ? null
        : this.#offer(element, roleOf(element), zone, context);
    }
    const alternative = element instanceof HTMLImageElement ? collapse(element.alt).slice(0, SHOWN_NAME_LENGTH) : '';
    if (alternative && !context.said.includes(alternative)) this.#writer.add(` (image: ${alternative}) `, zone);
    return null;
  }

  /** An editor's layers listen for clicks, but its field stands for them all. */
  #isPartOfEditor(element: Element, box: DOMRect): boolean {
    return this.#surfaces.some(
      (surface) => isWithin(element, surface) && (box.width > boxOf(surface).width / 2 || !nameOf(element)),
    );
  }

  /** The drawn box and the words of a tick box's label do what the tick box does. */
  #isPartOfLabel(element: Element, { said, inControl }: Context): boolean {
    const label = said && !inControl ? closest(element, 'label') : null;
    const control = label instanceof HTMLLabelElement ? label.control : null;
    return !!control && fieldKind(control) === 'toggle' && ['', said].includes(nameOf(element));
  }

  #imageMap(image: HTMLImageElement, zone: Zone, context: Context): void {
    if (!image.useMap) return;
    const areas = queryAll(rootOf(image), `map[name="${CSS.escape(image.useMap.slice(1))}"] area`);
    for (const area of areas) this.#offer(area, roleOf(area), zone, context);
  }

  #offer(element: Element, role: string, zone: Zone, context: Context): Item | null {
    if (!this.#withItems || context.inert || this.#offered.has(element)) return null;
    this.#offered.add(element);
    const item = itemFor(element, role);
    if (isTwin(item, element, context)) return null;
    const unseen = visibility.isFaded(context.sight) && !visibility.isDrawnByLabel(element);
    this.#writer.add(unseen ? { ...item, states: [...item.states, 'invisible'] } : item, zone);
    return item;
  }

  /** Offers a control that only its label shows, and returns the name that makes the label's text redundant. */
  #labelled(label: Element, zone: Zone | null, context: Context): string {
    const control = label instanceof HTMLLabelElement ? label.control : null;
    if (!control || !this.#withItems || zone === null || context.inert) return '';
    if (!visibility.isDrawnByLabel(control)) {
      if (!visibility.isShown(control)) return '';
    } else if (visibility.isShown(label)) this.#offer(control, roleOf(control), zone, context);
    return nameOf(control).slice(0, SHOWN_NAME_LENGTH);
  }

  #content(element: Element, style: CSSStyleDeclaration, context: Context): void {
    const shadow = shadowOf(element);
    if (shadow) this.shadowRoots.push(shadow);
    else this.entered.push(element);
    const folded = element instanceof HTMLDetailsElement && !element.open;
    let legible: boolean | undefined;
    let blanks: Spacing | undefined;
    for (const child of inDrawnOrder(element) ?? this.#scope.children(element)) {
      if (child instanceof Element) {
        if (!folded || tag(child) === 'summary') this.#visit(child, context);
      } else if (child instanceof Text && !folded) {
        if (!child.data.trim()) this.#blank(child.data, (blanks ??= spacingOf(child.data, style)), context);
        else if ((legible ??= visibility.isLegible(element, style, context.sight))) {
          this.#text(child, element, spacingOf(child.data, style), context);
        } else this.hidden.note(child.data);
      }
      if (this.#writer.used(Zone.screen) > this.#scope.limit && this.#scope.anchors.size === 0) {
        this.leftOut.below = true;
        break;
      }
    }
  }

  #blank(text: string, spacing: Spacing, context: Context): void {
    if (spacing === 'collapsed' || context.inRow || context.inControl) return this.#writer.separate(' ');
    if (text.includes('\n')) this.#writer.end();
    if (spacing === 'kept') this.#writer.space(text.slice(text.lastIndexOf('\n') + 1));
    else this.#writer.separate(' ');
  }

  #text(node: Text, holder: Element, spacing: Spacing, context: Context): void {
    if (context.said && context.said.includes(collapse(node.data))) return;
    for (const { 0: piece, index } of node.data.matchAll(TEXT_PIECES)) {
      if (!piece.trim()) {
        this.#blank(piece, spacing, context);
        continue;
      }
      this.#range.setStart(node, index);
      this.#range.setEnd(node, index + piece.length);
      const box = this.#range.getBoundingClientRect();
      if (!visibility.isInSight(box, context.sight)) {
        this.hidden.note(piece);
        continue;
      }
      const placement = this.#scope.place(box);
      const zone = this.#zoneOf(placement, context);
      if (zone === null && placement !== 'above') return;
      if (zone === null) continue;
      if (spacing === 'kept' && !context.inRow && !context.inControl) this.#writer.addSpaced(piece, zone);
      else this.#writer.add(index === 0 ? markBeforeCents(node, holder) + piece : piece, zone);
      this.textHolders.add(holder);
    }
  }
}
