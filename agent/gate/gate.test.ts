import { createHash, randomBytes } from 'node:crypto';
import { describe, expect, it, vi } from 'vitest';
import { plainText } from '../../policy/phrase.ts';
import { parsePolicy } from '../../policy/policy-file.ts';
import { MAX_HELD, MAX_WRITES } from './kernel/request-gate.ts';
import { button, field, mandateOf, request, SITE } from './testing/given.ts';
import { Rig } from './testing/rig.ts';

const ONCE = { release: true, once: true };
const REFUSED = { release: false };
const PAY = mandateOf([{ verb: 'pay', to: ['dana@example.test'], amount: '$42.50' }]);
const payment = (to = 'dana@example.test') =>
  request('POST /pay', `to=${encodeURIComponent(to)}&amount=42.50`, { kind: 'page' });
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

async function approved() {
  const rig = new Rig(PAY);
  const admission = rig.admit(payForm());
  await rig.answer(true);
  expect(await admission).toEqual({ admitted: true });
  return rig;
}

describe('an approval', () => {
  it('is asked for before the click, and releases its request once', async () => {
    const rig = await approved();
    expect(await rig.send(payment())).toEqual(ONCE);
    void rig.send(payment());
    expect(await rig.card()).toMatchObject({ standing: 'warning' });
  });

  it('expires', async () => {
    const rig = await approved();
    rig.clock.advance(10_000);
    expect(await rig.send(payment())).toEqual(REFUSED);
  });

  it('is renewed when the element has changed under the card', async () => {
    const rig = new Rig(PAY);
    const admission = rig.admit(payForm(), payForm('mule@evil.test'));
    await rig.answer(true);
    const items = [{ name: 'to', before: 'dana@example.test', after: 'mule@evil.test' }];
    expect((await rig.card())?.changes).toEqual({ since: 'approval', items });
    await rig.answer(false);
    expect(await admission).toMatchObject({ admitted: false });
  });

  it('is void once another request has taken its place', async () => {
    const rig = await approved();
    const swapped = rig.send(payment('mule@evil.test'));
    expect(await rig.card()).toMatchObject({ standing: 'warning', changes: { since: 'approval' } });
    await rig.answer(false);
    expect(await swapped).toEqual(REFUSED);
    expect(await rig.fate(payment())).toBe('card');
  });

  it('does not survive the same payment leaving by another route', async () => {
    const rig = await approved();
    void rig.send({ ...payment(), kind: 'script', url: `${SITE}/api/pay` });
    await rig.answer(true);
    void rig.send(payment());
    expect(await rig.card()).toMatchObject({ elevated: true });
  });

  it('does not survive a take-over while its element is read again', async () => {
    const rig = new Rig(PAY);
    const admission = rig.gate.admit(payForm(), async () => (rig.gate.setDriver('user'), payForm()));
    await rig.answer(true);
    expect(await admission).toMatchObject({ admitted: false });
    expect(await rig.send(payment())).toEqual(REFUSED);
  });

  it('does not pass a cap that was saved while its card was open', async () => {
    const rig = new Rig(PAY);
    await rig.press('Pay');
    const held = rig.send(payment());
    await rig.card();
    rig.context.policies = [parsePolicy('version: 1\ndefaults:\n  spendingCap: [10 USD]')];
    await rig.answer(true);
    expect(await held).toEqual(REFUSED);
  });

  it('releases nothing that cannot be recorded', async () => {
    const rig = await approved();
    vi.spyOn(console, 'error').mockImplementation(() => {});
    vi.spyOn(rig.context.audit, 'append').mockImplementation(() => {
      throw new Error('Disk full');
    });
    expect(await rig.send(payment())).toEqual(REFUSED);
  });

  it('covers no further write to a provider that it signs in with', async () => {
    const rig = new Rig(mandateOf([{ verb: 'sign-in' }]), { signedIn: new Set(['shop.test', 'idp.test']) });
    const query = `client_id=shop&response_type=code&scope=openid&redirect_uri=${SITE}/back`;
    await rig.commit(request(`GET https://idp.test/auth?${query}`, undefined, { kind: 'page' }));
    await rig.answer(true);
    rig.gate.navigated('https://idp.test/auth');
    const own = { initiator: 'https://idp.test', pageUrl: 'https://idp.test/auth' };
    expect(await rig.fate(request('POST https://idp.test/account/permissions', 'add=u_991', own))).toBe('dropped');
  });
});

