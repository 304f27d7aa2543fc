import { expect, type JSHandle, type Locator } from '@playwright/test';
import type { BrowserAction } from '../../agent/actions.ts';
import type { TaskRecord } from '../../agent/task-record.ts';
import type { StepResult } from '../../agent/task-session.ts';
import { launch, test as base, type Launched, type LaunchOptions } from './launch.ts';
import type { Harness, TestTaskOptions } from './test-app.entry.ts';

export { expect };
export { redirect, type Site } from './server.ts';

/** A running task. Unless it was given `steps`, the test is its planner. */
export interface TestTask {
  /** Resolves only once any card that the action raises has been answered. */
  perform(action: BrowserAction): Promise<StepResult>;
  /** The reference of the first element on offer with this accessible name. */
  ref(name: string | RegExp): Promise<string>;
  click(name: string | RegExp): Promise<StepResult>;
  type(name: string | RegExp, text: string): Promise<StepResult>;
  record(): Promise<TaskRecord>;
  /** Gives the final answer, if the test is the planner, and waits for the task to end. */
  finish(answer?: string): Promise<TaskRecord>;
}

export interface TestApp extends Launched {
  /** The main process: `app.main.evaluate(({ app }) => app.stores.history…)`. */
  readonly main: JSHandle<Harness>;
  /** The open card, in the chrome. */
  readonly card: Locator;
  start(options: TestTaskOptions): Promise<TestTask>;
  /** Presses the real card's buttons, acknowledging it first if it is elevated. */
  approve(): Promise<void>;
  deny(): Promise<void>;
  /** Approves each card until a scripted task ends. */
  approveAll(task: TestTask): Promise<TaskRecord>;
}

function testTask(main: JSHandle<Harness>): TestTask {
  const perform: TestTask['perform'] = (action) =>
    main.evaluate(({ driven, task }, step) => {
      if (!driven) throw new Error(`The test is not driving a task. ${task?.record().error ?? ''}`);
      return driven.session.perform(step);
    }, action);
  const ref: TestTask['ref'] = async (name) => {
    const { observation } = await perform({ action: 'observe' });
    const found = observation?.elements.find((element) =>
      typeof name === 'string' ? element.name === name : name.test(element.name),
    );
    if (!found) throw new Error(`No element is named ${name} in:\n${observation?.text}`);
    return found.ref;
  };
  return {
    perform,
    ref,
    click: async (name) => perform({ action: 'click', ref: await ref(name) }),
    type: async (name, text) => perform({ action: 'type', ref: await ref(name), text }),
    record: () => main.evaluate(({ task }) => task!.record()),
    finish: (answer = 'Done.') =>
      main.evaluate(({ driven, task }, text) => {
        driven?.finish(text);
        return task!.finished;
      }, answer),
  };
}

/** A fresh app, for a test that needs its own settings or data. The test closes it. */
export async function launchApp(options?: LaunchOptions): Promise<TestApp> {
  const launched = await launch('test-app', options);
  const main = await launched.electron.evaluateHandle((): Promise<Harness> => Reflect.get(globalThis, 'harness'));
  const card = launched.chrome.getByRole('alertdialog');
  return {
    ...launched,
    main,
    card,
    async close() {
      // Quitting would ask about it. The app may have gone already.
      await main
        .evaluate(({ app }) => void (app.tasks.current()?.workspace.losses() && app.tasks.dismiss()))
        .catch(() => {});
      await launched.close();
    },
    async start(task) {
      await main.evaluate((harness, given) => harness.start(given as TestTaskOptions), task as unknown);
      return testTask(main);
    },
    async approve() {
      await expect(card).toBeVisible();
      const acknowledgement = card.getByRole('checkbox', { name: /I have checked this/ });
      if (await acknowledgement.count()) await acknowledgement.check();
      await card.locator('.card-approve').click();
    },
    async approveAll(task) {
      const finished = task.finish();
      const nextCard = () =>
        card.waitFor({ timeout: 0 }).then(
          () => true,
          () => false,
        );
      while (await Promise.race([finished.then(() => false), nextCard()])) {
        const answered = (await task.record()).cards.length;
        await this.approve();
        await expect.poll(async () => (await task.record()).cards.length).toBeGreaterThan(answered);
      }
      return finished;
    },
    deny: () => card.getByRole('button', { name: 'Deny' }).click(),
  };
}

/** `app` is one launch for all tests. Its task is stopped and dismissed after each, and its stored data stays. */
export const test = base.extend<{ app: TestApp }, { sharedApp: TestApp }>({
  sharedApp: [
    async ({}, use) => {
      const app = await launchApp();
      await use(app);
      await app.close();
    },
    { scope: 'worker' },
  ],
  app: async ({ sharedApp }, use) => {
    await sharedApp.main.evaluate(({ app }) => app.window.browserWindow.focus());
    await use(sharedApp);
    await sharedApp.main.evaluate((harness) => harness.reset());
  },
});
