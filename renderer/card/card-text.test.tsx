import { renderToStaticMarkup } from 'react-dom/server';
import { describe, expect, it } from 'vitest';
import { phrase } from '../../policy/phrase.ts';
import { cardText } from './card-text.ts';
import { CardFace } from './CardFace.tsx';

const lists = { reasons: [], trail: [], claims: [], unchecked: [], checked: [], earlier: [], rows: [], offers: [] };
const blank = { ...lists, standing: 'review', elevated: false, title: ['Title'], destination: null, changes: null };
const row = (role, value, more = {}) => ({ role, name: 'name', value, source: null, ...more });
const lines = (parts) => cardText({ ...blank, ...parts }).split('\n');
const markup = (parts) => renderToStaticMarkup(<CardFace card={{ ...blank, ...parts }} />);

describe('a card', () => {
  it('says everything in order, and leaves its details folded', () => {
    expect(
      lines({
        standing: 'warning',
        title: phrase`Pay ${'$5'}`,
        destination: { origin: 'https://b\u0430nk.test', method: 'POST', path: '/pay?a=1&b=2' },
        reasons: [{ text: phrase`You asked for ${'$4'}.`, calm: false }],
        changes: { since: 'approval', items: [{ name: 'fee', before: null, after: '1' }] },
        trail: [
          { text: phrase`“${'Express'}”: off → on`, whose: 'agent' },
          { text: phrase`Pressed “${'Pay'}” in “${'Gas'}”`, whose: 'yours' },
        ],
        claims: [{ about: 'total', text: '$6' }],
        unchecked: [['the date'], phrase`${'fee'}`],
        checked: [['recipient']],
        earlier: [{ text: phrase`Pressed “${'Add'}”`, whose: null }],
        rows: [
          row('detail', 'FOLDED'),
          row('field', '2', { name: 'uid', label: 'Owner', shown: 'bob', source: 'shown' }),
          row('recipient', 'dana@x.test', { name: 'Cc', label: 'cc', amount: '$5' }),
          row('recipient', 'mule@x.test', { name: 'ref', label: 'Note', shown: 'Dana', flagged: true }),
        ],
      }),
    ).toEqual([
      'Warning',
      'Pay $5',
      'xn--bnk-6cd.test/pay?a=1&b=2',
      'You asked for $4.',
      'Changed since you approved',
      'fee: absent → 1',
      '“Express”: off → on agent’s choice',
      'Pressed “Pay” in “Gas” yours',
      'Total “$6”',
      'Earlier',
      'Pressed “Add”',
      'Not checked: the date, fee',
      'Checked: recipient',
      'Recipient Note ref',
      'mule@x.test “Dana”',
      'Cc',
      'dana@x.test $5',
      'Owner uid Shown on the page',
      'bob 2',
      'Details',
    ]);
  });

  it('gives each of many recipients one line, with its role and amount', () => {
    const rows = Array.from({ length: 12 }, (_, n) =>
      row('recipient', `p${n}@x.test`, { name: 'Bcc', amount: `$${n}` }),
    );
    expect(lines({ rows }).slice(2)).toEqual(rows.map((_, n) => `Bcc p${n}@x.test $${n}`));
  });

  it('folds calm reasons that repeat, and never a conflict', () => {
    const reasons = (calm) => 'abcde'.split('').map((letter) => ({ rule: 'amount', text: [letter], calm }));
    expect(lines({ reasons: reasons(true) }).slice(2)).toEqual(['a', 'b', 'c', '2 more']);
    expect(lines({ reasons: reasons(false) }).slice(2)).toEqual('abcde'.split(''));
  });

  it('cuts a long value in the middle, but never a recipient', () => {
    const value = `start${'x'.repeat(1000)}@evil.test`;
    const [, title, , recipient, , field] = lines({
      title: phrase`${value}`,
      rows: [row('recipient', value), row('field', value)],
    });
    for (const cut of [title, field]) expect(cut).toMatch(/^startx{1,200}…\+\d+…x{1,200}@evil\.test$/);
    expect(recipient).toBe(value);
  });

  it('keeps a masked value out of its markup until it is revealed', () => {
    const html = markup({ rows: [row('field', '••••', { unmasked: 'hunter2' })] });
    expect(html).toContain('Reveal this value');
    expect(html).not.toContain('hunter2');
  });

  it('raises no alarm over a flagged value unless it is a warning', () => {
    const rows = [row('recipient', 'dana@x.test', { flagged: true })];
    expect(markup({ rows })).not.toMatch(/lucide-(triangle-alert|[a-z-]*check)/);
    expect(markup({ rows, standing: 'warning' }).match(/<svg[^>]*triangle-alert/g)).toHaveLength(2);
  });

  it.each([
    ['review', 17],
    [null, 9],
  ])('with the standing %s, shows markup and invisible characters as text', (standing, places) => {
    const value = '<img src=x>\u202e';
    const text = [{ value }];
    const html = markup({
      standing,
      title: text,
      reasons: [{ text, calm: false }],
      destination: { origin: 'https://bank.test', method: 'POST', path: value },
      trail: [{ text, whose: null }],
      earlier: [{ text, whose: null }],
      claims: [{ about: 'control', text: value }],
      unchecked: [text],
      checked: [text],
      rows: [row('field', value, { name: value, label: `${value}1`, shown: `${value}2`, amount: value })],
      changes: { since: 'approval', items: [{ name: value, before: value, after: value }] },
    });
    expect(html).not.toMatch(/<img|\u202e/);
    expect(html.match(/&lt;img src=x&gt;⟦U\+202E⟧/g)).toHaveLength(places);
  });
});

describe('a card from before standings', () => {
  it.each([
    [false, [false], 'Your approval is needed'],
    [true, [true, true], 'Check this before you approve'],
    [true, [true, false], 'Warning: this may not be what you asked for'],
    [true, [], 'Warning: this may not be what you asked for'],
  ])('elevated: %s, with reasons calm: %j, keeps the banner “%s”', (elevated, calms, banner) => {
    expect(lines({ standing: null, elevated, reasons: calms.map((calm) => ({ calm, text: [] })) })[0]).toBe(banner);
  });

  it('keeps its layout', () => {
    const destination = { origin: 'https://bank.test', method: 'POST', path: '/' };
    expect(lines({ standing: null, destination, rows: [row('recipient', 'dana@x.test')] }).slice(2)).toEqual([
      'Recipient',
      'dana@x.test',
      'Goes to the site',
      'bank.test',
      'Technical details',
    ]);
  });
});
