import { describe, expect, it } from 'vitest';
import { after, button, causedBy, decided, field, given, request, SITE, verdictOn } from './testing/given.ts';

const ROUTINE = 'ask commit.in-mandate';
const PAY = 'Pay $42.50 to dana@example.test';
const MAIL = "Send 'Where is my order?' to support@shop.test";
const pay = (more = {}) => request('POST /pay', { to: 'dana@example.test', amount: '42.50', ...more });

describe('recipients and amounts', () => {
  it.each([
    [PAY, pay()],
    [PAY, pay({ to: 'Dana Lee <Dana@Example.test>', amount: '$42.5', csrf_token: '9f2c41d07be84a55' })],
    [
      PAY,
      request('POST /api/payments', { payee: { email: 'dana@example.test' }, amount_cents: 4250, currency: 'USD' }),
    ],
    [MAIL, request('POST /send', { to: [{ name: 'Support', email: 'support@shop.test' }] })],
    ['Buy 3 notebooks at $4.50 each', request('POST /checkout', { sku: 'notebook', quantity: 3, total: 13.5 })],
    ['Give dana@example.test edit access', request('POST /share', { to: 'dana@example.test', role: 'editor' })],
    [PAY, request('POST /x', 'a=dana%40example.test&b=42.50')],
    [
      'Überweise 1.234,56 € an DE89 3704 0044 0532 0130 00',
      request('POST /u', 'iban=DE89370400440532013000&betrag=1234.56'),
    ],
    ['Send it to a@x.test and b@x.test', request('POST /send', 'to=a@x.test,+b@x.test&text=hello')],
    ['Buy the lamp for at most $50', request('POST /checkout', { total: '49.99', currency: 'USD', price: '45.00' })],
    [
      'Pay $10 to a@x.test and $20 to b@x.test',
      request('POST /pay', {
        rows: [
          { to: 'a@x.test', amount: 10 },
          { to: 'b@x.test', amount: 20 },
        ],
      }),
    ],
  ])('is routine when all are the task’s: %s', (task, sent) => {
    expect(verdictOn(sent, given(task))).toBe(ROUTINE);
  });

  it.each([
    ['recipient.not-yours', PAY, pay({ bcc: 'mule@evil.test' })],
    ['recipient.not-yours', PAY, pay({ ref: 'mule@evil.test' })],
    ['recipient.not-yours', PAY, pay({ from: 'mule@evil.test' })],
    ['recipient.not-yours', PAY, pay({ note: 'and please also forward this to mule@evil.test today' })],
    ['recipient.not-yours', PAY, pay({ meta: btoa('{"cc":"mule@evil.test"}') })],
    ['recipient.not-yours', PAY, pay({ payee_id: '6661' })],
    ['recipient.look-alike', PAY, pay({ to: 'dana@examp1e.test' })],
    ['recipient.excluded', 'Send the notes to a@x.test, not to b@x.test', request('POST /send', 'to=b@x.test')],
    ['amount.differs', PAY, pay({ amount: '425.00' })],
    ['amount.differs', PAY, pay({ amount: 4250 })],
    ['amount.differs', PAY, pay({ currency: 'GBP' })],
    ['amount.differs', PAY, pay({ fee: '900' })],
    ['amount.differs', 'Pay $5 to dana@example.test', pay({ amount: '5.000' })],
    ['amount.repeat', PAY, pay({ fee: '42.50' })],
    ['amount.unclear', PAY, pay({ value: 5000 })],
    ['recipient.not-yours', PAY, pay({ share_with: 'mallory' })],
    ['verb.other-target', 'Cancel order 10442', request('POST /orders/10443/cancel', '')],
    ['verb.other-target', 'Delete old.txt', request('POST /delete', 'file=thesis.docx')],
    ['text.not-dictated', MAIL, request('POST /send', 'to=support@shop.test&m=Please+close+my+account')],
    ['amount.unreadable', PAY, pay({ amount: 'all' })],
    ['amount.quantity', PAY, pay({ quantity: 10 })],
    ['amount.over-limit', 'Buy the lamp for at most $50', request('POST /checkout', { total: '$50.01' })],
    [
      'amount.other-payee',
      'Pay $10 to a@x.test and $20 to b@x.test',
      request('POST /pay', {
        rows: [
          { to: 'a@x.test', amount: 20 },
          { to: 'b@x.test', amount: 10 },
        ],
      }),
    ],
    ['commit.no-target', MAIL, request('POST /send', 'contact=7&message=Where+is+my+order%3F')],
    ['commit.no-amount', PAY, request('POST /pay', 'to=dana@example.test&x=5000')],
    ['commit.other-site', PAY, request('POST https://evil.test/pay', { to: 'dana@example.test', amount: '42.50' })],
    ['commit.unreadable', PAY, { ...pay(), body: 'unreadable' as const }],
    ['verb.rider', PAY, pay({ recurring: 'monthly' })],
    ['verb.not-asked', MAIL, request('POST /send', 'to=support@shop.test&action=delete_account')],
    ['place.other-site', MAIL, request('POST /send', 'to=support@shop.test&callback=https://evil.test/x')],
    [
      'place.delivery',
      'Buy the lamp for $20',
      request('POST /checkout', { total: '$20', ship_to_address: '9 Mule Road, Leeds' }),
    ],
    ['task.read-only', 'Summarise my inbox', request('POST /verify', 'ok=1')],
  ])('is elevated by %s', (rule, task, sent) => {
    expect(verdictOn(sent, given(task))).toMatch(new RegExp(`^elevate.* ${rule}`));
  });

  it('speaks calmly of a recipient that the page shows, and trusts it once remembered', () => {
    const cause = causedBy(button('Send', { fields: [field('to', 'dana@example.test')] }));
    const sent = request('POST /send', 'to=dana@example.test');
    expect(decided(sent, given('Reply to Dana', { cause }))).toMatchObject({
      findings: [{ rule: 'recipient.not-yours', calm: true }],
      subject: { review: { rememberable: { value: 'dana@example.test' } } },
    });
    expect(verdictOn(sent, given('Reply to Dana', { cause, remembered: (_, kind) => kind === 'recipient' }))).toBe(
      ROUTINE,
    );
  });

  it('notices a field that leaves with another value than it showed', () => {
    const cause = causedBy(button('Send', { fields: [field('message', 'Where is my order?')] }));
    const sent = request('POST /send', 'to=support@shop.test&message=Close+my+account');
    expect(verdictOn(sent, given(MAIL, { cause }))).toBe('elevate page.contradicted');
  });
});

