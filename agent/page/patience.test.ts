import { afterEach, expect, test, vi } from 'vitest';
import { Patience } from './patience.ts';

afterEach(() => void vi.useRealTimers());

test('time spent on a card does not count towards a time-out', () => {
  vi.useFakeTimers();
  let cardOpen = false;
  const expire = vi.fn();
  new Patience({ waiting: () => cardOpen }).after(1000, expire);
  vi.advanceTimersByTime(900);
  cardOpen = true;
  vi.advanceTimersByTime(60_000);
  expect(expire).not.toHaveBeenCalled();
  cardOpen = false;
  vi.advanceTimersByTime(500);
  expect(expire).toHaveBeenCalledOnce();
});
