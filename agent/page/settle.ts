import type { Reaction } from '../injected/changes.ts';
import { GoneError, ignore } from './errors.ts';
import type { Step } from './step.ts';
import type { World } from './world.ts';

/** A reply may set off another request; a page that never stops is observed as it stands. */
const MAX_ROUNDS = 5;
/** The longest wait on a timer that the page set in answer to the action. It ends at the first change. */
const TIMER_PATIENCE_MS = 1000;
export const LOAD_PATIENCE_MS = 3000;
const NEW_DOCUMENT: Reaction = { changed: true, timers: false, busy: false };

/**
 * What to expect of the page's timers: a `result` when nothing else has come of the action, `suggestions` whatever else
 * has changed, or `nothing`, for actions that are their own result.
 */
export type Expectation = 'result' | 'suggestions' | 'nothing';

async function reactionOf(step: Step, world: World | undefined): Promise<Reaction> {
  try {
    const main = await step.link.main();
    const inFrame = world?.alive && world !== main ? await world.call('react', LOAD_PATIENCE_MS) : null;
    const inMain = await main.call('react', LOAD_PATIENCE_MS);
    return inFrame ? { ...inFrame, changed: inFrame.changed || inMain.changed } : inMain;
  } catch (error) {
    if (error instanceof GoneError) return NEW_DOCUMENT;
    throw error;
  }
}

async function awaitTimer(step: Step, world: World): Promise<void> {
  const over = new AbortController();
  await Promise.race([world.call('nextChange', TIMER_PATIENCE_MS), step.link.activity.started(over.signal)]).catch(
    ignore,
  );
  over.abort();
}

/** Waits until the page has shown what came of an action: its callbacks, its requests, and any navigation. */
export async function settle(step: Step, expectation: Expectation, world?: World): Promise<void> {
  const { activity } = step.link;
  let waited = false;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    step.signal.throwIfAborted();
    const reaction = activity.leaving ? NEW_DOCUMENT : await reactionOf(step, world);
    if (activity.busy) await activity.quiet();
    else if (step.gate.waiting()) {
      // A socket message is held without any request showing, and its reply shows only as a change.
      await step.gate.idle();
      if (world?.alive) await awaitTimer(step, world);
    } else if (reaction !== NEW_DOCUMENT) {
      const overdue = !waited && (expectation === 'suggestions' || !reaction.changed);
      if (expectation === 'nothing' || !reaction.timers || !(reaction.busy || overdue)) break;
      await awaitTimer(step, world?.alive ? world : await step.link.main());
    }
    if (activity.unanswered) break;
    waited = true;
  }
  activity.end();
  await step.gate.idle();
}

/** Waits for a tab that the action opened to show its first document. */
export async function awaitPopup(step: Step): Promise<void> {
  const { browser, tab, link, patience } = step;
  const url = link.activity.takePopup();
  if (!url || !/^(http|blob:)/.test(url) || browser.active() === tab) return;
  const popup = await browser.active().page();
  const arrival = popup.waitForURL(/^(?!about:blank$)./, { waitUntil: 'commit', timeout: 0 });
  await patience.limit(arrival, LOAD_PATIENCE_MS).catch(ignore);
}
