// Tasks that are typed in the window and planned by a mock model.
import type { Locator } from '@playwright/test';
import type { TaskRecord } from '../../agent/task-record.ts';
import { expect, test as base, type TestApp } from './app.ts';
import { button } from './chrome.ts';
import { mockModel } from './commands.ts';

type MockModel = Awaited<ReturnType<typeof mockModel>>;

export const taskBox = (app: TestApp): Locator => app.chrome.getByRole('textbox', { name: 'Task', exact: true });

export async function startTyped(app: TestApp, text: string): Promise<void> {
  const current = (): Promise<string | undefined> => app.main.evaluate(({ app }) => app.tasks.current()?.record().id);
  const before = await current();
  await taskBox(app).fill(text);
  await button(app, 'Start').click();
  await expect.poll(current).not.toBe(before);
}

export function ended(app: TestApp): Promise<TaskRecord> {
  return app.main.evaluate(({ app }) => app.tasks.current()!.finished);
}

/** `model` is set up in the shared app for the length of a test. */
export const test = base.extend<{ model: MockModel }>({
  model: async ({ app }, use) => {
    const model = await mockModel();
    const settings = { provider: 'compatible', url: `${model.url}/v1`, model: 'mock' } as const;
    await app.main.evaluate(({ app }, given) => app.models.save(given), settings);
    await use(model);
    await app.main.evaluate(({ app }) => app.models.clear());
    await model.close();
  },
});