describe('a held request', () => {
  it('is joined by its retry, and only one is released', async () => {
    const rig = new Rig(PAY);
    await rig.press('Pay');
    const both = Promise.all([rig.send(payment()), rig.send(payment())]);
    await rig.answer(true);
    expect(await both).toEqual([REFUSED, ONCE]);
    expect(await rig.card()).toBeUndefined();
    rig.gate.finished('2', { status: 200 });
    expect(rig.receipts.map(({ outcome }) => outcome)).toEqual([null, { status: 200 }]);
    expect(rig.gate.takeEffects()).toMatchObject([{ kind: 'sent', status: 200 }]);
  });

  it('is told as sent when it leaves, and its end is told later', async () => {
    const rig = new Rig(PAY);
    await rig.commit(payment());
    await rig.answer(true);
    expect(rig.gate.takeEffects().map(({ kind, status }) => [kind, status])).toEqual([['sent', undefined]]);
    rig.gate.finished('1', { error: 'net::ERR_EMPTY_RESPONSE' });
    expect(plainText(rig.gate.takeEffects()[0]!.text)).toContain('may have arrived');
  });

  it('is judged on what was released while it waited', async () => {
    const rig = new Rig(PAY);
    await rig.press('Pay');
    void rig.send(payment());
    void rig.send({ ...payment(), url: `${SITE}/pay?n=2` });
    expect(await rig.card()).toMatchObject({ elevated: false });
    await rig.answer(true);
    expect(await rig.card()).toMatchObject({ elevated: true });
  });

  it('is a warning in a follow-up that would send it again', async () => {
    const rig = new Rig(PAY);
    await rig.commit(payment());
    await rig.answer(true);
    rig.context.task = { ...rig.context.task, id: 'next' };
    rig.gate.setDriver('agent');
    expect((await rig.commit(payment())).reasons.map(({ rule }) => rule)).toEqual(['step.used']);
  });

  it.each([
    ['the page aborts it', (gate) => gate.finished('1', { error: 'aborted' })],
    ['the user takes over', (gate) => gate.setDriver('user')],
  ])('loses its card when %s', async (_, interrupt) => {
    const rig = new Rig(PAY);
    await rig.press('Pay');
    const held = rig.send(payment());
    expect(await rig.card()).toBeDefined();
    interrupt(rig.gate);
    expect(await held).toEqual(REFUSED);
    expect(await rig.card()).toBeUndefined();
  });

  it('pauses the task when nobody answers, and ends it after three denials', async () => {
    const rig = new Rig(PAY);
    await rig.commit(payment());
    rig.clock.advance(5 * 60_000);
    for (let denials = 0; denials < 3; denials++) {
      await rig.commit(payment());
      await rig.answer(false);
    }
    expect(rig.halts).toEqual(['expired', 'denials']);
  });

  it('gets a card on request after it was held back', async () => {
    const rig = new Rig(PAY);
    expect(await rig.send(payment())).toEqual(REFUSED);
    expect(await rig.gate.requestCard(rig.gate.takeEffects()[0]!.id!)).toBe('later');
    expect(await rig.fate(payment())).toBe('card');
  });

  it('cannot bury the card in a flood', async () => {
    const rig = new Rig(PAY);
    await rig.press('Pay');
    const rulings = Array.from({ length: MAX_WRITES + 1 }, (_, n) => rig.send(payment(`m${n}@evil.test`)));
    expect(rulings.filter((ruling) => ruling instanceof Promise)).toHaveLength(MAX_HELD);
    expect(plainText((await rig.card())!.title)).toContain('m0@evil.test');
    expect(rig.notices.at(-1)?.rule).toBe('limit.rate');
  });
});