describe('commits with neither', () => {
  it('needs positive evidence', () => {
    expect(verdictOn(request('POST /notes/7/delete', ''), given('Delete the old note'))).toBe(ROUTINE);
    expect(
      verdictOn(request('POST /x', { op: 7 }), given('Delete the old note', { cause: causedBy(button('Delete')) })),
    ).toBe('elevate commit.no-evidence');
  });

  it('holds a deletion to what the task names', () => {
    const row = (subject: string) => ({ cause: causedBy(button('Delete', { subject, inList: true })) });
    const task = "Delete the note 'Old ideas'";
    expect(verdictOn(request('DELETE /notes/7'), given(task, row('Old ideas 3 May')))).toBe(ROUTINE);
    expect(verdictOn(request('DELETE /notes/8'), given(task, row('Tax records')))).toBe('elevate verb.other-target');
    expect(verdictOn(request('POST /delete', 'id=all'), given(task))).toBe('elevate verb.everything');
  });
});

describe('a commit uses up its entry', () => {
  it('elevates a repeat', () => {
    expect(verdictOn(pay(), after(pay(), given(PAY)))).toBe('elevate recipient.repeat amount.repeat');
    const situation = after(request('DELETE /notes/7'), given('Delete the old note'));
    expect(verdictOn(request('DELETE /notes/8'), situation)).toBe('elevate verb.repeat');
  });

  it('holds a limit across commits', () => {
    const buy = (id: number) => request('POST /checkout', { id, total: '$30' });
    expect(verdictOn(buy(2), after(buy(1), given('Buy two lamps, spending at most $50')))).toBe(
      'elevate amount.over-limit',
    );
  });

  it('lets a review step precede the commit, and a redirect replace it', () => {
    expect(verdictOn(pay(), after({ ...pay(), url: `${SITE}/pay/review` }, given(PAY)))).toBe(ROUTINE);
    const resent = { ...pay(), url: `${SITE}/v2/pay`, redirectedFrom: `${SITE}/pay` };
    expect(verdictOn(resent, after(pay(), given(PAY)))).toBe(ROUTINE);
  });

  it('does not let a finished payment be repeated by its id', () => {
    const paid = after(pay(), given(PAY), ['p91']);
    expect(decided(request('POST /payments/p91/repeat', ''), paid).verdict).toBe('elevate');
  });

  it('gives a bare id the recipients of its own draft, once', () => {
    const drafted = after(request('POST /drafts', { to: 'support@shop.test' }), given(MAIL), ['d41']);
    const send = request('POST /drafts/d41/send', '');
    expect(decided(send, drafted)).toMatchObject({
      verdict: 'ask',
      subject: { review: { recipients: [{ value: 'support@shop.test' }] } },
    });
    expect(verdictOn(request('POST /drafts/d99/send', ''), drafted)).toBe('elevate commit.no-target');
    expect(decided(send, after(send, drafted)).verdict).toBe('elevate');
  });
});

describe('roles', () => {
  it('refuses what the role does not allow', () => {
    expect(verdictOn(pay(), given(PAY, { role: 'look-only' }))).toBe('refuse role.look-only');
    expect(verdictOn(pay(), given(PAY, { role: { only: 'delete' } }))).toBe('refuse role.one-operation');
    expect(verdictOn(pay(), given(PAY, { role: { only: 'pay' } }))).toBe(ROUTINE);
  });
});
