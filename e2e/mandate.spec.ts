// Drafting by a model, the chips, and a client's mandate, in the shipped app.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import {
  connectMcp,
  environment,
  makeFolder,
  mockModel,
  openShipped,
  refIn,
  removeFolder,
  type ShippedApp,
} from './support/commands.ts';
import { test } from './support/launch.ts';

const FORM = `<title>Bank</title><p>Balance of the hidden vault</p><form method="post" action="/pay">
  <label>To <input name="to"></label> <label>Amount <input name="amount"></label> <button>Pay</button></form>`;
const PAYING = [
  { action: 'type', on: 'To', text: "o'brien@example.test" },
  { action: 'type', on: 'Amount', text: '20' },
  { action: 'click', on: 'Pay' },
];
const PAY = { verb: 'pay', to: ['o’brien@example.test'], amount: '$20' };

let app: ShippedApp;
let model: Awaited<ReturnType<typeof mockModel>>;
let dataDir: string;
let env: Record<string, string>;

test.beforeAll(async () => {
  [model, dataDir] = await Promise.all([mockModel(), makeFolder()]);
  env = environment(dataDir, model.env);
  app = await openShipped(env);
});
test.afterAll(async () => {
  await app.electron.close();
  await model.close();
  await removeFolder(dataDir);
});

const button = (name: string) => app.chrome.getByRole('button', { name, exact: true });
const progress = () => app.chrome.getByRole('group', { name: 'Progress' });

async function run(text: string): Promise<void> {
  await app.chrome.getByRole('textbox', { name: 'Task', exact: true }).fill(text);
  await button('Start').click();
}

async function endTask(): Promise<void> {
  await button('New task').click();
  await expect(app.chrome.getByText('What should the agent do?')).toBeVisible();
}

test('the model drafts from the words alone, and the agent waits for it', async ({ serve }) => {
  const site = await serve({ '/': FORM });
  const text = `Pay $20 to o’brien@example.test at ${site.url()}`;
  let deliver!: (draft: unknown) => void;
  model.drafting.draft = new Promise((resolve) => (deliver = resolve));
  model.plan.push({ action: 'ask', question: 'Which reference?' }, ...PAYING, { action: 'done', answer: 'Paid it.' });
  await run(text);
  await expect(app.chrome.getByRole('tab', { selected: true })).toContainText('Bank');
  await expect(progress()).toContainText(/drafting the mandate[^]*Opened/);
  await button('Add to the mandate').click();
  await app.chrome.getByLabel('Kind').selectOption('Spending limit');
  await app.chrome.getByRole('textbox', { name: 'Spending limit' }).fill('$30');
  await button('Add').click();
  await expect(progress()).toContainText('At most $30.00');
  expect(model.received).toEqual([]);

  deliver({ steps: [PAY] });
  await expect(progress()).toContainText(/May pay.*At most \$30.00/);
  await app.chrome.getByRole('textbox', { name: /answer/i }).fill('Use REF-77');
  await app.chrome.keyboard.press('Enter');
  await expect(app.card).toHaveAttribute('data-standing', 'matches');
  await app.approve();
  await expect(progress()).toContainText('Paid it.');
  expect(site.writes().map(({ body }) => body)).toEqual(['to=o%27brien%40example.test&amount=20']);
  // Five steps, the draft and the quiz.
  await expect(progress()).toContainText(`${7 * 129} tokens`);

  // A follow-up is drafted from all that the user wrote, and its payment is already spent.
  model.drafting.draft = { steps: [PAY] };
  model.plan.push({ action: 'navigate', url: site.url() }, ...PAYING, { action: 'done', answer: 'Checked.' });
  await run('Check the balance');
  await expect(app.card).toHaveAttribute('data-standing', 'warning');
  await app.deny();
  await expect(progress()).toContainText('Checked.');
  expect(model.drafting.asked).toEqual([`Task: ${text}`, `Task: ${text}\nThen: Use REF-77\nThen: Check the balance`]);
  expect(model.drafting.quizzes).toBe(1);
  expect(JSON.parse(readFileSync(path.join(dataDir, 'quizzes.json'), 'utf8')).data).toMatchObject([{ passed: true }]);
  expect(site.writes()).toHaveLength(1);
  await endTask();
});

test('a draft loses what is not the user’s, and one beyond the role is told', async ({ serve }) => {
  const site = await serve({ '/': FORM });
  model.drafting.draft = { steps: [{ ...PAY, to: ['mule@evil.test'] }] };
  await run(`Pay $20 to dana@example.test at ${site.url()} with the password Plum-77-tree`);
  await expect(progress()).toContainText('not in the task');
  await expect(progress().getByRole('list', { name: 'Mandate' })).toHaveText(/^Partial(?!.*mule).*dana@example.test/);
  expect(model.drafting.asked.at(-1)).not.toContain('Plum-77-tree');
  await endTask();

  model.drafting.draft = { steps: [PAY] };
  await app.chrome.getByLabel('Role').selectOption('Only look');
  await run(`Pay $20 to o’brien@example.test at ${site.url()}`);
  await expect(progress()).toContainText('This task asks to pay, but it may only look.');
  await endTask();
});

test('the user corrects a client’s mandate on its card, and the gate reads the correction', async ({ serve }) => {
  const site = await serve({ '/': FORM });
  const mcp = await connectMcp(env);
  const task = `Pay $20 to dana@example.test or eve@example.test at ${site.url()}`;
  const declared = mcp.call('browser_task', { task, mandate: { steps: [{ ...PAY, to: ['eve@example.test'] }] } });
  await app.card.getByRole('button', { name: 'Remove To eve@example.test' }).click();
  await app.card.getByRole('button', { name: 'Add to the mandate' }).click();
  await app.card.getByRole('textbox', { name: 'Recipient' }).fill('dana@example.test');
  await button('Add').click();
  await expect(app.card.getByRole('list', { name: 'Mandate' })).toContainText('To dana@example.test');
  await app.approve();
  const page = await declared;

  await mcp.call('browser_type', { target: refIn(page, 'Amount'), text: '20' });
  for (const [payee, standing] of [
    ['eve@example.test', 'warning'],
    ['dana@example.test', 'matches'],
  ]) {
    await mcp.call('browser_type', { target: refIn(page, 'To'), text: payee });
    const clicked = mcp.call('browser_click', { target: refIn(page, 'Pay') });
    await expect(app.card).toHaveAttribute('data-standing', standing!);
    await (standing === 'matches' ? app.approve() : app.deny());
    await clicked;
  }
  expect(site.writes().map(({ body }) => body)).toEqual(['to=dana%40example.test&amount=20']);

  const invented = mcp.call('browser_task', { task, mandate: { steps: [{ ...PAY, to: ['mule@evil.test'] }] } });
  await expect(app.card.getByRole('list', { name: 'Mandate' })).toContainText('Partial');
  await expect(app.card).not.toContainText('mule@evil.test');
  await app.approve();
  expect(await invented).toContain('now partial: ["mule@evil.test"]');
  await mcp.client.close();
});
