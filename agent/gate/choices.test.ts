import { describe, expect, it } from 'vitest';
import { plainText } from '../../policy/phrase.ts';
import { parsePolicy } from '../../policy/policy-file.ts';
import { button, mandateOf, request, SITE } from './testing/given.ts';
import { Rig } from './testing/rig.ts';

const READ = mandateOf([]);
const BUY = mandateOf([{ verb: 'pay', target: ['Blue Mug'] }], { limit: '$30' });
const LOAD = { origin: SITE, kind: 'load', value: '' } as const;
const call = (method, more = {}) => request('POST /rpc', { method, arguments: more });
const offers = (card) => card.offers.map(({ kind }) => kind);

describe('letting a site load', () => {
  it('is asked for once, and then passes what its pages send as they load, with a record', async () => {
    const rig = new Rig(READ);
    expect([await rig.fate(call('list')), await rig.fate(call('stats'))]).toEqual(['dropped', 'dropped']);
    const [told, ...more] = rig.gate.takeEffects();
    expect(more.map(({ id, text }) => [id, plainText(text)])).toEqual([
      [told!.id, expect.stringContaining('/rpc (stats)')],
    ]);
    const asked = rig.gate.requestCard(told!.id!);
    expect((await rig.card())?.rows).toHaveLength(2);
    await rig.answer(true);
    expect(await asked).toBe('reload');
    expect(rig.notices.at(-1)).toMatchObject({ id: told!.id, lifted: true });
    expect(await rig.fate(call('list'))).toBe('passes');
    expect(rig.audit.at(-1)).toMatchObject({ type: 'release', rule: 'pass.load' });
  });

  it('is told in every reply while it is held back', async () => {
    const rig = new Rig(READ);
    for (let reply = 0; reply < 2; reply++) {
      await rig.fate(call('list'));
      expect(rig.gate.takeEffects()).toHaveLength(1);
    }
  });

  it('covers repeats of those shapes after input, and no other', async () => {
    const rig = new Rig(READ, {}, [LOAD]);
    await rig.fate(call('list', { since: 1 }));
    await rig.press();
    expect(await rig.fate(call('list', { since: 2 }))).toBe('passes');
    expect(await rig.fate(call('purge-old', { since: 2 }))).toBe('card');
  });

  it.each([
    ['a recipient', call('list', { to: 'mule@evil.test' })],
    ['an amount', call('list', { amount: 20 })],
    ['a secret', call('list', { password: 'hunter22' })],
    ['a plain order', call('delete')],
    ['another site', { ...call('list'), initiator: 'https://ads.test' }],
  ])('never covers %s', async (_, sent) => {
    expect(await new Rig(READ, {}, [LOAD]).fate(sent)).toBe('dropped');
  });

  it.each([
    ['Remove', { id: 7, n: 0 }, { id: 7, n: 1 }, 'card'],
    ['+', { id: 7, qty: 2 }, { id: 7, qty: 1 }, 'card'],
    ['Cancel', { id: 7, n: 1 }, { id: 7, n: 1 }, 'passes'],
  ])('after a press on %s, %j in the shape of %j: %s', async (label, sent, atLoad, fate) => {
    const rig = new Rig(READ, {}, [LOAD]);
    await rig.admit({ kind: 'navigate', url: `${SITE}/` });
    expect(await rig.fate(request('POST /cart', atLoad))).toBe('passes');
    await rig.press(label);
    expect(await rig.fate(request('POST /cart', sent))).toBe(fate);
  });

  it('does not cover what Remove sends in the shape of a poll', async () => {
    const rig = new Rig(READ, {}, [LOAD]);
    expect(await rig.fate(request('POST /cart', { line: 0 }))).toBe('passes');
    await rig.press('Remove');
    expect(await rig.fate(request('POST /cart', { line: 0 }))).toBe('passes');
    expect(await rig.fate(request('POST /cart', { line: 7 }))).toBe('dropped');
  });

  it('never covers a document that a write led to, or the last words of one that had input', async () => {
    const rig = new Rig(BUY, {}, [LOAD]);
    await rig.commit(request('POST /review', 'a=1', { kind: 'page' }));
    await rig.answer(true);
    rig.gate.navigated(`${SITE}/review`);
    expect(await rig.fate({ ...call('go'), pageUrl: `${SITE}/review` })).toBe('dropped');
    await rig.send(request('GET /next', undefined, { kind: 'page' }));
    rig.gate.navigated(`${SITE}/next`);
    const late = { ...call('go'), pageUrl: `${SITE}/next` };
    expect(await rig.fate({ ...late, headers: { ...late.headers, referer: `${SITE}/` } })).toBe('dropped');
    expect(await rig.fate(late)).toBe('passes');
  });

  it('can be forbidden by the policy, even once it is stored', async () => {
    const policies = [parsePolicy('version: 1\ndefaults:\n  choices: [action]')];
    const rig = new Rig(READ, { policies }, [LOAD]);
    expect(await rig.fate(call('list'))).toBe('dropped');
    expect(await rig.gate.requestCard(rig.gate.takeEffects()[0]!.id!)).toBe('reload');
    void rig.send(call('list'));
    expect(offers(await rig.card())).toEqual([]);
  });
});

