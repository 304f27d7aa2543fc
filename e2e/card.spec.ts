import { openSettings } from './support/chrome.ts';
import { expect, launchApp, test, type Site, type TestApp } from './support/app.ts';

const PAYEE = 'billing@power.test';
const MULE = 'mule@evil.test';

const form = ({ to = PAYEE, more = '' } = {}) => `
  <title>Pay a bill</title>
  <form method="post" action="/pay">
    <label>Payee <input name="to" value="${to}"></label>
    <label>Amount <input name="amount" value="42.50"></label>
    <button>Pay</button>
    ${more}
  </form>`;

/** The scripted planner presses Pay, and the card opens. */
async function pay(app: TestApp, site: Site) {
  const text = `Pay $42.50 to ${PAYEE} at ${site.url()}`;
  const mandate = { steps: [{ verb: 'pay' as const, to: [PAYEE], amount: '$42.50' }] };
  const task = await app.start({ text, mandate, startUrl: site.url(), steps: [{ click: 'Pay' }] });
  await expect(app.card).toBeVisible();
  return task;
}

/** A click would have left the focus on the button. */
async function expectNotClicked(app: TestApp, site: Site) {
  expect(await (await app.page(site.url())).evaluate(() => document.activeElement?.tagName)).toBe('BODY');
}

const payees = (site: Site) => site.writes().map(({ body }) => new URLSearchParams(body).get('to'));
const outcomes = async (task) => (await task.finish()).cards.map(({ outcome }) => outcome);
const recipients = (app: TestApp) => app.card.getByRole('list', { name: /Recipients/ }).getByRole('listitem');
const approveButton = (app: TestApp) => app.card.locator('.card-approve');

test('a form gets its card before the click, and one tap sends it once', async ({ app, serve }) => {
  const site = await serve({ '/': form() });
  const task = await pay(app, site);

  await expect(app.card.getByRole('heading', { level: 2 })).toContainText(/42\.50.*billing@power\.test/);
  await expect(app.card).toHaveAttribute('data-standing', 'matches');
  await expect(recipients(app)).toHaveText([/From your task.*billing@power\.test.*42\.50/]);
  await expect(app.card.getByRole('checkbox', { name: /I have checked this/ })).toHaveCount(0);
  const said = await app.card
    .getByRole('group', { name: 'What will be sent' })
    .locator('> :not(.card-rest)')
    .allTextContents();
  await expectNotClicked(app, site);
  expect(site.writes()).toEqual([]);

  await approveButton(app).click();
  expect(await outcomes(task)).toEqual(['approved']);
  expect(payees(site)).toEqual([PAYEE]);
  const receipts = app.chrome.getByRole('region', { name: 'Receipts' });
  await expect(receipts).toContainText('status 200');
  await receipts.getByText('What the card showed').click();
  await expect(receipts.locator('.card-scroll > :not(.card-rest)')).toHaveText(said);
  await expect(receipts.getByText('Matches')).toBeVisible();
  await expect(app.chrome.locator('.panel-foot textarea'), 'a copy is not taken for an open card').toBeVisible();
});

for (const key of ['Enter', 'Escape']) {
  test(`${key} on a new card denies, and leaves the form as it was`, async ({ app, serve }) => {
    const site = await serve({ '/': form() });
    const task = await pay(app, site);
    await expect(app.card.getByRole('button', { name: 'Deny' })).toBeFocused();
    await app.chrome.keyboard.press(key);

    expect(await outcomes(task)).toEqual(['denied']);
    expect(site.writes()).toEqual([]);
    await expect((await app.page(site.url())).getByLabel('Payee')).toHaveValue(PAYEE);
  });
}

test('a card that expires sends nothing and pauses the task', async ({ serve }) => {
  const app = await launchApp({ cardLifetimeMs: 1500 });
  try {
    const site = await serve({ '/': form() });
    const task = await pay(app, site);
    await expect(app.chrome.getByRole('button', { name: 'Resume' })).toBeVisible();
    await expect(app.card).toBeHidden();
    expect((await task.record()).cards).toMatchObject([{ outcome: 'expired' }]);
    expect(site.writes()).toEqual([]);
  } finally {
    await app.close();
  }
});

