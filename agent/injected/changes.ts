// Tells when a page has finished reacting to an action, from what it does rather than from the clock.
import {
  attribute,
  flatParent,
  fromDocument,
  isConnected,
  isRendered,
  matches,
  queryAll,
  runsScripts,
  textContent,
} from './dom.ts';
import { noteInsertions } from './labels.ts';
import { isTick } from './ticks.ts';

const MAX_CHANGED = 30;
const MAX_RECORDS_READ = 200;
/** Animations up to this long are transitions between states; longer ones are part of what the page shows. */
const SHORT_ANIMATION_MS = 700;
/** A hidden page is given no frames. */
const FRAME_TIMEOUT_MS = 100;
/** Many pages wire up their controls on `load`, but one slow image must not hold up the task. */
const START_UP_MS = 400;
/** A longer PDF is observed as far as it has been read, and says so. */
const PDF_MS = 6000;
const PDF_RECHECK_MS = 25;
/** A node that changes this often between actions is a clock or a ticker. */
const NOISY_CHANGES = 2;
const MOVING_PROPERTY =
  /opacity|visibility|transform|translate|scale|height|width|top|left|right|bottom|margin|clip|grid/i;
const BUSY = '[aria-busy=true], [role=progressbar], progress, [class*=spinner i], [class*=loading i], button:disabled';

const changed = new Set<Element>();
const touched = new Set<Element>();
const idleChanges = new WeakMap<Node, number>();
const watched = new WeakSet<Node>();
const waiters = new Set<() => void>();
let loadAwaited = false;
let acting = false;
let changeCount = 0;
/** Whether any change since the action began can be its result. */
let answered = false;
let lastTimer = 0;
let lastFrame = 0;

function noteChange(node: Node): void {
  const element = node instanceof Element ? node : flatParent(node);
  if (element && changed.size < MAX_CHANGED) changed.add(element);
  changeCount++;
}

function noteTouched(node: Node): void {
  if (!(node instanceof Element)) return;
  touched.delete(node);
  touched.add(node);
  const [oldest] = touched;
  if (oldest && touched.size > MAX_CHANGED) touched.delete(oldest);
}

/** The elements most recently added or altered, by an action or not. */
export function touchedElements(): Element[] {
  return [...touched].filter(isConnected);
}

const observer = new MutationObserver((all) => {
  noteInsertions(all);
  const records = all.slice(0, MAX_RECORDS_READ);
  for (const { target, addedNodes } of records) noteTouched(addedNodes[0] ?? target);
  if (!acting) {
    for (const target of new Set(records.map((record) => record.target))) {
      idleChanges.set(target, (idleChanges.get(target) ?? 0) + 1);
    }
    return;
  }
  for (const record of records) {
    const { target, addedNodes } = record;
    if ((idleChanges.get(target) ?? 0) >= NOISY_CHANGES) continue;
    for (const node of addedNodes.length > 0 ? addedNodes : [target]) noteChange(node);
    // Actions can follow each other too closely for a ticker to have been seen between them.
    if (isTick(record)) continue;
    answered = true;
    for (const wake of waiters) wake();
  }
});

export function watchChanges(roots: readonly Node[]): void {
  for (const root of roots) {
    if (watched.has(root)) continue;
    watched.add(root);
    observer.observe(root, { subtree: true, childList: true, characterDataOldValue: true, attributeOldValue: true });
  }
}

// Every world of a document draws its timer and frame ids from one counter, so a gap shows that the page took some.
function pageSetTimers(): boolean {
  const previous = lastTimer;
  lastTimer = window.setTimeout(() => {});
  clearTimeout(lastTimer);
  return lastTimer > previous + 1;
}

function pageAskedForFrame(): boolean {
  const previous = lastFrame;
  lastFrame = requestAnimationFrame(() => {});
  cancelAnimationFrame(lastFrame);
  return lastFrame > previous + 1;
}

function after(ms: number, callback: () => void): void {
  if (!runsScripts()) return callback();
  window.setTimeout(callback, ms);
  lastTimer++;
}

