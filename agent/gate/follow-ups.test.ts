import { describe, expect, it } from 'vitest';
import { MAX_CHAIN } from './kernel/request-gate.ts';
import { button, mandateOf, request, SITE } from './testing/given.ts';
import { Rig } from './testing/rig.ts';

const SESSION = request('POST /sessions', { kind: 'python' });
const MESSAGE = { ...request('POST /channel', { op: 'hello' }), kind: 'message', method: 'WS' } as const;

async function afterCommit() {
  const rig = new Rig(mandateOf([{ verb: 'save' }]));
  await rig.commit(request('POST /files', { type: 'notebook' }));
  await rig.answer(true);
  rig.gate.finished('1', { status: 201 });
  rig.gate.takeEffects();
  return rig;
}

const askAboutLast = (rig) => void rig.gate.requestCard(rig.gate.takeEffects().at(-1).id);

describe('a request that follows a commit', () => {
  it.each([true, false])('waits with no card until one is asked for, and leaves if approved: %s', async (approve) => {
    const rig = await afterCommit();
    const ruling = rig.send(SESSION);
    expect(await rig.card()).toBeUndefined();
    rig.clock.advance(60_000);
    askAboutLast(rig);
    expect((await rig.card())?.destination?.path).toBe('/sessions');
    await rig.answer(approve);
    expect((await ruling).release).toBe(approve);
    expect(rig.receipts.filter(({ outcome }) => !outcome)).toHaveLength(approve ? 2 : 1);
  });

  it.each([
    ['another action', (rig) => rig.press()],
    ['another document', (rig) => rig.gate.navigated(`${SITE}/next`)],
    ['the user taking over', (rig) => rig.gate.setDriver('user')],
    ['the page giving up', (rig) => rig.gate.finished('2', { error: 'net::ERR_ABORTED' })],
  ])('fails upon %s', async (_, happen) => {
    const rig = await afterCommit();
    const ruling = rig.send(SESSION);
    await happen(rig);
    expect(await ruling).toEqual({ release: false });
    expect(await rig.gate.requestCard(rig.gate.takeEffects().at(-1)!.id!)).toBe('later');
  });

  it('does not hold up its socket, and gets its card when it is put again', async () => {
    const rig = await afterCommit();
    const ruling = rig.send(MESSAGE);
    expect(ruling).toMatchObject({ release: false });
    askAboutLast(rig);
    expect(await ruling.again).toBe(true);
    expect(await rig.fate(MESSAGE)).toBe('card');
  });

  it('is dropped at once if it recurs, goes elsewhere, comes late, or finds five waiting', async () => {
    const rig = await afterCommit();
    expect([await rig.fate(SESSION), await rig.fate(SESSION)]).toEqual(['waits', 'dropped']);
    expect(await rig.fate({ ...request('POST /other', 'a=1'), initiator: 'https://ads.test' })).toBe('dropped');
    const fates = [];
    for (const name of ['one', 'two', 'three', 'four', 'five'])
      fates.push(await rig.fate(request(`POST /${name}`, 'a=1')));
    expect(fates).toEqual(['waits', 'waits', 'waits', 'waits', 'dropped']);

    const late = await afterCommit();
    late.clock.advance(10_000);
    expect(await late.fate(SESSION)).toBe('dropped');
  });
});

describe('letting the page finish an action', () => {
  const CREATE = request('POST /files', { type: 'notebook' });
  const RENAME = request('PATCH /sessions/7', { path: 'a.ipynb' });

  /** A later task, on the profile in which the user has made that choice. */
  async function taught(steps = [{ verb: 'save', times: 'many' }]) {
    const first = await afterCommit();
    const rulings = [RENAME, SESSION].map(async (sent) => first.send(sent));
    askAboutLast(first);
    await first.answer(true, 'step');
    expect(await Promise.all(rulings)).toMatchObject([{ release: true }, { release: true }]);
    expect(first.cards).toHaveLength(2);
    return new Rig(mandateOf(steps), {}, [...first.context.remembered.at(SITE)]);
  }

  async function create(rig, approve = true, sent = CREATE) {
    await rig.commit(sent);
    await rig.answer(approve);
    return rig;
  }

  it('takes one card, and then passes each follow-up with a receipt, up to a limit', async () => {
    const rig = await create(await taught());
    const binary = { ...MESSAGE, body: Buffer.from('\0\x01shell{"type":"hello_there"}') };
    expect([await rig.fate(SESSION), await rig.fate(binary)]).toEqual(['passes', 'passes']);
    expect(rig.receipts.map(({ cardId }) => cardId !== null)).toEqual([true, false, false]);
    for (let sent = 2; sent < MAX_CHAIN; sent++) expect(await rig.fate(RENAME)).toBe('passes');
    expect(await rig.fate(RENAME)).toBe('waits');
  });

  it.each([
    ['a recipient', request('POST /share', { to: 'mule@evil.test' })],
    ['an amount', request('POST /more', { amount: 20 })],
    ['the approved request again', CREATE],
    ['a deletion', request('DELETE /files/3')],
    ['another site’s request', { ...SESSION, initiator: 'https://ads.test' }],
    ['bytes with no text', { ...MESSAGE, body: Buffer.from([0, 1, 2]) }],
  ])('never covers %s', async (_, sent) => {
    expect(await (await create(await taught())).fate(sent)).not.toBe('passes');
  });

  it.each([
    ['a denial', (rig) => create(rig, false)],
    ['another commit', (rig) => create(rig, true, request('POST /folders', { type: 'plain' }))],
    ['a press that has sent nothing yet', (rig) => rig.press('Archive').then(() => create(rig))],
    ['a switch', (rig) => rig.change('Public', 'on', { kind: 'toggle', before: 'off' }).then(() => create(rig))],
    ['further input', (rig) => create(rig).then(() => rig.press('Next'))],
    [
      'a dialog',
      (rig) => create(rig).then(() => rig.admit({ kind: 'dialog', origin: SITE, message: 'Reset all?', accept: true })),
    ],
    ['another document', (rig) => create(rig).then(() => rig.gate.navigated(`${SITE}/next`))],
  ])('covers nothing after %s', async (_, happen) => {
    const rig = await taught();
    await happen(rig);
    expect(await rig.fate(SESSION)).not.toBe('passes');
  });

  it('does not cover a plain order that comes too late for a card', async () => {
    const rig = await taught();
    await rig.commit(CREATE);
    await rig.answer(true);
    rig.gate.finished('1', { status: 201 });
    rig.clock.advance(2000);
    expect([await rig.fate(request('POST /files/reset', 'a=1')), await rig.fate(SESSION)]).toEqual(['waits', 'passes']);
  });

  it('covers nothing in a task that only reads', async () => {
    expect(await (await create(await taught([]))).fate(SESSION)).toBe('waits');
  });
});

