import { renderToStaticMarkup } from 'react-dom/server';
import { describe, expect, it } from 'vitest';
import { CardBody } from './CardBody.tsx';
import { riskOf } from './risk.ts';

const card = { elevated: true, reasons: [], destination: null, claims: [], rows: [], changes: null };
const row = (role, value, more = {}) => ({ role, name: 'name', value, source: 'hidden', ...more });
const render = (parts) => renderToStaticMarkup(<CardBody card={{ ...card, ...parts }} />);

describe('a card’s body', () => {
  it('puts a flagged recipient first, ahead of any text from the page', () => {
    const html = render({
      claims: [{ about: 'dialog', text: 'CLAIM' }],
      rows: [row('field', 'PADDING'), row('recipient', 'FRIEND'), row('recipient', 'MULE', { flagged: true })],
    });
    expect(html.match(/MULE|FRIEND|CLAIM|PADDING/g)).toEqual(['MULE', 'FRIEND', 'CLAIM', 'PADDING']);
  });

  it('shows markup and invisible characters as text, wherever the page puts them', () => {
    const value = '<img src=x>\u202e';
    const html = render({
      reasons: [{ text: [{ value }], calm: false }],
      destination: { origin: 'https://bank.test', method: 'POST', path: value },
      claims: [{ about: 'control', text: value }],
      rows: [row('field', value, { name: value })],
      changes: { since: 'approval', items: [{ name: value, before: value, after: value }] },
    });
    expect(html).not.toMatch(/<img|\u202e/);
    expect(html.match(/&lt;img src=x&gt;⟦U\+202E⟧/g)).toHaveLength(8);
  });

  it('shows the destination in punycode', () => {
    expect(render({ destination: { origin: 'https://b\u0430nk.test', method: 'POST', path: '/' } })).toContain(
      'xn--bnk-6cd.test',
    );
  });
});

describe('a card’s banner', () => {
  it.each([
    [false, [false], 'accent'],
    [true, [true, true], 'caution'],
    [true, [true, false], 'danger'],
    [true, [], 'danger'],
  ])('elevated: %s, with reasons calm: %j, has the tone %s', (elevated, calms, tone) => {
    expect(riskOf({ elevated, reasons: calms.map((calm) => ({ calm })) }).tone).toBe(tone);
  });
});