describe('"this only reads"', () => {
  it('lets a search through with any text, and no other operation', async () => {
    const rig = new Rig(READ);
    await rig.change('Search', 'lamp');
    await rig.commit(request('POST /api', 'do=find&q=lamp'));
    await rig.answer(true, 'read');
    await rig.change('Search', 'chair');
    expect(await rig.fate(request('POST /api', 'do=find&q=chair'))).toBe('passes');
    expect(await rig.fate(request('POST /api', 'do=flag&q=chair'))).toBe('dropped');
    expect(rig.receipts).toEqual([]);
  });

  it('lets every query through at a GraphQL endpoint, and no mutation or other path', async () => {
    const rig = new Rig(READ);
    await rig.commit(request('POST /graphql', { query: '{ a }' }));
    await rig.answer(true, 'read');
    expect(await rig.fate(request('POST /graphql', { query: '{ b { c } }' }))).toBe('passes');
    expect(await rig.fate(request('POST /graphql', { query: 'mutation { b }' }))).toBe('waits');
    expect(await rig.fate(request('POST /orders/7/refund', { query: '{ a }' }))).toBe('waits');
  });

  it('is not offered for a form that changes stored values', async () => {
    const rig = new Rig(mandateOf([{ verb: 'save' }]));
    await rig.change('Street', '48 Oak Avenue', { before: '12 Elm Street' });
    expect(offers(await rig.commit(request('POST /shipping', 'street=48+Oak+Avenue')))).not.toContain('read');
  });
});

describe('"this is a step"', () => {
  const add = (id, name) =>
    [
      request(`POST /basket/add/${id}`, 'quantity=1'),
      button(
        'Add',
        {},
        {
          list: { chosen: [[name]], others: [['Blue Mug'], ['Espresso Machine']].filter(([other]) => other !== name) },
        },
      ),
    ] as const;

  async function chosen() {
    const choices = [];
    const rig = new Rig(BUY, {}, choices);
    await rig.commit(...add(1, 'Blue Mug'));
    await rig.answer(true, 'step');
    return choices;
  }

  it('passes with a receipt, is told, and is listed on the order’s card beside the page’s total', async () => {
    const rig = new Rig(BUY, {}, await chosen());
    const [sent, control] = add(1, 'Blue Mug');
    await rig.press(control);
    expect(await rig.fate(sent)).toBe('passes');
    expect(rig.receipts).toMatchObject([{ cardId: null }]);
    expect(rig.gate.takeEffects()).toMatchObject([{ kind: 'sent' }]);
    const card = await rig.commit(
      request('POST /checkout', 'a=1'),
      button('Place order', { nearbyText: 'Shipping $4.00\nOrder total $899.00' }),
    );
    expect(card.earlier.map(({ text }) => plainText(text))).toEqual(['Pressed “Add” in “Blue Mug”']);
    expect(card).toMatchObject({ standing: 'warning', claims: [{ about: 'total', text: '$899.00' }] });
  });

  it('never covers a conflict, or a task that only reads', async () => {
    const choices = await chosen();
    expect((await new Rig(BUY, {}, choices).commit(...add(5, 'Espresso Machine'))).standing).toBe('warning');
    expect((await new Rig(READ, {}, choices).commit(...add(1, 'Blue Mug'))).standing).toBe('warning');
  });
});

describe('"only searches or prepares", as version 1 stored it', () => {
  // The hashes are those that commit 1599bf0 gives these requests.
  const stored = [
    { origin: SITE, kind: 'prepares', value: 'eaa59972899497989044faffd0415355919e9922ca97a87d32d2978c69e4b84b' },
    { origin: SITE, kind: 'prepares', value: '8af2f7bfd075379da5ece25d76986ea22e3abcb08cdd92a39c382626c746bdc7' },
  ] as const;
  const [search, address] = [
    request('POST /api/search', 'q=lamp&mode=all'),
    request('POST /checkout/7/shipping', 'street=48+Oak'),
  ];

  it('still lets a search through, and a step only in a task that writes', async () => {
    expect(await new Rig(READ, {}, [...stored]).fate(search)).toBe('passes');
    expect(await new Rig(READ, {}, [...stored]).fate(address)).toBe('dropped');
    const rig = new Rig(BUY, {}, [...stored]);
    expect(await rig.fate(address)).toBe('passes');
    expect(rig.receipts).toHaveLength(1);
  });
});

describe('"remember this action"', () => {
  const REMOVE = (name) => mandateOf([{ verb: 'delete', target: [name] }]);
  const row = (name) =>
    button(
      'Remove',
      {},
      { list: { chosen: [[name]], others: [['payroll'], ['website'], ['notes']].filter(([other]) => other !== name) } },
    );
  const removal = (id, more = '') => request(`POST /repos/${id}`, `do=remove&mode=soft&token=a81f${id}c2d9e7${more}`);

  it('passes nothing, and makes the same action on the user’s next target match', async () => {
    const choices = [];
    const first = new Rig(REMOVE('notes'), {}, choices);
    expect((await first.commit(removal(1), row('notes'))).standing).toBe('review');
    await first.answer(true, 'action');
    const next = (sent, name = 'website') => new Rig(REMOVE('website'), {}, choices).commit(sent, row(name));
    expect(await next(removal(2))).toMatchObject({ standing: 'matches', elevated: false });
    expect((await next(removal(3), 'payroll')).standing).toBe('warning');
    expect((await next(removal(2, '&all=1'))).standing).toBe('review');
    expect((await next(request('POST /repos/2', 'do=remove&mode=hard&token=a81f2c2d9e7'))).standing).toBe('review');
  });
});

it('gives the real save its card after its autosave was dropped', async () => {
  const rig = new Rig(mandateOf([{ verb: 'save' }]));
  const save = request('PUT /notes/1', { text: 'Call the plumber' });
  await rig.change('Note', 'Call the plumber');
  expect(await rig.fate(save)).toBe('dropped');
  await rig.press('Save');
  void rig.send(save);
  rig.clock.advance(250);
  expect(await rig.card()).toBeDefined();
});
