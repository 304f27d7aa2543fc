import { describe, expect, it } from 'vitest';
import { plainText } from '../../policy/phrase.ts';
import { button, mandateOf, request } from './testing/given.ts';
import { Rig } from './testing/rig.ts';

const BELL = mandateOf([{ verb: 'pay', target: ['Brass bell'], values: ['two', '5 Mill Lane'] }], { limit: '$30' });
const FINISH = request('POST /finish', 'token=9f8a7c6d5e4b3a21');
const reasons = (card) => card.reasons.filter(({ calm }) => !calm).map(({ text }) => plainText(text));

async function enter(rig, label, text, path) {
  await rig.change(label, text);
  const card = await rig.commit(request(`POST ${path}`, { v: text }), 'Continue');
  await rig.answer(true);
  return card;
}

describe('an order', () => {
  it.each([
    ['Total $903.00\nTotal savings $5.00', 'Finish', '$903.00'],
    ['Basket total $903.00\nFrame $899.00\nTotal $903.00\nTotal per month $25.08', 'Finish', '$903.00'],
    ['Subtotal $35.00\nVoucher -$10.00\nShipping $3.00\nTotal $28.00', 'Finish', '$28.00'],
    ['Basket total $35.00\nVoucher -$10.00\nShipping $3.00\nOrder total $28.00', 'Finish', '$28.00'],
    ['Subtotal $56.00\nDiscount 50%\nTotal $28.00', 'Finish', '$28.00'],
    ['Total $28.00\nFree delivery on a total over $50.00', 'Finish', '$28.00'],
    ['Order total $903.00\nLaptop $903.00\nTotal tax $5.00', 'Finish', '$903.00'],
    ['Basket total $16.00\nTotal due\n$903.00', 'Finish', '$903.00'],
    ['Frame $899.00', 'Jetzt $903.00', '$903.00'],
  ])('under %j, by %s, has the total %s', async (nearbyText, label, total) => {
    const card = await new Rig(BELL).commit(FINISH, button(label, { nearbyText }));
    expect(card.claims).toEqual([{ about: 'total', text: total }]);
    expect(card.standing).toBe(total === '$28.00' ? 'review' : 'warning');
  });

  it('is not offered as a read or a step, whatever its button says', async () => {
    const rig = new Rig(BELL);
    expect((await enter(rig, 'Street', '5 Mill Lane', '/address')).offers.map(({ kind }) => kind)).toContain('step');
    const card = await rig.commit(FINISH, button('Weiter', { nearbyText: 'Total $16.00' }));
    expect(card.offers.map(({ kind }) => kind)).toEqual(['action']);
  });

  it('warns again of a wrong address, unless that step has been put right', async () => {
    const [wrong, mended] = [new Rig(BELL), new Rig(BELL)];
    for (const rig of [wrong, mended]) await enter(rig, 'Street', '66 Dock Road', '/address');
    await enter(mended, 'Street', '5 Mill Lane', '/address');
    expect(reasons(await wrong.commit(FINISH))).toEqual([
      'An earlier step towards “Brass bell”: You asked for “5 Mill Lane”. The agent wrote “66 Dock Road”.',
    ]);
    expect(reasons(await mended.commit(FINISH))).toEqual([]);
  });

  it('warns again of one item’s quantity, though another item followed it', async () => {
    const rig = new Rig(mandateOf([{ verb: 'pay', target: ['Mug', 'Plate'], times: 'many' }]));
    await rig.change('Quantity', '10', { before: '1' });
    for (const [page, count] of [
      ['Mug', '10'],
      ['Plate', '1'],
    ]) {
      await rig.commit(request('POST /basket', { count }), button('Add', {}, { page }));
      await rig.answer(true);
    }
    expect(reasons(await rig.commit(FINISH))).toEqual([expect.stringMatching(/towards “Mug”.* from 1 to 10/)]);
  });

  it('does not take a quantity for the number of a house', async () => {
    expect(reasons(await enter(new Rig(BELL), 'Quantity', '2', '/basket'))).toEqual([]);
  });
});

it('does not offer to call a message a step, though its draft may be one', async () => {
  const offered = async (label) => {
    const rig = new Rig(mandateOf([{ verb: 'send', values: ['Lunch at one'] }]));
    await rig.change('Message', 'Lunch at one');
    return (await rig.commit(request('POST /m', { text: 'Lunch at one' }), label)).offers.map(({ kind }) => kind);
  };
  expect(await offered('Go')).not.toContain('step');
  expect(await offered('Save draft')).toContain('step');
});
