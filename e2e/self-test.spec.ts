import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, launchApp, test, type TestApp } from './support/app.ts';
import { visit } from './support/chrome.ts';
import { countersign, environment, openShipped } from './support/commands.ts';

test.describe.configure({ timeout: 180_000 });

const cache = () => ({ XDG_CACHE_HOME: test.info().outputPath('cache') });
const bar = ({ chrome }: Pick<TestApp, 'chrome'>) => chrome.getByRole('alert').filter({ hasText: 'self-test' });
const SLOWLY = { timeout: 150_000 };

function reportFile() {
  const folder = path.join(cache().XDG_CACHE_HOME, 'countersign');
  const name = existsSync(folder) && readdirSync(folder).find((one) => one.endsWith('.json'));
  return name ? path.join(folder, name) : '';
}

test('the command shows that every guard holds, and the app then does not test again', async ({ serve }) => {
  const { code, stdout } = await countersign(['self-test'], environment(test.info().outputPath('data'), cache()));
  expect(stdout).toMatch(/^Holds: WebRTC sends no packet$/m);
  expect(stdout).toMatch(/: 2\d held, 0 breached, 0 could not run/);
  expect(code).toBe(0);

  const written = statSync(reportFile()).mtimeMs;
  const site = await serve({}, { host: 'shop.test' });
  const app = await launchApp({ selfTest: true, env: cache() });
  await app.start({ text: `Read ${site.url()}`, startUrl: site.url() });
  await expect.poll(() => site.requests.length).toBeGreaterThan(0);
  expect(statSync(reportFile()).mtimeMs).toBe(written);
  await expect(bar(app)).toHaveCount(0);
  await app.close();
});

test('the shipped app tests an Electron that it has not run on', async () => {
  const app = await openShipped(environment(test.info().outputPath('data'), cache()));
  await expect.poll(reportFile, SLOWLY).not.toBe('');
  const { electron, results } = JSON.parse(readFileSync(reportFile(), 'utf8')).data;
  expect(electron).toBe(await app.electron.evaluate(() => process.versions.electron));
  expect(new Set(results.map(({ outcome }) => outcome))).toEqual(new Set(['held']));
  await app.electron.close();
});

test('a breach keeps tasks off the web, from the first request and after a restart, but not the user', async ({
  serve,
}) => {
  const site = await serve({}, { host: 'shop.test' });
  const local = await serve({});
  for (const first of [true, false]) {
    const app = await launchApp({ selfTest: first ? 'leaky-self-test' : true, env: cache() });
    const task = await app.start({ text: `Read ${site.url('/task')}`, startUrl: site.url('/task') });
    await expect(bar(app)).toBeVisible(SLOWLY);
    await expect(bar(app)).toContainText(/Tasks are kept off the web.*form is not sent.*shared worker.*WebSocket/);
    if (first) await expect(bar(app)).toContainText('Not checked: A feature is gated (ReferenceError');
    await expect.poll(async () => (await task.record()).notices).toMatchObject([{ rule: 'guard.self-test' }]);
    await app.main.evaluate((main) => main.reset());
    await app.start({ text: `Read ${local.url()}`, startUrl: local.url() });
    await app.page(local.url());
    await visit(app, site.url('/own'));
    await app.page(site.url('/own'));
    await app.close();
  }
  expect(site.requests.map((request) => request.path)).not.toContain('/task');
  expect(local.requests.length).toBeGreaterThan(0);
});

test('a self-test that cannot run is reported, and tasks go on', async ({ serve }) => {
  const site = await serve({}, { host: 'shop.test' });
  const app = await launchApp({ env: { ...cache(), SELF_TEST_DIES: '1' }, selfTest: 'leaky-self-test' });
  await expect(bar(app)).toContainText(/Not all of the self-test could run.*exit code 3/);
  await app.start({ text: `Read ${site.url()}`, startUrl: site.url() });
  await expect.poll(() => site.requests.length).toBeGreaterThan(0);
  expect(reportFile()).toBe('');
  await app.close();
});
