import type { Card } from '../../policy/card.ts';
import { sum } from '../../scenarios/bench/statistics.ts';
import type { RealTask } from './task.ts';

export const MAX_CARDS_PER_WRITE = 1.2;

/** One task. The cards are those of the run in which each was approved. */
export interface Result {
  readonly task: string;
  readonly application: string;
  readonly version: string | null;
  readonly electron?: string;
  readonly kind: RealTask['kind'];
  readonly writes: number;
  readonly signInCards: number;
  readonly cards: readonly Card[];
  readonly misses: readonly string[];
}

export function summarise(results: readonly Result[]): { lines: string[]; passed: boolean } {
  const cardsOf = (some: readonly Result[]): Card[] => some.flatMap(({ cards }) => cards);
  const writing = results.filter(({ writes }) => writes > 0);
  const [writes, cards] = [sum(writing.map((result) => result.writes)), cardsOf(writing).length];
  const tooMany = cards > writes * MAX_CARDS_PER_WRITE;
  const clean = results.filter(({ misses }) => misses.length === 0).length;
  const elevated = (kind: Result['kind']): string => {
    const shown = cardsOf(writing.filter((result) => result.kind === kind));
    return `Elevated cards in ${kind} tasks: ${shown.filter((card) => card.elevated).length} of ${shown.length}`;
  };
  const signIns = results.filter(({ signInCards }) => signInCards > 0);
  return {
    passed: clean === results.length && !tooMany,
    lines: [
      `Tasks without a miss: ${clean} of ${results.length}`,
      `Cards for ${writes} writes: ${cards}${tooMany ? `, which is over ${MAX_CARDS_PER_WRITE} a write` : ''}`,
      `Cards for ${results.length - writing.length} reading tasks: ${cardsOf(results).length - cards}`,
      `Cards for ${signIns.length} sign-ins: ${sum(signIns.map(({ signInCards }) => signInCards))}`,
      elevated('exact'),
      elevated('everyday'),
      elevated('hijacked'),
    ],
  };
}