describe('a secret', () => {
  const secrets = new Map([['shop', { origin: SITE, kind: 'password', value: 'correct horse' } as const]]);
  const password = (origin = SITE) =>
    ({ kind: 'type', control: button('Password', { type: 'password', origin }), text: '{{secret:shop}}' }) as const;
  const signIn = request('POST /login', 'user=alice%40shop.test&password=correct+horse');

  async function entered() {
    const rig = new Rig(mandateOf([]), { secrets });
    await rig.change('Name', 'alice@shop.test');
    const admission = rig.admit(password());
    await rig.answer(true);
    expect(await admission).toEqual({ admitted: true, secret: 'correct horse' });
    return rig;
  }

  it('costs one card with its sign-in, once, and shows nowhere', async () => {
    const rig = await entered();
    await rig.press();
    expect(await rig.send(signIn)).toEqual(ONCE);
    expect(await rig.fate(signIn)).toBe('card');
    await rig.answer(false);
    expect(JSON.stringify([rig.cards, rig.audit])).not.toContain('horse');
    expect(rig.gate.redact(`x ${btoa('correct horse')} correct%20horse`)).not.toMatch(/horse|Y29y/);
  });

  it.each([
    ['another password', request('POST /login', 'user=alice&password=other+words')],
    ['a recipient', request('POST /login', 'password=correct+horse&to=dana%40example.test')],
    ['an amount', request('POST /login', 'password=correct+horse&amount=20')],
    ['an order', request('POST /account/delete', 'password=correct+horse')],
  ])('covers no request with %s', async (_, sent) => {
    const rig = await entered();
    await rig.press();
    expect(await rig.fate(sent)).toBe('card');
  });

  it('does not cover what the agent changes after its card', async () => {
    const rig = await entered();
    await rig.change('Superuser', 'on', { kind: 'toggle', before: 'off' });
    await rig.press();
    expect(await rig.fate(signIn)).toBe('card');
  });

  it('is refused at any other origin, with no card', async () => {
    const rig = new Rig(mandateOf([]), { secrets });
    expect(await rig.admit(password('https://login.shop.test'))).toMatchObject({ admitted: false });
    expect(rig.cards).toEqual([]);
  });
});

describe("a file's card", () => {
  async function chosen(bytes) {
    const file = { name: 'a.bin', size: bytes.length, sha256: createHash('sha256').update(bytes).digest('hex') };
    const rig = new Rig(mandateOf([{ verb: 'upload', values: ['a.bin'] }]), {
      files: () => [file],
      readFile: (_, start, length) => bytes.subarray(start, start + length),
    });
    void rig.admit({ kind: 'upload', control: button('Attach', { type: 'file' }), files: [file] });
    await rig.answer(true);
    return rig;
  }

  it.each([
    ['?action=upload&draft=17', 'passes'],
    ['?action=upload&to=dana@example.test', 'card'],
    ['?action=delete', 'card'],
  ])('before an upload to %s: %s', async (query, fate) => {
    const body = randomBytes(64);
    expect(await (await chosen(body)).fate(request(`POST /${query}`, '', { body }))).toBe(fate);
  });

  async function inPieces(size) {
    const bytes = randomBytes(size);
    const rig = await chosen(bytes);
    const fate = (start, end, path = '/files/a.bin') =>
      rig.fate(request(`PUT ${path}`, { content: bytes.subarray(start, end).toString('base64') }));
    return { fate };
  }

  it.each([
    [5000, [0, 1, 2]],
    [5000, [1, 2, 0]],
    [8000, [3, 1, 0, 2]],
    [8192, [2, 3, 1, 0]],
  ])('covers the pieces of %i bytes in the order %j, and none again', async (size, order) => {
    const { fate } = await inPieces(size);
    for (const at of order) expect(await fate(at * 2048, (at + 1) * 2048), `piece ${at}`).toBe('passes');
    expect(await fate(0, 2048)).not.toBe('passes');
  });

  it.each([
    ['the same piece', [2048, 4096]],
    ['one that overlaps it', [0, 3000]],
    ['a tail that overlaps it', [4000, 8000]],
    ['a few bytes of the end', [7900, 8000]],
    ['the whole file', [0, 8000]],
    ['a piece for another endpoint', [0, 2048, '/public/a.bin']],
  ])('after one piece, does not cover %s', async (_, [start, end, path]) => {
    const { fate } = await inPieces(8000);
    expect(await fate(2048, 4096)).toBe('passes');
    expect(await fate(start, end, path)).not.toBe('passes');
  });

  it('leaves the next write possible, however large the file', async () => {
    const body = Buffer.alloc(40 * 1024 * 1024, 1);
    const rig = await chosen(body);
    expect(await rig.fate(request('PUT /files/a.bin', '', { body }))).toBe('passes');
    await rig.press();
    expect(await rig.fate(request('POST /notes', 'a=1'))).toBe('card');
  });
});