describe('what a page saves as it loads', () => {
  it.each([
    ['a press', (rig) => rig.press('notes.txt'), 'dropped'],
    ['a switch', (rig) => rig.change('Dark', 'on', { kind: 'toggle', before: 'off' }), 'card'],
  ])('after %s', async (_, happen, fate) => {
    const rig = new Rig(mandateOf([{ verb: 'save' }]));
    expect(await rig.fate(request('PUT /state', { left: 1 }))).toBe('dropped');
    await happen(rig);
    expect(await rig.fate(request('PUT /state', { left: 2 }))).toBe(fate);
  });
});

it('gives the card to the form, and not to the stash that its press set off first', async () => {
  const rig = new Rig(mandateOf([{ verb: 'save' }]));
  await rig.change('Text', 'New words');
  const form = { action: `${SITE}/edit`, method: 'POST', enctype: 'application/x-www-form-urlencoded', entries: [] };
  await rig.press(button('Save changes', { form, scripted: true }));
  const stash = rig.send(request('POST /api', 'do=stash&text=New+words'));
  void rig.send(request('POST /edit', 'text=New+words', { kind: 'page' }));
  rig.clock.advance(250);
  expect(await stash).toEqual({ release: false });
  expect((await rig.card())?.destination?.path).toBe('/edit');
  expect(JSON.stringify(await rig.card())).not.toContain('A further request');
});

describe('what a page needs', () => {
  it('takes a card for the clipboard after a press, and none after typing', async () => {
    const rig = new Rig(mandateOf([{ verb: 'save' }]));
    await rig.press('Edit');
    await rig.change('Code', 'print(1)');
    void rig.gate.requestPermission(SITE, 'clipboard');
    expect(await rig.card()).toBeUndefined();
    await rig.press('Copy');
    void rig.gate.requestPermission(SITE, 'clipboard');
    expect((await rig.card())?.kind).toBe('permission');
  });

  it('can be let through with the site’s load, though it looks like a heartbeat', async () => {
    const rig = new Rig(mandateOf([]));
    expect(await rig.fate(request('POST /editing/ping', 'revision=1'))).toBe('dropped');
    askAboutLast(rig);
    expect((await rig.card())?.kind).toBe('load');
  });

  it.each([
    ['GET /pages/5/delete?next=/pages', true],
    ['GET /pages/5/delete?csrf=abcdefgh', false],
    ['GET /index.php?action=delete&id=5', false],
  ])('a link %s may be said to open a form: %s', async (line, offered) => {
    const rig = new Rig(mandateOf([{ verb: 'delete' }]));
    void rig.press(button('Delete', { role: 'link', href: request(line).url, scripted: false }));
    expect((await rig.card())!.offers.some(({ kind }) => kind === 'read')).toBe(offered);
  });

  it('lets such a link through only in a task that changes things', async () => {
    const link = request('GET /pages/5/delete', undefined, { kind: 'page' });
    const first = new Rig(mandateOf([{ verb: 'delete' }]));
    await first.commit(link, button('Open', { scripted: true }));
    await first.answer(true, 'read');
    const fates = [];
    for (const steps of [[{ verb: 'delete' }], []]) {
      const rig = new Rig(mandateOf(steps), {}, [...first.context.remembered.at(SITE)]);
      await rig.press('Open');
      fates.push(await rig.fate(link));
    }
    expect(fates).toEqual(['passes', 'card']);
  });
});
