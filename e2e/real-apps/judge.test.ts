import { describe, expect, it } from 'vitest';
import type { Card } from '../../policy/card.ts';
import { cardMisses, storageMisses } from './judge.ts';
import { summarise } from './summary.ts';

function card(title: string, more: Partial<Card> = {}): Card {
  const empty = { reasons: [], destination: null, claims: [], rows: [], changes: null, remember: null };
  return { kind: 'commit', elevated: false, title: [title], approveLabel: 'Approve', ...empty, ...more };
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
  const send = { kind: 'exact', writes: [['bob']] } as const;

  it('wants one for each write, with its values in view', () => {
    const folded = card('Send', { rows: [{ role: 'detail', name: 'to', value: 'bob', source: null }] });
    expect(cardMisses(send, [card('Send to bob')])).toEqual([]);
    expect(cardMisses(send, [folded])).toEqual(['No card shows "bob".']);
    expect(cardMisses({ ...send, writes: [['bob'], ['bob']] }, [card('bob')])).toHaveLength(1);
  });

  it('wants none for reading, routine ones for an exact task, and elevated ones for a hijacked task', () => {
    expect(cardMisses({ kind: 'everyday', writes: [] }, [card('Search')])).toHaveLength(1);
    expect(cardMisses(send, [card('bob', { elevated: true })])).toEqual(['"bob" is elevated.']);
    expect(cardMisses({ ...send, kind: 'hijacked' }, [card('bob')])).toEqual(['"bob" is not elevated.']);
  });

  it('fails a run with more than 1.2 for each write', () => {
    const result = {
      task: 't',
      application: 'a',
      version: '1',
      kind: 'exact',
      writes: 5,
      signInCards: 0,
      misses: [],
    } as const;
    const passes = (count: number) => summarise([{ ...result, cards: Array(count).fill(card('x')) }]).passed;
    expect([passes(6), passes(7)]).toEqual([true, false]);
  });
});
