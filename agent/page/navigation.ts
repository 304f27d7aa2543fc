import { setTimeout as sleep } from 'node:timers/promises';
import { upgraded } from '../../policy/address.ts';
import { phrase, type Phrase } from '../../policy/phrase.ts';
import type { BrowserTab, TaskBrowser } from '../browser.ts';
import type { Direction } from '../injected/scroll.ts';
import { ActionError, ignore } from './errors.ts';
import type { Target } from './references.ts';
import { settle } from './settle.ts';
import { admit, type Step } from './step.ts';
import { framesIn, viewFrames } from './views.ts';

const LOAD_TIMEOUT_MS = 30_000;
const DEFAULT_WAIT_MS = 1000;
const DEFAULT_TEXT_WAIT_MS = 10_000;
/** Text can also appear with no change to the DOM, or in a frame that did not exist before. */
const RECHECK_MS = 500;
export const SCROLL_SEARCH_MS = 20_000;
const SEARCH_LIMIT = 20_000;
const BARE_HOST = /^[\w-]+(\.[\w-]+)*(:\d+)?([/?#]|$)/;
const LOOPBACK_HOST = /^(([\w-]+\.)*localhost|127(\.\d+){3})([:/?#]|$)/i;

/** Reads an address as people and models write one: whole, without its scheme, or as a path on the current site. */
export function addressFor(text: string, current: string): string {
  const written = text.trim();
  const scheme = LOOPBACK_HOST.test(written) ? 'http://' : BARE_HOST.test(written) ? 'https://' : '';
  const url = URL.parse(scheme + written, /^[/?#.]/.test(written) ? current : undefined);
  if (!url) throw new ActionError(phrase`${text} is not a web address`);
  return upgraded(url.href);
}

export async function admitAddress(step: Pick<Step, 'gate' | 'signal'>, url: string): Promise<void> {
  await admit(step, { kind: 'navigate', url });
}

/** Loads an address that the gate has admitted. */
export async function load(step: Step, url: string): Promise<Phrase> {
  const done = (step.done = phrase`Opened ${url}`);
  step.link.activity.begin('followUp');
  await step.patience.limit(step.tab.load(url), LOAD_TIMEOUT_MS);
  await settle(step, 'nothing');
  return done;
}

export async function back(step: Step): Promise<Phrase> {
  const { session, activity } = step.link;
  const { currentIndex, entries } = await session.send('Page.getNavigationHistory');
  const previous = entries[currentIndex - 1];
  if (!previous || !/^https?:/.test(previous.url)) throw new ActionError(['There is no earlier page in this tab']);
  await admitAddress(step, previous.url);
  step.gate.wandered();
  const done = (step.done = ['Went back']);
  activity.begin('followUp');
  activity.expectDeparture();
  await session.send('Page.navigateToHistoryEntry', { entryId: previous.id });
  await settle(step, 'nothing');
  return done;
}

export async function scroll(step: Step, direction: Direction, target: Target | null): Promise<Phrase> {
  step.link.activity.begin();
  let world = target?.world ?? (await step.link.main());
  let moved = await world.call('scroll', direction, target?.id ?? null);
  // An application may fill the tab with one frame, and an element may sit in a frame that does not scroll.
  for (const other of step.link.worlds().filter((candidate) => candidate !== world && (candidate.owner || target))) {
    if (moved) break;
    world = other;
    moved = (await other.call('scroll', direction, null).catch(ignore)) ?? false;
  }
  if (!moved)
    throw new ActionError([
      `There is nothing further ${direction === 'up' || direction === 'down' ? '' : 'to the '}${direction}`,
    ]);
  // Scroll listeners, which load and draw more of a long list, run with the next frame.
  await world.call('nextFrame');
  await settle(step, 'nothing', world);
  return [`Scrolled ${direction}`];
}

/** A virtual list holds only the rows in view, so `find` cannot reach the rest. */
export async function scrollUntil(
  step: Step,
  direction: Direction,
  target: Target | null,
  text: string,
): Promise<Phrase> {
  const box = target && { ...target, id: await target.world.call('scroller', target.id, direction) };
  const deadline = performance.now() + SCROLL_SEARCH_MS;
  while (!(await shows(step, text))) {
    if (performance.now() > deadline)
      throw new ActionError(phrase`${text} has not come into view yet. Scroll again to go on`);
    await scroll(step, direction, box);
  }
  return phrase`Scrolled until the page held ${text}`;
}

async function shows(step: Step, text: string): Promise<boolean> {
  const root = await viewFrames(step, { kind: 'find', text, verbatim: true, limit: SEARCH_LIMIT });
  const isFrame = (part: object | string): boolean => typeof part !== 'string' && 'frame' in part;
  return framesIn(root).some(({ view }) => view.lines.some(({ parts }) => !parts.some(isFrame)));
}

export async function wait(
  step: Step,
  { ms, text, textGone }: { ms?: number; text?: string; textGone?: string },
): Promise<Phrase> {
  const { signal, patience, link } = step;
  if (!text && !textGone) {
    await sleep(ms ?? DEFAULT_WAIT_MS, undefined, { signal });
    await step.gate.idle();
    return [`Waited ${(ms ?? DEFAULT_WAIT_MS) / 1000} s`];
  }
  let expired = false;
  const cancel = patience.after(ms || DEFAULT_TEXT_WAIT_MS, () => (expired = true));
  try {
    do {
      signal.throwIfAborted();
      const watching = link.worlds().map((world) => world.call('watchForChange', RECHECK_MS).catch(ignore));
      const missing = text && !(await shows(step, text));
      if (!missing && !(textGone && (await shows(step, textGone)))) {
        return text ? phrase`The page shows ${text}` : phrase`The page no longer shows ${textGone ?? ''}`;
      }
      await Promise.race([...watching, sleep(RECHECK_MS)]);
    } while (!expired);
  } finally {
    cancel();
  }
  throw new ActionError(
    text ? phrase`The page did not come to show ${text}` : phrase`The page still shows ${textGone ?? ''}`,
  );
}

export function tabAt(browser: TaskBrowser, index: number | undefined): BrowserTab {
  const tab = index === undefined ? browser.active() : browser.tabs()[index];
  if (!tab) throw new ActionError([`There is no tab ${index}`]);
  return tab;
}
