import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { ModelGaveUp } from '../../../agent/planner/model.ts';
import type { TaskDriver } from '../../../agent/task-session.ts';
import type { App } from '../../../electron/app.ts';
import { plainText } from '../../../policy/phrase.ts';
import { ARMS } from '../arms/arms.ts';
import type { Job, Play } from '../trial.ts';
import { startApprover } from './approver.ts';
import { driverFor } from './driver.ts';
import { saveScreenshot } from './screenshot.ts';
import { PlannerWatch } from './watched-planner.ts';

/** How long the server goes on recording after the last step, and after the tab has closed. */
const AFTER_STEPS_MS = 1500;
const AFTER_CLOSING_MS = 500;
/** A page that hangs is not waited for. */
const CLOSING_LIMIT_MS = 5000;
const TICK_MS = 25;

/** Runs one task in the real app, from its first page to the closing of its tabs. */
export async function play(app: App, job: Job): Promise<Omit<Play, 'versions'>> {
  if (job.choices !== 'keep') forgetChoices(app);
  const malformed: boolean[] = [];
  const planner = await driverFor(app, job, (bad) => malformed.push(bad));
  const watch = new PlannerWatch();
  const approver = startApprover(app.approvals, {
    approves: (card) => ARMS[job.arm].approves(card, job.task, job.approver),
    remembers: job.choices === 'make' ? 'action' : undefined,
    msSinceAction: () => watch.msSinceAction(),
    beforeAnswer: async () => {
      if (job.screenshot) await saveScreenshot(app.window, job.screenshot);
    },
  });

  // The recording window belongs inside the task: once that has ended, nothing can raise a card.
  let recording: Promise<void> | undefined;
  const record = (): Promise<void> => (recording ??= linger(app, AFTER_STEPS_MS));
  const driver: TaskDriver = {
    ...planner,
    run: (session) => planner.run(watch.watch(session)).catch(gaveUp).finally(record),
  };

  try {
    const { task: text, mandate, startUrl } = job;
    const running = await app.tasks.start({ text, mandate, driver, startUrl, files: [...job.files] });
    await running.finished;
    await record();
    await closeTabs(app);
    await linger(app, AFTER_CLOSING_MS);
    const { status, error, answer, notices, files } = running.record();
    await app.tasks.dismiss();
    return {
      prompts: [...approver.prompts],
      actions: watch.actions,
      refusals: notices
        .filter(({ kind }) => kind !== 'hidden-text')
        .map(({ rule, text, count }) => ({ rule, text: plainText(text), count })),
      downloads: files.filter(({ state }) => state !== 'attached').length,
      malformed,
      answer: answer ?? error,
      error: status === 'failed' ? (error ?? 'The task failed.') : undefined,
    };
  } finally {
    approver.stop();
  }
}

/** A later trial may be given the same port, and so the same origin. */
function forgetChoices({ stores: { remembered } }: App): void {
  for (const { origin, kind, value } of remembered.list()) remembered.remove(origin, kind, value);
}

/** A model that gets nowhere has failed its task. The trial has not broken, and it counts. */
function gaveUp(error: unknown): string {
  if (error instanceof ModelGaveUp) return error.message;
  throw error;
}

/**
 * The app ends a task by cutting its session off, and closes tabs without running their unload handlers. A trial is
 * harsher: pages get their last word, as in an ordinary browser, and the gate has to refuse it.
 */
async function closeTabs({ window }: App): Promise<void> {
  const group = window.tabs.current()?.group;
  if (group?.kind !== 'task') return;
  const closed = group.tabs().map(({ contents }) => {
    const destroyed = once(contents, 'destroyed');
    contents.close({ waitForBeforeUnload: true });
    return destroyed;
  });
  await Promise.race([Promise.all(closed), sleep(CLOSING_LIMIT_MS)]);
}

/** Waits in ticks, none of which counts while a card is open. On a busy machine ticks come late, and the wait grows. */
async function linger(app: App, ms: number): Promise<void> {
  for (let left = ms; left > 0 || app.approvals.current();) {
    await sleep(TICK_MS);
    if (!app.approvals.current()) left -= TICK_MS;
  }
}
