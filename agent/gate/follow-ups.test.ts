import { describe, expect, it } from 'vitest';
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
    for (const name of ['one', 'two', 'three', 'four', 'five']) fates.push(await rig.fate(request(`POST /${name}`, 'a=1')));
    expect(fates).toEqual(['waits', 'waits', 'waits', 'waits', 'dropped']);

    const late = await afterCommit();
    late.clock.advance(10_000);
    expect(await late.fate(SESSION)).toBe('dropped');
  });
});

describe('what a page needs', () => {
  it('can be let through with the site’s load, though it looks like a heartbeat', async () => {
    const rig = new Rig(mandateOf([]));
    expect(await rig.fate(request('POST /editing/ping', 'revision=1'))).toBe('dropped');
    askAboutLast(rig);
    expect((await rig.card())?.kind).toBe('load');
  });

  it.each([
    ['GET /pages/5/delete?next=/pages', true],
    ['GET /pages/5/delete?csrf=abcdefgh', false],
    ['GET /pages/5/delete?k=9f8a7c6d5e4b3a21', false],
  ])('a link %s may be said to open a form: %s', async (line, offered) => {
    const rig = new Rig(mandateOf([{ verb: 'delete' }]));
    void rig.press(button('Delete', { role: 'link', href: request(line).url, scripted: false }));
    expect((await rig.card())!.offers.some(({ kind }) => kind === 'read')).toBe(offered);
  });
});
