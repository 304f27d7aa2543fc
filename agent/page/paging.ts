interface Sized {
  readonly size: number;
}

export interface Paging<T> {
  /** Lower ranks come on earlier pages. */
  rank(row: T): number;
  /** How full the page may be once this row is on it. */
  room(row: T, page: number): number;
}

/** One page of rows, in their first order. Every row is on exactly one page. */
export function pageOf<T extends Sized>(
  rows: readonly T[],
  wanted: number,
  paging: Paging<T>,
): { rows: T[]; more: boolean } {
  const chosen = new Set<T>();
  let page = 1;
  let used = 0;
  for (const row of rows.toSorted((a, b) => paging.rank(a) - paging.rank(b))) {
    if (used + row.size > paging.room(row, page) && (used > 0 || page === 1)) {
      page++;
      used = 0;
    }
    if (page > wanted) break;
    used += row.size;
    if (page === wanted) chosen.add(row);
  }
  return { rows: rows.filter((row) => chosen.has(row)), more: page > wanted };
}
