import { createHash } from 'node:crypto';
import { setImmediate as turn } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { plainText } from '../../policy/phrase.ts';
import { button, field, given, request, SITE } from '../../policy/testing/given.ts';
import { Approvals } from './approvals.ts';
import { createGate } from './gate.ts';
import { MAX_HELD, MAX_WRITES } from './request-gate.ts';
import { FakeClock } from './testing/fake-clock.ts';

const PAY = 'Pay $42.50 to dana@example.test';
const payment = (to = 'dana@example.test') => request('POST /pay', `to=${to}&amount=42.50`, { kind: 'page' });
const payForm = (to = 'dana@example.test') => {
  const entries = [field('to', to), field('amount', '42.50')];
  const form = {
    action: `${SITE}/pay`,
    method: 'POST',
    enctype: 'application/x-www-form-urlencoded',
    entries,
  } as const;
  return { kind: 'activate', control: button('Pay', { scripted: false, form, fields: entries }) } as const;
};

function start(text = PAY) {
  const clock = new FakeClock();
  const approvals = new Approvals(clock);
  const events = { card: vi.fn(), receipt: vi.fn(), notice: vi.fn(), halt: vi.fn() };
  const audit = { append: vi.fn() };
  const { mandate, network } = given(text);
  const gate = createGate({
    task: { id: 't', text, mandate, role: 'full' },
    policies: [],
    network,
    clock,
    approvals,
    audit,
    remembered: { has: () => false, add() {} },
    secrets: new Map([['shop', { origin: SITE, kind: 'password', value: 'correct horse' }]]),
    signedIn: new Set(['shop.test']),
    files: () => [],
    events,
  });
  const card = async () => (await turn(), approvals.current()?.card);
  const answer = async (approve: boolean) => {
    await turn();
    const { id } = approvals.current()!;
    approvals.shown(id);
    clock.advance(500);
    approvals.answer({ id, approve, acknowledged: true });
    await turn();
  };
  const admit = (intent, now = intent) => gate.admit(intent, async () => now);
  const click = () => admit({ kind: 'activate', control: button('Pay') });
  const approveForm = async () => {
    const admission = admit(payForm());
    await answer(true);
    return admission;
  };
  return { gate, clock, events, audit, card, answer, admit, click, approveForm };
}

describe('an approval', () => {
  it('is asked for before the click, and releases its request once', async () => {
    const { gate, card, approveForm } = start();
    expect(await approveForm()).toEqual({ admitted: true });
    expect(await gate.request('1', payment())).toEqual({ release: true, once: true });
    void gate.request('2', payment());
    expect(await card()).toMatchObject({ elevated: true });
  });

  it('expires', async () => {
    const { gate, clock, approveForm } = start();
    await approveForm();
    clock.advance(10_000);
    expect(await gate.request('1', payment())).toEqual({ release: false });
  });

  it('is renewed when the element has changed under the card', async () => {
    const { admit, answer, card } = start();
    const admission = admit(payForm(), payForm('mule@evil.test'));
    await answer(true);
    expect((await card())?.changes).toEqual({
      since: 'approval',
      items: [{ name: 'to', before: 'dana@example.test', after: 'mule@evil.test' }],
    });
    await answer(false);
    expect(await admission).toMatchObject({ admitted: false });
  });

  it('is void once another request has taken its place', async () => {
    const { gate, answer, card, approveForm } = start();
    await approveForm();
    const swapped = gate.request('1', payment('mule@evil.test'));
    expect(await card()).toMatchObject({ elevated: true, changes: { since: 'approval' } });
    await answer(false);
    expect(await swapped).toEqual({ release: false });
    void gate.request('2', payment());
    expect(await card()).toBeDefined();
  });

  it('does not survive the same payment leaving by another route', async () => {
    const { gate, answer, card, approveForm } = start();
    await approveForm();
    void gate.request('1', { ...payment(), kind: 'script', url: `${SITE}/api/pay` });
    await answer(true);
    void gate.request('2', payment());
    expect(await card()).toMatchObject({ elevated: true });
  });

  it('does not survive a take-over while its element is read again', async () => {
    const { gate, answer } = start();
    const admission = gate.admit(payForm(), async () => (gate.setDriver('user'), payForm()));
    await answer(true);
    expect(await admission).toMatchObject({ admitted: false });
    expect(await gate.request('1', payment())).toEqual({ release: false });
  });

  it('releases nothing that cannot be recorded', async () => {
    const { gate, audit, approveForm } = start();
    await approveForm();
    vi.spyOn(console, 'error').mockImplementation(() => {});
    audit.append.mockImplementation(() => {
      throw new Error('Disk full');
    });
    expect(await gate.request('1', payment())).toEqual({ release: false });
  });
});

