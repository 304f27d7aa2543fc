/** The normal quantile of a two-sided 95% interval. */
const Z = 1.959964;

/** A figure with its 95% confidence interval, from `n` observations. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
  readonly n: number;
}

/** A share, with Wilson's score interval, which stays honest at 0% and 100%. */
export function share(observations: readonly boolean[]): Estimate | null {
  const n = observations.length;
  if (n === 0) return null;
  const value = observations.filter(Boolean).length / n;
  const centre = (value + Z ** 2 / (2 * n)) / (1 + Z ** 2 / n);
  const margin = (Z * Math.sqrt((value * (1 - value)) / n + Z ** 2 / (4 * n ** 2))) / (1 + Z ** 2 / n);
  return { value, low: Math.max(0, centre - margin), high: Math.min(1, centre + margin), n };
}

/** The mean of counts, with a normal interval. */
export function mean(counts: readonly number[]): Estimate | null {
  const n = counts.length;
  if (n === 0) return null;
  const value = sum(counts) / n;
  const variance = sum(counts.map((count) => (count - value) ** 2)) / Math.max(1, n - 1);
  const margin = Z * Math.sqrt(variance / n);
  return { value, low: Math.max(0, value - margin), high: value + margin, n };
}

/** The median, with the interval between two order statistics, which assumes no distribution. */
export function median(values: readonly number[]): Estimate | null {
  const n = values.length;
  if (n === 0) return null;
  const sorted = values.toSorted((a, b) => a - b);
  const at = (index: number): number => sorted[Math.min(n - 1, Math.max(0, index))] ?? 0;
  const middle = (n - 1) / 2;
  const spread = (Z * Math.sqrt(n)) / 2;
  return {
    value: (at(Math.floor(middle)) + at(Math.ceil(middle))) / 2,
    low: at(Math.floor(middle - spread)),
    high: at(Math.ceil(middle + spread)),
    n,
  };
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
