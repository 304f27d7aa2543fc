import { expect, test, type TestApp } from './support/app.ts';
import { button, caughtUp, closeTab, openSettings, shortcut, visit } from './support/chrome.ts';
import { taskBox } from './support/planning.ts';

const PAY = `<title>Bill</title><button type="button">Details</button><form method="post" action="/pay">
  <input type="hidden" name="to" value="billing@power.test"><input type="hidden" name="amount" value="42.50">
  <button>Pay</button></form>`;
const SIGN_IN = `<title>Sign in</title><form method="post" action="/in">
  <input name="name" autofocus><input name="password" type="password"><button>Go</button></form>`;
const TASK = 'Pay $42.50 to billing@power.test';

/** As a keyboard does: each key goes to whatever has the focus at that moment. */
async function press(app: TestApp, ...keys: string[]): Promise<void> {
  for (const key of keys) {
    await app.electron.evaluate(async ({ webContents }, keyCode) => {
      const target = webContents.getAllWebContents().find((contents) => contents.isFocused());
      const text = { Enter: '\r', Space: ' ', Tab: '', Escape: '' }[keyCode] ?? keyCode;
      target.sendInputEvent({ type: 'keyDown', keyCode });
      if (text) target.sendInputEvent({ type: 'char', keyCode: text });
      target.sendInputEvent({ type: 'keyUp', keyCode });
      await target.executeJavaScript('new Promise((next) => setTimeout(next))');
    }, key);
  }
}

const turnToCard = (app: TestApp) => shortcut(app, 'Ctrl+K');
const armed = (app: TestApp) => expect(app.card.locator('.card-approve')).toBeEnabled();
const isOpen = (app: TestApp) => app.main.evaluate(({ app }) => app.approvals.current() !== null);
const pageHasKeyboard = (app: TestApp) => app.main.evaluate(({ app }) => app.window.tabs.active().contents.isFocused());
const resize = (app: TestApp, width: number) =>
  app.main.evaluate(({ app }, to) => app.window.browserWindow.setSize(to, 820), width);

test('a task and its card leave the keyboard in the user’s own tab, until they turn to it', async ({ app, serve }) => {
  const [bank, mail] = [await serve({ '/': PAY }), await serve({ '/': SIGN_IN }, { host: 'mail.localhost' })];
  await visit(app, mail.url());
  await (await app.page(mail.url())).locator('[name=name]').focus();
  await expect.poll(() => pageHasKeyboard(app)).toBe(true);
  await press(app, 'a');

  const task = await app.start({ text: TASK, startUrl: bank.url() });
  await task.click('Details');
  const paying = task.click('Pay');
  await armed(app);
  await press(app, 'l', 'Escape', 'Tab', 'p', 'w', 'Enter');
  await expect.poll(() => mail.writes().map(({ body }) => body)).toEqual(['name=al&password=pw']);
  expect(await isOpen(app)).toBe(true);
  expect(bank.writes()).toEqual([]);

  await turnToCard(app);
  await expect(app.card.getByRole('button', { name: 'Deny' })).toBeFocused();
  await armed(app);
  await press(app, 'Tab', 'Enter');
  await paying;
  expect(bank.writes()).toHaveLength(1);
  await closeTab(app);
});

test('a card leaves the keyboard in the address bar, settings and the task box', async ({ app, serve }) => {
  const bank = await serve({ '/': PAY });
  const task = await app.start({ text: TASK, startUrl: bank.url() });
  const typeThroughCard = async (field, raise) => {
    await field.fill('');
    await press(app, 'a');
    const asking = raise();
    await armed(app);
    await press(app, 'Space', 'b');
    await expect(field).toHaveValue('a b');
    await expect(field).toBeFocused();
    await field.fill('');
    await press(app, 'Escape');
    expect(await isOpen(app)).toBe(true);
    await app.deny();
    await asking;
  };

  await typeThroughCard(app.chrome.getByLabel('Address', { exact: true }), () => task.click('Pay'));
  await openSettings(app, 'Secrets');
  await typeThroughCard(app.chrome.getByLabel('Name', { exact: true }), () => task.click('Pay'));
  await button(app, 'Settings').click();
  await task.finish();
  const page = await app.page(bank.url());
  await typeThroughCard(taskBox(app), () => page.getByText('Pay').click({ noWaitAfter: true }));
  expect(bank.writes()).toEqual([]);
});

test('text typed at a card that has the focus decides nothing', async ({ app, serve }) => {
  const bank = await serve({ '/': PAY });
  const task = await app.start({ text: TASK, startUrl: bank.url() });
  await app.chrome.getByRole('heading', { name: 'Countersign' }).first().click();
  const paying = task.click('Pay');
  await expect(app.card.getByRole('button', { name: 'Deny' })).toBeFocused();
  await armed(app);
  await press(app, 'a', 'Space', 'l', 'Enter', 'Escape', 'Tab', 'p', 'w', 'Space', 'Enter');
  await caughtUp(app);
  expect(await isOpen(app)).toBe(true);
  await expect(app.card.getByText(/to answer with the keyboard/)).toBeVisible();

  await turnToCard(app);
  await expect(app.card.getByText(/to answer with the keyboard/)).toBeHidden();
  await press(app, 'Escape');
  await paying;
  expect((await task.record()).cards).toMatchObject([{ outcome: 'denied' }]);
  expect(bank.writes()).toEqual([]);
});

test('in a narrow window a card waits behind the page that the user is typing in', async ({ app, serve }) => {
  const [bank, mail] = [await serve({ '/': PAY }), await serve({ '/': SIGN_IN }, { host: 'mail.localhost' })];
  const task = await app.start({ text: TASK, startUrl: bank.url() });
  await button(app, 'Hide the task panel').click();
  await resize(app, 660);
  await visit(app, mail.url());
  await (await app.page(mail.url())).locator('[name=name]').focus();
  await expect.poll(() => pageHasKeyboard(app)).toBe(true);

  const paying = task.click('Pay');
  await expect(app.chrome.getByText('Countersign needs your decision.')).toBeVisible();
  await press(app, 'a', 'Tab', 'p', 'Enter');
  await expect.poll(() => mail.writes().map(({ body }) => body)).toEqual(['name=a&password=p']);
  await button(app, 'Show').click();
  await app.deny();
  await paying;
  expect(bank.writes()).toEqual([]);
  await resize(app, 1280);
  await expect(app.chrome.getByRole('tablist')).toBeVisible();
  await closeTab(app);
});

test('a question takes the focus, but not from someone who is typing', async ({ app, serve }) => {
  await app.start({ text: 'Look', startUrl: (await serve({})).url() });
  const ask = (question: string) => app.main.evaluate(({ driven }, text) => driven.session.ask(text), question);
  await app.chrome.getByRole('heading', { name: 'Countersign' }).first().click();
  const first = ask('Which one?');
  await expect(app.chrome.getByLabel('Your answer')).toBeFocused();
  await press(app, 'b', 'Enter');
  expect(await first).toBe('b');

  const address = app.chrome.getByLabel('Address', { exact: true });
  await address.fill('');
  await press(app, 'x');
  const second = ask('And then?');
  await expect(app.chrome.getByText('And then?')).toBeVisible();
  await press(app, 'y');
  await expect(address).toHaveValue('xy');
  await turnToCard(app);
  await expect(app.chrome.getByLabel('Your answer')).toBeFocused();
  await press(app, 'c', 'Enter');
  expect(await second).toBe('c');
});