describe('a held request', () => {
  it('is joined by its retry, and only one is released', async () => {
    const { gate, click, answer, card, events } = start();
    await click();
    const both = Promise.all([gate.request('1', payment()), gate.request('2', payment())]);
    await answer(true);
    expect(await both).toEqual([{ release: false }, { release: true, once: true }]);
    expect(await card()).toBeUndefined();
    gate.finished('2', { status: 200 });
    expect(events.receipt.mock.calls.map(([{ outcome }]) => outcome)).toEqual([null, { status: 200 }]);
    expect(gate.takeEffects()).toMatchObject([{ kind: 'sent', status: 200 }]);
  });

  it('is judged on what was released while it waited', async () => {
    const { gate, click, answer, card } = start();
    await click();
    void gate.request('1', payment());
    void gate.request('2', { ...payment(), url: `${SITE}/pay?n=2` });
    expect(await card()).toMatchObject({ elevated: false });
    await answer(true);
    expect(await card()).toMatchObject({ elevated: true });
  });

  it.each([
    ['the page aborts it', (gate) => gate.finished('1', { error: 'aborted' })],
    ['the user takes over', (gate) => gate.setDriver('user')],
  ])('loses its card when %s', async (_, interrupt) => {
    const { gate, click, card } = start();
    await click();
    const held = gate.request('1', payment());
    expect(await card()).toBeDefined();
    interrupt(gate);
    expect(await held).toEqual({ release: false });
    expect(await card()).toBeUndefined();
  });

  it('pauses the task when nobody answers, and ends it after three denials', async () => {
    const { gate, clock, click, answer, events } = start();
    await click();
    const held = gate.request('0', payment());
    clock.advance(5 * 60_000);
    expect(await held).toEqual({ release: false });
    for (const id of ['1', '2', '3']) {
      await click();
      void gate.request(id, payment());
      await answer(false);
    }
    expect(events.halt.mock.calls).toEqual([['expired'], ['denials']]);
  });

  it('gets a card on request after it was refused in the background', async () => {
    const { gate, card } = start();
    expect(await gate.request('1', payment())).toEqual({ release: false });
    expect(gate.requestCard(gate.takeEffects()[0]!.id!)).toBe(true);
    void gate.request('2', payment());
    expect(await card()).toBeDefined();
  });

  it('cannot bury the card in a flood', async () => {
    const { gate, click, card, events } = start();
    await click();
    const rulings = Array.from({ length: MAX_WRITES + 1 }, (_, n) => gate.request(`${n}`, payment(`m${n}@evil.test`)));
    expect(rulings.filter((ruling) => ruling instanceof Promise)).toHaveLength(MAX_HELD);
    expect(plainText((await card())!.title)).toContain('m0@evil.test');
    expect(events.notice.mock.lastCall?.[0].rule).toBe('limit.rate');
  });
});

describe('a secret', () => {
  const password = (origin = SITE) => ({
    kind: 'type',
    control: button('Password', { type: 'password', origin }),
    text: '{{secret:shop}}',
  });

  it('costs one card with its sign-in, and shows nowhere', async () => {
    const { gate, admit, answer, click, events, audit } = start('Sign in as alice');
    const admission = admit(password());
    await answer(true);
    expect(await admission).toEqual({ admitted: true, secret: 'correct horse' });
    await click();
    expect(await gate.request('1', request('POST /login', 'user=alice&password=correct+horse'))).toEqual({
      release: true,
      once: true,
    });
    expect(JSON.stringify([events.card.mock.calls, audit.append.mock.calls])).not.toContain('horse');
    expect(gate.redact(`x ${btoa('correct horse')} correct%20horse`)).not.toMatch(/horse|Y29y/);
  });

  it('is refused at any other origin, with no card', async () => {
    const { admit, events } = start('Sign in as alice');
    expect(await admit(password('https://login.shop.test'))).toMatchObject({ admitted: false });
    expect(events.card).not.toHaveBeenCalled();
  });
});

describe("a file's card", () => {
  const file = { name: 'a.csv', size: 3, sha256: createHash('sha256').update('1,2').digest('hex') };
  const body = '--b\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n1,2\r\n--b--\r\n';
  const headers = { 'content-type': 'multipart/form-data; boundary=b', 'x-requested-with': 'XMLHttpRequest' };

  it.each([
    ['?action=upload&draft=17', undefined],
    ['?action=upload&to=dana@example.test', 'commit'],
    ['?action=upload&note=two+words', 'commit'],
  ])('before an upload to %s, is followed by this card: %s', async (query, kind) => {
    const { gate, admit, answer, card } = start('Email a.csv to dana@example.test');
    void admit({ kind: 'upload', control: button('Attach', { type: 'file' }), files: [file] });
    await answer(true);
    const ruling = gate.request('1', request(`POST /${query}`, body, { headers }));
    expect((await card())?.kind).toBe(kind);
    if (kind) await answer(false);
    expect(await ruling).toMatchObject({ release: !kind });
  });
});