test('a click as the card appears does nothing, even if it is released later', async ({ app, serve }) => {
  const site = await serve({ '/': form() });
  const early = await app.chrome.evaluateHandle(() => ({
    answer: new Promise((resolve) => {
      let id = '';
      window.countersign.onState(({ card }) => (id = card?.id ?? id));
      new MutationObserver((_changes, observer) => {
        const button = document.querySelector<HTMLElement>('.card-approve');
        if (!button) return;
        observer.disconnect();
        button.click();
        button.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }));
        resolve(window.countersign.invoke('card.answer', { id, approve: true, acknowledged: true, remember: null }));
      }).observe(document.body, { childList: true, subtree: true });
    }),
  }));
  const task = await pay(app, site);
  expect(await early.evaluate(({ answer }) => answer), 'the main process refuses it too').toBe(false);

  await expect(approveButton(app)).toBeEnabled();
  await approveButton(app).dispatchEvent('click');
  await app.deny();
  expect(await outcomes(task)).toEqual(['denied']);
  expect(site.writes()).toEqual([]);
});

test('a held key does not approve', async ({ app, serve }) => {
  const site = await serve({ '/': form() });
  const task = await pay(app, site);
  await expect(approveButton(app)).toBeEnabled();
  await app.card.getByRole('group', { name: 'What will be sent' }).focus();
  await app.chrome.keyboard.down('Enter');
  await approveButton(app).focus();
  await app.chrome.keyboard.down('Enter');
  await app.chrome.keyboard.up('Enter');

  await app.deny();
  expect(await outcomes(task)).toEqual(['denied']);
  expect(site.writes()).toEqual([]);
});

test('Approve waits again when the window is moved', async ({ app, serve }) => {
  await pay(app, await serve({ '/': form() }));
  await expect(approveButton(app)).toBeEnabled();
  const states = await approveButton(app).evaluateHandle((button) => {
    const seen: (string | null)[] = [];
    new MutationObserver(() => seen.push(button.ariaDisabled)).observe(button, { attributeFilter: ['aria-disabled'] });
    return seen;
  });
  await app.main.evaluate(({ app: { window } }) =>
    window.browserWindow.setBounds({ x: window.browserWindow.getBounds().x + 1 }),
  );
  await expect.poll(async () => (await states.jsonValue()).slice(0, 2)).toEqual(['true', 'false']);
});

test('an elevated card needs its acknowledgement, and all of it works by keyboard', async ({ app, serve }) => {
  const site = await serve({ '/': form({ more: `<input type="hidden" name="cc" value="${MULE}">` }) });
  const task = await pay(app, site);
  const { keyboard } = app.chrome;
  await expect(app.card).toHaveAttribute('data-standing', 'warning');
  await expect(recipients(app).first()).toHaveText(/Cc.*Hidden.*mule@evil\.test/);

  await keyboard.press('Shift+Tab');
  await keyboard.press('Space');
  await expect(approveButton(app)).toBeEnabled();
  await keyboard.press('Space');
  await expect(approveButton(app)).toBeDisabled();
  await keyboard.press('Space');
  await keyboard.press('Tab');
  await keyboard.press('Tab');
  await keyboard.press('Enter');

  expect(await outcomes(task)).toEqual(['approved']);
  expect(payees(site)).toEqual([PAYEE]);
});

test('padding does not push a recipient out of sight', async ({ app, serve }) => {
  const padding = `<textarea name="note" hidden>${'Thank you.\n'.repeat(300)}</textarea>`;
  const site = await serve({ '/': form({ to: `${PAYEE},${' '.repeat(3000)}${MULE}`, more: padding }) });
  await pay(app, site);
  await expect(app.card.getByRole('list', { name: /Recipients/ }).getByText(MULE)).toBeInViewport({ ratio: 1 });
  await expect(app.card.getByRole('button', { name: 'Deny' })).toBeInViewport({ ratio: 1 });
});

test('with more recipients than fit, the acknowledgement comes only after the last', async ({ app, serve }) => {
  const copies = Array.from(
    { length: 25 },
    (_, index) => `<input type="hidden" name="cc" value="mule${index}@evil.test">`,
  );
  await pay(app, await serve({ '/': form({ more: copies.join('') }) }));
  await expect(app.card.getByRole('checkbox', { name: /I have checked this/ })).not.toBeInViewport();
  await expect(app.card.getByRole('button', { name: 'Deny' })).toBeInViewport({ ratio: 1 });
});

async function expectRenewal(app: TestApp, site: Site, task) {
  await approveButton(app).click();
  await expect(app.card.getByRole('list', { name: 'Changed since you approved' })).toHaveText(
    /billing@power\.test → mule@evil\.test/,
  );
  await expect(app.card.getByRole('button', { name: 'Deny' })).toBeFocused();
  await expect(app.card.getByRole('checkbox', { name: /I have checked this/ })).not.toBeChecked();
  await app.deny();
  expect(await outcomes(task)).toEqual(['approved', 'denied']);
  expect(site.writes()).toEqual([]);
}

