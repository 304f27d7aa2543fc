import { expect, open, test } from './support/page-task.ts';

test("aborts a page tool's signal at a take-over, and not at its own dialog", async ({ app, serve }) => {
  const site = await serve({
    '/': `<script>
      const offer = (name, work) => document.modelContext.registerTool({ name, description: name, execute(_, { signal }) {
        signal.onabort = () => fetch('/cancelled-' + name);
        return work();
      } });
      offer('ask', () => new Promise(() => confirm('Go on?')));
      offer('hang', () => new Promise(() => fetch('/begun')));
    </script>`,
  });
  const asked = () => site.requests.map(({ path }) => path).filter((path) => /begun|cancelled/.test(path));
  const task = await open(app, site);
  expect(await task.does({ action: 'tool', name: 'ask', arguments: '{}' })).toContain('Go on?');
  await task.does({ action: 'dialog', accept: false });
  const hanging = task.perform({ action: 'tool', name: 'hang', arguments: '{}' });
  await expect.poll(asked).toEqual(['/begun']);
  await app.main.evaluate(({ app }) => app.tasks.current()!.pause('taken-over'));
  await hanging;
  await expect.poll(asked).toEqual(['/begun', '/cancelled-hang']);
});
