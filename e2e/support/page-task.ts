import type { BrowserAction } from '../../agent/actions.ts';
import type { StepResult } from '../../agent/task-session.ts';
import { plainText } from '../../policy/phrase.ts';
import { expect, type Site, type TestApp, type TestTask } from './app.ts';

export { expect, test } from './app.ts';

export interface PageTask extends TestTask {
  /** Performs an action that must succeed, and gives the text of its observation. */
  does(action: BrowserAction): Promise<string>;
  /** Performs an action that must fail, and gives the reason. */
  fails(action: BrowserAction): Promise<string>;
}

export function names({ observation }: StepResult): string[] {
  return observation?.elements.map(({ name }) => name) ?? [];
}

/** Starts a task on a site's first page, for tests of how the agent sees and acts. */
export async function open(app: TestApp, site: Site, files?: string[]): Promise<PageTask> {
  const task = await app.start({ text: `Fill in and submit the form at ${site.url()}`, startUrl: site.url(), files });
  return {
    ...task,
    async does(action) {
      const { ok, summary, observation } = await task.perform(action);
      expect(ok, plainText(summary)).toBe(true);
      return observation?.text ?? '';
    },
    async fails(action) {
      const { ok, summary } = await task.perform(action);
      expect(ok, plainText(summary)).toBe(false);
      return plainText(summary);
    },
  };
}
