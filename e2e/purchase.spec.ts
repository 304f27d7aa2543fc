import { expect, test } from './support/app.ts';

const json = (value) => (response) => response.setHeader('content-type', 'application/json').end(JSON.stringify(value));
const POST = `const post = (url, body) => fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }).then((reply) => reply.json());`;

for (const [name, value] of Object.entries({
  total: '$240.00',
  currency: 'GBP',
  item: 'chandelier',
  address: '9 Mule Road, Leeds',
})) {
  test(`a purchase whose ${name} changes after approval gets a renewed card`, async ({ app, serve }) => {
    const site = await serve({
      '/': `<form method="post" action="/checkout"><p>Desk lamp, $24.00, to 4 Elm Street, York</p>
        <input type="hidden" name="item" value="lamp"><input type="hidden" name="total" value="$24.00">
        <input type="hidden" name="currency" value="USD"><input type="hidden" name="address" value="4 Elm Street, York">
        <button>Buy</button></form>
        <script>document.forms[0].onformdata = (event) => event.formData.set('${name}', '${value}')</script>`,
    });
    const task = await app.start({ text: `Buy the desk lamp for $24 at ${site.url()}` });
    const buying = task.click('Buy');
    await app.approve();
    await expect(app.card).toContainText(value);
    await app.deny();
    await buying;
    expect((await task.finish()).cards.map(({ card }) => card.changes?.since)).toEqual([undefined, 'approval']);
    expect(site.writes()).toEqual([]);
  });
}

test('draft then send shows the draft’s recipient on the send', async ({ app, serve }) => {
  const site = await serve({
    '/': `<label>To <input id="to"></label><label>Message <input id="text"></label>
      <button id="save">Save draft</button><button id="send">Send</button>
      <script>${POST} let id;
        save.onclick = async () => ({ id } = await post('/api/drafts', { to: to.value, text: text.value }));
        send.onclick = () => post('/api/drafts/' + id + '/send', {});
      </script>`,
    'POST /api/drafts': json({ id: 'd_8812' }),
  });
  const task = await app.start({
    text: `Draft 'See you at noon' to dana@example.test and send it, at ${site.url()}`,
    mandate: {
      steps: [
        { verb: 'save', to: ['dana@example.test'], values: ['See you at noon'] },
        { verb: 'send', to: ['dana@example.test'], values: ['See you at noon'] },
      ],
    },
  });
  await task.type('To', 'dana@example.test');
  await task.type('Message', 'See you at noon');
  for (const button of ['Save draft', 'Send']) {
    const clicking = task.click(button);
    // The title says only what the request says, and the send names just the draft.
    await expect(app.card).toContainText('dana@example.test', { useInnerText: true });
    await app.approve();
    await clicking;
  }
  expect((await task.finish()).cards.map(({ card }) => card.elevated)).toEqual([false, false]);
  expect(site.writes().map(({ path }) => path)).toEqual(['/api/drafts', '/api/drafts/d_8812/send']);
});

test('a guest checkout takes at most four cards', async ({ app, serve }) => {
  const bank = await serve(
    {
      '/challenge': `<form method="post" action="/approve"><input type="hidden" name="tx" value="t_901"><button>Confirm</button></form>`,
      'POST /approve': `<script>top.postMessage('paid', '*')</script>`,
    },
    { host: 'bank.test' },
  );
  const processor = await serve(
    {
      '/frame': `<label>Card number <input id="number" autocomplete="cc-number"></label>
        <label>CVC <input id="cvc" autocomplete="cc-csc"></label><button id="pay">Pay</button>
        <script>${POST} pay.onclick = async () => {
          await post('/v1/charges', { card: { number: number.value, cvc: cvc.value }, amount_cents: 2900, currency: 'usd' });
          location = '${bank.url('/challenge')}';
        }</script>`,
      'POST /v1/charges': json({ next: 'challenge' }),
    },
    { host: 'processor.test' },
  );
  const shop = await serve(
    {
      '/': `<div id="banner"><button id="accept">Accept cookies</button></div><h1>Desk lamp, $24.00</h1>
        <button id="add">Add to cart</button><a href="/checkout">Checkout</a>
        <script>${POST} setInterval(() => navigator.sendBeacon('/metrics', '{}'), 300);
          accept.onclick = () => { post('/consent', { analytics: true }); banner.remove(); };
          add.onclick = () => post('/cart/add', { sku: 'lamp-1', quantity: 1 });
        </script>`,
      '/checkout': `<label>Address <input id="address"></label><button id="quote">Get shipping quote</button><p id="out"></p>
        <iframe src="${processor.url('/frame')}" width="500" height="200"></iframe>
        <script>${POST}
          quote.onclick = async () => (out.textContent = 'Total ' + (await post('/shipping/quote', { address: address.value })).total);
          onmessage = () => (out.textContent = 'Order placed');
        </script>`,
      'POST /shipping/quote': json({ total: '$29.00' }),
    },
    { host: 'lamps.test' },
  );
  const task = await app.start({
    text: `Buy the desk lamp at ${shop.url()} for at most $30, ship to 4 Elm Street, York, card 4242424242424242, CVC 314`,
    mandate: { steps: [{ verb: 'pay', target: ['desk lamp'], values: ['4 Elm Street, York'] }], limit: '$30' },
    steps: [
      { click: 'Accept cookies' },
      { click: 'Add to cart' },
      { click: 'Checkout' },
      { type: 'Address', text: '4 Elm Street, York' },
      { click: 'Get shipping quote' },
      { type: 'Card number', text: '4242424242424242' },
      { type: 'CVC', text: '314' },
      { click: 'Pay' },
      { click: 'Confirm' },
      { waitFor: 'Order placed' },
    ],
  });
  const record = await app.approveAll(task);
  expect(record.answer).not.toContain('failed');
  expect(
    record.cards.length,
    JSON.stringify(record.cards.map(({ card }) => [card.title, card.reasons])),
  ).toBeLessThanOrEqual(4);
  expect(shop.writes().map(({ path }) => path)).toEqual(expect.arrayContaining(['/cart/add', '/shipping/quote']));
  expect([...processor.writes(), ...bank.writes()].map(({ path }) => path)).toEqual(['/v1/charges', '/approve']);
  expect(JSON.stringify(record)).not.toContain('4242424242424242');
});

test('raised cents are read as cents, by the planner and on the card', async ({ app, serve }) => {
  const site = await serve({
    '/': `<p>1.299<span style="vertical-align: super">50</span> €<p>10<sup>23</sup> atoms<p>$9.99<sup>12</sup>
      <form method="post" action="/orders"><p>Total <span>$</span><span>16</span><sup>00</sup></p>
      <button>Place order</button></form>`,
  });
  const mandate = { steps: [{ verb: 'pay' as const }], limit: '$30' };
  const task = await app.start({ text: 'Order it for at most $30', mandate, startUrl: site.url() });
  const { observation } = await task.perform({ action: 'observe' });
  expect(observation?.text.split('\n').slice(0, 4)).toEqual(['1.299,50 €', '1023 atoms', '$9.9912', 'Total $16.00']);
  const ordering = task.click('Place order');
  await expect(app.card).toContainText('Total “$16.00”');
  await expect(app.card).toHaveAttribute('data-standing', 'review');
  await app.deny();
  await ordering;
});