export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => resolve());
    lastFrame++;
    after(FRAME_TIMEOUT_MS, resolve);
  });
}

export function nextChange(timeoutMs: number): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      waiters.delete(wake);
      resolve();
    };
    waiters.add(wake);
    after(timeoutMs, wake);
  });
}

export function beginAction(): void {
  acting = true;
  changed.clear();
  answered = false;
  pageSetTimers();
  pageAskedForFrame();
}

/** What the last action changed. From here on, changes are the page's own. */
export function changedElements(): Element[] {
  acting = false;
  return [...changed].filter(isConnected);
}

/** Skips to the end of transitions that reveal or move things. Returns whether there were any. */
function finishTransitions(): boolean {
  const moving = Document.prototype.getAnimations.call(document).filter(({ effect, playState, playbackRate }) => {
    if (playState !== 'running' || playbackRate === 0 || !(effect instanceof KeyframeEffect)) return false;
    const properties = effect.getKeyframes().flatMap((keyframe) => Object.keys(keyframe));
    const isShort = Number(effect.getComputedTiming().endTime) <= SHORT_ANIMATION_MS;
    return isShort && properties.some((property) => MOVING_PROPERTY.test(property));
  });
  for (const animation of moving) animation.finish();
  return moving.length > 0;
}

/** Older libraries fade and slide from a timer, by writing these inline styles. */
function isMidTween(element: Element): boolean {
  return /opacity: 0|overflow: hidden/.test(attribute(element, 'style') ?? '');
}

function looksBusy(element: Element): boolean {
  if (!isRendered(element)) return false;
  return matches(element, BUSY) || /(…|\.\.\.)$/.test((textContent(element) ?? '').trimEnd().slice(-3));
}

export interface Reaction {
  readonly changed: boolean;
  /** The page set a timer, so more may follow. */
  readonly timers: boolean;
  /** What changed looks like a placeholder for a result. */
  readonly busy: boolean;
}

/** Lets the page run the callbacks and animations that it has queued since the last call. */
export async function react(loadTimeoutMs: number): Promise<Reaction> {
  await loaded(loadTimeoutMs);
  const deadline = performance.now() + SHORT_ANIMATION_MS;
  const timers = pageSetTimers();
  await new Promise<void>((resolve) => after(0, resolve));
  for (let stillFrames = 0; stillFrames < 2 && performance.now() < deadline;) {
    const finished = finishTransitions();
    if (!pageAskedForFrame() && !finished && !(timers && [...changed].some(isMidTween))) break;
    const before = changeCount;
    await nextFrame();
    stillFrames = changeCount === before ? stillFrames + 1 : 0;
  }
  return { changed: answered, timers, busy: [...changed].some(looksBusy) };
}

/** The browser's viewer fills a PDF's document after it has loaded, and marks it when every page is there. */
async function pdfShown(): Promise<void> {
  const deadline = performance.now() + PDF_MS;
  while (runsScripts() && performance.now() < deadline && queryAll(document, ':root[aria-busy=false]').length === 0) {
    await new Promise<void>((resolve) => after(PDF_RECHECK_MS, resolve));
  }
}

/** Waits, once for each document, until it is parsed and its frames have loaded, and briefly for the rest. */
export async function loaded(timeoutMs: number): Promise<void> {
  if (loadAwaited) return;
  loadAwaited = true;
  const reach = (event: string, limitMs = timeoutMs): Promise<void> =>
    new Promise((resolve) => {
      addEventListener(event, () => resolve(), { once: true });
      after(limitMs, resolve);
    });
  if (fromDocument('readyState') === 'loading') await reach('DOMContentLoaded');
  if (fromDocument('readyState') !== 'complete') {
    await reach('load', queryAll(document, 'iframe, frame').length > 0 ? timeoutMs : START_UP_MS);
  }
  if (fromDocument('contentType') === 'application/pdf') await pdfShown();
  // A new tab's first document can be ready before its view has a size.
  if (innerHeight === 0) await reach('resize');
  // What a page schedules as it loads is no reaction to an action.
  pageSetTimers();
  pageAskedForFrame();
}
