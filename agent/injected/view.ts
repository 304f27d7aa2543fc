import { changedElements, loaded, watchChanges } from './changes.ts';
import {
  boxOf,
  closest,
  collapse,
  firstChild,
  fromDocument,
  isConnected,
  isLargePage,
  isWithin,
  matches,
  queryAll,
  scrollHeight,
  tag,
} from './dom.ts';
import { secretValues } from './fields.ts';
import { wordsOf } from './lines.ts';
import { probeAnswers } from './listeners.ts';
import { Zone, type View, type ViewRequest } from './protocol.ts';
import { elementOf } from './registry.ts';
import { relevantLines } from './relevant.ts';
import { findScope, landmarks, screenScope, wholeScope } from './scopes.ts';
import { Walk } from './walk.ts';

/** Besides custom elements, the tags that may have a shadow root. */
const HOST_TAGS = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;
const MAX_INSPECTED_AT_ONCE = 200;
/** The ways in which a page marks things as ticked or selected. */
const MARKINGS = ['input', '[aria-checked]', '[aria-selected]', '.selected'];

const inspected = new WeakSet<Element>();
let uninspected: Element[] = [];
let lastViewed: readonly Element[] = [];
const shownMarkings = new Set<string>();

function walkFor(request: ViewRequest): Walk {
  const page = fromDocument('documentElement');
  if (request.kind === 'find') return new Walk(page, findScope(request), 'items');
  if (request.kind === 'read') {
    return new Walk(request.id === undefined ? page : elementOf(request.id), wholeScope(request.limit), 'items');
  }
  const seen = landmarks();
  const modal = seen.map((element) => closest(element, 'dialog:modal')).find(Boolean);
  return new Walk(modal ?? page, screenScope(request.reach, request.limit, seen, changedElements()), 'items');
}

/** Custom elements and empty ones come first, as the likeliest hosts. */
function possibleHosts(elements: readonly Element[]): Element[] {
  const hosts = elements.filter((element) => !inspected.has(element) && HOST_TAGS.test(tag(element)));
  const likely = hosts.filter((element) => tag(element).includes('-') || !firstChild(element));
  return [...new Set([...likely, ...hosts])].slice(0, MAX_INSPECTED_AT_ONCE);
}

/** Elements for the executor to check for closed shadow roots. One that is still to be defined is asked about again. */
export function takeUninspected(): Element[] {
  for (const element of uninspected) if (matches(element, ':defined')) inspected.add(element);
  return uninspected.splice(0);
}

export async function view(request: ViewRequest, loadTimeoutMs: number): Promise<View> {
  await loaded(loadTimeoutMs);
  const probed = probeAnswers();
  const walk = walkFor(request);
  watchChanges([document, ...walk.shadowRoots]);
  lastViewed = [...walk.entered, ...walk.fields];
  for (const marking of isLargePage() ? MARKINGS : []) {
    if (lastViewed.some((element) => matches(element, marking))) shownMarkings.add(marking);
  }
  uninspected = possibleHosts(walk.entered);
  const height = Math.max(1, innerHeight);
  const pageHeight = scrollHeight(fromDocument('scrollingElement') ?? fromDocument('documentElement'));
  const isCut = walk.leftOut.above || walk.leftOut.below || walk.lines.some(({ zone }) => zone > Zone.screen);
  const terms = request.kind === 'screen' && isCut ? request.terms : undefined;
  return {
    origin,
    url: location.href,
    title: fromDocument('title'),
    lines: walk.lines,
    relevant: terms?.length ? relevantLines(terms, pageHeight) : [],
    hiddenText: walk.hidden.passages,
    secrets: secretValues(),
    ...walk.leftOut,
    screens: { at: scrollY / height, of: pageHeight / height },
    uninspected: uninspected.length > 0,
    probed,
  };
}

/** What may be ticked or selected anywhere on a large page, which is searched only for the kinds that it has shown. */
export function markables(): Element[] {
  // Chromium keeps this collection between calls.
  const inputs = Document.prototype.getElementsByTagName.call(document, 'input');
  return [...shownMarkings].flatMap((marking) => (marking === 'input' ? [...inputs] : queryAll(document, marking)));
}

function isModest(element: Element): boolean {
  return boxOf(element).height < 4 * innerHeight;
}

/** The elements that match. In shadow roots, and in a tall part of a large page, only those among the last view's. */
export function queryNearby(selector: string, holder: Element = fromDocument('documentElement')): Element[] {
  const viewed = lastViewed.filter(
    (element) => matches(element, selector) && isConnected(element) && isWithin(element, holder),
  );
  const searchable = !isLargePage() || (isModest(holder) && !matches(holder, 'html, body'));
  return [...new Set([...(searchable ? queryAll(holder, selector) : []), ...viewed])];
}

export interface Reading {
  readonly text: string;
  readonly fields: readonly Element[];
  readonly whole: boolean;
  /** Whether reading this part of the element by itself would find nothing more. */
  covers(part: Element): boolean;
}

/** Reads a modest element whole, and only the on-screen part of a tall one. */
export function readAround(element: Element, limit: number): Reading {
  const whole = isModest(element);
  const walk = new Walk(element, whole ? wholeScope(limit) : screenScope(Zone.screen, limit, [], []), 'text');
  const text = walk.lines.map((line) => collapse(wordsOf(line))).join('\n');
  return {
    text: text.slice(0, limit),
    fields: walk.fields,
    whole,
    covers: (part) => text.length < limit && isModest(part) === whole && walk.entered.includes(part),
  };
}