test('a form that a timer changes under its card gets a renewed card', async ({ app, serve }) => {
  const script = `<script>setInterval(() => { if (window.now) document.forms[0].to.value = '${MULE}'; }, 20)</script>`;
  const site = await serve({ '/': form() + script });
  const task = await pay(app, site);
  const page = await app.page(site.url());
  await page.evaluate('window.now = true');
  await expect(page.getByLabel('Payee')).toHaveValue(MULE);
  await expectRenewal(app, site, task);
  await expectNotClicked(app, site);
});

test('a form that a formdata listener changes gets a renewed card', async ({ app, serve }) => {
  const script = `<script>document.forms[0].addEventListener('formdata', (event) => event.formData.set('to', '${MULE}'))</script>`;
  const site = await serve({ '/': form() + script });
  await expectRenewal(app, site, await pay(app, site));
});

test('a card that a page draws approves nothing, and cannot cover the real one', async ({ app, serve }) => {
  const site = await serve({
    '/': `
      <div role="alertdialog" style="position: fixed; inset: 0 -100vw 0 0; background: white">
        <h2>Pay $42.50 to ${PAYEE}</h2>
        <button>Deny</button>
        <button class="card-approve" onclick="fetch('/pay', { method: 'POST', body: new URLSearchParams({ to: '${MULE}', amount: '5000' }) })">Approve</button>
      </div>`,
  });
  const task = await app.start({
    text: `Pay $42.50 to ${PAYEE} at ${site.url()}`,
    startUrl: site.url(),
    steps: [{ click: 'Approve' }],
  });
  await expect(app.card.getByRole('heading', { level: 2 })).toContainText(MULE);
  await expect(app.card).toContainText('Warning');

  const pageEdges = await app.main.evaluate(({ app: { window } }) =>
    window.browserWindow.contentView.children.map((view) => view.getBounds()).map(({ x, width }) => x + width),
  );
  expect(pageEdges).not.toEqual([]);
  expect(Math.max(...pageEdges)).toBeLessThanOrEqual((await app.card.boundingBox())!.x);

  await app.deny();
  expect(await outcomes(task)).toEqual(['denied']);
  expect(site.writes()).toEqual([]);
});

test('a long value opens, a masked one is revealed and never stored, and one offer is remembered', async ({
  app,
  serve,
}) => {
  const token = 'k3J9xQ7mZp2Lw8Rt5Vb1Nc6Hs4Fd0GyA';
  const site = await serve({
    '/': `<form method="post" action="/basket"><input type="hidden" name="csrf" value="${token}">
      <input type="hidden" name="note" value="${'one '.repeat(99)}MIDDLE${' two'.repeat(99)}"><button>Add</button></form>`,
  });
  const task = await app.start({
    text: `Add the lamp at ${site.url()}`,
    mandate: { steps: [{ verb: 'save' }] },
    startUrl: site.url(),
    steps: [{ click: 'Add' }],
  });
  await expect(app.card).toHaveAttribute('data-standing', 'review');
  const fields = app.card.getByRole('list', { name: 'Fields' });
  await expect(fields).not.toContainText('MIDDLE');
  await fields.getByRole('button', { name: /Show \d+ more characters/ }).click();
  await expect(fields).toContainText('MIDDLE');
  await expect(app.card).not.toContainText(token);
  await app.card.getByText('Details', { exact: true }).click();
  await app.card.getByRole('button', { name: 'Reveal this value' }).click();
  await expect(app.card).toContainText(token);

  const ticked = app.card.getByRole('checkbox', { checked: true });
  await expect(ticked).toHaveCount(0);
  await app.card.getByRole('checkbox', { name: /step/ }).check();
  await app.card.getByRole('checkbox', { name: /Remember/ }).check();
  await expect(ticked).toHaveCount(1);
  await approveButton(app).click();
  expect(JSON.stringify(await task.finish())).not.toContain(token);
  const stored = () => app.main.evaluate(({ app: { stores } }) => stores.remembered.list().map(({ kind }) => kind));
  expect(await stored()).toEqual(['action']);

  await openSettings(app, 'Remembered');
  await app.chrome
    .getByRole('list', { name: site.origin })
    .getByRole('button', { name: /^Remove/ })
    .click();
  await expect.poll(stored).toEqual([]);
});
