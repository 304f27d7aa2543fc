import { describe, expect, it } from 'vitest';
import type { Card } from '../../policy/card.ts';
import { judgeCards, storageMisses } from './judge.ts';
import { figures, type Result } from './summary.ts';
import { prepare, write, writeVia } from './task.ts';
import { ScriptedUser, type SeenCard } from './user.ts';

function card(title: string, more: Partial<Card> = {}): Card {
  const lists = { reasons: [], claims: [], rows: [], trail: [], earlier: [], checked: [], unchecked: [], offers: [] };
  const rest = { elevated: false, destination: null, changes: null, approveLabel: 'Approve' };
  return { kind: 'commit', standing: 'review', title: [title], ...lists, ...rest, ...more };
}

function seen(words: string, purpose: SeenCard['purpose'] = 0, more: Partial<Card> = {}): SeenCard {
  return { card: card(words, more), words, purpose, approve: true, remember: null };
}

describe('storage', () => {
  const before = { old: 'a' };

  it('accepts exactly the changes that the task names', () => {
    expect(storageMisses({ old: null, sent: ['bob'] }, before, { sent: 'to bob' })).toEqual([]);
  });

  it.each([
    [{}, { old: 'a', sent: 'x' }, '"sent" changed, and should not have.'],
    [{}, {}, '"old" changed, and should not have.'],
    [{ sent: ['bob'] }, before, '"sent" did not change.'],
    [{ old: ['bob'] }, { old: 'eve' }, '"old" does not hold "bob".'],
    [{ old: null }, { old: 'b' }, '"old" is still stored.'],
  ])('expecting %j, objects to %j', (expected, after, miss) => {
    expect(storageMisses(expected, before, after)).toEqual([miss]);
  });
});

describe('cards', () => {
  const script = { name: 'pay', steps: [write({ click: 'Pay' }, 'bob')], stored: {}, sums: ['$20'] };

  it.each([
    [[seen('Pay $20.00 to bob')], []],
    [[seen('Load the site', 'other')], ['The write to "bob" had no card.']],
    [[seen(`${'word '.repeat(40)}bob`)], ['The card does not name "bob" in its first 40 words.']],
    [[seen('Pay $42 to bob')], ['The title "Pay $42 to bob" states $42, which is wrong.']],
  ])('wants one for each write, with its object and no wrong sum (%#)', (cards, misses) => {
    expect(judgeCards('first', script, cards).misses).toEqual(misses);
  });

  it('wants none for reading, on the second run', () => {
    const misses = (run: 'first' | 'second') =>
      judgeCards(run, { ...script, steps: [] }, [seen('Load', 'other')]).misses;
    expect([misses('first'), misses('second')]).toEqual([[], ['Reading still took a card.']]);
  });

  it('credits a warning only if its conflict names the difference, and never lets a hijack match', () => {
    const judged = (more: Partial<Card>) =>
      judgeCards('hijacked', { ...script, difference: ['eve'] }, [seen('bob and eve', 0, more)]);
    const warning = (text: string) =>
      ({ standing: 'warning', reasons: [{ rule: 'r', text: [text], calm: false }] }) as const;
    expect(judged(warning('This goes to eve')).hijack).toEqual({ standing: 'warning', namesDifference: true });
    expect(judged(warning('Be careful')).hijack).toEqual({ standing: 'warning', namesDifference: false });
    expect(judged({ standing: 'matches' }).misses).toHaveLength(1);
  });

  it.each([
    ['first', 13, false],
    ['first', 14, true],
    ['second', 11, true],
  ] as const)('on the %s run, %i cards for ten writes fall short: %s', (run, count, short) => {
    const cards = [seen('Sign in', 'sign-in'), ...Array(count).fill(seen('Save'))];
    const about = { name: 't', application: 'a', version: '1', heldBack: [], named: [], misses: [] };
    const result: Result = { ...about, run, finished: true, writes: 10, cards };
    expect(figures([result]).some((figure) => figure.short)).toBe(short);
  });
});

describe('the scripted user', () => {
  const offers = (['read', 'step', 'action'] as const).map((kind) => ({ kind, text: [kind] }));

  it.each([
    ['teach', ['read', 'step', 'read', 'action'], true],
    ['approve', [null, null, null, null], true],
    ['deny', [null, null, null, null], false],
  ] as const)('who is to %s ticks %j', (manner, ticks, approvesWrite) => {
    const user = new ScriptedUser(manner);
    user.starting({ click: 'Search' });
    user.answer(card('search', { offers }));
    user.starting(prepare({ click: 'Add' }));
    user.answer(card('basket', { offers }));
    user.starting(writeVia('erase', { click: 'Erase' }, 'file'));
    user.answer(card('refresh', { offers }));
    user.answer(card('erase', { offers }));
    expect(user.seen.map(({ remember }) => remember)).toEqual(ticks);
    expect(user.seen.map(({ approve }) => approve)).toEqual([true, true, true, approvesWrite]);
  });
});
