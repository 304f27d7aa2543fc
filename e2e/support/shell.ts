import type { JSHandle, Page } from '@playwright/test';
import type { TabState } from '../../electron/ipc/tab-state.ts';
import type { Asked, BareShell } from './bare-shell.entry.ts';
import { launch, test as base, type Launched } from './launch.ts';

export { expect } from '@playwright/test';
export { redirect, type Site } from './server.ts';

/** The real window, tabs and guards around a stand-in for the gate. */
export interface TestShell extends Launched {
  readonly main: JSHandle<BareShell>;
  load(url: string): Promise<void>;
  /** Loads an address and gives its page. */
  open(url: string): Promise<Page>;
  /** What the boundary was asked about addresses that hold `part`. */
  asked(part: string): Promise<Asked[]>;
  refusals(): Promise<string[]>;
  /** Waits for a request to be held, and rules on it. */
  rule(release: boolean): Promise<void>;
  tabs(): Promise<TabState[]>;
}

async function launchShell(): Promise<TestShell> {
  // The switch must have no effect, as the test of certificates shows.
  const launched = await launch('bare-shell', { switches: ['--ignore-certificate-errors'] });
  const main = await launched.electron.evaluateHandle((): Promise<BareShell> => Reflect.get(globalThis, 'shell'));
  const load = (url: string): Promise<void> => main.evaluate(({ group }, to) => group.active().load(to), url);
  return {
    ...launched,
    main,
    load,
    open: (url) => load(url).then(() => launched.page(url)),
    asked: (part) =>
      main.evaluate(({ boundary }, text) => boundary.asked.filter(({ url }) => url.includes(text)), part),
    refusals: () => main.evaluate(({ boundary }) => boundary.refusals),
    async rule(release) {
      await base.expect.poll(() => main.evaluate(({ boundary }) => boundary.held.length)).toBeGreaterThan(0);
      await main.evaluate(({ boundary }, yes) => boundary.held.shift()?.({ release: yes }), release);
    },
    tabs: () => main.evaluate(({ group }) => group.tabs().map((tab) => tab.state())),
  };
}

export const test = base.extend<{ shell: TestShell }, { sharedShell: TestShell }>({
  sharedShell: [
    async ({}, use) => {
      const shell = await launchShell();
      await use(shell);
      await shell.close();
    },
    { scope: 'worker' },
  ],
  shell: async ({ sharedShell }, use) => {
    await sharedShell.main.evaluate((shell) => shell.renew());
    await use(sharedShell);
  },
});
