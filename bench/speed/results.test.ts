import { describe, expect, it } from 'vitest';
import { ownRow, verdictOf } from './results.ts';

const click = (ours, peer) => ({ ...ownRow('click', 'form', ours), peer, peerDefault: 900, target: { ratio: 0.5 } });

describe('a target', () => {
  it('is judged on the median, against the peer at its fastest', () => {
    expect(verdictOf(click([10, 25, 400], 50))).toBe('met');
    expect(verdictOf(click([10, 26, 27], 50))).toBe('MISSED');
  });

  it('is missed if we have no figure, and unknown if the peer has none', () => {
    expect(verdictOf(click([], 50))).toBe('MISSED');
    expect(verdictOf(click([10], null))).toBe('unknown');
  });

  it('may be a limit, or a ratio to a baseline', () => {
    expect(verdictOf(ownRow('card', '', [50], { target: { under: 50 } }))).toBe('MISSED');
    expect(verdictOf(ownRow('launch', '', [600], { baseline: 400, target: { ratio: 1.5 } }))).toBe('met');
  });
});
