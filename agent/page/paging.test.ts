import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageOf } from './paging.ts';

const paging = { rank: (row: { rank: number }) => row.rank, room: () => 100 };

test('a nearer row takes the first page from an earlier one', () => {
  const [early, late] = [
    { size: 60, rank: 1 },
    { size: 60, rank: 0 },
  ];
  expect(pageOf([early, late], 1, paging)).toEqual({ rows: [late], more: true });
  expect(pageOf([early, late], 2, paging)).toEqual({ rows: [early], more: false });
  expect(pageOf([early, late], 3, paging)).toEqual({ rows: [], more: false });
});

test('every row is on exactly one page, and each page is in order and within its room', () => {
  const shapes = fc.array(fc.record({ size: fc.integer({ min: 1, max: 100 }), rank: fc.nat(3) }), { maxLength: 40 });
  fc.assert(
    fc.property(shapes, (given) => {
      const rows = given.map((shape, index) => ({ ...shape, index }));
      const seen: number[] = [];
      for (let number = 1, more = true; more; number++) {
        const page = pageOf(rows, number, paging);
        const indexes = page.rows.map(({ index }) => index);
        expect(indexes).toEqual(indexes.toSorted((a, b) => a - b));
        expect(page.rows.reduce((total, { size }) => total + size, 0)).toBeLessThanOrEqual(100);
        seen.push(...indexes);
        ({ more } = page);
      }
      expect(seen.toSorted((a, b) => a - b)).toEqual(rows.map(({ index }) => index));
    }),
    { seed: 1 },
  );
});
